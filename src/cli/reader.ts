import {
  createEngine,
  type ExtractOptions,
  type ExtractProgress,
  type ExtractResult,
  type PdfEngine,
  type PdfInput,
} from "../entries/index.ts";
import { timeoutMsOf } from "./arguments.ts";
import type { Flags } from "./flags.ts";
import { displayName, inputOf } from "./input.ts";
import { PasswordSearch } from "./password.ts";
import { showProgress } from "./progress.ts";

export type Access = Pick<ExtractOptions, "password" | "fetchMaxBytes" | "fetchTimeoutMs" | "onProgress">;

export function startEngine(flags: Flags): Promise<PdfEngine> {
  return createEngine({ maxMemoryMb: flags["max-memory-mb"], timeoutMs: timeoutMsOf(flags), fonts: flags.font });
}

/** Reads files within the limits that the flags set, finds their passwords and shows the progress. */
export class Reader implements AsyncDisposable {
  readonly engine: PdfEngine;
  readonly #flags: Flags;
  readonly #passwords: PasswordSearch;

  static async start(flags: Flags): Promise<Reader> {
    const passwords = await PasswordSearch.start(flags);
    return new Reader(await startEngine(flags), flags, passwords);
  }

  private constructor(engine: PdfEngine, flags: Flags, passwords: PasswordSearch) {
    this.engine = engine;
    this.#flags = flags;
    this.#passwords = passwords;
  }

  extract(file: string, options: ExtractOptions, subject?: string): Promise<ExtractResult> {
    const use = (input: PdfInput, access: Access): Promise<ExtractResult> =>
      this.engine.extract(input, { ...options, ...access });
    return this.read(file, use, subject);
  }

  async read<T>(
    file: string,
    use: (input: PdfInput, access: Access) => Promise<T>,
    subject: string = displayName(file),
  ): Promise<T> {
    const flags = this.#flags;
    const input = await inputOf(file);
    const attempt = (): Promise<T> => {
      showProgress(flags, subject);
      return use(input, {
        password: this.#passwords.passwordFor(file) ?? this.#passwords.given,
        fetchMaxBytes: flags["fetch-max-bytes"],
        fetchTimeoutMs: timeoutMsOf(flags),
        onProgress: (progress: ExtractProgress): void => showProgress(flags, subject, progress),
      });
    };
    return this.#passwords.retry(attempt, (): string => file);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.engine.destroy();
  }
}
