import { type DeflateOptions, zlibSync } from "fflate";
import type { Codec } from "../core/runtime.ts";

const CRC_POLYNOMIAL = 0xedb88320;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_: unknown, byte: number): number => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? CRC_POLYNOMIAL ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** The web has no CRC of its own, and fflate keeps its one private. */
function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** For runtimes without zlib. */
export const codec: Codec = {
  deflate: (bytes: Uint8Array, level: DeflateOptions["level"]): Uint8Array => zlibSync(bytes, { level }),
  crc32,
};
