import { heightOf } from "../core/geometry.ts";
import { type InkBlob, transpose } from "./blobs.ts";
import { type Chain, findChains } from "./chains.ts";
import { median } from "./word.ts";

/** The gap between the letters of a word, in their heights. Lines are further apart. */
const LETTER_GAP = 0.5;
/** So many letters in a row are a word, and no accident. */
const WORD_LETTERS = 3;
/** Degrees: the most that a page is taken to be skewed, the steps of the search, and the least worth a turn. */
const SKEW = { most: 12, coarse: 0.2, fine: 0.02, least: 0.1 };
/** Fewer letters tell no angle. More than the second add nothing. */
const LETTERS = { fewest: 12, most: 4000 };
/** The best angle must beat none by this factor, so that a picture or a short line is left as it is. */
const LEAST_GAIN = 1.03;

/** How the lines of an image run, but for a half turn. */
export interface Direction {
  /** They run up or down. */
  sideways: boolean;
  /** Degrees clockwise from that. */
  skew: number;
  /** How many letters stand in words. */
  letters: number;
  /** Of the usual one, in pixels. */
  height: number;
}

export function findDirection(letters: readonly InkBlob[], dpi: number): Direction {
  const [across, down] = [letters, letters.map(transpose)].map(inWords);
  const sideways = down.length > across.length;
  const words = sideways ? down : across;
  // Exchanging x and y mirrors an angle.
  const skew = sideways ? -findSkew(down, dpi) : findSkew(across, dpi);
  return { sideways, skew, letters: words.length, height: median(words.map(heightOf)) ?? 0 };
}

function inWords(letters: readonly InkBlob[]): InkBlob[] {
  return findChains(letters, LETTER_GAP).flatMap(({ blobs }: Chain): InkBlob[] =>
    blobs.length >= WORD_LETTERS ? blobs : [],
  );
}

/** The angle at which the most tops and feet of letters line up. */
function findSkew(all: readonly InkBlob[], dpi: number): number {
  if (all.length < LETTERS.fewest) return 0;
  const letters = all.filter((_: InkBlob, at: number): boolean => at % Math.ceil(all.length / LETTERS.most) === 0);
  const extent = letters.reduce((most: number, blob: InkBlob): number => Math.max(most, blob.right, blob.bottom), 0);
  const bin = dpi / 100;
  const bins = Math.ceil((2 * extent) / bin) + 2;
  const counts = new Float32Array(2 * bins);
  const add = (first: number, y: number): void => {
    const place = (y + extent / 2) / bin;
    const at = Math.floor(place);
    counts[first + at] += 1 - (place - at);
    counts[first + at + 1] += place - at;
  };
  const sharpness = (degrees: number): number => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    counts.fill(0);
    for (const { left, right, top, bottom } of letters) {
      add(0, top - (slope * (left + right)) / 2);
      add(bins, bottom - (slope * (left + right)) / 2);
    }
    // Neighbouring bins count together, so that level lines gain nothing from falling on whole pixels.
    let sum = 0;
    for (let at = 1; at < counts.length; at++) sum += (counts[at - 1] + counts[at]) ** 2;
    return sum;
  };
  const search = (middle: number, reach: number, step: number): number => {
    let [best, most] = [middle, 0];
    for (let degrees = middle - reach; degrees <= middle + reach; degrees += step) {
      const value = sharpness(degrees);
      if (value > most) [best, most] = [degrees, value];
    }
    return best;
  };
  const skew = search(search(0, SKEW.most, SKEW.coarse), SKEW.coarse, SKEW.fine);
  return Math.abs(skew) >= SKEW.least && sharpness(skew) > LEAST_GAIN * sharpness(0) ? skew : 0;
}
