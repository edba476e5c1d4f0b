import type { Thread, Threads } from "../core/runtime.ts";

/** Left to itself, each worker's space for new objects grows to some 150 MiB over thousands of documents. */
const LIMITS = { maxYoungGenerationSizeMb: 96 };

/** `findScript` gives the worker's file, or its source text. */
export function nodeThreads(findScript: () => Promise<URL | string>): Threads {
  return {
    cores: process.getBuiltinModule("node:os").availableParallelism(),
    async load(): Promise<() => Thread> {
      const { Worker } = await import("node:worker_threads");
      const script = await findScript();
      // The host's flags and preloaded modules are not meant for this thread, and some would stop it from starting.
      const options = {
        eval: typeof script === "string",
        execArgv: [],
        env: {},
        name: "pdfglean",
        resourceLimits: LIMITS,
      };
      return (): Thread => new Worker(script, options) as Thread;
    },
    reportFailure(cause: unknown): void {
      process.emitWarning(`pdfglean cannot start a worker thread, so it works on the calling thread. ${cause}`);
    },
  };
}
