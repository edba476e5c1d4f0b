import { resolve } from "node:path";
import { defineConfig, type Options } from "tsup";
import { markEagerFunctions } from "./build/eager-functions.ts";
import { notePackages, saveNotices } from "./build/notices.ts";
import { ownHelpers } from "./build/own-helpers.ts";
import { quickStart } from "./build/quick-start.ts";
import { webSdks } from "./build/web-sdks.ts";
import { importAtOnce, restoreWorkerConstants } from "./build/whole-worker.ts";

/** Left to itself, esbuild drops import attributes, and builds a pattern with a Unicode property anew at each use. */
function keepSyntax(options: { supported?: Record<string, boolean> }): void {
  options.supported = { "import-attributes": true, "regexp-unicode-property-escapes": true };
}

/** The last steps of the build would leave a source map wrong. */
const MOVES_CODE = !process.argv.includes("--sourcemap");

const PUBLIC = {
  index: "src/entries/index.ts",
  tool: "src/entries/tool.ts",
  adapters: "src/entries/adapters.ts",
  ocr: "src/entries/ocr.ts",
  langchain: "src/entries/langchain.ts",
};

/** Packages whose types are large, and appear in none of ours. */
const PRIVATE_TYPES = ["@anthropic-ai/sdk", "@google/genai", "openai", "undici"];
const NO_TYPES = resolve("src/runtime/assets.d.ts");

const library: Options = {
  entry: {
    ...PUBLIC,
    cli: "src/cli/main.ts",
    openclaw: "src/entries/openclaw.ts",
    "runtime/node": "src/runtime/node.ts",
    "runtime/node-bundled": "src/runtime/node-bundled.ts",
    "runtime/browser": "src/runtime/browser.ts",
    "runtime/workerd": "src/runtime/workerd.ts",
    "runtime/node-ocr": "src/runtime/node-ocr.ts",
    "runtime/node-bundled-ocr": "src/runtime/node-bundled-ocr.ts",
    "runtime/browser-ocr": "src/runtime/browser-ocr.ts",
    "runtime/workerd-ocr": "src/runtime/workerd-ocr.ts",
    "runtime/node-host": "src/runtime/node-host.ts",
    "runtime/web-host": "src/runtime/web-host.ts",
  },
  format: ["esm"],
  target: "node20",
  dts: {
    entry: PUBLIC,
    // Declarations are copied from the annotations, so only zod's types are needed. Reading the rest is most of the work.
    compilerOptions: {
      lib: ["ES2023"],
      types: [],
      paths: Object.fromEntries(PRIVATE_TYPES.map((name: string): [string, string[]] => [`${name}*`, [NO_TYPES]])),
    },
  },
  clean: ["!worker.cjs", "!metafile-cjs.json"],
  // Left as written, so that the user's runtime or bundler picks the file by its export conditions.
  external: [/^#/, /\.(?:wasm|bin)$/],
  esbuildOptions: keepSyntax,
  metafile: true,
  // Less to parse at each start. `tsup --sourcemap` adds the maps by which to read a stack trace.
  minify: true,
  removeNodeProtocol: false,
  esbuildPlugins: [webSdks, ownHelpers, quickStart, notePackages],
  async onSuccess(): Promise<void> {
    await saveNotices();
    if (MOVES_CODE) await markEagerFunctions();
  },
};

/** One file that imports only Node's own modules, so that a bundle can carry it as text and a tracer as an asset. */
const worker: Options = {
  entry: { worker: "src/runtime/node-worker.ts" },
  format: ["cjs"],
  target: "node20",
  noExternal: [/./],
  esbuildPlugins: [ownHelpers, importAtOnce, notePackages],
  async onSuccess(): Promise<void> {
    await saveNotices();
    if (MOVES_CODE) restoreWorkerConstants();
  },
  esbuildOptions: keepSyntax,
  metafile: true,
  removeNodeProtocol: false,
};

export default defineConfig([library, worker]);
