import { mapList } from "../../core/lists.ts";
import type { Line, Phrase } from "../text/lines.ts";
import { INDENT, INTERLEAVED } from "../text/measures.ts";
import { ascending, count, slotOf } from "../text/numbers.ts";
import { FIGURE_GAP, isAmount, isNumber, isSign, toCellPhrase } from "./phrases.ts";

/** A gap parts two columns when no more than this share of the lines in either of them run across it. */
const MOST_CROSSING = 0.5;
/** Ems by which a phrase may stand over the gap beside its column without spanning the next. */
const OVERHANG = 0.3;
/** Ems within which a word starts at the very edge of a column. */
const FLUSH = 0.05;
/** Ems by which a bracket or a percent sign hangs out of a column of figures. */
const HANGING = 1.5;
/** Phrases too few to make a column of their own beside one that has room for them. */
const STRAYS = 2;

/** Where text stands, from left to right. The gaps between columns belong to none. */
export interface Column {
  left: number;
  right: number;
}

/** The columns in which the lines' phrases pile up. A few phrases may run across a gap, as headers do. */
export function findColumns(lines: readonly Line[]): Column[] {
  const lefts: number[] = [];
  const rights: number[] = [];
  for (const { phrases } of lines) {
    for (const { left, right } of phrases) {
      lefts.push(left);
      rights.push(Math.max(left, right));
    }
  }
  const starts = new Float64Array(lefts).sort();
  const ends = new Float64Array(rights).sort();
  const columns: Column[] = [{ left: starts[0], right: ends[ends.length - 1] }];
  // The pile rises and falls as we sweep. `floor` is its lowest since `peak`, and `gap` is where.
  let [depth, peak, floor] = [0, 0, 0];
  let gap: Column = { left: 0, right: 0 };
  for (let started = 0, ended = 0; started < starts.length; ) {
    if (ends[ended] < starts[started]) {
      depth--;
      const width = starts[started] - ends[ended];
      if (depth < floor || (depth === floor && width > gap.right - gap.left)) {
        floor = depth;
        gap = { left: ends[ended], right: starts[started] };
      }
      ended++;
      continue;
    }
    depth++;
    started++;
    if (floor < peak && floor <= MOST_CROSSING * Math.min(peak, depth)) {
      columns[columns.length - 1].right = gap.left;
      columns.push({ left: gap.right, right: ends[ends.length - 1] });
      peak = floor = depth;
    } else if (depth >= peak) peak = floor = depth;
  }
  return columns;
}

/** The index of the line, or of the row that it ends if it is one figure that is set a little too high or too low. */
export function rowOf(lines: readonly Line[], index: number): number {
  const { phrases, left, baseline, size } = lines[index];
  if (phrases.length > 1 || !phrases[0].figure) return index;
  const ends = (row: Line | undefined): boolean =>
    row !== undefined &&
    row.phrases.length > 1 &&
    row.right <= left &&
    Math.abs(row.baseline - baseline) < INTERLEAVED * size;
  if (ends(lines[index + 1])) return index + 1;
  return ends(lines[index - 1]) ? index - 1 : index;
}

/** The middles of the gaps between columns. */
export function cutsBetween(columns: readonly Column[]): number[] {
  return columns.slice(1).map((column: Column, index: number): number => (columns[index].right + column.left) / 2);
}

/** Says of each phrase which columns it stands in, after parting those that are two cells set close. */
export function placePhrases(lines: readonly Line[], columns: readonly Column[]): void {
  const cuts = cutsBetween(columns);
  for (const line of lines) {
    const placed: Phrase[] = [];
    for (const phrase of line.phrases) {
      place(phrase, columns, cuts);
      if (phrase.firstColumn === phrase.lastColumn) placed.push(phrase);
      else for (const part of partAtGaps(phrase, columns, cuts, line.phrases.some(isAmount))) placed.push(part);
    }
    line.phrases = placed;
  }
}

function place(phrase: Phrase, columns: readonly Column[], cuts: readonly number[]): Phrase {
  const slack = OVERHANG * phrase.size;
  let first = slotOf(cuts, phrase.left);
  let last = Math.max(first, slotOf(cuts, phrase.right));
  if (first < last && phrase.left > columns[first].right - slack) first++;
  if (first < last && phrase.right < columns[last].left + slack) last--;
  phrase.firstColumn = first;
  phrase.lastColumn = last;
  return phrase;
}

function partAtGaps(
  phrase: Phrase,
  columns: readonly Column[],
  cuts: readonly number[],
  hasFigures: boolean,
): Phrase[] {
  const { words, size } = phrase;
  const parts: Phrase[] = [];
  let start = 0;
  for (let at = 1; at < words.length; at++) {
    const before = words[at - 1];
    const word = words[at];
    const column = slotOf(cuts, (word.left + word.right) / 2);
    // Headings may be a mere space apart. In a row, or on a typewriter, a word starts at a column's edge by chance.
    const opens =
      !hasFigures && !word.font.monospace && Math.abs(word.left - columns[slotOf(cuts, word.left)].left) < FLUSH * size;
    if (!opens && column === slotOf(cuts, (before.left + before.right) / 2)) continue;
    if (word.attached || (isSign(before) && at === start + 1) || (isSign(word) && at === words.length - 1)) continue;
    const gap = word.left - before.right;
    const wide = gap >= FIGURE_GAP * size && !word.font.monospace;
    const figures = isNumber(before) && isNumber(word);
    if (!wide && !figures && !opens) continue;
    parts.push(place(toCellPhrase(words.slice(start, at)), columns, cuts));
    start = at;
  }
  if (start === 0) return [phrase];
  parts.push(place(toCellPhrase(words.slice(start), phrase.leader), columns, cuts));
  return parts.every((part: Phrase): boolean => part.firstColumn === part.lastColumn) ? parts : [phrase];
}

/**
 * Joins neighbouring columns that no line fills together, where they are one column set in two places:
 * a heading centred over figures set right, or a label indented further than the others are long.
 */
export function joinStaggered(lines: readonly Line[], columns: readonly Column[]): Column[] {
  // For each column, the lines that fill it alone. Where phrases stand in both it and the next, whether one is a figure.
  const filled = mapList(columns, (): number[] => []);
  const bridged = new Map<number, boolean>();
  for (const [index, { phrases }] of lines.entries()) {
    for (const { firstColumn, lastColumn, figure } of phrases) {
      if (firstColumn === lastColumn) filled[firstColumn].push(rowOf(lines, index));
      else if (lastColumn === firstColumn + 1) bridged.set(firstColumn, figure || bridged.get(firstColumn) === true);
    }
  }
  const gapAfter = (index: number): number => {
    const [own, next] = [filled[index], filled[index + 1]];
    if (!own || !next) return Infinity;
    const taken = new Set(own);
    if (next.some((line: number): boolean => taken.has(line))) return Infinity;

    const isStacked = own[own.length - 1] < next[0] || (index > 0 && next[next.length - 1] < own[0]);
    if (bridged.get(index) || (isStacked && bridged.has(index))) return -1;
    if (isStacked) return 0;
    return Math.min(own.length, next.length) <= STRAYS ? columns[index + 1].left - columns[index].right : Infinity;
  };
  const joined: Column[] = [{ ...columns[0] }];
  for (let index = 0, gap = gapAfter(0); index + 1 < columns.length; index++) {
    const nextGap = gapAfter(index + 1);
    // Strays join the nearer neighbour, and a heading joins the first one that lacks it, but never the labels.
    if (gap < Infinity && (gap <= nextGap || nextGap === Infinity) && (index > 0 || nextGap === Infinity)) {
      joined[joined.length - 1].right = columns[index + 1].right;
      filled[index + 1] = filled[index].concat(filled[index + 1]).sort(ascending);
      gap = bridged.has(index + 1) ? gapAfter(index + 1) : Infinity;
    } else {
      joined.push({ ...columns[index + 1] });
      gap = nextGap;
    }
  }
  return joined;
}

/** Whether two phrases share their left edge, their right edge or their middle. */
export function linesUp(a: Phrase, b: Phrase): boolean {
  const left = a.left - b.left;
  const right = a.right - b.right;
  return Math.min(Math.abs(left), Math.abs(right), Math.abs(left + right) / 2) <= INDENT * a.size;
}

/** Whether most of a column's phrases line up with the one before. */
export function isAligned(phrases: readonly Phrase[]): boolean {
  const follows = (phrase: Phrase, index: number): boolean => {
    const above = phrases[index - 1];
    if (!above) return false;
    return linesUp(phrase, above) || (phrase.figure && Math.abs(phrase.right - above.right) < HANGING * phrase.size);
  };
  return count(phrases, follows) >= (phrases.length - 1) / 2;
}
