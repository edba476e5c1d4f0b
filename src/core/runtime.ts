import type { ReadFile } from "./input.ts";

export interface Codec {
  /** Compresses to the zlib format. */
  deflate(bytes: Uint8Array, level: 0 | 2): Uint8Array;
  crc32(bytes: Uint8Array): number;
}

/** What differs between runtimes. Export conditions choose the file that supplies it. */
export interface Runtime {
  loadWasm(): Promise<WebAssembly.Module>;
  codec: Codec;
  readFile: ReadFile;
  /** Lets the host's other work run. */
  pause(): Promise<void>;
}
