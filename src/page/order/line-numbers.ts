import { type Box, boundsOf, leftOf } from "../../core/geometry.ts";
import { groupLines, type Line, type Phrase, phrasesOf, withoutWords, wordsOf } from "../text/lines.ts";
import { SINGLE_SPACED, UNEVEN } from "../text/measures.ts";
import { shareOf } from "../text/numbers.ts";
import type { Word } from "../text/word.ts";
import { endsSentence, startsLowerCase } from "./characters.ts";

/** Fewer numbers down a margin are those of a list. So many need no sentence that runs on to prove them. */
const FEWEST_NUMBERS = 8;
const FULL_PAGE = 20;
/** The share of lines that go on with a sentence, in text that is numbered by the line and not by the item. */
const RUN_ON = 0.25;
/** Columns of numbers that are followed at once, and pages that one printed side holds. It keeps the time linear. */
const MOST_COLUMNS = 16;
/** Lines above its first number, and below its last, that a small page keeps for its own number. */
const PAGE_MARGIN = 2;

const NUMBER = /^\d{1,4}$/;

export interface NumberedPage {
  /** Each column of line numbers. */
  numbers: Word[][];
  /** The other lines, in parts that are read one after the other: one for each page of a condensed transcript. */
  parts: Line[][];
}

/** Sets aside the numbers down the margin of a transcript, a court filing or a bill, so that sentences run on. */
export function withoutLineNumbers(lines: Line[]): NumberedPage {
  const counts = findCounts(lines);
  const panels = counts.map((column: Word[]): Box => panelOf(column, counts));
  const texts = panels.map((panel: Box, at: number): Line[] => textBeside(lines, counts[at], panel));
  const isProven = counts.some((column: Word[], at: number): boolean => numbersLines(column, texts[at]));
  if (!isProven || !isAtMargin(counts, lines)) return { numbers: [], parts: [lines] };
  const rest = withoutWords(lines, new Set(counts.flat()));
  const isSideBySide = panels.some((panel: Box): boolean => panel.right < Infinity);
  return { numbers: counts, parts: isSideBySide ? partByPanel(rest, panels, counts) : [rest] };
}

/** The columns of numbers that count up by one, at even steps. */
function findCounts(lines: readonly Line[]): Word[][] {
  const counts: Word[][] = [];
  const waiting = new Map<number, Word[][]>();
  for (const { phrases } of lines) {
    for (const { words } of phrases) {
      const word = words[0];
      if (word.direction !== "neutral" || word.superscript || !NUMBER.test(word.text)) continue;
      const value = Number(word.text);
      const open = waiting.get(value) ?? [];
      const place = open.findIndex((each: Word[]): boolean => isNext(each, word));
      const column = place < 0 ? [] : open.splice(place, 1)[0];
      if (column.push(word) === FEWEST_NUMBERS && counts.length < MOST_COLUMNS) counts.push(column);
      waiting.set(value + 1, [...(waiting.get(value + 1) ?? []).slice(1 - MOST_COLUMNS), column]);
    }
  }
  return counts;
}

function isNext(column: readonly Word[], word: Word): boolean {
  const last = column[column.length - 1];
  if (word.left >= last.right || word.right <= last.left) return false;
  const step = word.baseline - last.baseline;
  return column.length === 1 ? step < 4 * word.size : Math.abs(step - stepOf(column)) < UNEVEN * step;
}

function stepOf(column: readonly Word[]): number {
  return (column[column.length - 1].baseline - column[0].baseline) / (column.length - 1);
}

/** From its numbers to those of the next page on its right. */
function panelOf(column: readonly Word[], counts: readonly Word[][]): Box {
  const own = boundsOf(column);
  const beside = counts
    .map(boundsOf)
    .filter((box: Box): boolean => box.left > own.right && box.top < own.bottom && box.bottom > own.top);
  return { ...own, right: Math.min(...beside.map(leftOf)) };
}

function textBeside(lines: readonly Line[], column: readonly Word[], panel: Box): Line[] {
  const near = lines.filter(({ baseline }: Line): boolean => baseline > panel.top && baseline < panel.bottom);
  const inside = phrasesOf(near).filter(({ left }: Phrase): boolean => left >= panel.left && left < panel.right);
  return withoutWords(groupLines(inside), new Set(column));
}

/** Not the numbers of a table's rows, nor of a list's items. */
function numbersLines(column: readonly Word[], text: readonly Line[]): boolean {
  const isRow = ({ phrases }: Line): boolean =>
    phrases.length > 2 || (phrases.length > 1 && phrases[1].words.length === 1);
  if (text.length === 0 || shareOf(text, isRow) > 0.5) return false;
  const runsOn = ({ phrases }: Line, index: number): boolean => {
    const above = text[index - 1]?.phrases.at(-1)?.words ?? [];
    return above.length > 3 && !endsSentence(above[above.length - 1].text) && startsLowerCase(phrases[0].words[0].text);
  };
  const [{ font, size, text: first }] = column;
  if ((first === "1" || column.length >= FULL_PAGE) && shareOf(text, runsOn) > RUN_ON) return true;
  const isTyped = font.monospace && stepOf(column) > SINGLE_SPACED * size;
  return first === "1" && column.length >= FULL_PAGE && (isTyped || Math.abs(text.length - column.length) > 2);
}

/** The leftmost numbers have nothing on their left. */
function isAtMargin(counts: readonly Word[][], lines: readonly Line[]): boolean {
  const box = counts.map(boundsOf).reduce((a: Box, b: Box): Box => (b.left < a.left ? b : a));
  const beside = lines.filter(({ baseline }: Line): boolean => baseline > box.top && baseline < box.bottom);
  return shareOf(beside, (line: Line): boolean => line.left < box.left - line.size) < RUN_ON;
}

/** What stands above the pages, each page, and what stands below. Pages go by their numbers, or else down and across. */
function partByPanel(lines: readonly Line[], panels: readonly Box[], counts: readonly Word[][]): Line[][] {
  const all = boundsOf(panels);
  const reach = PAGE_MARGIN * stepOf(counts[0]);
  const held = panels.map((): Phrase[] => []);
  const [above, below]: Phrase[][] = [[], []];
  for (const phrase of phrasesOf(lines)) {
    const { left, baseline, size } = phrase;
    const distances = panels.map((panel: Box): number =>
      left < panel.left - size || left >= panel.right - size
        ? Infinity
        : Math.max(panel.top - baseline, baseline - panel.bottom, 0),
    );
    const nearest = Math.min(...distances);
    const isOutside = nearest === Infinity || baseline < all.top - reach || baseline > all.bottom + reach;
    (isOutside ? (baseline < all.top ? above : below) : held[distances.indexOf(nearest)]).push(phrase);
  }
  const pages = panels.map((panel: Box, at: number): SmallPage => toSmallPage(held[at], panel));
  const isNumbered =
    new Set(pages.map((page: SmallPage): number => page.number).filter(Number.isFinite)).size === pages.length;
  pages.sort((a: SmallPage, b: SmallPage): number =>
    isNumbered ? a.number - b.number : Math.round((a.left - b.left) / reach) || a.top - b.top,
  );
  return [above, ...pages.flatMap((page: SmallPage): Phrase[][] => page.parts), below].map(groupLines);
}

interface SmallPage extends Box {
  number: number;
  /** What stands above its numbered lines, those lines, and what stands below. */
  parts: Phrase[][];
}

function toSmallPage(phrases: readonly Phrase[], panel: Box): SmallPage {
  const parts: Phrase[][] = [[], [], []];
  for (const phrase of phrases)
    parts[Number(phrase.baseline > panel.top) + Number(phrase.baseline > panel.bottom)].push(phrase);
  const number = wordsOf(parts[0].concat(parts[2])).find((word: Word): boolean => NUMBER.test(word.text));
  return { ...panel, number: Number(number?.text), parts };
}
