import { PdfLimitError, throwIfAborted } from "./errors.ts";
import { advise, raise } from "./message.ts";
import { keepBlank, Resident } from "./resident.ts";

/** Called at intervals by the engine and by our own loops. Throws when the work must stop. */
export type Checkpoint = () => void;

/**
 * What a checkpoint is charged while the clock stands still. Deployed Cloudflare Workers freeze the clock during
 * computation, and a deadline by the clock alone would never fire there. `bench/ticks.ts` measures the real cost.
 */
export const MS_PER_FROZEN_CHECK = 0.5;

/** Returns a reader of the milliseconds since this call: by the clock, or by the count of reads where that is more. */
export function startStopwatch(): () => number {
  const start = performance.now();
  let lastSeen = start;
  let frozenMs = 0;
  return (): number => {
    const now = performance.now();
    if (now === lastSeen) frozenMs += MS_PER_FROZEN_CHECK;
    lastSeen = now;
    return Math.max(now - start, frozenMs);
  };
}

/** What each page that is read or rendered adds to the default deadline: many times what a real one takes. */
export const MS_PER_PAGE = 100;
/** A real page takes up over 100 bytes. A tiny file that lists one page a million times earns next to nothing. */
const MOST_EXTRA_MS_PER_BYTE = 1;
/** Keeps the default deadline finite, whatever the file. */
const MOST_EXTRA_MS = 30 * 60_000;

/** Work that can end early leaves this share of the time for the result to be written, and at most this much. */
const RESERVE = { share: 0.25, mostMs: 5000 };

export interface TimeLimit {
  baseMs: number;
  /** The most that work can add to it. */
  mostExtraMs: number;
}

/** A time that the caller gave is absolute. The default one grows with the work on a file of this size. */
export function toTimeLimit(baseMs: number, isGiven: boolean, fileBytes: number): TimeLimit {
  return { baseMs, mostExtraMs: isGiven ? 0 : Math.min(MOST_EXTRA_MS, fileBytes * MOST_EXTRA_MS_PER_BYTE) };
}

export interface DeadlineOptions {
  signal?: AbortSignal;
  /** Of the limit, before this deadline starts. */
  spentMs?: number;
  /** One number: the time that work has added. The threads of one call share it. */
  extraMs?: Int32Array;
}

/** The clock of one call. */
export class Deadline extends Resident {
  static {
    keepBlank(Deadline);
  }

  readonly #limit: TimeLimit;
  readonly #signal: AbortSignal | undefined;
  readonly #spentBeforeMs: number;
  readonly #extraMs: Int32Array;
  readonly #elapsed: () => number = startStopwatch();
  #checkedAtMs: number;

  constructor(limit: TimeLimit, { signal, spentMs = 0, extraMs = new Int32Array(1) }: DeadlineOptions = {}) {
    super();
    this.#limit = limit;
    this.#checkedAtMs = 0;
    this.#signal = signal;
    this.#spentBeforeMs = spentMs;
    this.#extraMs = extraMs;
  }

  get limitMs(): number {
    return this.#limit.baseMs + Math.min(this.#limit.mostExtraMs, Atomics.load(this.#extraMs, 0));
  }

  spentMs(): number {
    return this.#spentBeforeMs + this.#elapsed();
  }

  readonly check: Checkpoint = (): void => {
    throwIfAborted(this.#signal);
    this.#checkedAtMs = this.spentMs();
    if (this.#checkedAtMs > this.limitMs) throw timedOut(this.limitMs);
  };

  /** As of the last check, since a read of a clock that stands still is charged. */
  readonly isNear = (): boolean => {
    const { limitMs } = this;
    return this.#checkedAtMs > limitMs - Math.min(RESERVE.mostMs, RESERVE.share * limitMs);
  };

  /** Allows for work that was found in the file, as far as the limit can grow. */
  readonly extend = (ms: number): void => {
    if (Atomics.load(this.#extraMs, 0) < this.#limit.mostExtraMs) Atomics.add(this.#extraMs, 0, ms);
  };
}

export function timedOut(timeoutMs: number): PdfLimitError {
  return new PdfLimitError(
    "timeout",
    advise(`This PDF took more than ${timeoutMs} ms.`, raise("timeoutMs"), "read fewer pages"),
  );
}

/** Gives one page half of the time that the call starts with, so that a page that never ends leaves time for the others. */
export function startPageDeadline(call: Checkpoint, timeoutMs: number): Checkpoint {
  return checkPage.bind(undefined, call, startStopwatch(), timeoutMs);
}

function checkPage(call: Checkpoint, elapsed: () => number, timeoutMs: number): void {
  call();
  if (elapsed() <= timeoutMs / 2) return;
  throw new PdfLimitError(
    "timeout",
    advise(`One page took more than half of the ${timeoutMs} ms allowed.`, raise("timeoutMs")),
  );
}
