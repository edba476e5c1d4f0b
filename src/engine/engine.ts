import type { Checkpoint } from "../core/deadline.ts";
import { PdfDestroyedError } from "../core/errors.ts";
import type { ExtractOptions, ExtractResult } from "../core/extraction.ts";
import type { PdfInput, PdfInputOptions } from "../core/input.ts";
import type { Runtime } from "../core/runtime.ts";
import { passwordOf } from "../core/validate.ts";
import { toSettings } from "../extract/settings.ts";
import { EngineDocument } from "../pdfium/document.ts";
import { PDFIUM_RELEASE, PDFIUM_WASM_SHA256 } from "../pdfium/release.ts";
import { readInput } from "../source/input.ts";
import { type EngineContext, extractHere, startCall } from "./context.ts";
import { Document, type PdfDocument } from "./document.ts";
import { type EngineOptions, loadModule, toLimits } from "./options.ts";

export interface OpenPdfOptions extends PdfInputOptions {
  /** User or owner password, never trimmed. */
  password?: string;
}

export interface PdfEngine extends AsyncDisposable {
  readonly pdfiumRelease: string;
  readonly wasmSha256: string;
  open(input: PdfInput, options?: OpenPdfOptions): Promise<PdfDocument>;
  extract(input: PdfInput, options?: ExtractOptions): Promise<ExtractResult>;
  /** Closes the engine's documents too. */
  destroy(): Promise<void>;
}

export async function startEngine(runtime: Runtime, options: EngineOptions): Promise<PdfEngine> {
  return new Engine({ runtime, limits: toLimits(options), module: await loadModule(runtime, options) });
}

class Engine implements PdfEngine {
  readonly pdfiumRelease: string = PDFIUM_RELEASE;
  readonly wasmSha256: string = PDFIUM_WASM_SHA256;
  readonly #context: EngineContext;
  readonly #documents = new Set<EngineDocument>();
  #destroyed = false;

  constructor(context: EngineContext) {
    this.#context = context;
  }

  async open(input: PdfInput, options: OpenPdfOptions = {}): Promise<PdfDocument> {
    const read = await this.#read(input, options);
    // The document outlives this call, and the caller may reuse a buffer of theirs.
    const bytes = ArrayBuffer.isView(input) || input instanceof ArrayBuffer ? new Uint8Array(read) : read;
    const document = this.#load(bytes, options, startCall(this.#context, options));
    return new Document(this.#context, document, (): void => this.#close(document));
  }

  async extract(input: PdfInput, options: ExtractOptions = {}): Promise<ExtractResult> {
    const settings = toSettings(options);
    const bytes = await this.#read(input, options);
    const checkpoint = startCall(this.#context, options);
    const document = this.#load(bytes, options, checkpoint);
    try {
      return await extractHere(this.#context, document, settings, checkpoint, options.onProgress);
    } finally {
      this.#close(document);
    }
  }

  async destroy(): Promise<void> {
    this.#destroyed = true;
    for (const document of this.#documents) this.#close(document);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.destroy();
  }

  #read(input: PdfInput, options: PdfInputOptions): Promise<Uint8Array> {
    this.#assertLive();
    const { limits, runtime } = this.#context;
    return readInput(input, { ...options, maxInputBytes: limits.maxInputBytes }, runtime.readFile);
  }

  #load(bytes: Uint8Array, { password }: OpenPdfOptions, checkpoint: Checkpoint): EngineDocument {
    this.#assertLive();
    checkpoint();
    const { module, limits } = this.#context;
    const document = new EngineDocument({ module, limits, bytes, password: passwordOf(password) }, checkpoint);
    this.#documents.add(document);
    return document;
  }

  #close(document: EngineDocument): void {
    document.close();
    this.#documents.delete(document);
  }

  #assertLive(): void {
    if (this.#destroyed) throw new PdfDestroyedError("This engine is destroyed. Create another.");
  }
}
