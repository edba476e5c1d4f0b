import { MEBIBYTE } from "./limits.ts";

/** Holds the arrays of some 20,000 glyphs, which is more than a dense page has. */
const BYTES = MEBIBYTE;
const ALIGNMENT = 8;

let buffer: ArrayBuffer | undefined;
/** Absent outside `withScratch`. */
let used: number | undefined;

/**
 * Runs work whose result keeps nothing from `allocate`, so that all pages can use one buffer. A new one for each
 * would bring on a full garbage collection every few hundred pages. It is zeroed afterwards, whatever happens.
 */
export function withScratch<T>(work: () => T): T {
  buffer ??= new ArrayBuffer(BYTES);
  const outer = used;
  used ??= 0;
  try {
    return work();
  } finally {
    new Uint8Array(buffer).fill(0, outer, used);
    used = outer;
  }
}

/** Zeroed memory for typed arrays of any kind. */
export function allocate(bytes: number): { buffer: ArrayBuffer; offset: number } {
  if (!buffer || used === undefined || used + bytes > BYTES) return { buffer: new ArrayBuffer(bytes), offset: 0 };
  const offset = used;
  used += Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
  return { buffer, offset };
}
