import { type Box, heightOf } from "../core/geometry.ts";
import { areAbreast, type Line, wordsOf } from "./lines.ts";
import { confidenceOf, countLetters, median, type Word } from "./word.ts";

// Tesseract gives some right words no confidence at all, so only lines and pages are judged by it.

/** A word of this confidence and length is one that noise does not make. */
const SURE = { confidence: 0.8, word: /[\p{L}\p{N}]{3}|\p{N}[.,]\p{N}|\p{sc=Han}/u };
/** An image under this confidence is mostly handwriting, pictures or another script. */
const LEAST_CONFIDENCE = 0.7;
/** On such an image, lines this good are kept if they hold this share of its letters: the print of a filled-in form. */
const AMID_GIBBERISH = { confidence: 0.85, share: 0.25 };
/** The least confidence of a long line, of a short one, and of one in type of another size than the usual. */
const LINE = { long: 0.6, short: 0.25, odd: 0.8 };
/** A short line has at most this many letters. Beside so many long lines of gibberish, it needs as much as they do. */
const SHORT = { letters: 30, gibberish: 2 };
/** With this share of its letters in sure words, a line is print whatever the others say. */
const SURE_SHARE = 0.4;
/** Type within this factor of the usual size is the usual type. */
const USUAL_SIZE = 1.35;
/** A doubtful word that is taller than this many ems of its line is written by hand. */
const HANDWRITTEN = { confidence: 0.4, height: 1.4 };
/** No dictionary has an address, so it never reads with confidence. */
const ADDRESS = /\w\(?@|www\.|https?:/;

export const UNREADABLE = "[unreadable]";

export function isSure({ text, confidence }: Word): boolean {
  return confidence >= SURE.confidence && SURE.word.test(text);
}

/** The lines that are print, and not gibberish. */
export function findLegible(lines: readonly Line[]): Line[] {
  const all = wordsOf(lines);
  const sure = lines.filter((line: Line): boolean => line.words.some(isSure));
  if (sure.length === 0) return [];
  if (confidenceOf(all) < LEAST_CONFIDENCE) {
    const best = sure.filter((line: Line): boolean => confidenceOf(line.words) >= AMID_GIBBERISH.confidence);
    return countLetters(wordsOf(best)) >= AMID_GIBBERISH.share * countLetters(all) ? best : [];
  }
  const usual = median(sure.map((line: Line): number => line.size));
  const isLong = ({ words }: Line): boolean => countLetters(words) > SHORT.letters;
  const gibberish = lines.filter((line: Line): boolean => isLong(line) && confidenceOf(line.words) < LINE.long);
  return lines.filter((line: Line): boolean => {
    const { words, size } = line;
    const [letters, confidence] = [countLetters(words), confidenceOf(words)];
    if (countLetters(words.filter(isSure)) >= SURE_SHARE * letters) return true;
    if (size > USUAL_SIZE * usual || usual > USUAL_SIZE * size) return confidence >= LINE.odd;
    if (words.some(({ text }: Word): boolean => ADDRESS.test(text))) return true;
    if (isLong(line) || gibberish.length >= SHORT.gibberish) return confidence >= LINE.long;
    // A clause number or a cell stands on the very baseline of its neighbour, as no scribble does.
    return confidence >= LINE.short || sure.some((other: Line): boolean => areAbreast(other, line));
  });
}

/** Puts a marker in place of what was written by hand into a printed line. */
export function markHandwriting({ words, size }: Line): void {
  for (const word of words) {
    if (word.confidence >= HANDWRITTEN.confidence || heightOf(word) <= HANDWRITTEN.height * size) continue;
    Object.assign(word, { text: UNREADABLE, symbol: true });
  }
}

/** A line of our own for a black bar or a tick box, on the baseline of the words beside it. */
export function symbolLine(box: Box, text: string, lines: readonly Line[]): Line {
  const beside = lines.find(
    ({ baseline }: Line): boolean => baseline > box.top && baseline <= box.bottom + heightOf(box) / 4,
  );
  const { baseline, size } = beside ?? {
    baseline: box.bottom - heightOf(box) / 4,
    size: median(lines.map((line: Line): number => line.size)),
  };
  return { ...box, baseline, size, words: [{ ...box, text, confidence: 1, symbol: true }] };
}
