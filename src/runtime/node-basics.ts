import { crc32, deflateSync } from "node:zlib";
import type { Runtime } from "../core/runtime.ts";

/** With its largest tables, zlib is a tenth faster on a page. */
const MOST_MEMORY = 9;

/** What the calling thread and the workers both need. */
export const basics: Pick<Runtime, "codec" | "pause"> = {
  codec: {
    deflate: (bytes: Uint8Array, level: number): Uint8Array => deflateSync(bytes, { level, memLevel: MOST_MEMORY }),
    crc32,
  },
  pause: (): Promise<void> => new Promise(setImmediate),
};
