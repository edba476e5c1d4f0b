import type { Box } from "../../core/geometry.ts";
import { flatten, mapList } from "../../core/lists.ts";
import { groupLines, type Line, type Phrase, wordsOf } from "../text/lines.ts";
import type { Word } from "../text/word.ts";
import { shownWords } from "./phrases.ts";

export interface Cell {
  box: Box;
  rowSpan: number;
  colSpan: number;
  /** All of its words, with dot leaders and typed rules. */
  words: Word[];
  /** Its text, ready for `toInline`. */
  lines: Word[][];
}

export interface Table {
  box: Box;
  /** As in HTML, and in logical order: a cell that spans stands once, in the row where it starts. */
  rows: Cell[][];
}

/** A block of a grid's rows and columns, ends included. */
export interface Area {
  firstRow: number;
  lastRow: number;
  firstColumn: number;
  lastColumn: number;
}

/** Text and the area that it takes. */
export interface Entry extends Area {
  phrases: Phrase[];
}

/** A table before it is tidied. `xs` and `ys` hold the outer edges too. */
export interface Plan {
  xs: number[];
  ys: number[];
  entries: Entry[];
}

/** Drops the rows and columns that no entry needs: the space in a double rule, or beside a cell's shading. */
export function compact({ xs, ys, entries }: Plan): Plan {
  const rows = neededSlots(entries, ys, "firstRow", "lastRow");
  const columns = neededSlots(entries, xs, "firstColumn", "lastColumn");
  const moved: Entry[] = [];
  for (const entry of entries) {
    moved.push({
      firstRow: rows.before[entry.firstRow],
      lastRow: rows.before[entry.lastRow + 1] - 1,
      firstColumn: columns.before[entry.firstColumn],
      lastColumn: columns.before[entry.lastColumn + 1] - 1,
      phrases: entry.phrases,
    });
  }
  return { xs: columns.edges, ys: rows.edges, entries: moved };
}

/** The fewest slots that leave each entry one. `before` counts those kept before each edge. */
function neededSlots(
  entries: readonly Entry[],
  edges: readonly number[],
  first: "firstRow" | "firstColumn",
  last: "lastRow" | "lastColumn",
): { edges: number[]; before: Int32Array } {
  const latestStart = new Int32Array(edges.length).fill(-1);
  let top = edges.length;
  for (const entry of entries) {
    latestStart[entry[last]] = Math.max(latestStart[entry[last]], entry[first]);
    top = Math.min(top, entry[first]);
  }
  const kept = [edges[top]];
  const before = new Int32Array(edges.length);
  let lastKept = -1;
  for (let slot = 0; slot + 1 < edges.length; slot++) {
    if (latestStart[slot] > lastKept) {
      lastKept = slot;
      kept.push(edges[slot + 1]);
    }
    before[slot + 1] = kept.length - 1;
  }
  return { edges: kept, before };
}

/** Fills the holes with empty cells. An entry that runs into an earlier one is cut short, or joins it. */
export function toTable({ xs, ys, entries }: Plan): Table {
  const width = xs.length - 1;
  const owners = new Array<Entry | undefined>(width * (ys.length - 1)).fill(undefined);
  for (const entry of entries) claim({ ...entry }, owners, width);
  const rows: Cell[][] = [];
  for (let row = 0; row + 1 < ys.length; row++) {
    const cells: Cell[] = [];
    for (let column = 0; column < width; column++) {
      const entry = owners[row * width + column];
      if (entry && (entry.firstRow !== row || entry.firstColumn !== column)) continue;
      const lastRow = entry?.lastRow ?? row;
      const lastColumn = entry?.lastColumn ?? column;
      cells.push({
        box: { left: xs[column], top: ys[row], right: xs[lastColumn + 1], bottom: ys[lastRow + 1] },
        rowSpan: lastRow - row + 1,
        colSpan: lastColumn - column + 1,
        words: entry ? wordsOf(entry.phrases) : [],
        lines: entry ? linesOf(entry.phrases) : [],
      });
    }
    rows.push(cells);
  }
  return { box: { left: xs[0], top: ys[0], right: xs[width], bottom: ys[ys.length - 1] }, rows };
}

function claim(entry: Entry, owners: (Entry | undefined)[], width: number): void {
  const owner = owners[entry.firstRow * width + entry.firstColumn];
  if (owner) {
    for (const phrase of entry.phrases) owner.phrases.push(phrase);
    return;
  }
  for (let row = entry.firstRow; row <= entry.lastRow; row++) {
    const start = row * width;
    let end = entry.firstColumn;
    while (end <= entry.lastColumn && !owners[start + end]) end++;
    if (row === entry.firstRow) entry.lastColumn = end - 1;
    if (end <= entry.lastColumn) entry.lastRow = row - 1;
    else owners.fill(entry, start + entry.firstColumn, start + end);
  }
}

function linesOf(phrases: readonly Phrase[]): Word[][] {
  if (phrases.length === 1) return [shownWords(phrases[0])];
  return mapList(groupLines(phrases), (line: Line): Word[] => flatten(line.phrases.map(shownWords)));
}

export function wordsIn(tables: readonly Table[]): Set<Word> {
  const taken = new Set<Word>();
  for (const { rows } of tables) {
    for (const row of rows) for (const cell of row) for (const word of cell.words) taken.add(word);
  }
  return taken;
}
