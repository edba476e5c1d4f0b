import type { Checkpoint } from "../../core/deadline.ts";
import { areaOf, type Box, boundsOf, heightOf, widthOf } from "../../core/geometry.ts";
import { type Line, type Phrase, withoutWords, wordsAcross, wordsOf } from "../text/lines.ts";
import { LONGEST_LABEL, TABLE_REACH } from "../text/measures.ts";
import { count, slotOf } from "../text/numbers.ts";
import type { Word } from "../text/word.ts";
import type { Drawing } from "./drawing.ts";
import { middleOf, planGrid } from "./grid-cells.ts";
import { findLattices, type Grid, type Lattice, toGrid } from "./grids.ts";
import { startsLowerCase, toTableLine } from "./phrases.ts";
import { type Rule, THICKEST_RULE } from "./rules.ts";
import { compact, type Entry, type Plan, type Table, toTable, wordsIn } from "./table.ts";

/** Squares that a grid may have for each of its words, and besides: more is graph paper. */
const SQUARES_PER_WORD = 20;
const SPARE_SQUARES = 400;
/** The largest lattices of a page that are tried, since each costs a pass over the words. */
const MOST_LATTICES = 100;
/** Ems from a grid within which the longest of the labels on its left ends. */
const LABEL_REACH = 8;
/** Rows that make a table of one column, and the lines that each may have. Boxes around prose have more. */
const SHORTEST_LIST = 4;
const TALLEST_ITEM = 2;
/** Closed areas for each square, in a grid whose shading outlines its cells. */
const WALLED = 0.7;
/** The share of a table that may lie in areas that are no rectangles. */
const MOST_OPEN = 0.3;

/** The tables whose cells are closed by rules or shading. */
export function ruledTables(lines: readonly Line[], drawing: Drawing, checkpoint: Checkpoint): Table[] {
  // Underlines alone close no cell.
  const hasHeight = (shape: Box): boolean => heightOf(shape) > Math.min(widthOf(shape), THICKEST_RULE * drawing.em);
  if (drawing.shapes.length < 3 || !drawing.shapes.some(hasHeight)) return [];
  const lattices = findLattices(drawing.rules, drawing.em, checkpoint);
  lattices.sort((a: Lattice, b: Lattice): number => areaOf(b) - areaOf(a));
  const tables: Table[] = [];
  let free = lines;
  for (const lattice of lattices.slice(0, MOST_LATTICES)) {
    checkpoint();
    const plan = readLattice(lattice, free, drawing.em);
    if (!plan || !isTable(plan, lattice) || drawing.isChart(lattice)) continue;
    tables.push(toTable(plan));
    free = withoutWords(free, wordsIn(tables.slice(-1)));
  }
  return tables;
}

/** The words of each line that lie in the box. */
function clip(lines: readonly Line[], box: Box): Word[][] {
  const clipped: Word[][] = [];
  for (const { top, bottom, phrases } of lines) {
    if (bottom < box.top || top > box.bottom) continue;
    const inside = wordsAcross(phrases).filter((word: Word): boolean => isInside(word, box));
    if (inside.length > 0) clipped.push(inside);
  }
  return clipped;
}

function readLattice(lattice: Lattice, lines: readonly Line[], em: number): Plan | undefined {
  const inside = clip(lines, lattice);
  const words = inside.reduce((sum: number, line: Word[]): number => sum + line.length, 0);
  const grid = words > 1 && closedGrid(lattice, em, SPARE_SQUARES + SQUARES_PER_WORD * words);
  if (!grid) return undefined;
  const whole = planGrid(grid, inside);
  // Shaded bands meet by chance. Unless they part every column of several rows, the text is the better guide.
  const isBanded = !lattice.vertical.some(isDrawn);
  if (isBanded && (whole.xs.length > grid.xs.length || grid.regions.length < WALLED * grid.owners.length))
    return undefined;
  const plan = withoutCaptions(compact(whole));
  if (!plan || (isBanded && plan.ys.length <= SHORTEST_LIST)) return undefined;
  return withLabelsBeside(plan.ys[0] < lattice.top + em ? withHeaderAbove(plan, lines, em) : plan, lines, em);
}

/** Highlights and shadows can spoil a grid that the drawn rules alone make. */
function closedGrid(lattice: Lattice, em: number, mostSquares: number): Grid | undefined {
  const grid = toGrid(lattice, em, mostSquares);
  if (grid && grid.open <= MOST_OPEN) return grid;
  const drawn = {
    ...lattice,
    horizontal: lattice.horizontal.filter(isDrawn),
    vertical: lattice.vertical.filter(isDrawn),
  };
  const plain = drawn.vertical.length < lattice.vertical.length ? toGrid(drawn, em, mostSquares) : undefined;
  return plain && plain.xs.length > 2 && plain.open <= MOST_OPEN ? plain : undefined;
}

function isDrawn(rule: Rule): boolean {
  return rule.drawn;
}

function isInside(word: Word, box: Box): boolean {
  const x = (word.left + word.right) / 2;
  const y = middleOf(word);
  return y > box.top && y < box.bottom && x > box.left && x < box.right;
}

/** Leaves out a title or notes that share the table's frame. */
function withoutCaptions(plan: Plan): Plan | undefined {
  const [width, height] = [plan.xs.length - 1, plan.ys.length - 1];
  if (width === 1) return plan;
  const captions = new Set<number>();
  for (const { firstRow, firstColumn, lastColumn, phrases } of plan.entries) {
    if (lastColumn - firstColumn === width - 1 && wordsOf(phrases).length > LONGEST_LABEL) captions.add(firstRow);
  }
  let [top, bottom] = [0, height - 1];
  while (captions.has(top)) top++;
  while (captions.has(bottom)) bottom--;
  if (top === 0 && bottom === height - 1) return plan;
  const entries = plan.entries.filter(({ firstRow }: Entry): boolean => firstRow >= top && firstRow <= bottom);
  return entries.length > 0 ? compact({ ...plan, entries }) : undefined;
}

/** Adds the line above the grid, if it has a heading over each column but perhaps the first. */
function withHeaderAbove(plan: Plan, lines: readonly Line[], em: number): Plan {
  const { xs, ys, entries } = plan;
  const strip = { left: xs[0], right: xs[xs.length - 1], top: ys[0] - TABLE_REACH * em, bottom: ys[0] };
  const line = clip(lines, strip).map(toTableLine).at(-1);
  if (!line || line.phrases.length < Math.max(2, xs.length - 2) || line.phrases.length >= xs.length) return plan;
  const skipped = xs.length - 1 - line.phrases.length;
  const isOver = ({ left, right }: Phrase, index: number): boolean =>
    slotOf(xs, left) === skipped + index + 1 && slotOf(xs, right) === skipped + index + 1;
  if (!line.phrases.every(isOver) || (xs.length === 3 && !line.phrases[1].words[0].bold)) return plan;
  const header = line.phrases.map((phrase: Phrase, index: number): Entry => {
    return { firstRow: 0, lastRow: 0, firstColumn: skipped + index, lastColumn: skipped + index, phrases: [phrase] };
  });
  const lowered = entries.map(
    (entry: Entry): Entry => ({ ...entry, firstRow: entry.firstRow + 1, lastRow: entry.lastRow + 1 }),
  );
  return { xs, ys: [line.top, ...ys], entries: header.concat(lowered) };
}

/** Adds a first column of the text beside the grid, if each row but perhaps the first has one short label there. */
function withLabelsBeside(plan: Plan, lines: readonly Line[], em: number): Plan {
  const { xs, ys, entries } = plan;
  const strip = { left: -Infinity, right: xs[0], top: ys[0], bottom: ys[ys.length - 1] };
  const beside = clip(lines, strip).map(toTableLine);
  if (beside.length < Math.max(2, ys.length - 2) || beside.length >= ys.length || xs.length < 3) return plan;
  const skipped = ys.length - 1 - beside.length;
  const isLabel = ({ phrases: [label, more] }: Line, index: number): boolean =>
    !more &&
    slotOf(ys, middleOf(label)) === skipped + index + 1 &&
    label.words.length <= LONGEST_LABEL &&
    !startsLowerCase(label);
  const box = boundsOf(beside);
  if (!beside.every(isLabel) || xs[0] - box.right > LABEL_REACH * em) return plan;
  const labels = beside.map(({ phrases }: Line, index: number): Entry => {
    return { firstRow: skipped + index, lastRow: skipped + index, firstColumn: 0, lastColumn: 0, phrases };
  });
  const moved = entries.map(
    (entry: Entry): Entry => ({ ...entry, firstColumn: entry.firstColumn + 1, lastColumn: entry.lastColumn + 1 }),
  );
  return { xs: [box.left, ...xs], ys, entries: labels.concat(moved) };
}

function isTable({ xs, ys, entries }: Plan, lattice: Lattice): boolean {
  const [width, height] = [xs.length - 1, ys.length - 1];
  if (height < 2) return false;
  if (width * height > SPARE_SQUARES + SQUARES_PER_WORD * entries.length) return false;
  if (width === 1) {
    const isItem = ({ phrases }: Entry): boolean => phrases.length <= TALLEST_ITEM && !phrases[0].figure;
    return height >= SHORTEST_LIST && lattice.vertical.some(isDrawn) && entries.every(isItem);
  }
  const perRow = new Array<number>(height).fill(0);
  let labels = 0;
  for (const { firstRow, lastRow, firstColumn } of entries) {
    for (let row = firstRow; row <= lastRow; row++) perRow[row]++;
    if (firstColumn === 0) labels++;
  }
  // A table left to be filled in has only its header and its labels.
  if (perRow[0] >= Math.max(2, width - 1) && labels >= height - 1 && height > 2) return true;
  return count(perRow, (cells: number): boolean => cells > 1) > 1;
}
