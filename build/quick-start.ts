import { readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { OnLoadArgs, OnLoadResult, Plugin, PluginBuild } from "esbuild";

const COMMON = resolve("build/common.ts");
const SHEBANG = /^(?:#!.*\n)?/;
const BEYOND_ASCII = /[\u0080-\uffff]/g;
const LATER_IMPORT = /\bimport\("(\.[^"]+\.ts)"\)/g;

/**
 * Two things slow the start of a process. One is each chunk, and the bundler makes one of every set of files that the
 * same entries reach: so all entries get an import of `common.ts`. The other is a character beyond ASCII, which doubles
 * its whole chunk in memory: the bundler escapes those of strings, but not those of patterns.
 */
export const quickStart: Plugin = {
  name: "quick-start",
  setup(build: PluginBuild): void {
    const stated = Object.values(build.initialOptions.entryPoints as Record<string, string>);
    const entries = new Set([...stated.map((file: string): string => resolve(file)), ...importedLater()]);
    build.onLoad({ filter: /\.ts$/ }, ({ path }: OnLoadArgs): OnLoadResult => {
      const source = readFileSync(path, "utf8").replace(BEYOND_ASCII, escapeUnit);
      const lead = entries.has(path) ? `import ${JSON.stringify(COMMON)};` : "";
      return { contents: source.replace(SHEBANG, (line: string): string => line + lead), loader: "ts" };
    });
  },
};

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** To the bundler, these are entries too. */
function importedLater(): string[] {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  return sources.flatMap((name: string): string[] => {
    const file = resolve("src", name);
    return [...readFileSync(file, "utf8").matchAll(LATER_IMPORT)].map(([, target]) => resolve(dirname(file), target));
  });
}
