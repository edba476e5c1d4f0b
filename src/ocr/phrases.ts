import type { Checkpoint } from "../core/deadline.ts";
import { type Box, heightOf, topOf, union, widthOf } from "../core/geometry.ts";
import type { InkBlob } from "./blobs.ts";
import { boxOf } from "./boxes.ts";
import { type Chain, findChains, findLetters } from "./chains.ts";
import { median } from "./word.ts";

/** The widest gaps, in the heights of the type: within a chain, within a phrase, and before a dot or a comma. */
const GAP = { chain: 1.5, phrase: 2.5, mark: 0.7 };
/** Across a gap of this many heights, a part of this many letters is another column if its feet are this far off. */
const GUTTER = { gap: 1, letters: 8, off: 0.12 };
/** Two parts of one line share this much of the lower one's height. */
const ABREAST = 0.55;
/** A part that is taller by this factor is another type, or two lines that touch. */
const TALLEST_PART = 2;
/** A part that is lower than this share of the type is a dot, a comma or a quote, and may stand this far off it. */
const MARK = { height: 0.7, off: 0.35 };
/** So many letters tell where a line runs near them. Of these, this share may stand out above or below it. */
const NEAR = { letters: 12, outside: 0.2 };
/** Pixels of the bands by which phrases are looked up. */
const BAND = 16;

/** The ink of one line of one column or cell, which an engine reads at once. */
export interface Phrase extends Box {
  /** Left to right. */
  letters: InkBlob[];
  /** Of its type: from the top of most letters to their feet. */
  height: number;
}

/** Longer chains take in the shorter ones on their line, and then the dots and commas. The longest come first. */
export function findPhrases(blobs: readonly InkBlob[], dpi: number, checkpoint: Checkpoint): Phrase[] {
  const letters = findLetters(blobs, dpi);
  const parts = findChains(letters, GAP.chain)
    .sort((a: Chain, b: Chain): number => b.blobs.length - a.blobs.length || heightOf(b) - heightOf(a))
    .map(
      (chain: Chain): Phrase => ({
        ...boxOf(chain),
        letters: chain.blobs,
        height: heightOf(coreOf(chain.blobs)),
      }),
    );
  const isLetter = new Set(letters);
  const [openParts, specks] = [
    new Rows(parts),
    new Rows(blobs.filter((blob: InkBlob): boolean => !isLetter.has(blob))),
  ];
  const phrases: Phrase[] = [];
  for (const phrase of parts) {
    if (!openParts.take(phrase)) continue;
    for (let grown = true; grown; ) {
      checkpoint();
      grown = false;
      for (const part of openParts.near(phrase)) {
        if (!(isMarkOf(part, phrase) || continues(part, phrase)) || !openParts.take(part)) continue;
        grown = true;
        Object.assign(phrase, union(phrase, part));
        if (part.height < MARK.height * phrase.height && part.letters.length < 3) continue;
        phrase.letters = phrase.letters.concat(part.letters).sort(byLeft);
        phrase.height = heightOf(coreOf(phrase.letters));
      }
    }
    const isDot = (speck: InkBlob): boolean =>
      widthOf(speck) < phrase.height && speck.ink >= (phrase.height / 12) ** 2 && isMarkOf(speck, phrase);
    phrases.push({ ...phrase, ...specks.near(phrase).filter(isDot).reduce<Box>(union, phrase) });
  }
  return phrases;
}

function byLeft(a: Box, b: Box): number {
  return a.left - b.left;
}

function coreOf(letters: readonly InkBlob[]): Box {
  const outside = Math.floor(NEAR.outside * letters.length);
  const tops = Float32Array.from(letters, topOf).sort();
  const bottoms = Float32Array.from(letters, ({ bottom }: Box): number => bottom).sort();
  return { left: 0, right: 0, top: tops[outside], bottom: bottoms[letters.length - 1 - outside] };
}

function coreAt(phrase: Phrase, x: number): Box {
  return coreOf(lettersNear(phrase, x));
}

function footAt(phrase: Phrase, x: number): number {
  return median(lettersNear(phrase, x).map(({ bottom }: Box): number => bottom));
}

/** A page may be warped, so a line's place is judged where it matters. */
function lettersNear({ letters }: Phrase, x: number): InkBlob[] {
  const after = letters.findIndex(({ left }: Box): boolean => left >= x);
  const first = Math.max(
    0,
    Math.min(after < 0 ? Infinity : after - (NEAR.letters >> 1), letters.length - NEAR.letters),
  );
  return letters.slice(first, first + NEAR.letters);
}

function gapBetween(a: Box, b: Box): number {
  return Math.max(a.left - b.right, b.left - a.right);
}

function continues(part: Phrase, phrase: Phrase): boolean {
  if (part.height > TALLEST_PART * phrase.height) return false;
  const gap = gapBetween(part, phrase) / Math.max(part.height, phrase.height);
  if (gap > GAP.phrase) return false;
  const [a, b] = [coreAt(part, phrase.left), coreAt(phrase, part.left)];
  const mayBeGutter = gap > GUTTER.gap && part.letters.length >= GUTTER.letters;
  if (mayBeGutter && Math.abs(footAt(part, phrase.left) - footAt(phrase, part.left)) > GUTTER.off * phrase.height)
    return false;
  const isLetter = part.height >= phrase.height / TALLEST_PART || part.letters.length > 1;
  return (
    isLetter && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= ABREAST * Math.min(heightOf(a), heightOf(b))
  );
}

function isMarkOf(mark: Box, phrase: Phrase): boolean {
  const { height } = phrase;
  if (heightOf(mark) > MARK.height * height || gapBetween(mark, phrase) > GAP.mark * height) return false;
  const [{ top, bottom }, middle] = [coreAt(phrase, mark.left), (mark.top + mark.bottom) / 2];
  return middle > top - MARK.off * height && middle < bottom + MARK.off * height;
}

/** Boxes by the height of their middle. */
class Rows<T extends Box> {
  readonly #bands = new Map<number, Set<T>>();

  constructor(boxes: readonly T[]) {
    for (const box of boxes) this.#bands.set(bandOf(box), (this.#bands.get(bandOf(box)) ?? new Set<T>()).add(box));
  }

  /** Whether it was still there. */
  take(box: T): boolean {
    return this.#bands.get(bandOf(box))?.delete(box) ?? false;
  }

  near(phrase: Phrase): T[] {
    const found: T[] = [];
    const reach = GAP.phrase * TALLEST_PART * phrase.height;
    const last = (phrase.bottom + phrase.height) / BAND;
    for (let band = Math.floor((phrase.top - phrase.height) / BAND); band <= last; band++) {
      for (const box of this.#bands.get(band) ?? []) if (gapBetween(box, phrase) <= reach) found.push(box);
    }
    return found;
  }
}

function bandOf({ top, bottom }: Box): number {
  return Math.floor((top + bottom) / 2 / BAND);
}
