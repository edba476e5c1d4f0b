import { readFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import type { Runtime } from "../core/runtime.ts";
import { readFile } from "./node-files.ts";

export const runtime: Runtime = {
  loadWasm: (): Promise<WebAssembly.Module> =>
    WebAssembly.compile(readFileSync(new URL("../../wasm/pdfium.wasm", import.meta.url))),
  codec: { deflate: (bytes: Uint8Array, level: number): Uint8Array => deflateSync(bytes, { level }), crc32 },
  readFile,
  pause: (): Promise<void> => new Promise(setImmediate),
};
