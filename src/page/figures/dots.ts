import type { Bitmap } from "../../core/bitmap.ts";
import type { Box } from "../../core/geometry.ts";
import type { Color } from "../../model/page-content.ts";
import { strength } from "../visibility/color.ts";

/** The change to the paper, of 255, from which a pixel is ink. */
const INK = 64;
/** Share of the ink's mean strength that a pixel needs to join a blot. The blur between two letters has less. */
const FIRM = 0.75;
/** A blot of fewer pixels is dust. */
const LEAST_BLOT = 4;

/** The inked pixels of a thumbnail. */
export interface Dots {
  xs: number[];
  ys: number[];
  colors: Color[];
  /** The strength of each pixel of the thumbnail, row by row, or 0 where it is paper. */
  ink: Uint8Array;
  width: number;
  height: number;
}

export function dotsOf({ width, height, rgba }: Bitmap): Dots {
  const dots: Dots = { xs: [], ys: [], colors: [], ink: new Uint8Array(width * height), width, height };
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const change = strength(0xff - rgba[at], 0xff - rgba[at + 1], 0xff - rgba[at + 2]);
      if (change < INK) continue;
      dots.xs.push(x);
      dots.ys.push(y);
      dots.colors.push((rgba[at] << 24) | (rgba[at + 1] << 16) | (rgba[at + 2] << 8) | 0xff);
      dots.ink[at / 4] = change;
    }
  }
  return dots;
}

/** The bounds of each connected piece of ink, such as a letter. */
export function blotsOf({ xs, ys, ink, width, height }: Dots): Box[] {
  const firm = (FIRM * ink.reduce((sum: number, change: number): number => sum + change, 0)) / xs.length;
  const unseen = ink.slice();
  const blots: Box[] = [];
  const pixels: number[] = [];
  const visit = (x: number, y: number): void => {
    if (x < 0 || x >= width || y < 0 || y >= height || unseen[y * width + x] < firm) return;
    unseen[y * width + x] = 0;
    pixels.push(x, y);
  };
  for (let dot = 0; dot < xs.length; dot++) {
    visit(xs[dot], ys[dot]);
    if (pixels.length === 0) continue;
    const blot = { left: width, top: ys[dot], right: 0, bottom: 0 };
    for (let at = 0; at < pixels.length; at += 2) {
      const [x, y] = [pixels[at], pixels[at + 1]];
      blot.left = Math.min(blot.left, x);
      blot.right = Math.max(blot.right, x + 1);
      blot.bottom = Math.max(blot.bottom, y + 1);
      for (let near = 0; near < 9; near++) visit(x + (near % 3) - 1, y + Math.floor(near / 3) - 1);
    }
    if (pixels.length >= 2 * LEAST_BLOT) blots.push(blot);
    pixels.length = 0;
  }
  return blots;
}

export function covariance(a: readonly number[], b: readonly number[]): number {
  let [ofA, ofB, ofBoth] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    ofA += a[at];
    ofB += b[at];
    ofBoth += a[at] * b[at];
  }
  return ofBoth / a.length - (ofA / a.length) * (ofB / a.length);
}
