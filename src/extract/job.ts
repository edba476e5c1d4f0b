import type { Checkpoint } from "../core/deadline.ts";
import type { ExtractProgress } from "../core/extraction.ts";
import type { Codec } from "../core/runtime.ts";
import type { EngineDocument } from "../pdfium/document.ts";
import type { ExtractSettings } from "./settings.ts";

/** Work between two pauses: short enough to keep the host responsive, long enough for the pauses to cost little. */
const SLICE_MS = 8;
/** Brings the pauses where the clock stands still. */
const SLICE_STEPS = 8;

/** One extraction from an open document. */
export interface Job {
  document: EngineDocument;
  settings: ExtractSettings;
  checkpoint: Checkpoint;
  /** The call's time, of which each page gets a share. `Infinity` leaves a page all the time there is. */
  timeoutMs: number;
  codec: Codec;
}

/** Work that stops after each page, so that its driver can report progress and let the host run. */
export type Steps<T> = Generator<ExtractProgress | undefined, T, void>;

export function runAtOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function runWithPauses<T>(
  steps: Steps<T>,
  pause: () => Promise<void>,
  onProgress?: (progress: ExtractProgress) => void,
): Promise<T> {
  for (let sliceStart = performance.now(), taken = 1; ; taken++) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value) onProgress?.(step.value);
    if (performance.now() - sliceStart < SLICE_MS && taken < SLICE_STEPS) continue;
    await pause();
    taken = 0;
    sliceStart = performance.now();
  }
}
