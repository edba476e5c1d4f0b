import { throwIfAborted } from "../core/errors.ts";
import type { Turns } from "../core/queue.ts";

const POLL_MS = 5;
/** A holder that is silent for this many polls belongs to a request that was cancelled. */
const SILENT_POLLS = 40;

let holder: object | undefined;
let beats = 0;

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve: () => void): void => void setTimeout(resolve, ms));
}

/**
 * One document at a time, since all requests share the isolate's memory. A queue of promises cannot do this:
 * workerd ends a request that waits only for another one, and a cancelled request never hands its turn on.
 */
export const turns: Turns = {
  async run<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    for (let silent = 0, heard = beats; holder && silent < SILENT_POLLS; heard = beats) {
      await sleep(POLL_MS);
      throwIfAborted(signal);
      silent = heard === beats ? silent + 1 : 0;
    }
    const mine = {};
    holder = mine;
    beats++;
    const pulse = setInterval((): number => beats++, POLL_MS);
    try {
      return await work();
    } finally {
      clearInterval(pulse);
      if (holder === mine) holder = undefined;
    }
  },
};
