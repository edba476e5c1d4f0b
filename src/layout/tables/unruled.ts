import type { Checkpoint } from "../../core/deadline.ts";
import { widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../core/page-content.ts";
import type { Word } from "../words.ts";
import { type Column, cutsBetween, findColumns, joinStaggered, placePhrases } from "./columns.ts";
import { Drawings } from "./drawings.ts";
import { draftHeader, headerHeight, TALLEST_HEADER } from "./header.ts";
import { readsAsTable } from "./judge.ts";
import { count } from "./numbers.ts";
import { boxAround, findLines, type Line, type Phrase } from "./phrases.ts";
import { groupRows, hasFigures, hasLabel } from "./rows.ts";
import { findRules, type Rule, typicalSize } from "./rules.ts";
import { Ruling } from "./ruling.ts";
import { findStretches, isParted, type Stretch } from "./stretches.ts";
import { compact, type Draft, type Entry, type Table, toTable } from "./table.ts";
import { findZones } from "./zones.ts";

/** Ems between baselines within a header, or a wrapped cell. */
const WIDEST_LEADING = 1.65;
/** Squares that a table may have for each of its phrases: sparser text is scattered labels. */
const SQUARES_PER_PHRASE = 8;

/** The tables whose columns show only in how their text lines up. Level rules and bands help where there are any. */
export function unruledTables(words: readonly Word[], shapes: readonly Shape[], checkpoint: Checkpoint): Table[] {
  const lines = findLines(words);
  if (count(lines, isParted) < 2) return [];
  const em = typicalSize(words);
  let level: Rule[] | undefined;
  let drawings: Drawings | undefined;
  const tables: Table[] = [];
  for (const zone of findZones(lines)) {
    if (count(zone, isParted) < 2) continue;
    level ??= findRules(shapes, em, checkpoint).level;
    const ruling = new Ruling(zone, level);
    const stretches = findStretches(ruling.lines);
    let floor = 0;
    for (const [index, stretch] of stretches.entries()) {
      checkpoint();
      if (stretch.end - stretch.start < 2) continue;
      const next = stretches[index + 1];
      const table = readStretch(ruling, stretch, { start: floor, end: next?.start ?? ruling.lines.length });
      drawings ??= new Drawings(shapes, em);
      if (!table || drawings.isChart(table.box)) continue;
      tables.push(table);
      floor = stretch.end;
    }
  }
  return tables;
}

/** Fits `stretch` to the table in it, if there is one, within `room`. */
function readStretch(ruling: Ruling, stretch: Stretch, room: Stretch): Table | undefined {
  let columns = columnsOf(ruling.lines.slice(stretch.start, stretch.end));
  if (columns.length < 2) return undefined;
  if (trim(ruling, stretch, columns)) {
    if (stretch.end - stretch.start < 2) return undefined;
    columns = columnsOf(ruling.lines.slice(stretch.start, stretch.end));
  }
  if (columns.length < 2) return undefined;
  const extent = { left: columns[0].left, right: columns[columns.length - 1].right };
  growUp(ruling, stretch, room.start, columns, extent);
  growDown(ruling, stretch, room.end, columns, extent);
  const { start, end } = stretch;
  const height = headerHeight(ruling, start, end, extent);
  const body = ruling.lines.slice(start + height, end);
  const ruled = new Set(
    body.filter((_: Line, index: number): boolean => ruling.isAcross(start + height + index, extent)),
  );
  const rows = groupRows(body, ruled);
  const closed = ruling.isAcross(end, extent, end - 1);
  const opened = ruling.isAcross(start, extent);
  if (!readsAsTable({ header: ruling.lines.slice(start, start + height), rows, columns, ruled, opened, closed }))
    return undefined;
  const draft = toDraft(draftHeader(ruling, start, height, columns), rows, columns, ruling.lines.slice(start, end));
  if (draft.xs.length * draft.ys.length > SQUARES_PER_PHRASE * draft.entries.length) return undefined;
  const table = toTable(compact(draft));
  for (const word of ruling.typedWords(start, end)) table.rows[0][0].words.push(word);
  return table;
}

function columnsOf(lines: readonly Line[]): Column[] {
  const parted = lines.filter((line: Line): boolean => line.phrases.length > 1);
  const found = findColumns(parted);
  placePhrases(lines, found);
  const columns = joinStaggered(lines, found);
  if (columns.length < found.length) placePhrases(lines, columns);
  return columns;
}

function spans({ phrases }: Line): boolean {
  return phrases.some((phrase: Phrase): boolean => phrase.lastColumn > phrase.firstColumn);
}

/** Takes captions and notes off the ends. Says whether it took any. */
function trim(ruling: Ruling, stretch: Stretch, columns: readonly Column[]): boolean {
  const { lines } = ruling;
  const extent = { left: columns[0].left, right: columns[columns.length - 1].right };
  const length = stretch.end - stretch.start;
  const isStray = (line: Line): boolean =>
    !isParted(line) ||
    line.phrases.some(
      (phrase: Phrase): boolean =>
        phrase.lastColumn > phrase.firstColumn && phrase.firstColumn === 0 && !hasFigures(line),
    );
  const isCaption = (index: number): boolean =>
    lines[index].phrases.length === 2 &&
    hasLabel(lines[index]) &&
    spans(lines[index]) &&
    !ruling.isAcross(index, extent) &&
    !ruling.under(index, lines[index].phrases[1]);
  while (stretch.start < stretch.end && (isStray(lines[stretch.start]) || isCaption(stretch.start))) stretch.start++;
  const isNote = (line: Line): boolean => !hasFigures(line) && spans(line);
  while (stretch.start < stretch.end && (isStray(lines[stretch.end - 1]) || isNote(lines[stretch.end - 1])))
    stretch.end--;
  return stretch.end - stretch.start < length;
}

function fitsIn(line: Line, extent: Column): boolean {
  return line.left > extent.left - 2 * line.size && line.right < extent.right + 2 * line.size;
}

/** Takes in the header lines that have one phrase. */
function growUp(ruling: Ruling, stretch: Stretch, floor: number, columns: readonly Column[], extent: Column): void {
  const { lines } = ruling;
  const highest = Math.max(floor, stretch.start - TALLEST_HEADER);
  for (let index = stretch.start - 1; index >= highest; index--) {
    const [line, below] = [lines[index], lines[index + 1]];
    if (!fitsIn(line, extent) || line.size > 1.3 * below.size) return;
    placePhrases([line], columns);
    const pitch = (below.baseline - line.baseline) / line.size;
    const boxed = pitch < 2.5 && ruling.isAcross(index, extent);
    if (ruling.isAcross(index + 1, extent) && !(boxed && !hasLabel(line))) return;
    if (hasLabel(line)) {
      if (spans(line) || (!boxed && pitch > 0.9)) return;
    } else {
      const rule = ruling.under(index, line.phrases[0]);
      const underlined = pitch < 2.5 && rule !== undefined && rule.to - rule.from > widthOf(line) + line.size;
      const isTitle = spans(line) && Math.abs(line.left + line.right - extent.left - extent.right) < 3 * line.size;
      if (!boxed && !underlined && (pitch > WIDEST_LEADING || isTitle)) return;
    }
    stretch.start = index;
  }
}

/** Takes in the wrapped lines of the last row, and what else fits its columns above a closing rule. */
function growDown(ruling: Ruling, stretch: Stretch, ceiling: number, columns: readonly Column[], extent: Column): void {
  const { lines } = ruling;
  let wrapping = true;
  for (let index = stretch.end; index < ceiling && !ruling.isAcross(index, extent, index - 1); index++) {
    const [above, line] = [lines[index - 1], lines[index]];
    const pitch = (line.baseline - above.baseline) / line.size;
    if (!fitsIn(line, extent) || pitch > 2.5) return;
    placePhrases([line], columns);
    if (spans(line)) return;
    wrapping &&= pitch < WIDEST_LEADING && (!hasLabel(line) || groupRows([above, line], new Set()).length === 1);
    if (wrapping || ruling.isAcross(index + 1, extent, index)) stretch.end = index + 1;
  }
}

function toDraft(header: Entry[], rows: readonly Line[][], columns: readonly Column[], lines: readonly Line[]): Draft {
  const box = boxAround(lines);
  const entries = header.slice();
  const ys = [box.top];
  for (const { firstRow, phrases } of header) {
    if (firstRow > 0) ys[firstRow] = Math.min(ys[firstRow] ?? Infinity, phrases[0].top);
  }
  if (header.length === 0) ys.pop();
  for (const row of rows) {
    const index = ys.push(Math.max(ys.at(-1) ?? box.top, row[0].top)) - 1;
    for (const { phrases } of row) {
      for (const phrase of phrases) {
        const { firstColumn, lastColumn } = phrase;
        entries.push({ firstRow: index, lastRow: index, firstColumn, lastColumn, phrases: [phrase] });
      }
    }
  }
  ys.push(box.bottom);
  return { xs: [box.left, ...cutsBetween(columns), box.right], ys, entries };
}
