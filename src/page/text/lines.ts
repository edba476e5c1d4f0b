import { type Box, leftOf } from "../../core/geometry.ts";
import { mapList } from "../../core/lists.ts";
import { sortBy } from "../../core/sort.ts";
import type { TableBlock } from "../../model/blocks.ts";
import { median } from "./numbers.ts";
import type { Word } from "./word.ts";

/** Ems by which baselines may differ within a line. A cell that is centred on two lines is further from each. */
const SAME_LINE = 0.35;
/** The same beside much larger type, so that several small lines do not count as one. A note's mark may go further. */
const MOST_SHIFT = 0.65;
const WIDEST_MARK = 3;
/** Ems of gap that no word space reaches, unless the line is justified. A gutter or a cell's edge may lie there. */
export const PHRASE_GAP = 0.75;

/** Where text stands. Its baseline and size are those of its main type. */
export interface Placed extends Box {
  baseline: number;
  size: number;
}

/** Words that stand close together in a line. A cell or a column has one phrase on each of its lines. */
export interface Phrase extends Placed {
  /** From left to right. */
  words: Word[];
  /** Place in the drawing order. */
  order: number;
  /** In a table: the dots that lead to the next phrase, outside its box; whether it is a figure; and its columns. */
  leader: Word[] | undefined;
  figure: boolean;
  firstColumn: number;
  lastColumn: number;
  /** While columns are cut, a table stands among the text as a phrase without words. */
  table: TableBlock | undefined;
}

/** The phrases that share a baseline, from left to right. Until the page is cut, a line runs across its columns. */
export interface Line extends Placed {
  phrases: Phrase[];
}

/** The lines of a page from the top, for tables and prose alike. The words are given in drawing order. */
export function findLines(words: readonly Word[]): Line[] {
  const phrases: Phrase[] = [];
  for (let start = 0, end = 1; start < words.length; start = end++) {
    const phrase = emptyPhrase(words[start], words[start].order);
    for (; end < words.length && words[end].left >= words[end - 1].left && adjoins(phrase, words[end]); end++) {
      extend(phrase, words[end]);
    }
    phrase.words = words.slice(start, end);
    phrases.push(phrase);
  }
  const lines = groupLines(phrases);
  for (const line of lines) joinPhrases(line, touches);
  return lines;
}

/** Puts phrases on their lines. After a cut, those of one side may share a line that the other side had parted. */
export function groupLines(phrases: readonly Phrase[]): Line[] {
  const sorted = sortBy(phrases.slice(), baselineOf);
  const lines: Line[] = [];
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    let widest = sorted[start];
    for (; end < sorted.length && sharesLine(widest, sorted[end]); end++) {
      if (sorted[end].right - sorted[end].left > widest.right - widest.left) widest = sorted[end];
    }
    lines.push(toLine(sortBy(sorted.slice(start, end), leftOf)));
  }
  return lines;
}

/** Smaller type may be raised or lowered by what it lacks in size. */
export function sharesLine(a: Placed, b: Placed): boolean {
  const shift = Math.abs(a.baseline - b.baseline);
  const small = a.size < b.size ? a : b;
  if (shift > SAME_LINE * small.size + Math.abs(a.size - b.size)) return false;
  return shift <= (small.right - small.left < WIDEST_MARK * small.size ? 1 : MOST_SHIFT) * small.size;
}

function adjoins(phrase: Phrase, next: Placed): boolean {
  return next.left - phrase.right < PHRASE_GAP * Math.min(phrase.size, next.size) && sharesLine(phrase, next);
}

/** Phrases that were drawn apart must be closer: two headings may have only a narrow gutter between them. */
function touches(phrase: Phrase, next: Phrase): boolean {
  return next.left - phrase.right < Math.min(phrase.size, next.size) / 2 && sharesLine(phrase, next);
}

/** Makes one phrase of the neighbours in a line that belong together. */
export function joinPhrases(line: Line, belong: (phrase: Phrase, next: Phrase) => boolean): void {
  if (line.phrases.length === 1) return;
  const joined: Phrase[] = [];
  for (const phrase of line.phrases) {
    const last = joined.at(-1);
    if (!last || !belong(last, phrase)) {
      joined.push(phrase);
      continue;
    }
    if (phrase.words.length > last.words.length) last.order = phrase.order;
    for (const word of phrase.words) last.words.push(word);
    extend(last, phrase);
  }
  if (joined.length < line.phrases.length) for (const { words } of joined) sortBy(words, leftOf);
  line.phrases = joined;
}

function extend(whole: Placed, part: Placed): void {
  // A large sign or initial does not speak for the text around it.
  if (part.size > whole.size && part.right - part.left > (whole.right - whole.left) / 8) {
    whole.size = part.size;
    whole.baseline = part.baseline;
  }
  if (part.left < whole.left) whole.left = part.left;
  if (part.right > whole.right) whole.right = part.right;
  if (part.top < whole.top) whole.top = part.top;
  if (part.bottom > whole.bottom) whole.bottom = part.bottom;
}

export function emptyPhrase({ left, top, right, bottom, baseline, size }: Placed, order: number): Phrase {
  return {
    left,
    top,
    right,
    bottom,
    baseline,
    size,
    words: [],
    order,
    leader: undefined,
    figure: false,
    firstColumn: 0,
    lastColumn: 0,
    table: undefined,
  };
}

export function toPhrase(words: Word[], leader?: Word[]): Phrase {
  const phrase = emptyPhrase(words[0], words[0].order);
  for (let at = 1; at < words.length; at++) extend(phrase, words[at]);
  phrase.words = words;
  phrase.leader = leader;
  return phrase;
}

export function toLine(phrases: Phrase[]): Line {
  const { left, top, right, bottom, baseline, size } = phrases[0];
  const line = { left, top, right, bottom, baseline, size, phrases };
  for (let at = 1; at < phrases.length; at++) extend(line, phrases[at]);
  return line;
}

export function phrasesOf(lines: readonly Line[]): Phrase[] {
  const all: Phrase[] = [];
  for (const { phrases } of lines) for (const phrase of phrases) all.push(phrase);
  return all;
}

/** With their leaders. */
export function wordsOf(phrases: readonly Phrase[]): Word[] {
  const all: Word[] = [];
  for (const { words, leader } of phrases) {
    for (const word of words) all.push(word);
    if (leader) for (const word of leader) all.push(word);
  }
  return all;
}

/** A line's words from left to right, even where its phrases overlap. */
export function wordsAcross(phrases: readonly Phrase[]): Word[] {
  return phrases.length === 1 && !phrases[0].leader ? phrases[0].words : sortBy(wordsOf(phrases), leftOf);
}

/** The lines without some of their words. A phrase ends where a word was taken out of it. */
export function withoutWords(lines: readonly Line[], taken: ReadonlySet<Word>): Line[] {
  const rest: Phrase[] = [];
  for (const phrase of phrasesOf(lines)) {
    const { words } = phrase;
    let start = 0;
    for (let at = 0; at < words.length; at++) {
      if (!taken.has(words[at])) continue;
      if (at > start) rest.push(toPhrase(words.slice(start, at)));
      start = at + 1;
    }
    if (start < words.length) rest.push(start === 0 ? phrase : toPhrase(words.slice(start)));
  }
  return groupLines(rest);
}

/** Seen in a mirror, right-to-left text runs towards `right` like any other. */
export function mirror<T extends Box>(item: T): T {
  return { ...item, left: -item.right, right: -item.left };
}

export function baselineOf({ baseline }: { baseline: number }): number {
  return baseline;
}

/** The em of most lines. */
export function typicalSize(lines: readonly Line[]): number {
  return median(mapList(lines, middleSizeOf));
}

function middleSizeOf({ phrases }: Line): number {
  return phrases[phrases.length >> 1].size;
}

export function isTyped({ phrases }: Line): boolean {
  return phrases[0].words[0].font.monospace;
}
