import type { Runtime } from "../core/runtime.ts";
import { basics } from "./node-basics.ts";
import { readFile } from "./node-files.ts";
import { nodeThreads } from "./node-threads.ts";

type Files = typeof import("./node-embedded.ts");

let files: Promise<Files> | undefined;

/**
 * Given no target, esbuild decodes the embedded files with `Uint8Array.fromBase64`, which Node has only from
 * version 25. It is lent for as long as the import takes.
 */
async function unpack(): Promise<Files> {
  const lent = !("fromBase64" in Uint8Array);
  if (lent) Object.assign(Uint8Array, { fromBase64: (text: string): Uint8Array => Buffer.from(text, "base64") });
  try {
    return await import("./node-embedded.ts");
  } finally {
    if (lent) Reflect.deleteProperty(Uint8Array, "fromBase64");
  }
}

function embedded(): Promise<Files> {
  files ??= unpack();
  return files;
}

/** Node, inside an application's bundle. That may be deployed by itself, so the bundler embeds both files. */
export const runtime: Runtime = {
  ...basics,
  loadWasm: async (): Promise<WebAssembly.Module> => WebAssembly.compile((await embedded()).wasm),
  readFile,
  threads: nodeThreads(async (): Promise<string> => (await embedded()).worker),
};
