import type { Checkpoint } from "../../core/deadline.ts";
import { mapList } from "../../core/lists.ts";
import { type Line, type Phrase, typicalSize, wordsOf } from "../text/lines.ts";
import type { Word } from "../text/word.ts";
import { mayStandApart, splitsApart } from "./apart.ts";
import { startsLowerCase } from "./characters.ts";
import { splitsAt } from "./columns.ts";
import { inDrawingOrder } from "./drawing-order.ts";
import { findGutters, type Gutter, type Split, sidesOf } from "./gutters.ts";

/** Columns within columns go no deeper. With the next limit, it keeps the cost linear on any page. */
const DEEPEST = 12;
/** How many times over a region's lines may be inspected in search of columns. */
const INSPECTIONS = 12;
/** Ems of white that set a header or a footer off, so that its halves are not read as parts of the columns. */
const SET_OFF = 1.2;
/** Share of the page's height, at the top and at the bottom, where that is looked for. */
const EDGE_ZONE = 0.12;

interface Region {
  lines: Line[];
  depth: number;
}

/** Where a gutter parts columns, if anywhere. */
type Judge = (lines: readonly Line[], gutter: Gutter, em: number) => Split[];

/** The regions, each a single column of lines, in the order in which they are read. Tables are phrases by now. */
export function orderRegions(lines: Line[], height: number, checkpoint: Checkpoint): Line[][] {
  return cutAll(splitMargins(lines, height), splitsAt, checkpoint);
}

/** The regions in which to look for tables. A gutter that may be a table's own is not cut yet. */
export function regionsForTables(lines: Line[], checkpoint: Checkpoint): Line[][] {
  return mayStandApart(lines) ? cutAll([lines], splitsApart, checkpoint) : [lines];
}

/** XY-cut. */
function cutAll(regions: readonly Line[][], judge: Judge, checkpoint: Checkpoint): Line[][] {
  const ordered: Line[][] = [];
  const pending = mapList(regions, (lines: Line[]): Region => ({ lines, depth: 0 })).reverse();
  for (let region = pending.pop(); region; region = pending.pop()) {
    const parts = region.depth < DEEPEST ? cut(region.lines, judge, checkpoint) : undefined;
    if (parts) for (const part of parts.reverse()) pending.push({ lines: part, depth: region.depth + 1 });
    else if (region.lines.length > 0) ordered.push(region.lines);
  }
  return ordered;
}

function splitMargins(lines: Line[], height: number): Line[][] {
  const isGapAbove = (index: number): boolean =>
    lines[index].top - lines[index - 1].bottom > SET_OFF * Math.min(lines[index - 1].size, lines[index].size);
  let start = 0;
  let end = lines.length;
  for (let index = 1; index < Math.min(3, end) && lines[index - 1].baseline < EDGE_ZONE * height; index++) {
    if (start === 0 && isGapAbove(index) && !endsParagraphs(lines.slice(0, index))) start = index;
  }
  for (let index = end - 1; index > Math.max(start, lines.length - 3); index--) {
    if (end === lines.length && lines[index].baseline > (1 - EDGE_ZONE) * height && isGapAbove(index)) end = index;
  }
  return [lines.slice(0, start), lines.slice(start, end), lines.slice(end)];
}

/** The parts of a region: lines that span it, and the two sides of each gutter between them. */
function cut(lines: Line[], judge: Judge, checkpoint: Checkpoint): Line[][] | undefined {
  // Most pages are one column of whole lines, and need no search.
  if (lines.length < 2 || isOneColumn(lines)) return undefined;
  const splits = chooseSplits(lines, judge, checkpoint);
  if (splits.length === 0) return undefined;
  const parts: Line[][] = [];
  let next = 0;
  for (const split of splits) {
    parts.push(lines.slice(next, split.first), ...sidesOf(lines, split));
    next = split.last + 1;
  }
  parts.push(lines.slice(next));
  return parts;
}

function chooseSplits(lines: readonly Line[], judge: Judge, checkpoint: Checkpoint): Split[] {
  const em = typicalSize(lines);
  const splits: Split[] = [];
  const taken = new Uint8Array(lines.length);
  let budget = INSPECTIONS * lines.length;
  for (const gutter of findGutters(lines, em)) {
    // Gutters come tallest first, so one that overlaps an earlier one does so at an end.
    if (taken[gutter.first] || taken[gutter.last]) continue;
    budget -= gutter.last - gutter.first + 1;
    if (budget < 0) break;
    checkpoint();
    const found = judge(lines, gutter, em);
    if (found.length > 0) taken.fill(1, gutter.first, gutter.last + 1);
    for (const split of found) splits.push(split);
  }
  return splits.sort((a: Split, b: Split): number => a.first - b.first);
}

/** Every line is one phrase, and some vertical line runs through them all. */
function isOneColumn(lines: readonly Line[]): boolean {
  let [left, right] = [-Infinity, Infinity];
  for (const line of lines) {
    left = Math.max(left, line.left);
    right = Math.min(right, line.right);
    if (line.phrases.length > 1 || left >= right) return false;
  }
  return true;
}

/** Two columns may both open with the last lines of a paragraph. They are drawn far apart, and a header is not. */
function endsParagraphs(lines: readonly Line[]): boolean {
  const runsOn = ({ words }: Phrase): boolean => words.length > 1 && startsLowerCase(words[0].text);
  const drawn = inDrawingOrder(lines);
  const glyphs = wordsOf(drawn).reduce((sum: number, word: Word): number => sum + word.glyphs, 0);
  return drawn.some(runsOn) && drawn[drawn.length - 1].order - drawn[0].order > 2 * glyphs;
}
