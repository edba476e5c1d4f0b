import type { Checkpoint } from "../../core/deadline.ts";
import { boundsOf } from "../../core/geometry.ts";
import { regionsForTables } from "../order/order.ts";
import { isTyped, type Line, phrasesOf } from "../text/lines.ts";
import { count } from "../text/numbers.ts";
import { extentOf, growByBands, growByDrawing, growDown, growUp, trim } from "./bounds.ts";
import { findCandidates, hasRows, isParted, type LineRange } from "./candidates.ts";
import { type Column, findColumns, joinStaggered, placePhrases, rowOf } from "./columns.ts";
import type { Drawing } from "./drawing.ts";
import { rowsAsDrawn } from "./drawn-rows.ts";
import { headerHeight, planHeader } from "./header.ts";
import { readsAsTable } from "./judge.ts";
import { asTableLine, endsInLeader } from "./phrases.ts";
import { toPlan, withTypedRules } from "./plan.ts";
import { groupRows } from "./rows.ts";
import { Ruling } from "./ruling.ts";
import type { Table } from "./table.ts";

/** Squares that a table may have for each of its phrases, so that scattered labels cannot make millions of cells. */
export const SQUARES_PER_PHRASE = 8;
/** More columns than a page holds. It bounds the work for each line. */
export const MOST_COLUMNS = 200;

/** The tables whose columns show only in how their text lines up. Horizontal rules and bands help where there are any. */
export function unruledTables(text: readonly Line[], drawing: Drawing, checkpoint: Checkpoint): Table[] {
  if (count(text, mayBeRow) < 2) return [];
  const lines = text.map(asTableLine).filter(hasFewColumns);
  if (!hasRows(lines)) return [];
  const tables: Table[] = [];
  for (const region of regionsForTables(lines, checkpoint)) {
    if (!hasRows(region)) continue;
    const ruling = new Ruling(region, drawing.rules.horizontal, checkpoint);
    const ranges = findCandidates(ruling.lines, (index: number): boolean => ruling.hasTypedRule(index)).filter(
      ({ start, end }: LineRange): boolean => hasRows(ruling.lines.slice(start, end)),
    );
    let taken = 0;
    for (const [index, range] of ranges.entries()) {
      checkpoint();
      const room = { start: taken, end: ranges[index + 1]?.start ?? ruling.lines.length };
      const columns = fit(ruling, range, room);
      const table = columns && readTable(ruling, range, columns);
      if (!table || drawing.isChart(table.box)) continue;
      tables.push(table);
      taken = range.end;
    }
  }
  return tables;
}

/** Most pages have none. A leader or a tight gap parts a line only before a figure, so that line ends in one. */
function mayBeRow(line: Line): boolean {
  const { words } = line.phrases[line.phrases.length - 1];
  const isSpaced = words.length > 1 && words[words.length - 2].direction === "neutral";
  return isParted(line) || (isSpaced && words[words.length - 1].direction === "neutral") || words.some(endsInLeader);
}

/** Moves the ends of `range`, within `room`, to those of the table that it may be, and gives that table's columns. */
function fit(ruling: Ruling, range: LineRange, room: LineRange): Column[] | undefined {
  let columns = columnsOf(ruling.lines.slice(range.start, range.end));
  if (columns.length > 1 && trim(ruling, range, columns)) {
    if (range.end - range.start < 2) return undefined;
    columns = columnsOf(ruling.lines.slice(range.start, range.end));
  }
  if (columns.length < 2) return undefined;
  growByDrawing(ruling.lines, range, room, columns);
  growUp(ruling, range, room.start, columns);
  growDown(ruling, range, room.end, columns);
  growByBands(ruling, range, room.end, columns);
  return columns;
}

function columnsOf(lines: readonly Line[]): Column[] {
  const isInRow = (line: Line, at: number): boolean => line.phrases.length > 1 || rowOf(lines, at) !== at;
  const found = findColumns(lines.filter(isInRow));
  if (found.length > MOST_COLUMNS) return [];
  placePhrases(lines, found);
  const columns = joinStaggered(lines, found);
  if (columns.length < found.length) placePhrases(lines, columns);
  return columns;
}

function readTable(ruling: Ruling, { start, end }: LineRange, columns: readonly Column[]): Table | undefined {
  const lines = ruling.lines.slice(start, end);
  if (lines.length * columns.length > SQUARES_PER_PHRASE * phrasesOf(lines).length) return undefined;
  const extent = extentOf(columns);
  const drawn = rowsAsDrawn(lines);
  const height = headerHeight(ruling, { start, end }, extent, drawn);
  const body = lines.slice(height);
  const ruled = new Set(body.filter((_: Line, at: number): boolean => ruling.isAcross(start + height + at, extent)));
  const rows = groupRows(body, ruled, drawn);
  const isTable = readsAsTable({
    header: lines.slice(0, height),
    rows,
    width: columns.length,
    drawnRows: count(
      rows,
      (row: Line[]): boolean => drawn.get(row[1]) === "wraps" || (row.length > 1 && isTyped(row[0])),
    ),
    innerRules: ruled.size,
    outerRules: Number(ruling.isAcross(start, extent)) + Number(ruling.isAcross(end, extent, end - 1)),
  });
  if (!isTable) return undefined;
  const header = planHeader(ruling, start, height, columns);
  return withTypedRules(toPlan(header, rows, ruled, columns, boundsOf(lines)), ruling.takeTypedWords(start, end));
}

function hasFewColumns({ phrases }: Line): boolean {
  return phrases.length <= MOST_COLUMNS;
}
