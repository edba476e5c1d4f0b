import type { Checkpoint } from "./deadline.ts";
import type { ExtractProgress } from "./extraction.ts";

/** Work between two pauses: short enough to keep the host responsive, long enough for the pauses to cost little. */
const SLICE_MS = 8;
/** Brings the pauses where the clock stands still. */
const SLICE_STEPS = 8;
/** About half a millisecond of work on text, which is what a checkpoint is charged where the clock stands still. */
export const STEP_CHARS = 16_384;
/** How long a wait lasts before the next checkpoint, so that a promise that never settles cannot outlast a deadline. */
const WAIT_MS = 20;

/** Progress to report, a promise that the driver waits for, or only a chance to pause. */
export type Step = ExtractProgress | Promise<void> | undefined;

/** Long work that stops at intervals, so that its driver can report progress, end it, and let the host run. */
export type Steps<T> = Generator<Step, T, void>;

/** `await` for steps. `runAtOnce` cannot run it. */
export function* waitFor<T>(promise: Promise<T>, checkpoint: Checkpoint): Steps<T> {
  let outcome: PromiseSettledResult<T> | undefined;
  let wake: (() => void) | undefined;
  Promise.allSettled([promise]).then(([settled]: PromiseSettledResult<T>[]): void => {
    outcome = settled;
    wake?.();
  });
  while (!outcome) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    yield new Promise((resolve: () => void): void => {
      wake = resolve;
      timer = setTimeout(resolve, WAIT_MS);
    });
    clearTimeout(timer);
    checkpoint();
  }
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

/** Returns a counter of the characters or words worked through, which says when they make a step. */
export function createStepCounter(): (amount: number) => boolean {
  let done = 0;
  return (amount: number): boolean => {
    done += amount;
    if (done < STEP_CHARS) return false;
    done = 0;
    return true;
  };
}

export function runAtOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value instanceof Promise) throw new TypeError("Steps that wait cannot run at once.");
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
    try {
      if (step.value instanceof Promise) await step.value;
      else if (step.value) onProgress?.(step.value);
    } catch (error) {
      // The work may hold an engine, which its `finally` wipes.
      steps.return(undefined as T);
      throw error;
    }
    if (performance.now() - sliceStart < SLICE_MS && taken < SLICE_STEPS) continue;
    await pause();
    taken = 0;
    sliceStart = performance.now();
  }
}

/** The same steps, each after a checkpoint. */
export function* checked<T>(steps: Steps<T>, checkpoint: Checkpoint): Steps<T> {
  for (;;) {
    checkpoint();
    const step = steps.next();
    if (step.done) return step.value;
    yield step.value;
  }
}
