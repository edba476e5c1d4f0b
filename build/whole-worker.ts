import { readFileSync, writeFileSync } from "node:fs";
import type { OnLoadArgs, OnLoadResult, Plugin, PluginBuild } from "esbuild";
import { restoreConstants } from "./constants.ts";
import { LATER_IMPORT } from "./quick-start.ts";

const WORKER = "dist/worker.cjs";

/**
 * The worker is one file, so an `import()` spares it no loading. Yet the bundler would assign the constants of all that
 * it leads to in a function, where `restoreConstants` cannot tell them from variables. So each becomes a plain import.
 */
export const importAtOnce: Plugin = {
  name: "import-at-once",
  setup(build: PluginBuild): void {
    build.onLoad({ filter: /\.ts$/ }, ({ path }: OnLoadArgs): OnLoadResult => {
      let imports = "";
      const source = readFileSync(path, "utf8").replace(
        LATER_IMPORT,
        (_: string, target: string, at: number): string => {
          imports += `import * as later${at} from "${target}";`;
          return `Promise.resolve(later${at})`;
        },
      );
      return { contents: imports + source, loader: "ts" };
    });
  },
};

export function restoreWorkerConstants(): void {
  writeFileSync(WORKER, restoreConstants(readFileSync(WORKER, "utf8")));
}
