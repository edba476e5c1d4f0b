import { type Box, heightOf, union, widthOf } from "../core/geometry.ts";
import { boxOf } from "./boxes.ts";
import { countLetters, median, type Word } from "./word.ts";

/** Ems that the ink of common type reaches above its baseline, with tall letters and without, and below it. */
const INK = { tall: 0.7, short: 0.48, below: 0.21 };
const TALL = /[^acegmnopqrsuvwxyz.,:;_=~+\-–—]/;
const DESCENDS = /[gjpqy()[\]{}|@]/;
/** These hang below their word by an amount that differs from type to type. About this share of its box is left. */
const HANGS = /[,;$Q/]/;
const HANGING_SHARE = 0.92;
const LETTER_OR_FIGURE = /[\p{L}\p{N}]/u;
/** A gap of this many heights parts two cells or columns, which may differ in size. */
const WIDEST_GAP = 1.3;
/** Sizes within this factor of a more common one are the same type, measured a pixel or two off. */
const SAME_SIZE = 1.14;
/** A line of few letters, or with a comma in each word, is measured less well, and is of the usual size within this factor. */
const SHORT = { letters: 8, sameSize: 1.35 };

/** Ems between the ink of two words in ordinary type. */
const SPACE = 0.4;

/** Words that stand together on one baseline. */
export interface Line extends Box {
  words: Word[];
  baseline: number;
  /** The em. */
  size: number;
}

/** The words are in reading order, on a deskewed image. */
export function toLines(words: readonly Word[]): Line[] {
  const groups: Word[][] = [];
  for (const [at, word] of words.entries()) {
    if (at > 0 && continues(groups[groups.length - 1], word)) groups[groups.length - 1].push(word);
    else groups.push([word]);
  }
  return groups.map(measure);
}

export function wordsOf(lines: readonly Line[]): Word[] {
  return lines.flatMap((line: Line): Word[] => line.words);
}

/** Whether they have one baseline, to within so many ems. */
export function areAbreast(a: Line, b: Line, ems: number = 0.1): boolean {
  return Math.abs(a.baseline - b.baseline) < ems * b.size;
}

function continues(line: readonly Word[], word: Word): boolean {
  const last = line.slice(-3).reduce<Box>(union, line[line.length - 1]);
  const height = Math.max(heightOf(last), heightOf(word));
  const shared = Math.min(last.bottom, word.bottom) - Math.max(last.top, word.top);
  const gap = Math.max(word.left - last.right, last.left - word.right);
  return shared >= Math.min(heightOf(last), heightOf(word)) / 2 && gap < WIDEST_GAP * height;
}

/** An engine gives only the box of a word's ink. Its letters tell how much of the em that is. */
function measure(words: Word[]): Line {
  const box = words.reduce<Box>(union, words[0]);
  const telling = words.filter(({ text }: Word): boolean => LETTER_OR_FIGURE.test(text));
  if (telling.length === 0) {
    return {
      ...boxOf(box),
      words,
      baseline: box.bottom,
      size: Math.max(heightOf(box) / INK.tall, widthOf(box) / countLetters(words)),
    };
  }
  const below = ({ text }: Word): number => (DESCENDS.test(text) ? INK.below : 0);
  const sizeOf = (word: Word): number => heightOf(word) / ((TALL.test(word.text) ? INK.tall : INK.short) + below(word));
  const plain = telling.filter(({ text }: Word): boolean => !HANGS.test(text));
  const size = median((plain.length > 0 ? plain : telling).map(sizeOf)) * (plain.length > 0 ? 1 : HANGING_SHARE);
  const baseline =
    plain.length > 0
      ? median(plain.map((word: Word): number => word.bottom - below(word) * size))
      : box.top + (TALL.test(telling[0].text) ? INK.tall : INK.short) * size;
  return { ...boxOf(box), words, baseline, size };
}

/** Gives lines of one type the very same size, as layout expects. */
export function settleSizes(lines: readonly Line[]): void {
  const isNear = (a: number, b: number, factor: number): boolean => a < factor * b && b < factor * a;
  let open = lines.toSorted((a: Line, b: Line): number => a.size - b.size);
  while (open.length > 0) {
    let passed = countLetters(wordsOf(open)) / 2;
    const middle = open.find(({ words }: Line): boolean => {
      passed -= countLetters(words);
      return passed <= 0;
    });
    const { size } = middle ?? open[0];
    const isFirst = open.length === lines.length;
    open = open.filter((line: Line): boolean => {
      const isRough = line.words.every(({ text }: Word): boolean => HANGS.test(text));
      const isShort = isFirst && (isRough || countLetters(line.words) < SHORT.letters);
      if (line !== middle && !isNear(line.size, size, isShort ? SHORT.sameSize : SAME_SIZE)) return true;
      line.size = size;
      return false;
    });
  }
}

/** Widens the words of typewriting, whose spaces are as wide as other type's gaps between columns. */
export function closeSpaces(lines: readonly Line[]): void {
  const gaps = lines.flatMap(({ words, size }: Line): number[] =>
    words.slice(1).map((word: Word, at: number): number => (word.left - words[at].right) / size),
  );
  const excess = median(gaps) - SPACE;
  if (!(excess > 0)) return;
  for (const { words, size } of lines) {
    // A line in other type keeps a space of its own.
    const room = words.map((word: Word, at: number): number => (words.at(at + 1)?.left ?? Infinity) - word.right);
    for (const [at, word] of words.entries()) {
      word.right += Math.max(0, Math.min(excess * size, room[at] - SPACE * size));
    }
  }
}
