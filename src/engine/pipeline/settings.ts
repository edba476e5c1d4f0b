import { PdfError } from "../../core/errors.ts";
import type { ExtractMode, ExtractOptions, ImageOptions, TextFormat } from "../../core/extraction.ts";
import { POINTS_PER_INCH } from "../../core/geometry.ts";
import { type PageRange, toPageRanges } from "../../core/page-ranges.ts";
import { count, oneOf, positive } from "../../core/validate.ts";
import type { HiddenTextPolicy } from "../../model/document.ts";

/** What one result holds of a PDF, and so what one request to a model does. */
export const DEFAULT_BUDGET = { pages: 20, pixels: 4_000_000, chars: 200_000 };
export const DEFAULT_MIN_TEXT_CHARS = 200;
const DEFAULT_DPI = 144;
const DEFAULT_MAX_DIMENSION = 10_000;

export interface ImageSettings {
  maxPixels: number;
  /** Pixels per point where the budget allows. */
  scale: number;
  /** The caller chose the scale, so falling short of it is a cut. */
  scaleChosen: boolean;
  maxDimension: number;
  maxLosslessBytes: number;
  afterOcr: boolean;
  forms: boolean;
}

/** `ExtractOptions`, checked and complete. Plain data, so that it can cross threads. */
export interface ExtractSettings {
  pages: PageRange[];
  maxPages: number;
  mode: ExtractMode;
  /** With `none` the pages get their blocks, and no text is written. */
  format: TextFormat | "none";
  minTextChars: number;
  maxTextChars: number;
  image: ImageSettings;
  hiddenText: HiddenTextPolicy;
  emphasis: boolean;
  links: boolean;
  ocr: "off" | "built-in" | "host";
  blocks: boolean;
  checkAttachments: boolean;
}

export function toSettings(options: ExtractOptions): ExtractSettings {
  const format = oneOf("format", options.format ?? "markdown", ["markdown", "text"]);
  if (options.blocks && format === "text") {
    throw new PdfError("invalid_option", 'blocks need the layout that format "text" skips. Leave one of the two out.');
  }
  const mode = oneOf("mode", options.mode ?? "auto", ["auto", "text", "images", "both"]);
  return {
    pages: toPageRanges(options.pages),
    maxPages: count("maxPages", options.maxPages ?? (options.pages === undefined ? DEFAULT_BUDGET.pages : Infinity)),
    mode,
    format,
    minTextChars: count("minTextChars", options.minTextChars ?? DEFAULT_MIN_TEXT_CHARS, 0),
    maxTextChars: count("maxTextChars", options.maxTextChars ?? DEFAULT_BUDGET.chars, 0),
    image: toImageSettings(options.image ?? {}),
    hiddenText: oneOf("hiddenText", options.hiddenText ?? "drop", ["drop", "mark", "keep"]),
    emphasis: options.emphasis ?? false,
    links: options.links ?? false,
    ocr: toOcr(options.ocr ?? mode === "text"),
    blocks: options.blocks ?? false,
    checkAttachments: options.checkAttachments ?? false,
  };
}

/** For a whole document: no limit, no image and no text but that of its blocks. */
export function toReadSettings({ pages, hiddenText, ocr }: ExtractOptions): ExtractSettings {
  const whole = { maxPages: Infinity, maxTextChars: Infinity };
  return { ...toSettings({ pages, hiddenText, ocr, ...whole, mode: "text", blocks: true }), format: "none" };
}

function toOcr(ocr: ExtractOptions["ocr"]): ExtractSettings["ocr"] {
  if (typeof ocr === "function") return "host";
  if (typeof ocr === "boolean") return ocr ? "built-in" : "off";
  throw new PdfError("invalid_option", "ocr must be true, false, or a function from an image to its words.");
}

function toImageSettings({
  maxPixels,
  dpi,
  scale,
  maxDimension,
  maxLosslessBytes,
  afterOcr,
  forms,
  format,
}: ImageOptions): ImageSettings {
  oneOf("image.format", format ?? "png", ["png"]);
  if (dpi !== undefined && scale !== undefined) {
    throw new PdfError("size_conflict", "Give image.dpi or image.scale, not both.");
  }
  return {
    maxPixels: count("image.maxPixels", maxPixels ?? DEFAULT_BUDGET.pixels),
    scale: positive("image.scale", scale ?? positive("image.dpi", dpi ?? DEFAULT_DPI) / POINTS_PER_INCH),
    scaleChosen: (dpi ?? scale) !== undefined,
    maxDimension: count("image.maxDimension", maxDimension ?? DEFAULT_MAX_DIMENSION),
    maxLosslessBytes: count("image.maxLosslessBytes", maxLosslessBytes ?? Infinity),
    afterOcr: afterOcr ?? false,
    forms: forms ?? true,
  };
}
