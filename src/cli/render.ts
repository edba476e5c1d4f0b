import { type Block, encodePng, type PdfDocument, type PdfPage, type RenderOptions } from "../entries/index.ts";
import { drawBoxes } from "./boxes.ts";
import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { canShow, showPages, wantsInline } from "./inline.ts";
import { onlyFileOf } from "./input.ts";
import { note, warnOfAll, writeResult } from "./output.ts";
import { Reader } from "./reader.ts";

/** How much of a block's text `--verbose` shows. */
const EXCERPT = /^.{0,60}/su;

export async function run(operands: string[], flags: Flags): Promise<void> {
  const file = onlyFileOf(operands);
  const toFile = (flags.output ?? "-") !== "-";
  const inline = wantsInline(flags) || (!toFile && canShow(flags.inline ?? "auto"));
  if (!toFile && !inline && process.stdout.isTTY) {
    throw new UsageError("A PNG would garble this terminal. Add -o page.png, or redirect the output.");
  }
  await using reader = await Reader.start(flags);
  const pdf = await reader.read(file, reader.engine.open.bind(reader.engine));
  const page = pdf.page(flags.page ?? 1);
  const options = { dpi: flags.dpi, scale: flags.scale, forms: !flags["no-forms"] };
  const bytes = flags.boxes
    ? await withBoxes(page, options, await blocksOf(pdf, page, flags))
    : await page.png(options);
  if (toFile || !inline) await writeResult(bytes, flags.output);
  if (inline) showPages(flags, [{ page: page.index, bytes }]);
  if (!flags.boxes) warnOfAll(flags, pdf.warnings);
  note(flags, `Rendered page ${page.index} of ${pdf.pageCount}: ${bytes.length} bytes.`);
}

/** All pages are read, since running headers and heading levels are known only from the whole document. */
async function blocksOf(pdf: PdfDocument, { index }: PdfPage, flags: Flags): Promise<Block[]> {
  const whole = { mode: "text", blocks: true, maxPages: Infinity, maxTextChars: Infinity } as const;
  const { pages, warnings } = await pdf.extract(whole);
  const blocks = pages[index - 1].blocks ?? [];
  warnOfAll(
    flags,
    warnings.filter((warning) => warning.pages.length === 0 || warning.pages.includes(index)),
  );
  for (const [at, { type, text }] of blocks.entries()) {
    note(flags, `${at + 1} ${type}: ${EXCERPT.exec(text.replace(/\s+/g, " "))}`);
  }
  return blocks;
}

function withBoxes(page: PdfPage, options: RenderOptions, blocks: readonly Block[]): Promise<Uint8Array> {
  const bitmap = page.render(options);
  drawBoxes(bitmap, blocks, bitmap.width / page.width);
  return encodePng(bitmap.rgba, bitmap);
}
