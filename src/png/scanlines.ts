import type { Bitmap } from "../core/bitmap.ts";
import { MEBIBYTE } from "../core/limits.ts";

const ColorType = { GREY: 0, RGB: 2, PALETTE: 3, GREY_ALPHA: 4, RGBA: 6 } as const;
const PALETTE_SIZE = 256;
/** On pages of text, PNG's filters make files larger. */
const NO_FILTER = 0;
const WHITE = -1;
/** Pixels copied before white is looked for again, so that the gaps between letters cost no search. */
const INKED_STRETCH = 32;
/** A prime, so that the sampled pixels do not line up in columns. */
const SAMPLE_STEP = 997;

/** A page in colour at 96 dpi fits. A larger buffer is not kept, so that one large render does not hold it for good. */
const LARGEST_SPARE_BYTES = 4 * MEBIBYTE;

/** Kept from one page to the next: buffers of this size, thrown away, bring on full garbage collections. */
let spare = new Uint8Array();

/** Rows of 8-bit samples, each led by its filter byte. */
export interface Scanlines {
  colorType: number;
  data: Uint8Array;
  /** Red, green and blue of each entry. */
  palette?: Uint8Array;
}

/** Lends `use` the pixels, packed into the smallest colour type that loses nothing. They are wiped when it returns. */
export function withScanlines<T>(bitmap: Bitmap, use: (scanlines: Scanlines) => T): T {
  try {
    return use(pack(bitmap));
  } finally {
    spare.fill(0);
  }
}

function roomFor(bytes: number): Uint8Array {
  if (bytes > LARGEST_SPARE_BYTES) return new Uint8Array(bytes);
  if (bytes > spare.length) spare = new Uint8Array(bytes);
  return spare.subarray(0, bytes);
}

/** Each attempt ends at the first pixel that rules it out. */
function pack({ width, height, rgba }: Bitmap): Scanlines {
  // Read a pixel at a time, as 0xAABBGGRR. A copy aligns a buffer that starts at an odd place.
  const aligned = rgba.byteOffset % 4 === 0 ? rgba : new Uint8Array(rgba);
  const pixels = new Int32Array(aligned.buffer, aligned.byteOffset, width * height);
  const narrow = looksColorful(pixels) ? undefined : roomFor((width + 1) * height);
  return (
    (narrow && (packGrey(pixels, width, narrow) ?? packPalette(pixels, width, narrow))) ??
    packRgb(pixels, width, height) ??
    packWithAlpha(aligned, width, height)
  );
}

/** A sample with more colours than a byte can name spares a photograph the attempts at one byte a pixel. */
function looksColorful(pixels: Int32Array): boolean {
  const colors = new Set<number>();
  for (let at = 0; at < pixels.length; at += SAMPLE_STEP) colors.add(pixels[at]);
  return colors.size > PALETTE_SIZE;
}

/** Most of a page is white. Rows start out white, and this finds the next pixel that is not, eight at a step. */
function skipWhite(pixels: Int32Array, from: number, end: number): number {
  let at = from;
  while (
    at + 8 <= end &&
    (pixels[at] & pixels[at + 1] & pixels[at + 2] & pixels[at + 3]) === WHITE &&
    (pixels[at + 4] & pixels[at + 5] & pixels[at + 6] & pixels[at + 7]) === WHITE
  ) {
    at += 8;
  }
  return at;
}

function packGrey(pixels: Int32Array, width: number, data: Uint8Array): Scanlines | undefined {
  data.fill(0xff);
  for (let row = 0, from = 0; from < pixels.length; row++) {
    data[from + row] = NO_FILTER;
    for (const end = from + width; from < end; ) {
      from = skipWhite(pixels, from, end);
      let stray = 0;
      for (const stop = Math.min(end, from + INKED_STRETCH); from < stop; from++) {
        const pixel = pixels[from];
        stray |= pixel ^ (Math.imul(pixel & 0xff, 0x010101) | 0xff000000);
        data[from + row + 1] = pixel;
      }
      if (stray !== 0) return undefined;
    }
  }
  return { colorType: ColorType.GREY, data };
}

function packPalette(pixels: Int32Array, width: number, data: Uint8Array): Scanlines | undefined {
  const indexes = new Map<number, number>();
  const palette: number[] = [];
  let last = ~pixels[0];
  let index = 0;
  for (let from = 0, to = 0; from < pixels.length; ) {
    data[to++] = NO_FILTER;
    for (const end = from + width; from < end; from++) {
      const pixel = pixels[from];
      if (pixel !== last) {
        last = pixel;
        index = indexes.get(pixel) ?? indexes.size;
        if (index === indexes.size) {
          if (index === PALETTE_SIZE || pixel >> 24 !== -1) return undefined;
          indexes.set(pixel, index);
          palette.push(pixel & 0xff, (pixel >> 8) & 0xff, (pixel >> 16) & 0xff);
        }
      }
      data[to++] = index;
    }
  }
  return { colorType: ColorType.PALETTE, data, palette: Uint8Array.from(palette) };
}

function packRgb(pixels: Int32Array, width: number, height: number): Scanlines | undefined {
  const data = roomFor((width * 3 + 1) * height).fill(0xff);
  for (let row = 0, from = 0; from < pixels.length; row++) {
    data[from * 3 + row] = NO_FILTER;
    for (const end = from + width; from < end; ) {
      from = skipWhite(pixels, from, end);
      for (const stop = Math.min(end, from + INKED_STRETCH); from < stop; from++) {
        const pixel = pixels[from];
        if (pixel >> 24 !== -1) return undefined;
        const to = from * 3 + row + 1;
        data[to] = pixel;
        data[to + 1] = pixel >> 8;
        data[to + 2] = pixel >> 16;
      }
    }
  }
  return { colorType: ColorType.RGB, data };
}

function packWithAlpha(rgba: Uint8Array, width: number, height: number): Scanlines {
  let grey = true;
  for (let at = 0; grey && at < rgba.length; at += 4) grey = rgba[at] === rgba[at + 1] && rgba[at] === rgba[at + 2];
  // A grey pixel keeps only its last two bytes: blue stands for all three.
  const skipped = grey ? 2 : 0;
  const data = roomFor((width * (4 - skipped) + 1) * height);
  for (let from = 0, to = 0; from < rgba.length; ) {
    data[to++] = NO_FILTER;
    for (const end = from + width * 4; from < end; from += 4) {
      for (let sample = skipped; sample < 4; sample++) data[to++] = rgba[from + sample];
    }
  }
  return { colorType: grey ? ColorType.GREY_ALPHA : ColorType.RGBA, data };
}
