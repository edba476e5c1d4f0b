import { PdfError } from "../../core/errors.ts";
import type { ExtractResult, PdfImage } from "../../core/extraction.ts";
import { formatPages, namePages, numbersOf } from "../../core/page-ranges.ts";
import { concernsFile, type PdfWarning } from "../../core/warnings.ts";
import type { WrittenPage } from "../../engine/whole-text.ts";
import { lacksText } from "../../model/document.ts";
import type { ToolDocument } from "./documents.ts";
import { pagesOf } from "./file.ts";
import { hasText } from "./plan.ts";
import type { PdfToolWarning } from "./result.ts";
import { newWarnings } from "./wording.ts";

export interface ExcerptPage {
  number: number;
  text: string;
  /** Its text does not carry its content. */
  needsImage: boolean;
  image?: PdfImage;
}

/** What one request shows of one PDF. */
export interface Excerpt {
  document: ToolDocument;
  /** The most wanted first. */
  pages: ExcerptPage[];
  warnings: PdfToolWarning[];
  /** Lines that name the sections of the pages that are not shown. */
  outline?: string[];
}

/** Which pages get an image, and the pixels that they share. */
export interface Pictures {
  pages: readonly number[];
  maxPixels: number;
}

type Rendering = Pick<ExtractResult, "images" | "warnings">;

/** Below this a model misreads figures, so OCR's text goes beside the image. */
export const LEGIBLE_DPI = 96;

/** Makes the excerpts of one call. Each piece of work is done once, however many models are tried. */
export class ExcerptReader {
  readonly #maxImageSide: number | undefined;
  readonly #renderings = new Map<string, Promise<Rendering>>();
  readonly #attachments = new Map<string, Promise<ExtractResult>>();

  /** `maxImageSide` is the longest that all the models of the chain accept. */
  constructor(maxImageSide: number | undefined) {
    this.#maxImageSide = maxImageSide;
  }

  /** The text of these pages, with the images that were planned. OCR reads those that no legible image shows. */
  async excerpt(document: ToolDocument, numbers: readonly number[], pictures?: Pictures): Promise<Excerpt> {
    const plain = await document.file.holding(numbers, { ocr: false });
    const isReadable = pagesOf(plain, numbers).some(hasText);
    const rendering = await this.#render(document, pictures).catch((error: unknown): Rendering => {
      if (!isReadable || (error instanceof PdfError && error.code === "aborted")) throw error;
      const cause = error instanceof PdfError ? ` (${error.code})` : "";
      const message = `Rendering failed${cause}, so the model got the text without page images.`;
      return { images: [], warnings: [{ code: "render_failed", message, pages: [] }] };
    });
    const images = new Map(rendering.images.map((image: PdfImage): [number, PdfImage] => [image.page, image]));
    const unseen = pagesOf(plain, numbers).filter(({ number }) => (images.get(number)?.dpi ?? 0) < LEGIBLE_DPI);
    const { document: read, isDone } = document.file.needsOcr(unseen)
      ? await document.file.inTime(numbers)
      : { document: plain, isDone: true };
    const unread = isDone ? [] : pagesOf(read, numbersOf(unseen)).filter((page) => page.size && lacksText(page));
    // That warning leaves out the pages that OCR has read in full.
    const needed = read.warnings.find(({ code }: PdfWarning): boolean => code === "images_needed")?.pages ?? [];
    const pictured = new Set([...needed, ...numbersOf(unread)]);
    const pages = pagesOf(read, numbers).map(({ number, text }: WrittenPage): ExcerptPage => {
      const image = images.get(number);
      return { number, text, needsImage: image !== undefined || pictured.has(number), image };
    });
    const warnings = warningsAbout(numbers, [...read.warnings, ...ocrGoesOn(numbersOf(unread))], rendering.warnings);
    return { document, pages, warnings: newWarnings(document, warnings) };
  }

  /** No pages, only the warnings of a look into the attached files. */
  attachments({ number, file }: ToolDocument): Promise<ExtractResult> {
    const check = (): Promise<ExtractResult> => file.extract({ pages: [], checkAttachments: true });
    return remember(this.#attachments, String(number), check);
  }

  async #render({ number, file }: ToolDocument, pictures: Pictures | undefined): Promise<Rendering> {
    if (!pictures?.pages.length) return { images: [], warnings: [] };
    const pages = pictures.pages.toSorted((a: number, b: number): number => a - b);
    const image = { maxPixels: pictures.maxPixels, maxDimension: this.#maxImageSide };
    const render = (): Promise<Rendering> => file.extract({ pages, mode: "images", image });
    return remember(this.#renderings, `${number} ${formatPages(pages)} ${image.maxPixels}`, render);
  }
}

function ocrGoesOn(unread: readonly number[]): PdfWarning[] {
  const pages = unread.toSorted((a: number, b: number): number => a - b);
  if (pages.length === 0) return [];
  const message = `OCR has not yet read ${namePages(pages)}. It goes on: ask again in a few minutes.`;
  return [{ code: "ocr_incomplete", message, pages }];
}

/** The warnings of reading that concern these pages or the whole file, and then what rendering adds to them. */
export function warningsAbout(
  pages: readonly number[],
  ofReading: readonly PdfWarning[],
  ofRendering: readonly PdfWarning[] = [],
): PdfWarning[] {
  const wanted = new Set(pages);
  const concerns = (warning: PdfWarning): boolean =>
    concernsFile(warning) || warning.pages.some((page: number): boolean => wanted.has(page));
  const known = ofReading.filter(concerns);
  const isNew = (warning: PdfWarning): boolean => !known.some(({ code }: PdfWarning): boolean => code === warning.code);
  return [...known, ...ofRendering.filter(concerns).filter(isNew)];
}

function remember<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
