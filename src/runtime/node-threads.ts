import { availableParallelism } from "node:os";
import type { Thread, Threads } from "../core/runtime.ts";

/** `script` gives the worker's file, or its source text. */
export function nodeThreads(script: () => URL | string): Threads {
  return {
    cores: availableParallelism(),
    start(): Thread {
      const { Worker } = process.getBuiltinModule("node:worker_threads");
      const source = script();
      // The host's flags and preloaded modules are not meant for this thread, and some would stop it from starting.
      return new Worker(source, {
        eval: typeof source === "string",
        execArgv: [],
        env: {},
        name: "pdfglean",
      }) as Thread;
    },
    reportFailure(cause: unknown): void {
      process.emitWarning(`pdfglean cannot start a worker thread, so it works on the calling thread. ${cause}`);
    },
  };
}
