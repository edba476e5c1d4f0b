import type { Checkpoint } from "../core/deadline.ts";
import type { Box } from "../core/geometry.ts";
import { type Grey, ROWS_PER_CHECKPOINT, WHITE } from "./grey.ts";
import { median } from "./word.ts";

/** Inches of the squares in which the paper's shade is measured: more than a stroke, less than a shaded row. */
const TILE = 0.08;
/** Share of a square that is lighter than its paper, so that a speck of glare does not count. */
const LIGHTER = 0.25;
/** This share of a square of paper lies within so many steps of eight shades under that. */
const EVEN = { share: 0.45, steps: 3 };
/** A square that is darker than this share of the page's paper is ink, and not shaded paper. */
const DARKEST_PAPER = 0.6;
/** Shades this near the paper's are its grain. */
const GRAIN = 0.92;
/** Ink is never lighter than this, so that a blank page has none. */
const LIGHTEST_INK = 200;
const SAMPLED_LETTERS = 500;
/** More would make print of the paper's grain, and of what shows through from its back. */
const MOST_GAIN = 2;

/** Makes the paper white, where it is tinted, shaded or unevenly lit. */
export function whitenPaper(image: Grey, dpi: number, checkpoint: Checkpoint): void {
  const { width, height, pixels } = image;
  const side = Math.max(8, Math.round(TILE * dpi));
  const columns = Math.ceil(width / side);
  const shades = measureTiles(image, side, checkpoint);
  const paper = Math.max(WHITE / 2, median(shades.filter(Boolean)) ?? WHITE);
  const around = [-1, 1, -columns, columns, -columns - 1, -columns + 1, columns - 1, columns + 1];
  for (const [tile, own] of shades.entries()) {
    const [left, top] = [(tile % columns) * side, Math.floor(tile / columns) * side];
    if (left === 0) checkpoint();
    const found = own || Math.max(...around.map((step: number): number => shades[tile + step] ?? 0));
    const gain = Math.round((256 * WHITE) / (GRAIN * (found < DARKEST_PAPER * paper ? paper : found)));
    for (let y = top, bottom = Math.min(height, top + side); y < bottom; y++) {
      for (let at = y * width + left, end = Math.min((y + 1) * width, at + side); at < end; at++) {
        pixels[at] = Math.min(WHITE, (pixels[at] * gain) >> 8);
      }
    }
  }
}

/** The shade of each square's paper, row by row. It is 0 where no one shade prevails, as amid heavy letters. */
function measureTiles({ width, height, pixels }: Grey, side: number, checkpoint: Checkpoint): number[] {
  const shades: number[] = [];
  const counts = new Uint16Array(32);
  for (let top = 0; top < height; top += side) {
    checkpoint();
    for (let left = 0; left < width; left += side) {
      counts.fill(0);
      let total = 0;
      for (let y = top, bottom = Math.min(height, top + side); y < bottom; y += 2) {
        for (let at = y * width + left, end = y * width + Math.min(width, left + side); at < end; at += 2, total++) {
          counts[pixels[at] >> 3]++;
        }
      }
      let shade = counts.length - 1;
      for (let lighter = counts[shade]; lighter < LIGHTER * total; lighter += counts[shade]) shade--;
      let alike = 0;
      for (let near = Math.max(0, shade - EVEN.steps); near <= shade + 1; near++) alike += counts[near] ?? 0;
      shades.push(alike >= EVEN.share * total ? 8 * shade + 7 : 0);
    }
  }
  return shades;
}

/** The shade under which a pixel is ink: the one that parts dark from light best, by Otsu's measure. */
export function inkThreshold({ pixels }: Grey): number {
  const counts = new Uint32Array(WHITE + 1);
  for (let at = 0; at < pixels.length; at += 3) counts[pixels[at]]++;
  const total = Math.ceil(pixels.length / 3);
  const sum = counts.reduce((all: number, count: number, shade: number): number => all + count * shade, 0);
  let [first, last, best, dark, darkSum] = [0, 0, 0, 0, 0];
  for (let shade = 0; shade < LIGHTEST_INK; shade++) {
    dark += counts[shade];
    darkSum += counts[shade] * shade;
    const spread = (darkSum * total - sum * dark) ** 2 / (dark * (total - dark));
    if (spread > best) [first, best] = [shade, spread];
    if (spread === best) last = shade;
  }
  return (first + last) / 2 + 1;
}

/** Blurs each pixel with its neighbours. That smooths the steps of a fax, closes broken strokes, and makes dither a tint. */
export function soften({ width, height, pixels }: Grey, checkpoint: Checkpoint): void {
  const blurRow = (y: number, row: Uint16Array): Uint16Array => {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++)
      row[x] = pixels[at - 1] + 2 * pixels[at] + pixels[at + 1];
    return row;
  };
  if (height < 3) return;
  let [above, here] = [blurRow(0, new Uint16Array(width)), blurRow(1, new Uint16Array(width))];
  let below: Uint16Array = new Uint16Array(width);
  for (let y = 1; y < height - 1; y++) {
    if (y % ROWS_PER_CHECKPOINT === 0) checkpoint();
    blurRow(y + 1, below);
    for (let x = 1; x < width - 1; x++) pixels[y * width + x] = (above[x] + 2 * here[x] + below[x]) >> 4;
    [above, here, below] = [here, below, above];
  }
}

/** Makes the darkest part of most letters black. Thin and faint print would fall apart at the threshold. */
export function darken({ width, pixels }: Grey, letters: readonly Box[]): void {
  const step = Math.ceil(letters.length / SAMPLED_LETTERS);
  const peaks: number[] = [];
  for (let at = 0; at < letters.length; at += step) {
    const { left, top, right, bottom } = letters[at];
    let peak = WHITE;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) peak = Math.min(peak, pixels[y * width + x]);
    peaks.push(peak);
  }
  const gain = Math.min(MOST_GAIN, WHITE / (WHITE - median(peaks)));
  if (!(gain > 1)) return;
  const shades = new Uint8ClampedArray(WHITE + 1).map(
    (_: number, shade: number): number => WHITE - gain * (WHITE - shade),
  );
  for (let at = 0; at < pixels.length; at++) pixels[at] = shades[pixels[at]];
}
