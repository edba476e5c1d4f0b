import { readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { OnLoadArgs, OnLoadResult, Plugin, PluginBuild } from "esbuild";

const COMMON = resolve("build/common.ts");
/** Files that are loaded along with others in any case. With an import of those, they need no chunk for what they share. */
const COMPANIONS: Record<string, string[]> = {
  "src/cli/signatures.ts": ["src/engine/engine.ts"],
  "src/engine/pipeline/ocr/recogniser.ts": ["src/engine/engine.ts"],
  "src/engine/signatures/examine.ts": ["src/engine/engine.ts"],
  "src/entries/adapters.ts": ["src/entries/index.ts"],
  "src/entries/langchain.ts": ["src/entries/index.ts"],
  "src/entries/openclaw.ts": ["src/entries/index.ts"],
  "src/entries/tool.ts": ["src/entries/index.ts"],
  "src/runtime/node-files.ts": ["src/runtime/node-basics.ts", "src/runtime/node-threads.ts"],
};
const SHEBANG = /^(?:#!.*\n)?/;
const BEYOND_ASCII = /[\u0080-\uffff]/g;
/** Its text is a value, which code may read or change. That of a `pattern` goes straight into a regular expression. */
const RAW_TEMPLATE = /String\.raw`[^`]*`/g;
/** The classes whose instances a user may print. */
const PUBLIC_CLASS = /^(?:export )?class (\w+Error|PdfLoader|ReadDocument|Document|Page|Engine)\b.*\{$/gm;
export const LATER_IMPORT = /\bimport\("(\.[^"]+\.ts)"\)/g;

/**
 * Two things slow the start of a process. One is each chunk, and the bundler makes one of every set of files that the
 * same entries reach: so all entries get an import of `common.ts`, and some get one of their `COMPANIONS`. The other
 * is a character beyond ASCII, which doubles its whole chunk in memory: the bundler escapes those of strings, but not
 * those of patterns.
 */
export const quickStart: Plugin = {
  name: "quick-start",
  setup(build: PluginBuild): void {
    const stated = Object.values(build.initialOptions.entryPoints as Record<string, string>);
    const entries = new Set([...stated.map((file: string): string => resolve(file)), ...importedLater()]);
    const companions = new Map(Object.entries(COMPANIONS).map(([file, others]) => [resolve(file), others]));
    build.onLoad({ filter: /\.ts$/ }, ({ path }: OnLoadArgs): OnLoadResult => {
      const source = keepNames(toAscii(readFileSync(path, "utf8")));
      const files = [...(entries.has(path) ? [COMMON] : []), ...(companions.get(path) ?? [])];
      const lead = files.map((file: string): string => `import ${JSON.stringify(resolve(file))};`).join("");
      return { contents: source.replace(SHEBANG, (line: string): string => line + lead), loader: "ts" };
    });
  },
};

/** In a raw template an escape would stand for its own letters, so there it goes into a substitution. */
function toAscii(source: string): string {
  return source
    .replace(RAW_TEMPLATE, (template: string): string => template.replace(/[^\0-\x7f]+/g, '$${"$&"}'))
    .replace(BEYOND_ASCII, escapeUnit);
}

/** The minifier renames classes, and its own way to keep names costs a call for every function at each start. */
function keepNames(source: string): string {
  return source.replace(PUBLIC_CLASS, '$& static name = "$1";');
}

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
