import type { Worker } from "node:worker_threads";
import { onTestFinished } from "vitest";

/** The threads that this process starts from now until the test ends. */
export function watchWorkers() {
  const started: Worker[] = [];
  const note = (worker: Worker) => started.push(worker);
  process.on("worker", note);
  onTestFinished(() => void process.off("worker", note));
  return started;
}

export const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => Promise.reject(new Error("The call did not fail.")),
    (error) => error,
  );
