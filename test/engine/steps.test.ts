import { expect, test } from "vitest";
import { runAtOnce, runWithPauses, waitFor } from "../../src/core/steps.ts";

const pause = async () => {};
const never = () => {};

test("steps get a promise's value, and its error where they wait", async () => {
  function* steps() {
    const value = yield* waitFor(Promise.resolve(7), never);
    try {
      yield* waitFor(Promise.reject(new Error("refused")), never);
    } catch (error) {
      return [value, (error as Error).message];
    }
  }
  expect(await runWithPauses(steps(), pause)).toEqual([7, "refused"]);
});

test("a checkpoint ends the wait for a promise that never settles", async () => {
  let checks = 0;
  const checkpoint = () => {
    if (++checks === 3) throw new Error("stopped");
  };
  await expect(runWithPauses(waitFor(new Promise(never), checkpoint), pause)).rejects.toThrow("stopped");
});

test("steps that wait are refused where nothing can", () => {
  expect(() => runAtOnce(waitFor(Promise.resolve(), never))).toThrow("cannot run at once");
});

test("work is closed when its progress callback throws", async () => {
  let closed = false;
  function* steps() {
    try {
      yield { stage: "ocr", done: 0, total: 1 } as const;
    } finally {
      closed = true;
    }
  }
  const refuse = () => {
    throw new Error("refused");
  };
  await expect(runWithPauses(steps(), pause, refuse)).rejects.toThrow("refused");
  expect(closed).toBe(true);
});
