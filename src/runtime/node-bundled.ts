import wasm from "#wasm" with { type: "bytes" };
import worker from "#worker" with { type: "bytes" };
import type { Runtime } from "../core/runtime.ts";
import { basics } from "./node-basics.ts";
import { readFile } from "./node-files.ts";
import { nodeThreads } from "./node-threads.ts";

/** Node, inside an application's bundle. That may be deployed by itself, so the bundler embeds both files. */
export const runtime: Runtime = {
  ...basics,
  loadWasm: (): Promise<WebAssembly.Module> => WebAssembly.compile(wasm),
  readFile,
  threads: nodeThreads((): string => new TextDecoder().decode(worker)),
};
