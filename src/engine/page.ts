import { type Bitmap, copyBitmap } from "../core/bitmap.ts";
import type { ExtractOptions } from "../core/extraction.ts";
import type { EngineDocument } from "../pdfium/document.ts";
import type { LoadedPage, PageGeometry, Rotation } from "../pdfium/page.ts";
import { renderPage } from "../pdfium/render.ts";
import { encodeBitmap } from "../png/encode.ts";
import { type EngineContext, startCall, textNow } from "./context.ts";
import { type RenderOptions, wholePageJob } from "./pipeline/render-job.ts";

/** `format` is `text` by default here. */
export type PageTextOptions = Pick<ExtractOptions, "format" | "hiddenText">;

/** A page holds nothing of the engine's: disposing of it is allowed and not needed. */
export interface PdfPage extends Disposable {
  /** The page's number, from 1. */
  readonly index: number;
  /** In points, as displayed. */
  readonly width: number;
  /** In points, as displayed. */
  readonly height: number;
  readonly rotation: 0 | 90 | 180 | 270;
  text(options?: PageTextOptions): string;
  render(options?: RenderOptions): Bitmap;
  png(options?: RenderOptions & { compress?: boolean }): Promise<Uint8Array>;
  pngSync(options?: RenderOptions & { compress?: boolean }): Uint8Array;
}

export class Page implements PdfPage {
  readonly index: number;
  readonly #context: EngineContext;
  readonly #document: EngineDocument;
  #geometry: PageGeometry | undefined;

  constructor(context: EngineContext, document: EngineDocument, index: number) {
    this.#context = context;
    this.#document = document;
    this.index = index;
  }

  get width(): number {
    return this.#measure().width;
  }

  get height(): number {
    return this.#measure().height;
  }

  get rotation(): Rotation {
    return this.#measure().rotation;
  }

  text({ format, hiddenText }: PageTextOptions = {}): string {
    const options = { format, hiddenText, pages: [this.index], maxTextChars: Infinity };
    return textNow(this.#context, this.#document, options).pages[0].text;
  }

  render(options: RenderOptions = {}): Bitmap {
    return this.#draw(options, copyBitmap);
  }

  async png(options: RenderOptions & { compress?: boolean } = {}): Promise<Uint8Array> {
    return this.pngSync(options);
  }

  pngSync(options: RenderOptions & { compress?: boolean } = {}): Uint8Array {
    const { codec } = this.#context.runtime;
    return this.#draw(options, (bitmap: Bitmap): Uint8Array => encodeBitmap(bitmap, codec, options.compress));
  }

  [Symbol.dispose](): void {}

  #draw<T>(options: RenderOptions, use: (bitmap: Bitmap) => T): T {
    return this.#load((page: LoadedPage): T => renderPage(page, wholePageJob(page, options), use));
  }

  #measure(): PageGeometry {
    this.#document.assertOpen();
    this.#geometry ??= this.#load(
      ({ width, height, rotation }: LoadedPage): PageGeometry => ({ width, height, rotation }),
    );
    return this.#geometry;
  }

  #load<T>(use: (page: LoadedPage) => T): T {
    return this.#document.withPage(this.index, startCall(this.#context), use);
  }
}
