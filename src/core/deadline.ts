import { PdfLimitError, throwIfAborted } from "./errors.ts";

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

export function startDeadline(timeoutMs: number, signal?: AbortSignal, spentMs: number = 0): Checkpoint {
  const elapsed = startStopwatch();
  return (): void => {
    throwIfAborted(signal);
    if (spentMs + elapsed() > timeoutMs) throw timedOut(timeoutMs);
  };
}

export function timedOut(timeoutMs: number): PdfLimitError {
  return new PdfLimitError("timeout", `This PDF took more than ${timeoutMs} ms. Raise timeoutMs, or read fewer pages.`);
}

/** Gives one page half of the call's time, so that a page that never ends leaves time for the others. */
export function startPageDeadline(call: Checkpoint, timeoutMs: number): Checkpoint {
  const elapsed = startStopwatch();
  return (): void => {
    call();
    if (elapsed() <= timeoutMs / 2) return;
    throw new PdfLimitError("timeout", `One page took more than half of the ${timeoutMs} ms allowed. Raise timeoutMs.`);
  };
}
