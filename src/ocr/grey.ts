import type { Bitmap } from "../core/bitmap.ts";
import type { Checkpoint } from "../core/deadline.ts";
import type { Box } from "../core/geometry.ts";

export const WHITE = 255;
export const ROWS_PER_CHECKPOINT = 64;
/** Positions are kept in 65,536ths of a pixel, so that a pixel costs no floating point. */
const ONE = 65_536;

/** A byte for each pixel, row after row. */
export interface Grey {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export function blank(width: number, height: number): Grey {
  return { width, height, pixels: new Uint8Array(width * height).fill(WHITE) };
}

export function toGrey({ width, height, rgba }: Bitmap): Grey {
  const colors = new Uint32Array(rgba.buffer, rgba.byteOffset, width * height);
  const pixels = new Uint8Array(colors.length);
  for (let at = 0; at < colors.length; at++) {
    const color = colors[at];
    pixels[at] = (77 * (color & 0xff) + 150 * ((color >>> 8) & 0xff) + 29 * ((color >>> 16) & 0xff)) >> 8;
  }
  return { width, height, pixels };
}

export function toBitmap({ width, height, pixels }: Grey): Bitmap {
  const colors = new Uint32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) colors[at] = 0xff000000 | (pixels[at] * 0x010101);
  return { width, height, rgba: new Uint8Array(colors.buffer) };
}

/** The whole pixels of the image that a box touches. */
export function within({ width, height }: Grey, box: Box): Box {
  const [left, top] = [Math.max(0, Math.floor(box.left)), Math.max(0, Math.floor(box.top))];
  const [right, bottom] = [Math.min(width, Math.ceil(box.right)), Math.min(height, Math.ceil(box.bottom))];
  return { left, top, right: Math.max(left, right), bottom: Math.max(top, bottom) };
}

export function erase(image: Grey, box: Box): void {
  const { left, top, right, bottom } = within(image, box);
  for (let y = top; y < bottom; y++) image.pixels.fill(WHITE, y * image.width + left, y * image.width + right);
}

/** A copy of whole pixels that lie within the image, with a white margin. */
export function crop({ width, pixels }: Grey, { left, top, right, bottom }: Box, margin: number): Grey {
  const part = blank(right - left + 2 * margin, bottom - top + 2 * margin);
  for (let y = top; y < bottom; y++) {
    part.pixels.set(pixels.subarray(y * width + left, y * width + right), (y - top + margin) * part.width + margin);
  }
  return part;
}

/** The image in which lines that ran at `degrees`, clockwise, run left to right. It has the same middle. */
export function turn(image: Grey, degrees: number, checkpoint: Checkpoint): Grey {
  const radians = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const side = (along: number, across: number): number => Math.round(Math.abs(along * cos) + Math.abs(across * sin));
  const { width, height, pixels } = image;
  const turned = blank(side(width, height), side(height, width));
  const [stepX, stepY] = [Math.round(cos * ONE), Math.round(sin * ONE)];
  const target = turned.pixels;
  const u = (1 - turned.width) / 2;
  for (let row = 0; row < turned.height; row++) {
    if (row % ROWS_PER_CHECKPOINT === 0) checkpoint();
    const v = row + (1 - turned.height) / 2;
    let x = Math.round((u * cos - v * sin + (width - 1) / 2) * ONE) | 0;
    let y = Math.round((u * sin + v * cos + (height - 1) / 2) * ONE) | 0;
    for (
      let at = row * turned.width, end = at + turned.width;
      at < end;
      at++, x = (x + stepX) | 0, y = (y + stepY) | 0
    ) {
      const column = x >> 16;
      const line = y >> 16;
      if (column < 0 || line < 0 || column >= width - 1 || line >= height - 1) continue;
      const from = line * width + column;
      const a = pixels[from];
      const b = pixels[from + 1];
      const c = pixels[from + width];
      const d = pixels[from + width + 1];
      if ((a & b & c & d) === WHITE) continue;
      const across = (x >> 8) & 0xff;
      const upper = (a << 8) + (b - a) * across;
      const lower = (c << 8) + (d - c) * across;
      target[at] = ((upper << 8) + (lower - upper) * ((y >> 8) & 0xff)) >> 16;
    }
  }
  return turned;
}
