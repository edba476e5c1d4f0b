import {
  createEngine,
  type ExtractOptions,
  type ExtractResult,
  type OpenPdfOptions,
  type PdfDocument,
  type PdfEngine,
  type PdfInput,
} from "../entries/index.ts";
import type { Flags } from "./flags.ts";
import { inputOf } from "./input.ts";
import { givenPassword, PasswordSearch } from "./password.ts";

/** Reads files within the limits that the flags set, and finds their passwords. */
export class Reader implements AsyncDisposable {
  readonly #flags: Flags;
  readonly #engine: PdfEngine;
  readonly #password: string | undefined;
  readonly #search: PasswordSearch;

  static async start(flags: Flags): Promise<Reader> {
    const password = await givenPassword(flags);
    return new Reader(flags, await createEngine({ maxMemoryMb: flags["max-memory-mb"] }), password);
  }

  private constructor(flags: Flags, engine: PdfEngine, password: string | undefined) {
    this.#flags = flags;
    this.#engine = engine;
    this.#password = password;
    this.#search = new PasswordSearch(flags);
  }

  extract(file: string, options: ExtractOptions): Promise<ExtractResult> {
    return this.#read(file, (input: PdfInput, access: OpenPdfOptions): Promise<ExtractResult> => {
      return this.#engine.extract(input, { ...options, ...access });
    });
  }

  /** The document closes with the reader. */
  open(file: string): Promise<PdfDocument> {
    return this.#read(file, this.#engine.open.bind(this.#engine));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#engine.destroy();
  }

  async #read<T>(file: string, use: (input: PdfInput, access: OpenPdfOptions) => Promise<T>): Promise<T> {
    const input = await inputOf(file);
    const attempt = (): Promise<T> =>
      use(input, {
        password: this.#password ?? this.#search.passwordFor(file),
        fetchMaxBytes: this.#flags["fetch-max-bytes"],
      });
    return this.#search.retry(attempt, (): string => file);
  }
}
