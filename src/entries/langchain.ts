// LangChain.js takes any object with `load`, and plain objects as documents, so it is no dependency.
import { PdfError } from "../core/errors.ts";
import type { PdfInput } from "../core/input.ts";
import type { PdfWarning } from "../core/warnings.ts";
import { isUrl } from "../source/input.ts";
import { showReference } from "../source/reference.ts";
import type { Chunk, ChunkOptions } from "../views/chunks/chunks.ts";
import { type ReadOptions, readPdf } from "./library.ts";

export interface PdfLoaderOptions extends ReadOptions, ChunkOptions {
  /** The file's name in the metadata: by default its path, or its URL without credentials and query. */
  source?: string;
}

/** `source`, `pdf.totalPages` and `loc.pageNumber` are where LangChain's other PDF loaders put them. */
export type ChunkMetadata = Omit<Chunk, "text"> & {
  source: string;
  /** `warnings` are those of the whole file, since a page that was lost has no chunk to carry its own. */
  pdf: { totalPages: number; warnings: string[] };
  loc: { pageNumber: number };
};

export interface ChunkDocument {
  pageContent: string;
  metadata: ChunkMetadata;
}

/** A document for each chunk of a PDF. They need no text splitter. */
export class PdfLoader {
  // Private, so that a tracer that records the loader does not record the password.
  readonly #input: PdfInput;
  readonly #options: PdfLoaderOptions;

  constructor(input: PdfInput, options: PdfLoaderOptions = {}) {
    this.#input = input;
    this.#options = options;
  }

  async load(): Promise<ChunkDocument[]> {
    const { source = nameOf(this.#input), maxChars, ...options } = this.#options;
    const document = await readPdf(this.#input, options);
    const chunks = document.chunks({ maxChars });
    const warnings = document.warnings.map(({ message }: PdfWarning): string => message);
    if (chunks.length === 0 && warnings.length > 0) {
      throw Object.assign(new PdfError("no_text", `${source} gave no text. ${warnings.join(" ")}`), { file: source });
    }
    return chunks.map(({ text, ...place }: Chunk): ChunkDocument => {
      const pdf = { totalPages: document.pageCount, warnings: [...warnings] };
      return { pageContent: text, metadata: { source, pdf, loc: { pageNumber: place.pages[0] }, ...place } };
    });
  }
}

function nameOf(input: PdfInput): string {
  if (isUrl(input)) return showReference(String(input));
  if (typeof input === "string") return input;
  return ("name" in Object(input) && String(Object(input).name)) || "document.pdf";
}
