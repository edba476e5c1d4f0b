import type { OcrFiles } from "../core/ocr-engine.ts";
import type { Runtime } from "../core/runtime.ts";
import { basics } from "./node-basics.ts";
import { readFile } from "./node-files.ts";
import { nodeThreads } from "./node-threads.ts";

/** Importing this module would also load Node's streams. */
const { readFileSync } = process.getBuiltinModule("node:fs");

/** Node, Bun and Deno, with the package on disk. */
export const runtime: Runtime = {
  ...basics,
  loadWasm: (): Promise<WebAssembly.Module> =>
    WebAssembly.compile(readFileSync(new URL("../../wasm/pdfium.wasm", import.meta.url))),
  loadOcr: async (): Promise<OcrFiles> => (await import("#ocr")).loadOcr(),
  readFile,
  threads: nodeThreads(async (): Promise<URL> => new URL(import.meta.resolve("#worker"))),
};
