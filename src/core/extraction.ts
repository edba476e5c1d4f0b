import type { Block } from "../model/blocks.ts";
import type { HiddenTextPolicy, ImageReason, PageOcr } from "../model/document.ts";
import type { DocumentInfo } from "../model/document-info.ts";
import type { Box } from "./geometry.ts";
import type { PdfInput, PdfInputOptions } from "./input.ts";
import type { OcrEngine } from "./ocr-engine.ts";
import type { PdfWarning } from "./warnings.ts";

export type ExtractMode = "auto" | "text" | "images" | "both";
export type TextFormat = "markdown" | "text";

export interface ImageOptions {
  /** Pixels for all the images of one PDF, 4,000,000 by default. Never exceeded. */
  maxPixels?: number;
  /** Resolution where the budget allows, 144 by default. */
  dpi?: number;
  /** Pixels per point, in place of `dpi`. */
  scale?: number;
  /** Longest side of an image, 10,000 pixels by default. */
  maxDimension?: number;
  /** An image that would take more bytes is reduced to at most 232 shades. None is by default. */
  maxLosslessBytes?: number;
  /** In `auto` mode with `ocr`, also render the pages that OCR has read in full. */
  afterOcr?: boolean;
  /** Draw form fields, true by default. */
  forms?: boolean;
  format?: "png";
}

export interface ExtractProgress {
  stage: "text" | "ocr" | "images";
  done: number;
  total: number;
}

export interface ExtractOptions extends PdfInputOptions {
  /** User or owner password, never trimmed. */
  password?: string;
  /** Numbers from 1, or a list such as `1,3,7-9`. All pages by default. */
  pages?: readonly number[] | string;
  /** Caps how many pages are read, never which: 20 by default, unless `pages` is given. `Infinity` is allowed. */
  maxPages?: number;
  /** `auto` by default: text, and an image of each page whose text does not carry its content. */
  mode?: ExtractMode;
  /** `markdown` by default. `text` is the fastest: drawing order, with no layout. */
  format?: TextFormat;
  /** Under this many characters in all, `auto` renders every page. 200 by default. */
  minTextChars?: number;
  /** Cuts the text, with a warning. 200,000 by default. */
  maxTextChars?: number;
  image?: ImageOptions;
  /** What becomes of text that a person cannot see, `drop` by default. */
  hiddenText?: HiddenTextPolicy;
  /** Writes bold and italic in the Markdown. */
  emphasis?: boolean;
  /** Writes the targets of links in the Markdown: web and mail addresses, and pages of the document. */
  links?: boolean;
  /**
   * Recognises text that is only drawn, as in a scan. On by default in `text` mode, where no image shows it.
   * A function is used in place of the built-in engine.
   */
  ocr?: boolean | OcrEngine;
  /** Also return each page's typed blocks, with their boxes. */
  blocks?: boolean;
  /** Also open the attached files, and warn of one that is encrypted or cannot be checked. Loads every page. */
  checkAttachments?: boolean;
  /** Deadline for the call, in place of the engine's. */
  timeoutMs?: number;
  onProgress?: (progress: ExtractProgress) => void;
  /** Gets the result of what is read so far, now and then during a long call. */
  onPartial?: (result: ExtractResult) => void;
}

export interface PdfImage {
  page: number;
  width: number;
  height: number;
  bytes: Uint8Array;
  mimeType: "image/png";
  reason: ImageReason;
  dpi: number;
  /** The part of the page that is shown, when blank margins were trimmed. */
  crop?: Box;
  /** It has fewer shades than the page, because of `maxLosslessBytes`. */
  posterized?: true;
}

export interface ExtractedPage {
  number: number;
  /** The file's own name for the page, such as `iv`. */
  label?: string;
  /** Without the page marker. */
  text: string;
  blocks?: Block[];
  /** With `blocks`: the page as displayed, in points, which their boxes lie in. */
  size?: { width: number; height: number };
  /** Set when the page needs an image, whether or not the mode and the budget gave it one. */
  imageReason?: ImageReason;
  /** Set when OCR read some or all of the text. */
  ocr?: PageOcr;
}

export interface ExtractResult extends DocumentInfo {
  text: string;
  images: PdfImage[];
  pagesProcessed: number[];
  truncated: { text: boolean; images: boolean; pages: boolean };
  pages: ExtractedPage[];
  warnings: PdfWarning[];
}

/** `extractPdf`, as the levels below the entries see it. With `pages: []` it only opens the file and describes it. */
export type Extract = (input: PdfInput, options?: ExtractOptions) => Promise<ExtractResult>;
