/** Red, green, blue and alpha, a byte each, row after row. */
export interface Bitmap {
  width: number;
  height: number;
  rgba: Uint8Array;
}

/** One render, in pixels: a bitmap, and where the whole page lies on it. */
export interface RenderJob {
  width: number;
  height: number;
  page: { left: number; top: number; width: number; height: number };
  quarterTurns: number;
  transparent: boolean;
  forms: boolean;
}

export function copyBitmap({ width, height, rgba }: Bitmap): Bitmap {
  return { width, height, rgba: rgba.slice() };
}
