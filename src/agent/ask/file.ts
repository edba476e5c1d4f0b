import { digestOf } from "../../core/digest.ts";
import { PdfError } from "../../core/errors.ts";
import type { Extract, ExtractOptions, ExtractResult } from "../../core/extraction.ts";
import { withLead } from "../../core/message.ts";
import { formatPages } from "../../core/page-ranges.ts";
import type { PdfWarning } from "../../core/warnings.ts";
import type { DocumentCache, Read, ReadHooks, Watcher } from "../../engine/cache.ts";
import { asDocument, WHOLE_TEXT, type WrittenDocument, type WrittenPage } from "../../engine/whole-text.ts";
import type { LoadedReference } from "../../source/policy.ts";
import { type Background, waitAtMost } from "./background.ts";

/** A call for some pages reads them all if that is this quick, since the next call will want others. */
const QUICK_MS = 3000;

export interface Reading extends Watcher {
  extract: Extract;
  cache: DocumentCache;
  ocr?: ExtractOptions["ocr"];
  /** How long one call waits for OCR of a file in all, through `inTime`. Without end by default. */
  ocrWaitMs?: number;
}

/** Which pages, and whether OCR reads those that need it. */
interface Request {
  /** All by default. */
  pages?: readonly number[];
  ocr: boolean;
}

/** Some pages, as far as OCR has read them. */
export interface OcrReading {
  document: WrittenDocument;
  isDone: boolean;
}

/** A file with one password, for one call. Each piece of reading is done once, and its errors name the file. */
export class PdfFile {
  readonly password: string | undefined;
  readonly #loaded: LoadedReference;
  readonly #reading: Reading;
  /** Of the content and the password together, so that only a call that has both finds what was read. */
  readonly #digest: string;
  /** Kept here too, since the cache may have no room for them. */
  readonly #read: (Request & { document: WrittenDocument })[] = [];
  /** The readings that this call has stopped waiting for. */
  readonly #late: (Request & OcrReading)[] = [];
  #ocrWaitMs: number;

  /** Gives a function from a password to the file. */
  static async of(loaded: LoadedReference, reading: Reading): Promise<(password?: string) => Promise<PdfFile>> {
    const content = reading.cache.keeps ? await digestOf(loaded.bytes) : crypto.randomUUID();
    return async (password?: string): Promise<PdfFile> =>
      new PdfFile(loaded, password, await digestOf(content + (password ?? "")), reading);
  }

  private constructor(loaded: LoadedReference, password: string | undefined, digest: string, reading: Reading) {
    this.#loaded = loaded;
    this.password = password;
    this.#digest = digest;
    this.#reading = reading;
    this.#ocrWaitMs = (reading.cache.outlastsCalls ? reading.ocrWaitMs : undefined) ?? Infinity;
  }

  /** Of the documents that this call has read, the one with the most pages. */
  get widest(): WrittenDocument | undefined {
    const documents = this.#read.map(({ document }): WrittenDocument => document);
    return documents.sort((a: WrittenDocument, b: WrittenDocument): number => a.pages.length - b.pages.length).at(-1);
  }

  /** Every page with OCR, if that reading is ready. */
  get recognised(): WrittenDocument | undefined {
    // Tools with and without OCR share a cache.
    return this.#reading.ocr === false ? undefined : this.#ready({ ocr: true });
  }

  /** What the file says of itself, with or without its pages. */
  describe(): Promise<WrittenDocument> {
    return this.#get({ pages: [], ocr: false });
  }

  /** As `describe`, with all the pages where that is quick. */
  async skim(): Promise<WrittenDocument> {
    return (await this.#wholeIfQuick()) ?? this.describe();
  }

  /** Every page. */
  async whole({ ocr }: Pick<Request, "ocr">): Promise<WrittenDocument> {
    const plain = await this.#get({ ocr: false });
    return ocr && this.needsOcr(plain.pages) ? this.#get({ ocr }) : plain;
  }

  /** A document that holds at least these pages, which exist. */
  async holding(pages: readonly number[], { ocr }: Pick<Request, "ocr">): Promise<WrittenDocument> {
    if (pages.length === (await this.describe()).pageCount) return this.whole({ ocr });
    const part = { pages: pages.toSorted((a: number, b: number): number => a - b), ocr: false };
    let plain = this.#ready(part) ?? (await this.#wholeIfQuick());
    // Where none of them could be read, reading just these throws the reason.
    if (!plain || pagesOf(plain, pages).every(({ size }: WrittenPage): boolean => !size)) {
      plain = await this.#fetch(part);
    }
    return ocr && this.needsOcr(pagesOf(plain, pages)) ? this.#get({ ...part, ocr }) : plain;
  }

  /** As `holding` with OCR. Once `ocrWaitMs` is spent it gives what is ready, and the work goes on into the cache. */
  async inTime(pages: readonly number[]): Promise<OcrReading> {
    const request = { pages, ocr: true };
    const plain = await this.holding(pages, { ocr: false });
    if (this.#ocrWaitMs === Infinity || !this.needsOcr(pagesOf(plain, pages)) || this.#ready(request)) {
      return { document: await this.holding(pages, request), isDone: true };
    }
    const { document, isDone } =
      this.#late.find((late: Request): boolean => covers(late, request)) ?? (await this.#startOcr(pages, plain));
    return { document, isDone };
  }

  /** The result goes on changing while the work does. */
  async #startOcr(pages: readonly number[], plain: WrittenDocument): Promise<OcrReading> {
    const reading = { pages, ocr: true, document: plain, isDone: false };
    const onPartial = (document: WrittenDocument): void => {
      if (document.pages.length >= pages.length) reading.document = document;
    };
    const recognise = async (background: Background): Promise<void> => {
      const watching = { ...this.#reading, ...background, onPartial };
      const file = new PdfFile(this.#loaded, this.password, this.#digest, watching);
      reading.document = this.#note({ pages, ocr: true }, await file.holding(pages, { ocr: true }));
      reading.isDone = true;
    };
    const start = performance.now();
    if (!(await waitAtMost(this.#ocrWaitMs, this.#reading, recognise))) this.#late.push(reading);
    this.#ocrWaitMs = Math.max(0, this.#ocrWaitMs - (performance.now() - start));
    return reading;
  }

  needsOcr(pages: readonly WrittenPage[]): boolean {
    return this.#reading.ocr !== false && pages.some(({ imageReason }: WrittenPage): boolean => Boolean(imageReason));
  }

  /** For what the document does not hold, such as images. */
  extract(options: ExtractOptions): Promise<ExtractResult> {
    const { extract, signal, onProgress } = this.#reading;
    const { bytes } = this.#loaded;
    return extract(bytes, { ...options, ocr: false, password: this.password, signal, onProgress }).catch(this.#throw);
  }

  async #get(request: Request): Promise<WrittenDocument> {
    return this.#ready(request) ?? this.#fetch(request);
  }

  #ready({ pages, ocr }: Request): WrittenDocument | undefined {
    const own = this.#read.find((read: Request): boolean => covers(read, { pages, ocr }))?.document;
    if (own) return own;
    const kept = this.#reading.cache.peek(this.#keyOf({ ocr }));
    // Asking for them by themselves is the way to the pages that OCR did not reach.
    const isMissed = ({ code, pages: missed }: PdfWarning): boolean =>
      code === "ocr_incomplete" && pages !== undefined && missed.some((page: number): boolean => pages.includes(page));
    return kept?.warnings.some(isMissed) ? undefined : this.#note({ ocr }, kept);
  }

  async #fetch(request: Request): Promise<WrittenDocument> {
    const { cache, onPartial, ...watcher } = this.#reading;
    const watching = { ...watcher, onPartial: request.pages?.length === 0 ? undefined : onPartial };
    return this.#note(
      request,
      await cache.get(this.#keyOf(request), this.#reader(request), watching).catch(this.#throw),
    );
  }

  async #wholeIfQuick(): Promise<WrittenDocument | undefined> {
    const { cache, ...watcher } = this.#reading;
    const whole = { ocr: false };
    const ready = this.#ready(whole);
    if (ready || !cache.keeps) return ready;
    const read = cache.getIfQuick(this.#keyOf(whole), this.#reader(whole), watcher, QUICK_MS);
    return this.#note(whole, await read.catch(this.#throw));
  }

  #note<T extends WrittenDocument | undefined>(request: Request, document: T): T {
    if (document) this.#read.push({ ...request, document });
    return document;
  }

  #keyOf({ pages, ocr }: Request): string {
    return `${this.#digest} ${ocr} ${pages ? formatPages(pages) : "all"}`;
  }

  #reader({ pages, ocr }: Request): Read {
    const { extract, ocr: engine } = this.#reading;
    const options = { ...WHOLE_TEXT, pages, password: this.password, ocr: ocr ? engine : false };
    return async ({ signal, onProgress, onPartial }: ReadHooks): Promise<WrittenDocument> => {
      const showPart = (result: ExtractResult): void => onPartial(asDocument(result));
      return asDocument(await extract(this.#loaded.bytes, { ...options, signal, onProgress, onPartial: showPart }));
    };
  }

  readonly #throw = (error: unknown): never => throwFor(this.#loaded.name, error);
}

function covers(read: Request, { pages, ocr }: Request): boolean {
  const held = new Set(read.pages);
  return read.ocr === ocr && (!read.pages || pages?.every((page: number): boolean => held.has(page)) === true);
}

/** In the order asked for. A page that the document does not hold is blank. */
export function pagesOf(document: WrittenDocument, numbers: readonly number[]): WrittenPage[] {
  const byNumber = new Map(document.pages.map((page: WrittenPage): [number, WrittenPage] => [page.number, page]));
  return numbers.map((number: number): WrittenPage => byNumber.get(number) ?? { number, text: "", blocks: [] });
}

/** Names the file in an error from the engine, which knows only bytes. */
export function throwFor(name: string, error: unknown): never {
  if (error instanceof PdfError && error.code !== "aborted" && error.file === undefined) {
    Object.assign(error, { file: name }, withLead(`${JSON.stringify(name)}: `, error));
  }
  throw error;
}
