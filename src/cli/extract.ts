import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { namePages, parsePageRanges } from "../core/page-ranges.ts";
import type { ExtractedPage, ExtractOptions, ExtractResult, PdfImage } from "../entries/index.ts";
import { choice } from "./arguments.ts";
import type { Flags } from "./flags.ts";
import { onlyFileOf } from "./input.ts";
import { note, toJson, warn, warnOfAll, writeResult } from "./output.ts";
import { Reader } from "./reader.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  const file = onlyFileOf(operands);
  const options = extractOptions(flags);
  await using reader = await Reader.start(flags);
  const result = await reader.extract(file, options);
  const folder = flags["output-dir"];
  if (folder !== undefined) await saveImages(result.images, folder);
  await writeResult(flags.json ? resultAsJson(result) : result.text, flags.output);

  warnOfAll(flags, result.warnings);
  if (options.mode === "text") warnOfUnseenPages(flags, result.pages);
  else if (result.images.length > 0 && folder === undefined && !flags.json) {
    warn(flags, "The page images were not kept. Add --output-dir DIR or --json.");
  }
  note(flags, `Read ${result.pagesProcessed.length} of ${result.pageCount} pages; images: ${result.images.length}.`);
}

/** Unlike the library, the command reads a whole file unless it is told otherwise. */
function extractOptions(flags: Flags): ExtractOptions {
  // A mistyped list is reported before any file is read.
  if (flags.pages !== undefined) parsePageRanges(flags.pages);
  const keepsImages = flags["output-dir"] !== undefined;
  return {
    mode: choice("mode", flags.mode, ["text", "auto", "images", "both"]) ?? (keepsImages ? "auto" : "text"),
    pages: flags.pages,
    maxPages: flags["max-pages"] ?? Infinity,
    maxTextChars: flags["max-text-chars"] ?? Infinity,
    minTextChars: flags["min-text-chars"],
    image: { dpi: flags.dpi, scale: flags.scale, maxPixels: flags["max-pixels"], forms: !flags["no-forms"] },
  };
}

function resultAsJson(result: ExtractResult): string {
  const images = result.images.map(({ bytes, ...image }: PdfImage): object => {
    return { ...image, base64: Buffer.from(bytes).toString("base64") };
  });
  return toJson({ ...result, images });
}

async function saveImages(images: readonly PdfImage[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { page, bytes } of images) await writeFile(join(folder, `page-${page}.png`), bytes);
}

function warnOfUnseenPages(flags: Flags, pages: readonly ExtractedPage[]): void {
  const unseen = pages.flatMap(({ number, text, imageReason }: ExtractedPage): number[] =>
    imageReason || !text ? [number] : [],
  );
  if (unseen.length === 0) return;
  const wayOut = "Add --mode auto --output-dir DIR to get the images.";
  warn(flags, `The text may leave out a scan or a picture on ${namePages(unseen)}. ${wayOut}`);
}
