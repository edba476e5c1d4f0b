import { type Box, heightOf, widthOf } from "../core/geometry.ts";
import type { InkBlob } from "./blobs.ts";
import type { Grey } from "./grey.ts";
import type { Line } from "./lines.ts";
import type { Word } from "./word.ts";

/** Readings that Tesseract often gives and print all but never has. Clause numbers depend on the first two. */
const MISREADINGS: readonly [RegExp, string][] = [
  [/^[({]?[©¢]\)(?=[.,;:]?$)|^\([©¢]$/, "(c)"],
  [/^(?:\{\(?|\(\{)(\w{1,4})\)|^\((\w{1,4})\)?\}/, "($1$2)"],
  // No number has four figures before the mark that parts its thousands. `5123,456` may have a decimal comma.
  [/(?<=^\(?(?:US)?)[S§](?=\d{3}[.,]\d{3}\b)/, "$$"],
  [/(?<=^\(?(?:US)?)5(?=[1-9]\d\d,(?:000\b|\d{3}[.,]\d))/, "$$"],
  [/(?<=\w)\(@(?=\w+\.)/, "@"],
  [/(?<=[\p{L}.,*\]])™(?=\)?[.,;]?$)(?<=^\(?[“"*].*)/u, "”"],
];

/** A clause number that may be a Roman one whose dots were taken for part of their strokes. */
const STROKES = /^\(?[xv]{0,2}[1lI|i]{1,3}[xv]?[).]$/;
/** The figures that repeat such a word are no Roman number, though the flag of a `1` may pass for a dot. */
const SPELT_OUT = /(?:^|-)(?:one|eleven)$/i;
const NO_LETTER = /^[^\p{L}\p{N}]+$/u;
/** The model has no bullet, and reads one as any of these. */
const ROUND = /^[®©¢*°«»+=@eo]{1,2}$/;
/** A disc fills 0.79 of its box, and no letter does. */
const BULLET = { fill: 0.68, aspect: 1.4 };
const NUMBERED = /^(?:page|section|clause|paragraph|schedule|no\.|of|on|within)$/i;
/** A dot takes less than this share of its word's height, at the top of it. */
const DOT = 0.35;
/** Shades by which the ink between a dot and its stem is paler than both. */
const NECK = 40;

/** Checks a word against the ink. Gives nothing for the signs that Tesseract makes up in a wide gap. */
export function mend(word: Word, previous: Word | undefined, image: Grey, blobs: readonly InkBlob[]): Word[] {
  const text = respell(lacksBracket(word, blobs) ? `(${word.text}` : word.text);
  if (!STROKES.test(text) && !NO_LETTER.test(text) && !ROUND.test(text)) return [{ ...word, text }];
  const ink = inkOf(word, blobs);
  if (ROUND.test(text) && ink.length === 1 && isBullet(ink[0])) return [{ ...word, text: "•" }];
  if (!STROKES.test(text)) return ink.length > 0 ? [{ ...word, text }] : [];
  if (SPELT_OUT.test(previous?.text ?? "")) return [{ ...word, text }];
  const most = DOT * heightOf(word);
  const isDot = (blob: InkBlob): boolean => blob.bottom < word.top + most && widthOf(blob) < most;
  const isDotted = ink.some((blob: InkBlob): boolean => isDot(blob) || hasNeck(image, blob));
  return [{ ...word, text: isDotted ? text.replace(/[1l|]/g, "i") : text }];
}

function inkOf(word: Word, blobs: readonly InkBlob[]): InkBlob[] {
  return blobs.filter(({ left, top, right, bottom }: Box): boolean => {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return x >= word.left && x <= word.right && y >= word.top && y <= word.bottom;
  });
}

/** Tesseract often skips the bracket that opens a line. Its ink is there: one stroke more, as tall and thin as the last. */
function lacksBracket(word: Word, blobs: readonly InkBlob[]): boolean {
  if (!/^\w{1,3}\)$/.test(word.text)) return false;
  const ink = inkOf(word, blobs).sort((a: Box, b: Box): number => a.left - b.left);
  if (ink.length <= word.text.length) return false;
  const [first, last] = [ink[0], ink[ink.length - 1]];
  return Math.abs(heightOf(first) - heightOf(last)) < heightOf(last) / 6 && widthOf(first) < heightOf(first) / 2;
}

export function isBullet(blob: InkBlob): boolean {
  const [width, height] = [widthOf(blob), heightOf(blob)];
  return blob.ink >= BULLET.fill * width * height && Math.max(width / height, height / width) < BULLET.aspect;
}

/** In a blurred scan a dot touches its stem, but the ink is paler between the two. */
function hasNeck({ width, pixels }: Grey, blob: InkBlob): boolean {
  const shades: number[] = [];
  for (let y = blob.top; y < blob.top + 2 * DOT * heightOf(blob); y++) {
    shades.push(Math.min(...pixels.subarray(y * width + blob.left, y * width + blob.right)));
  }
  return shades.some(
    (shade: number, at: number): boolean =>
      shade - NECK > Math.max(Math.min(...shades.slice(0, at)), Math.min(...shades.slice(at))),
  );
}

function respell(text: string): string {
  return MISREADINGS.reduce(
    (mended: string, [wrong, right]: [RegExp, string]): string => mended.replace(wrong, right),
    text,
  );
}

/** A real `|` hangs below its line. One that stands on it is a `1` after a word that numbers things, or else an `I`. */
export function mendStrokes({ words, baseline, size }: Line): void {
  for (const [at, word] of words.entries()) {
    if (word.text !== "|" || word.bottom > baseline + size / 10 || words.length === 1) continue;
    word.text = NUMBERED.test(words[at - 1]?.text ?? "") || !/^[a-z]/.test(words[at + 1]?.text ?? "") ? "1" : "I";
  }
}
