import { type Checkpoint, Deadline, startStopwatch } from "../core/deadline.ts";
import { abortedBy } from "../core/errors.ts";
import type { ExtractProgress, ExtractResult } from "../core/extraction.ts";
import { leaveForFollowUp } from "../core/follow-up.ts";
import { MEBIBYTE } from "../core/limits.ts";
import type { Threads } from "../core/runtime.ts";
import { EngineDocument } from "../pdfium/document.ts";
import { type EngineContext, extractHere } from "./context.ts";
import type { Pool, PoolCall } from "./pool/pool.ts";

/** What an engine may spend on the calling thread, in all its life: about what a worker costs to start. */
const ALLOWANCE_MS = 50;
/** These first checkpoints are not charged, since a new process spends them compiling the engine. */
const WARM_UP_CHECKS = 12;
/** A larger file is no small job. */
const SMALL_FILE_BYTES = MEBIBYTE;

export type Call = Omit<PoolCall, "spentMs">;

/** Decides where a call runs: small first jobs on the calling thread, and all others on workers where there are any. */
export class Extractor {
  readonly #context: EngineContext;
  readonly #workers: number;
  readonly #assertLive: Checkpoint;
  #pool: Promise<Pool | undefined> | undefined;
  #allowanceMs = ALLOWANCE_MS;
  #warmUpChecks = WARM_UP_CHECKS;

  constructor(context: EngineContext, workers: number, assertLive: Checkpoint) {
    this.#context = context;
    this.#workers = workers;
    this.#assertLive = assertLive;
  }

  async extract(given: Call, isAlone: boolean): Promise<ExtractResult> {
    const { threads } = this.#context.runtime;
    if (!threads || this.#workers === 0) return this.#extractHere(given);
    const call = { ...given, onProgress: given.onProgress && withoutRepeats(given.onProgress) };
    const elapsed = startStopwatch();
    if (isAlone && !this.#pool && call.bytes.length <= SMALL_FILE_BYTES) {
      const result = await this.#tryHere(call);
      if (result) return result;
    }
    this.#assertLive();
    this.#pool ??= this.#startPool(threads);
    const pool = await this.#pool;
    return (await pool?.extract({ ...call, spentMs: elapsed() })) ?? this.#extractHere(call);
  }

  async destroy(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #startPool({ load, reportFailure }: Threads): Promise<Pool | undefined> {
    const { runtime, ocrLanguages: _, ...parts } = this.#context;
    try {
      const [{ Pool }, startThread] = await Promise.all([import("./pool/pool.ts"), load()]);
      return new Pool({ startThread, reportFailure, pause: runtime.pause, parts, size: this.#workers });
    } catch (failure) {
      reportFailure(failure);
      return undefined;
    }
  }

  /** Resolves to `undefined` when the allowance runs out. A tiny file can be heavy, so only trying tells. */
  async #tryHere(call: Call): Promise<ExtractResult | undefined> {
    const overrun = abortedBy(undefined);
    const elapsed = startStopwatch();
    let chargedMs = 0;
    const charge = (): void => {
      const now = elapsed();
      if (this.#warmUpChecks-- <= 0) this.#allowanceMs -= now - chargedMs;
      chargedMs = now;
      if (this.#allowanceMs < 0) throw overrun;
    };
    // Recognition is no small job, and the host's engine must not be asked twice for a page.
    const refuse = (): Promise<never> => Promise.reject(overrun);
    try {
      return await this.#extractHere({ ...call, ocr: { loadAssets: refuse, askHost: refuse } }, charge);
    } catch (error) {
      if (error === overrun) return undefined;
      throw error;
    }
  }

  #check(deadline: Deadline, charge: Checkpoint | undefined): void {
    this.#assertLive();
    deadline.check();
    charge?.();
  }

  async #extractHere(call: Call, charge?: Checkpoint): Promise<ExtractResult> {
    const { bytes, password, settings, limit, signal, onProgress, onPartial, ocr } = call;
    const { runtime, ...parts } = this.#context;
    const deadline = new Deadline(limit, { signal });
    const checkpoint = this.#check.bind(this, deadline, charge);
    checkpoint();
    const document = new EngineDocument({ ...parts, bytes, password }, checkpoint);
    try {
      const time = { timeoutMs: limit.baseMs, extendDeadline: deadline.extend, isNearDeadline: deadline.isNear };
      const job = { document, settings, checkpoint, ocr, onPartial, ...time };
      const result = await extractHere(runtime, job, onProgress);
      leaveForFollowUp(result, deadline, runtime.pause);
      return result;
    } finally {
      document.close();
    }
  }
}

/** A call that moves to a worker starts over, and its progress must not run backwards. */
function withoutRepeats(onProgress: (progress: ExtractProgress) => void): (progress: ExtractProgress) => void {
  const reached = { text: 0, ocr: -1, images: 0 };
  return (progress: ExtractProgress): void => {
    if (progress.done <= reached[progress.stage]) return;
    reached[progress.stage] = progress.done;
    onProgress(progress);
  };
}
