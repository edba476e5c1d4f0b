import { isAsciiWord } from "../../core/characters.ts";
import type { Box } from "../../core/geometry.ts";
import type { PageText, Stretch } from "./page-text.ts";
import type { Raster } from "./pixels.ts";

/** Code points from here on are of scripts whose own strokes run level through a word, as Arabic, Hindi and Chinese do. */
const FIRST_LEVEL_SCRIPT = 0x530;
/** Latin and Greek letters with further accents, and Latin ligatures, which lie beyond it. */
const LATER_LETTERS = [0x1e00, 0x1fff, 0xfb00, 0xfb06];
const WHITE = 0xff;

/** A length of a baseline, in points. */
export interface Strip {
  x: number;
  y: number;
  /** Its direction. */
  cos: number;
  sin: number;
  length: number;
  em: number;
}

/** Whether a line through the character can be told from its own strokes. A line often spares punctuation. */
function isStrikable(code: number): boolean {
  if (code < 0x80) return isAsciiWord(code);
  if (code < FIRST_LEVEL_SCRIPT) return code >= 0xc0;
  return (
    (code >= LATER_LETTERS[0] && code <= LATER_LETTERS[1]) || (code >= LATER_LETTERS[2] && code <= LATER_LETTERS[3])
  );
}

/** The baseline of a word, from its first letter or digit to its last. */
export function stripOf({ glyphs }: PageText, { from, to, run, em }: Stretch): Strip | undefined {
  let first = from;
  let last = to - 1;
  while (first <= last && !isStrikable(glyphs.code[first])) first++;
  while (last > first && !isStrikable(glyphs.code[last])) last--;
  if (first > last) return undefined;
  const radians = (run.angle * Math.PI) / 180;
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  const x = glyphs.x[first];
  const y = glyphs.y[first];
  // A glyph ends as far beyond its middle as it starts before it.
  const endX = glyphs.left[last] + glyphs.right[last] - glyphs.x[last];
  const endY = glyphs.top[last] + glyphs.bottom[last] - glyphs.y[last];
  const length = (endX - x) * cos + (endY - y) * sin;
  return length > 0 ? { x, y, cos, sin, length, em } : undefined;
}

/** The part between two distances from its start, which may lie beyond its ends. */
export function partOf({ x, y, cos, sin, em }: Strip, from: number, to: number): Strip {
  return { x: x + from * cos, y: y + from * sin, cos, sin, length: to - from, em };
}

/** How far along `strip` a point lies. */
export function along(strip: Strip, x: number, y: number): number {
  return (x - strip.x) * strip.cos + (y - strip.y) * strip.sin;
}

/** How far above `strip` a point lies. */
export function above(strip: Strip, x: number, y: number): number {
  return (x - strip.x) * strip.sin - (y - strip.y) * strip.cos;
}

/** All of the page that is in line with a word, and so many points to each side. */
export function laneOf(word: Box, { cos, sin }: Strip, page: Box, margin: number): Box {
  return Math.abs(cos) >= Math.abs(sin)
    ? { left: page.left, top: word.top - margin, right: page.right, bottom: word.bottom + margin }
    : { left: word.left - margin, top: page.top, right: word.right + margin, bottom: page.bottom };
}

/** The tone, of 255, at a distance along the strip and a height above it. */
export function toneAt(raster: Raster, { x, y, cos, sin }: Strip, distance: number, height: number): number {
  return toneOn(raster, x + distance * cos + height * sin, y + distance * sin - height * cos);
}

/** The tone at a point of the page. */
export function toneOn(raster: Raster, x: number, y: number): number {
  const { left, top, scale } = raster;
  return toneOf(raster, Math.floor(x * scale - left), Math.floor(y * scale - top));
}

/** A pixel's green, in which black, red and blue ink are all dark. Beyond the render lies white paper. */
export function toneOf({ width, height, rgba }: Raster, column: number, row: number): number {
  return column >= 0 && column < width && row >= 0 && row < height ? rgba[(row * width + column) * 4 + 1] : WHITE;
}
