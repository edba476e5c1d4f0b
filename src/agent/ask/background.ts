import { onAbort } from "../../core/abort.ts";
import type { ExtractProgress } from "../../core/extraction.ts";
import type { Watcher } from "../../engine/cache.ts";

/** What work that may outlast its call gets in place of the call's own signal and callback. */
export type Background = Required<Omit<Watcher, "onPartial">>;

/**
 * Waits up to `ms` for `work`, and says whether it ended. If not, it goes on in the background to fill the cache, where
 * the call's signal no longer stops it and its progress is no longer reported.
 */
export async function waitAtMost(
  ms: number,
  { signal, onProgress }: Watcher,
  work: (background: Background) => Promise<unknown>,
): Promise<boolean> {
  const stop = new AbortController();
  const abort = (): void => stop.abort(signal?.reason);
  if (signal?.aborted) abort();
  const stopListening = onAbort(signal, abort);
  let hasReturned = false;
  const working = work({
    signal: stop.signal,
    onProgress: (progress: ExtractProgress): void => (hasReturned ? undefined : onProgress?.(progress)),
    hasReturned: (): boolean => hasReturned,
  });
  // A failure of one part stops the others.
  working.catch(abort);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise((resolve: (isDone: boolean) => void): void => {
    if (ms < Infinity) timer = setTimeout((): void => resolve(false), ms);
  });
  try {
    return await Promise.race([working.then((): boolean => true), timeout]);
  } finally {
    clearTimeout(timer);
    stopListening();
    hasReturned = true;
  }
}
