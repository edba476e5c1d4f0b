import { PdfLimitError, throwIfAborted } from "./errors.ts";

/** Called at intervals by the engine and by our own loops. Throws when the work must stop. */
export type Checkpoint = () => void;

/**
 * What a checkpoint is charged while the clock stands still. Deployed Cloudflare Workers freeze
 * the clock during computation, and a deadline by the clock alone would never fire there.
 */
const MS_PER_FROZEN_CHECK = 1;

export function startDeadline(timeoutMs: number, signal?: AbortSignal): Checkpoint {
  const start = performance.now();
  let lastSeen = start;
  let frozenMs = 0;
  return (): void => {
    throwIfAborted(signal);
    const now = performance.now();
    frozenMs = now === lastSeen ? frozenMs + MS_PER_FROZEN_CHECK : 0;
    lastSeen = now;
    if (now - start + frozenMs <= timeoutMs) return;
    throw new PdfLimitError(
      "timeout",
      `This PDF took more than ${timeoutMs} ms. Raise timeoutMs, or read fewer pages.`,
    );
  };
}
