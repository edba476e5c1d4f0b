import { type Column, cutsBetween } from "./columns.ts";
import { count, slotOf } from "./numbers.ts";
import type { Line, Phrase } from "./phrases.ts";
import { hasLabel } from "./rows.ts";
import type { Ruling } from "./ruling.ts";
import { isValue } from "./stretches.ts";
import type { Entry } from "./table.ts";

/** Lines that a header has at the most. */
export const TALLEST_HEADER = 10;
/** Ems by which a heading may be off the middle of the columns that it is centred over. */
const OFF_CENTRE = 1.2;

/** How many of the lines from `start` up to `end` head the columns. */
export function headerHeight(ruling: Ruling, start: number, end: number, extent: Column): number {
  const lines = ruling.lines.slice(start, Math.min(end, start + TALLEST_HEADER + 1));
  const isData = (line: Line): boolean => {
    const values = count(line.phrases, (phrase: Phrase): boolean => phrase.firstColumn > 0 && isValue(phrase));
    return values > 0 && values >= (line.phrases.length - 1) / 2;
  };
  const data = lines.findIndex((line: Line): boolean => isData(line) && hasLabel(line));
  const limit = data < 0 ? lines.length - 1 : data;
  for (let height = 1; height <= limit; height++) {
    const spans = lines[height - 1].phrases.some((phrase: Phrase): boolean => phrase.lastColumn > phrase.firstColumn);
    const continued = height < limit && data >= 0 && (spans || !hasLabel(lines[height]));
    if (!continued && ruling.isAcross(start + height, extent)) return height;
  }
  if (data < 0) {
    const bold = lines.findIndex(
      (line: Line): boolean => !line.phrases.every((phrase: Phrase): boolean => phrase.words[0].bold),
    );
    return Math.max(0, bold);
  }
  // Labels alone on their lines belong to the rows below.
  let height = data;
  while (height > 0 && lines[height - 1].phrases.length === 1 && hasLabel(lines[height - 1])) height--;
  return height;
}

/** The header's cells: phrases stacked over the same columns are one, and those that span make rows above the rest. */
export function draftHeader(ruling: Ruling, start: number, height: number, columns: readonly Column[]): Entry[] {
  const entries: Entry[] = [];
  const lowest = new Array<Entry | undefined>(columns.length).fill(undefined);
  const closed = new Set<Entry>();
  const cuts = cutsBetween(columns);
  for (let index = start; index < start + height; index++) {
    const { phrases } = ruling.lines[index];
    for (const [place, phrase] of phrases.entries()) {
      const rule = index + 1 < start + height ? ruling.under(index, phrase) : undefined;
      const free = {
        first: Math.max(1, (phrases[place - 1]?.lastColumn ?? 0) + 1),
        last: (phrases[place + 1]?.firstColumn ?? columns.length) - 1,
      };
      if (phrase.firstColumn > 0 && index + 1 < start + height) {
        const alone =
          rule &&
          (phrases[place - 1]?.right ?? -Infinity) < rule.from &&
          rule.to < (phrases[place + 1]?.left ?? Infinity) &&
          rule.from > columns[0].left + phrase.size;
        if (alone) spanRule(phrase, rule.from, rule.to, columns, cuts);
        else spanCentred(phrase, free.first, free.last, columns);
      }
      const { firstColumn, lastColumn } = phrase;
      const above = lowest[firstColumn];
      let entry = above;
      if (!entry || closed.has(entry) || entry.firstColumn !== firstColumn || entry.lastColumn !== lastColumn) {
        let row = 0;
        for (let column = firstColumn; column <= lastColumn; column++)
          row = Math.max(row, (lowest[column]?.firstRow ?? -1) + 1);
        entry = { firstRow: row, lastRow: row, firstColumn, lastColumn, phrases: [] };
        entries.push(entry);
        lowest.fill(entry, firstColumn, lastColumn + 1);
      }
      entry.phrases.push(phrase);
      if (rule && lastColumn > firstColumn) closed.add(entry);
    }
  }
  const lastRow = entries.reduce((most: number, entry: Entry): number => Math.max(most, entry.firstRow), 0);
  for (const entry of entries) {
    if (
      lowest
        .slice(entry.firstColumn, entry.lastColumn + 1)
        .every((other: Entry | undefined): boolean => other === entry)
    )
      entry.lastRow = lastRow;
  }
  return entries;
}

/** A heading spans the columns that the rule under it does. */
function spanRule(phrase: Phrase, from: number, to: number, columns: readonly Column[], cuts: readonly number[]): void {
  const middle = (index: number): number => (columns[index].left + columns[index].right) / 2;
  let [first, last] = [slotOf(cuts, from), slotOf(cuts, to)];
  if (middle(first) < from) first++;
  if (middle(last) > to) last--;
  if (first > last || first === 0) return;
  phrase.firstColumn = first;
  phrase.lastColumn = last;
}

/** A heading that fits no one column spans the most that it is centred over. */
function spanCentred(phrase: Phrase, first: number, last: number, columns: readonly Column[]): void {
  const centre = (phrase.left + phrase.right) / 2;
  const own = columns[phrase.firstColumn];
  if (phrase.firstColumn === phrase.lastColumn && centre > own.left && centre < own.right) return;
  let [from, to] = [phrase.firstColumn, phrase.lastColumn];
  while (from >= first && to <= last) {
    const offset = (columns[from].left + columns[to].right) / 2 - centre;
    if (Math.abs(offset) < OFF_CENTRE * phrase.size) {
      phrase.firstColumn = from;
      phrase.lastColumn = to;
      return;
    }
    if (offset > 0) from--;
    else to++;
  }
}
