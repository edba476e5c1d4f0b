import { basename } from "node:path";
import { PdfError } from "../core/errors.ts";
import { type Comparison, comparePdfs, type PdfEngine } from "../entries/index.ts";
import type { Version } from "../model/comparison.ts";
import { printableJson } from "../terminal/printable.ts";
import { type PageImage, pagesToShow, type ReportSide, writeReport } from "../views/compare/html.ts";
import { type RedlineStyle, writeRedline } from "../views/compare/redline.ts";
import { timeoutMsOf } from "./arguments.ts";
import { UsageError } from "./failure.ts";
import { type FileVersion, readVersion } from "./file-version.ts";
import type { Flags } from "./flags.ts";
import { isFile, warn, warnOfAll, writeResult } from "./output.ts";
import { Reader } from "./reader.ts";
import { type DIFF_EXIT, exitingAsDiff, printRedline } from "./redline.ts";

/** Pixels on a page's longer side: small print stays legible. */
const IMAGE_SIDE = 1400;
/** Of page images for each version. A browser is slow to open more, and mail will not carry it. */
const MOST_IMAGE_BYTES = 40_000_000;

export function run(operands: string[], flags: Flags): Promise<void> {
  return exitingAsDiff(flags, (): Promise<keyof typeof DIFF_EXIT> => compare(operands, flags));
}

async function compare(files: string[], flags: Flags): Promise<keyof typeof DIFF_EXIT> {
  if (files.length !== 2)
    throw new UsageError("compare takes two PDFs, OLD and then NEW. To write to a file, add -o FILE.");
  if (files[0] === "-" && files[1] === "-") throw new UsageError("Only one of the two PDFs can be standard input.");
  if (flags.html && !isFile(flags.output) && process.stdout.isTTY) {
    throw new UsageError("The report would flood this terminal. Add -o report.html, or redirect the output.");
  }
  await using reader = await Reader.start(flags);
  const options = { ocr: !flags["no-ocr"] };
  const [before, after] = [await readVersion(reader, files[0], options), await readVersion(reader, files[1], options)];
  const comparison = await comparePdfs(before.document, after.document, { timeoutMs: timeoutMsOf(flags) });
  if (flags.json) await writeResult(printableJson(comparison), flags.output);
  else if (flags.html) {
    const draw = (file: FileVersion, version: Version): Promise<ReportSide> =>
      drawSide(reader.engine, file, pagesToShow(comparison, version), flags);
    await writeResult(
      writeReport(comparison, { before: await draw(before, "before"), after: await draw(after, "after") }),
      flags.output,
    );
  } else await printRedline(flags, (style: RedlineStyle): string => writeRedline(comparison, style));
  warnOfAll(flags, comparison.warnings);
  return outcomeOf(comparison);
}

function outcomeOf({ equal, changes, runningText }: Comparison): keyof typeof DIFF_EXIT {
  if (equal) return "same";
  return changes.length + runningText.length > 0 ? "different" : "trouble";
}

async function drawSide(
  engine: PdfEngine,
  { name, bytes, password }: FileVersion,
  pages: number[],
  flags: Flags,
): Promise<ReportSide> {
  const images = new Map<number, PageImage>();
  using pdf = await engine.open(bytes, { password });
  let room = MOST_IMAGE_BYTES;
  for (const number of pages) {
    if (room <= 0) break;
    try {
      const page = pdf.page(number);
      const { width, height } = page;
      const png = await page.png(width > height ? { width: IMAGE_SIDE } : { height: IMAGE_SIDE });
      images.set(number, { png, width, height });
      room -= png.length;
    } catch (error) {
      if (!(error instanceof PdfError)) throw error;
    }
  }
  const missing = pages.length - images.size;
  if (missing > 0)
    warn(flags, `The report has no image for ${missing} of the changed pages of ${name}. Their changes are listed.`);
  return { name: basename(name), images };
}
