import { PdfError } from "../core/errors.ts";
import type { ExtractedPage, PdfImage } from "../core/extraction.ts";
import type { PdfWarning } from "../core/warnings.ts";
import type { Settings } from "../tool/settings.ts";
import { hasLittleText } from "../tool/window-plan.ts";
import type { OpenFile } from "./local-tool.ts";

/** About 10,000 tokens of English. Hosts cut or refuse a tool result a few times that size. */
const MAX_CHARS = 40_000;
/** Enough for a Letter or A4 page at 96 dpi. A call takes fewer pages before it makes them smaller. */
const PIXELS_PER_IMAGE = 1_000_000;
/** In base64, this stays under Anthropic's 5 MB for an image and the 10 MB that an MCP client buffers. */
const MAX_IMAGE_BYTES = 3_600_000;
/** At three bytes a pixel, this fits `MAX_IMAGE_BYTES` even where nothing compresses. */
const INCOMPRESSIBLE_PIXELS = 1_150_000;
/** Anthropic refuses longer sides once a conversation holds over 20 images. */
const MAX_IMAGE_SIDE = 2000;

export const IMAGE_CHOICES = ["auto", "all", "none"] as const;

export interface BatchRequest {
  images: (typeof IMAGE_CHOICES)[number];
  /** Characters of the first page that an earlier call has shown. */
  offset: number;
}

/** As many of the pages asked for as one result can hold, and at least a part of one. */
export interface Batch {
  pages: ExtractedPage[];
  images: PdfImage[];
  warnings: PdfWarning[];
  /** Where in its first page it starts. */
  offset: number;
  /** Where the only page was cut, when it is longer than a result. */
  cutAt?: number;
}

/** A page with no text counts too: shown as nothing at all, it could not be told from one that was left out. */
export function needsImage({ imageReason, text }: ExtractedPage): boolean {
  return imageReason !== undefined || text === "";
}

export async function readBatch(file: OpenFile, request: BatchRequest, settings: Settings): Promise<Batch> {
  const { bytes, selection } = file.document;
  const pages = selection.slice(0, settings.pdfMaxPages);
  const read = await file.extract(bytes, { pages, mode: "text", maxTextChars: Infinity });
  const maxChars = Math.min(MAX_CHARS, settings.pdfMaxTextChars);
  const allImages = hasLittleText(read.pages);
  const wantsImage = (page: ExtractedPage): boolean =>
    request.images === "all" || (request.images === "auto" && (allImages || needsImage(page)));

  const [first, ...others] = read.pages;
  if (request.offset > 0 && request.offset >= first.text.length) {
    throw new PdfError("invalid_option", `offset is past the end of page ${first.number}. Leave it out.`);
  }
  const rest = first.text.slice(request.offset);
  // Half a surrogate pair is refused by some providers.
  const text = rest.length > maxChars ? rest.slice(0, maxChars).replace(/(?<=.)[\ud800-\udbff]$/s, "") : rest;
  const cutAt = text.length < rest.length ? request.offset + text.length : undefined;
  const candidates = [{ ...first, text }, ...(cutAt === undefined ? others : [])];
  const maxImages = Math.max(1, Math.floor(settings.pdfMaxPixels / PIXELS_PER_IMAGE));
  const withText = takeWithin(candidates, maxChars, (page) => page.text.length);
  const planned = takeWithin(withText, maxImages, (page) => Number(wantsImage(page)));

  const pictured = planned.filter(wantsImage).map(({ number }) => number);
  const rendered = await render(file, pictured, settings.pdfMaxPixels);
  const imageOf = (page: ExtractedPage): PdfImage | undefined =>
    rendered.images.find((image) => image.page === page.number);
  const shown = takeWithin(planned, MAX_IMAGE_BYTES, (page) => imageOf(page)?.bytes.length ?? 0);
  const isAboutShown = (warning: PdfWarning): boolean =>
    warning.pages.length === 0 || shown.some(({ number }) => warning.pages.includes(number));
  return {
    pages: shown,
    images: shown.flatMap((page) => imageOf(page) ?? []),
    warnings: [...read.warnings, ...rendered.warnings].filter(isAboutShown),
    offset: request.offset,
    cutAt,
  };
}

async function render(file: OpenFile, pages: number[], maxPixels: number): Promise<Pick<Batch, "images" | "warnings">> {
  if (pages.length === 0) return { images: [], warnings: [] };
  const image = { maxPixels, maxDimension: MAX_IMAGE_SIDE };
  const result = await file.extract(file.document.bytes, { pages, mode: "images", image });
  const isTooHeavy = result.images[0]?.bytes.length > MAX_IMAGE_BYTES;
  const lighter = pages.length === 1 ? INCOMPRESSIBLE_PIXELS : Math.floor(maxPixels / 2);
  return isTooHeavy && lighter < maxPixels ? render(file, pages, lighter) : result;
}

/** The longest run from the start whose cost is within the budget, and always the first. */
function takeWithin<T>(items: readonly T[], budget: number, costOf: (item: T) => number): T[] {
  let spent = 0;
  return items.filter((item, index) => {
    spent += costOf(item);
    return index === 0 || spent <= budget;
  });
}
