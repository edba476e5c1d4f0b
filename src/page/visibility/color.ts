import type { Color } from "../../model/page-content.ts";

export const PAPER: Color = 0xffffffff;
export const BLACK: Color = 0x000000ff;
/** The eye finds little detail in blue, which is why cream on white cannot be read. */
const BLUE_WEIGHT = 0.5;

export function alphaOf(color: Color): number {
  return color & 0xff;
}

/** How plain a change of colour is, by the channel that moves most: from 0 to 255. */
export function strength(red: number, green: number, blue: number): number {
  return Math.max(Math.abs(red), Math.abs(green), Math.abs(blue) * BLUE_WEIGHT);
}

/** How far `ink` moves `ground` when painted on it. */
export function contrast(ink: Color, ground: Color): number {
  const red = (ink >>> 24) - (ground >>> 24);
  const green = ((ink >>> 16) & 0xff) - ((ground >>> 16) & 0xff);
  const blue = ((ink >>> 8) & 0xff) - ((ground >>> 8) & 0xff);
  return (strength(red, green, blue) * alphaOf(ink)) / 0xff;
}

/** From 0 for black to 255 for white. */
export function lightness(color: Color): number {
  return lightnessOf(color >>> 24, (color >>> 16) & 0xff, (color >>> 8) & 0xff);
}

export function lightnessOf(red: number, green: number, blue: number): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}
