import { PdfError } from "../../core/errors.ts";
import type { PdfImage } from "../../core/extraction.ts";
import { numbersOf } from "../../core/page-ranges.ts";
import type { PdfWarning } from "../../core/warnings.ts";
import type { WrittenDocument, WrittenPage } from "../../engine/whole-text.ts";
import { lacksText } from "../../model/document.ts";
import type { ToolDocument } from "../ask/documents.ts";
import { LEGIBLE_DPI, warningsAbout } from "../ask/excerpts.ts";
import { type PdfFile, pagesOf } from "../ask/file.ts";
import { cutToFit, firstRun, hasLittleText, hasText } from "../ask/plan.ts";
import type { ToolContext } from "./local-tool.ts";
import { jsonBytes, LEAST_CHARS } from "./result-size.ts";

/** Kept from the images for the frame and the notes. */
const NOTE_BYTES = 6000;
/** Enough for a Letter or A4 page at 96 dpi. A call takes fewer pages before it makes them smaller. */
const PLANNED_IMAGE = { width: 1000, height: 1000 };
/** In base64, this stays under Anthropic's 5 MB for an image and the 10 MB that an MCP client buffers. */
const MAX_IMAGE_BYTES = 3_600_000;
/** Bytes fall more slowly than pixels, so a second try aims below the mark. */
const RETRY_MARGIN = 0.85;
/** Anthropic refuses longer sides once a conversation holds over 20 images. */
const MAX_IMAGE_SIDE = 2000;

export const IMAGE_CHOICES = ["auto", "all", "none"] as const;

export interface BatchRequest {
  images: (typeof IMAGE_CHOICES)[number];
  /** Characters of the first page that an earlier call has shown. */
  offset: number;
}

export interface BatchPage extends WrittenPage {
  image?: PdfImage;
}

/** As many of the pages asked for as one result can hold, and at least a part of one. */
export interface Batch {
  pages: BatchPage[];
  /** Of reading, and of rendering. */
  warnings: [readonly PdfWarning[], readonly PdfWarning[]];
  /** Where in its first page it starts. */
  offset: number;
  /** Where the only page was cut, when it is longer than a result. */
  cutAt?: number;
}

/** A page with no text counts too: shown as nothing at all, it could not be told from one that was left out. */
export function needsImage(page: WrittenPage): boolean {
  return lacksText(page) || page.transcribed === true || !hasText(page);
}

export async function readBatch(
  { file, selection }: ToolDocument,
  { images, offset }: BatchRequest,
  { settings, limits }: ToolContext,
): Promise<Batch> {
  const wanted = selection.slice(0, settings.pdfMaxPages);
  const chars = Math.min(limits.maxResultChars, settings.pdfMaxTextChars);
  const fromOffset = (read: WrittenDocument, numbers: number[]): WrittenPage[] =>
    pagesOf(read, numbers).map((page, index) => (index > 0 ? page : { ...page, text: page.text.slice(offset) }));

  let read = await file.holding(wanted, { ocr: false });
  const allImages = images === "all" || (images === "auto" && hasLittleText(pagesOf(read, wanted)));
  const pictured = new Set(numbersOf(pagesOf(read, wanted).filter((page) => allImages || needsImage(page))));
  // Where no image is sent OCR reads the page, so the same bound keeps the call short.
  const withRoom = fromOffset(read, wanted).map((page) => ({
    ...page,
    image: pictured.has(page.number) ? PLANNED_IMAGE : undefined,
  }));
  const planned = firstRun(withRoom, {
    chars,
    pixels: Math.max(settings.pdfMaxPixels, PLANNED_IMAGE.width * PLANNED_IMAGE.height),
  });
  const numbers = numbersOf(planned);

  const textBytes = Math.min(jsonBytes(planned.map((page) => page.text)) + NOTE_BYTES, limits.maxResultBytes / 2);
  // Base64 takes four bytes for three.
  const bytes = Math.min(MAX_IMAGE_BYTES, Math.floor(((limits.maxResultBytes - textBytes) * 3) / 4));
  const toRender = images === "none" ? [] : numbers.filter((page) => pictured.has(page));
  const rendering = await render(file, toRender, settings.pdfMaxPixels, bytes);
  const imageOf = (number: number): PdfImage | undefined => rendering.images.find(({ page }) => page === number);
  const unseen = planned.filter(({ number }) => (imageOf(number)?.dpi ?? 0) < LEGIBLE_DPI);
  if (file.needsOcr(unseen)) read = await file.holding(numbers, { ocr: true });

  const withImages = fromOffset(read, numbers).map((page): BatchPage => ({ ...page, image: imageOf(page.number) }));
  if (offset > 0 && withImages[0].text === "") {
    throw new PdfError("invalid_option", `offset is past the end of page ${numbers[0]}. Leave it out.`);
  }
  const pages = firstRun(withImages, { chars, bytes });
  return cutFirst({ pages, warnings: [read.warnings, rendering.warnings], offset }, chars);
}

export function warningsOf({ pages, warnings }: Batch): PdfWarning[] {
  return warningsAbout(numbersOf(pages), ...warnings);
}

/** Without its last page or, when it has only one, `excess` characters of that. Undefined when nothing can go. */
export function shrink(batch: Batch, excess: number): Batch | undefined {
  if (batch.pages.length > 1) return { ...batch, pages: batch.pages.slice(0, -1) };
  const { length } = batch.pages[0].text;
  return length > LEAST_CHARS ? cutFirst(batch, length - excess) : undefined;
}

function cutFirst(batch: Batch, chars: number): Batch {
  const [page] = batch.pages;
  const text = cutToFit(page.text, { chars: Math.max(LEAST_CHARS, chars) });
  return text === page.text ? batch : { ...batch, pages: [{ ...page, text }], cutAt: batch.offset + text.length };
}

/** The first image is within `maxBytes`. Shades go first, and pixels only when that image alone is too heavy. */
async function render(
  file: PdfFile,
  pages: number[],
  maxPixels: number,
  maxBytes: number,
): Promise<{ images: PdfImage[]; warnings: PdfWarning[] }> {
  if (pages.length === 0) return { images: [], warnings: [] };
  const image = { maxPixels, maxDimension: MAX_IMAGE_SIDE, maxLosslessBytes: Math.floor(maxBytes / pages.length) };
  const result = await file.extract({ pages, mode: "images", image });
  const [first] = result.images;
  if (!first || first.bytes.length <= maxBytes) return result;
  const pixels = Math.floor((first.width * first.height * RETRY_MARGIN * maxBytes) / first.bytes.length);
  return render(file, pages, pixels * pages.length, maxBytes);
}
