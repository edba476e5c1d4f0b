import type { Bitmap } from "../core/bitmap.ts";
import type { Codec } from "../core/runtime.ts";
import { type Scanlines, withScanlines } from "./scanlines.ts";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const BIT_DEPTH = 8;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12;

/** Deflate's default level takes over twice as long on a page, to save a tenth of its bytes. */
const FAST_LEVEL = 1;

type Chunk = [name: string, data: Uint8Array];

export function encodeBitmap(bitmap: Bitmap, codec: Codec, compress: boolean = true): Uint8Array {
  const { colorType, data, palette } = withScanlines(
    bitmap,
    (rows: Scanlines): Scanlines => ({ ...rows, data: codec.deflate(rows.data, compress ? FAST_LEVEL : 0) }),
  );
  const header = new DataView(new ArrayBuffer(13));
  header.setUint32(0, bitmap.width);
  header.setUint32(4, bitmap.height);
  header.setUint8(8, BIT_DEPTH);
  header.setUint8(9, colorType);

  const chunks: Chunk[] = [["IHDR", new Uint8Array(header.buffer)]];
  if (palette) chunks.push(["PLTE", palette]);
  chunks.push(["IDAT", data], ["IEND", new Uint8Array()]);
  return joinChunks(chunks, codec);
}

function joinChunks(chunks: readonly Chunk[], codec: Codec): Uint8Array {
  const size = chunks.reduce((sum: number, [, data]: Chunk): number => sum + CHUNK_FRAME_BYTES + data.length, 0);
  const png = new Uint8Array(SIGNATURE.length + size);
  const view = new DataView(png.buffer);
  png.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [name, data] of chunks) {
    const end = at + 8 + data.length;
    view.setUint32(at, data.length);
    png.set(new TextEncoder().encode(name), at + 4);
    png.set(data, at + 8);
    view.setUint32(end, codec.crc32(png.subarray(at + 4, end)));
    at = end + 4;
  }
  return png;
}
