import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { onTestFinished, vi } from "vitest";
import { runtime } from "../../src/runtime/node.ts";
import { nodeThreads } from "../../src/runtime/node-threads.ts";
import { ROOT } from "../support/packed.ts";

/** Has this file's workers start from one bundle, after `prelude`. From source, each would compile every module. */
export async function bundleWorkers(prelude = "") {
  const entryPoints = [join(ROOT, "src/runtime/node-worker.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, platform: "node", write: false });
  runtime.threads = nodeThreads(async () => prelude + outputFiles[0].text);
}

/** Stops this thread's clock until the test ends, so that time passes only by counted steps and by `skip`. */
export function freezeClock() {
  let now = 1;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  return {
    skip(ms: number) {
      now += ms;
    },
  };
}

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
