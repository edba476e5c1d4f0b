import { type Box, boundsOf, heightOf } from "../../core/geometry.ts";
import { type Line, type Phrase, type Placed, phrasesOf } from "../text/lines.ts";
import { CENTRED } from "../text/measures.ts";
import type { Word } from "../text/word.ts";
import { type Column, cutsBetween } from "./columns.ts";
import { compact, type Entry, type Plan, type Table, toTable } from "./table.ts";

/** The cells of a table without vertical rules. `ruled` holds the lines that have a rule above them. */
export function toPlan(
  header: readonly Entry[],
  rows: readonly Line[][],
  ruled: ReadonlySet<Line>,
  columns: readonly Column[],
  box: Box,
): Plan {
  const entries = header.slice();
  const ys: number[] = [];
  for (const { firstRow, phrases } of header) ys[firstRow] = Math.min(ys[firstRow] ?? Infinity, phrases[0].top);
  let group = { firstRow: ys.length, firstEntry: entries.length };
  for (const [place, row] of rows.entries()) {
    const index = ys.push(Math.max(ys.at(-1) ?? box.top, row[0].top)) - 1;
    const all = phrasesOf(row);
    for (const phrase of all) {
      const across = all.length === 1 && isSubheading(phrase, box);
      const { firstColumn, lastColumn } = across ? { firstColumn: 0, lastColumn: columns.length - 1 } : phrase;
      entries.push({ firstRow: index, lastRow: index, firstColumn, lastColumn, phrases: [phrase] });
    }
    if (place + 1 < rows.length && !ruled.has(rows[place + 1][0])) continue;
    spanGroupLabel(entries.slice(group.firstEntry), group.firstRow, index);
    group = { firstRow: index + 1, firstEntry: entries.length };
  }
  ys[0] = box.top;
  ys.push(box.bottom);
  return { xs: [box.left, ...cutsBetween(columns), box.right], ys, entries };
}

/** The table of a plan. Its first cell holds the words of its typed rules, so that they are not left on the page. */
export function withTypedRules(plan: Plan, typed: readonly Word[]): Table {
  const table = toTable(compact(plan));
  for (const word of typed) table.rows[0][0].words.push(word);
  return table;
}

function isSubheading(phrase: Phrase, table: Box): boolean {
  return !phrase.figure && phrase.left > table.left + CENTRED * phrase.size && isCentredOn(phrase, table);
}

export function isCentredOn({ left, right, size }: Placed, extent: Column): boolean {
  return Math.abs(left + right - extent.left - extent.right) < 2 * CENTRED * size;
}

/** The only label between two rules, set halfway down, is that of all the rows between them. */
function spanGroupLabel(entries: readonly Entry[], firstRow: number, lastRow: number): void {
  const labels = entries.filter((entry: Entry): boolean => entry.firstColumn === 0);
  if (firstRow === lastRow || labels.length === 0 || labels.some((label: Entry): boolean => label.lastColumn > 0))
    return;
  const phrases = labels.flatMap((label: Entry): Phrase[] => label.phrases);
  const [own, all] = [boundsOf(phrases), boundsOf(entries.map((entry: Entry): Phrase => entry.phrases[0]))];
  const { size } = phrases[0];
  const isMidway = Math.abs(own.top + own.bottom - all.top - all.bottom) < 2 * size && own.top > all.top + size / 4;
  if (
    !isMidway ||
    heightOf(own) > 2 * size * phrases.length ||
    labels[labels.length - 1].firstRow > labels[0].firstRow + 1
  )
    return;
  for (const label of labels) Object.assign(label, { firstRow, lastRow });
}
