import type { Color } from "../core/page-content.ts";

export const PAPER: Color = 0xffffffff;

export function alphaOf(color: Color): number {
  return color & 0xff;
}

/** How far `ink` moves `ground` when painted on it, in the channel that moves most: from 0 to 255. */
export function contrast(ink: Color, ground: Color): number {
  const red = Math.abs((ink >>> 24) - (ground >>> 24));
  const green = Math.abs(((ink >>> 16) & 0xff) - ((ground >>> 16) & 0xff));
  const blue = Math.abs(((ink >>> 8) & 0xff) - ((ground >>> 8) & 0xff));
  return (Math.max(red, green, blue) * alphaOf(ink)) / 0xff;
}

/** From 0 for black to 255 for white. */
export function lightness(color: Color): number {
  return 0.3 * (color >>> 24) + 0.59 * ((color >>> 16) & 0xff) + 0.11 * ((color >>> 8) & 0xff);
}
