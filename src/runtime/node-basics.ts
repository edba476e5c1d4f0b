import type { Runtime } from "../core/runtime.ts";

/** With its largest tables, zlib is a tenth faster on a page. */
const MOST_MEMORY = 9;

/** Loaded with the first PNG, so that a call for text alone starts sooner. */
function zlib(): typeof import("node:zlib") {
  return process.getBuiltinModule("node:zlib");
}

/** What the calling thread and the workers both need. */
export const basics: Pick<Runtime, "codec" | "pause"> = {
  codec: {
    deflate: (bytes: Uint8Array, level: number): Uint8Array =>
      zlib().deflateSync(bytes, { level, memLevel: MOST_MEMORY }),
    crc32: (bytes: Uint8Array): number => zlib().crc32(bytes),
  },
  pause: (): Promise<void> => new Promise(setImmediate),
};
