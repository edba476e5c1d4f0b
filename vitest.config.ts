import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["pdfglean-source", "node"] } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // Files share a process, and so the engine's compiled code, which costs each new process a second of CPU.
    isolate: false,
    maxWorkers: "100%",
    setupFiles: "test/support/fresh-modules.ts",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
