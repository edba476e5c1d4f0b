import type { Checkpoint } from "../core/deadline.ts";
import { areaOf, type Box, heightOf, intersection, union } from "../core/geometry.ts";
import type { Steps } from "../core/steps.ts";
import { type InkBlob, transpose } from "./blobs.ts";
import { moved, padded } from "./boxes.ts";
import { type Chain, findChains } from "./chains.ts";
import type { Direction } from "./direction.ts";
import { crop, type Grey, WHITE, within } from "./grey.ts";
import { uncovered } from "./leftovers.ts";
import { findAngle } from "./orientation.ts";
import { findPhrases, type Phrase } from "./phrases.ts";
import type { CleanScan, Reader, Scan } from "./read-image.ts";
import { readSigns } from "./signs.ts";
import { mend } from "./spelling.ts";
import type { Tesseract } from "./tesseract.ts";
import { confidenceOf, median, type Word } from "./word.ts";

/** The white around a phrase, in the heights of its type. */
const MARGIN = 0.3;
/** A phrase of fewer letters is a scrap: a clause number, a cell, or a piece of a picture. */
const SCRAP_LETTERS = 3;
/** A scrap that is lower than this share of the usual letter is a speck. */
const LEAST_HEIGHT = 0.7;
/**
 * A photograph has thousands of things that pass for a short phrase. After `many` have failed, those beside a failure
 * are skipped and none is read twice. After `most`, all are skipped.
 */
const FAILURES = { confidence: 0.5, letters: 8, many: 20, most: 300 };
/** A phrase under this confidence is read again with its greys raised to these powers: thinner, and heavier. */
const RETRY = { confidence: 0.75, powers: [0.5, 2] };
/** Scraps in a stack with gaps of at most this many widths, and at least so many, are a word that runs up or down. */
const STACK = { gap: 0.5, letters: 4 };

/**
 * Tesseract is given one phrase at a time. Its own layout drops lone figures and whole cells without a word, takes
 * time that grows with the square of a page's words, and would hold the thread for all of them.
 */
export function builtInReader(start: () => Steps<Tesseract>, checkpoint: Checkpoint): Reader {
  return {
    *findAngle({ image, dpi }: Scan, letters: readonly InkBlob[], direction: Direction): Steps<number> {
      const tesseract = yield* start();
      return findAngle(image, letters, direction, (line: Grey): Word[] => tesseract.read(line, dpi), checkpoint);
    },
    *read(scan: CleanScan): Steps<Word[]> {
      const tesseract = yield* start();
      const [read, failed]: Box[][] = [[], []];
      const words: Word[][] = [];
      for (const phrase of withoutNoise(findPhrases(scan.blobs, scan.dpi, checkpoint))) {
        checkpoint();
        // A blob that joins two lines is read with each of them.
        if (coverOf(phrase, read) > areaOf(phrase) / 2) continue;
        const isAmidFailures = failed.length > FAILURES.many && coverOf(padded(phrase, phrase.height), failed) > 0;
        if (phrase.letters.length < FAILURES.letters && (isAmidFailures || failed.length > FAILURES.most)) continue;
        const found = readPhrase(tesseract, scan, phrase, failed.length < FAILURES.many);
        (confidenceOf(found) < FAILURES.confidence ? failed : read).push(phrase);
        words.push(found);
        yield;
      }
      const all = words.flat();
      return all.concat(readSigns(uncovered(scan.blobs, [...read, ...failed], scan.image, scan.dpi), all));
    },
  };
}

function coverOf(box: Box, others: readonly Box[]): number {
  return others.reduce((sum: number, other: Box): number => sum + areaOf(intersection(other, box)), 0);
}

function withoutNoise(phrases: readonly Phrase[]): Phrase[] {
  const isScrap = ({ letters }: Phrase): boolean => letters.length < SCRAP_LETTERS;
  const lettersOf = (some: readonly Phrase[]): InkBlob[] => some.flatMap(({ letters }: Phrase): InkBlob[] => letters);
  const least =
    LEAST_HEIGHT * median(lettersOf(phrases.filter((phrase: Phrase): boolean => !isScrap(phrase))).map(heightOf));
  const turned = new Map(
    lettersOf(phrases.filter(isScrap)).map((letter: InkBlob): [InkBlob, InkBlob] => [transpose(letter), letter]),
  );
  const stacked = new Set(
    findChains([...turned.keys()], STACK.gap)
      .flatMap(({ blobs }: Chain): InkBlob[] => (blobs.length >= STACK.letters ? blobs : []))
      .map((letter: InkBlob): InkBlob | undefined => turned.get(letter)),
  );
  return phrases.filter(
    (phrase: Phrase): boolean => !isScrap(phrase) || !(heightOf(phrase) < least || stacked.has(phrase.letters[0])),
  );
}

function readPhrase(tesseract: Tesseract, { image, dpi, blobs }: CleanScan, phrase: Phrase, retries: boolean): Word[] {
  const [part, margin] = [within(image, padded(phrase, 1)), Math.round(MARGIN * phrase.height)];
  const line = crop(image, part, margin);
  let best = tesseract.read(line, dpi);
  for (const power of retries ? RETRY.powers : []) {
    if (confidenceOf(best) >= RETRY.confidence) break;
    const pixels = line.pixels.map((shade: number): number => WHITE * (shade / WHITE) ** power);
    const words = tesseract.read({ ...line, pixels }, dpi);
    if (confidenceOf(words) > confidenceOf(best)) best = words;
  }
  return best.flatMap((word: Word, at: number): Word[] =>
    mend(fitted(moved(word, part.left - margin, part.top - margin), phrase), best[at - 1], image, blobs),
  );
}

/** Tesseract often gives a word the whole height of the image. Its letters know better. */
function fitted(word: Word, { letters }: Phrase): Word {
  const own = letters.filter(
    ({ left, right }: Box): boolean => Math.min(right, word.right) - Math.max(left, word.left) > (right - left) / 2,
  );
  if (own.length === 0) return word;
  const { top, bottom } = own.reduce<Box>(union, own[0]);
  return { ...word, top, bottom };
}
