import type { Checkpoint } from "../../core/deadline.ts";
import { pattern } from "../../core/pattern.ts";
import type { Block, TableBlock, TableCell } from "../../model/blocks.ts";
import { joinCells } from "../../model/inline.ts";
import { NUMBERS_PER_WORD } from "../../model/lines.ts";
import { endsSentence, startsLowerCase } from "../../page/order/characters.ts";
import { joinInlines } from "../../page/text/inline.ts";
import { CONTINUED } from "../clauses/vocabulary.ts";
import { LEAST_SERIES, LONGEST_TITLE } from "../measures.ts";
import { countHeaderRows, countRepeatedRows, isBold, isFigure } from "./header.ts";
import { adoptShortPart } from "./short-part.ts";

const WORD = pattern`\p{L}{4}`;
const YEAR = /^(?:19|20)\d\d$/;
/** Rows above a break that show what the table's rows are like. */
const SAMPLE = 30;

/** Marks each table that goes on from the page before, and mends the row that the break has cut. `pages` hold no running text. */
export function continueTables(pages: readonly Block[][], checkpoint: Checkpoint): void {
  const firstParts = new Map<TableBlock, TableBlock>();
  for (let index = 1; index < pages.length; index++) {
    checkpoint();
    const before = pages[index - 1].findLast(isContent);
    if (before?.type !== "table" || before.page + 1 !== pages[index][0]?.page) continue;
    adoptShortPart(before, pages[index]);
    const after = pages[index].find(isContent);
    if (after?.type !== "table") continue;
    const first = firstParts.get(before) ?? before;
    const repeated = countRepeatedRows(first.rows, after.rows);
    const rows = repeated > 0 ? after.rows : inColumnsOf(before, after);
    if (!rows || (repeated === 0 && hasOwnHeader(rows)) || hasOtherPeriod(first, after, repeated)) continue;
    firstParts.set(after, first);
    after.rows = rows;
    after.continues = true;
    if (repeated === 0) after.header = first.rows.slice(0, countHeaderRows(first.rows));
    const sample = before.rows.slice(-SAMPLE).concat(rows.slice(repeated + 1, SAMPLE));
    const last = before.rows[before.rows.length - 1];
    if (rows.length > repeated && before.rows.length > 1 && isRestOf(last, rows[repeated], sample)) {
      for (const [column, rest] of rows.splice(repeated, 1)[0].entries())
        Object.assign(last[column], joinInlines(last[column], rest));
      Object.assign(before, joinCells(before.rows));
      if (rows.length === 0) pages[index].splice(pages[index].indexOf(after), 1);
    }
    Object.assign(after, joinCells(rows));
  }
}

/** A line that says "continued" does not part a table. */
function isContent({ type, text }: Block): boolean {
  return type === "table" || text.length > LONGEST_TITLE || !CONTINUED.test(text);
}

function widestRow({ rows }: TableBlock): TableCell[] {
  return rows.reduce((widest: TableCell[], row: TableCell[]): TableCell[] =>
    row.length > widest.length ? row : widest,
  );
}

/** The rows of `after`, if its columns stand under those of `before`. A column that is empty on its page is put in. */
function inColumnsOf(before: TableBlock, after: TableBlock): TableCell[][] | undefined {
  const [above, below] = [widestRow(before), widestRow(after)];
  const overlap = ({ box: a }: TableCell, { box: b }: TableCell): number =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left);
  if (above.length === below.length)
    return above.every((cell: TableCell, column: number): boolean => overlap(cell, below[column]) > 0)
      ? after.rows
      : undefined;
  if (below.length > above.length || 2 * below.length <= above.length) return undefined;
  if (after.rows.some((row: TableCell[]): boolean => row.length !== below.length)) return undefined;
  const places = below.map((_: TableCell, column: number): number => {
    const filled = after.rows.find((row: TableCell[]): boolean => row[column].lines.length > 0)?.[column].lines[0].box;
    return filled
      ? above.findIndex(({ box }: TableCell): boolean => box.left <= filled.left + 1 && filled.right <= box.right + 1)
      : -1;
  });
  if (places.some((place: number, column: number): boolean => place <= (places[column - 1] ?? -1))) return undefined;
  return after.rows.map((row: TableCell[]): TableCell[] =>
    above.map(
      ({ box: { left, right } }: TableCell, column: number): TableCell =>
        row[places.indexOf(column)] ?? {
          text: "",
          spans: [],
          lines: [],
          box: { ...row[0].box, left, right },
          rowSpan: 1,
          colSpan: 1,
        },
    ),
  );
}

/** The same header but for its figures: the table of another year. */
function hasOtherPeriod(first: TableBlock, after: TableBlock, repeated: number): boolean {
  const [own, other] = [first, after].map(({ rows }: TableBlock): string =>
    (rows[repeated] ?? []).map(({ text }: TableCell): string => text.replace(/\d/g, "0")).join(""),
  );
  return repeated < countHeaderRows(first.rows) && own === other;
}

/** Its first row names every column, and is set apart from the data by its type, or by words where they have figures. */
function hasOwnHeader(rows: readonly TableCell[][]): boolean {
  const [first, second] = rows;
  // Bold headings in tiers need not name every column.
  const groups = first.filter(({ colSpan, text }: TableCell): boolean => colSpan > 1 && text !== "");
  if (groups.length > 1 && isBold(first) && countHeaderRows(rows) > 1) return true;
  if (!second || first.slice(1).some(({ text }: TableCell): boolean => text === "") || first.length === 1) return false;
  if (first.some(({ text }: TableCell): boolean => startsLowerCase(text)) && !isBold(first)) return false;
  if (countHeaderRows([first, second]) === 0) return false;
  if (isBold(first) && !isBold(second)) return true;
  const figures = second.flatMap((cell: TableCell, column: number): number[] =>
    isFigure(cell) && first[column] ? [column] : [],
  );
  const isWords = (column: number): boolean =>
    (WORD.test(first[column].text) || YEAR.test(first[column].text)) && !YEAR.test(second[column].text);
  return figures.length > 0 && figures.every(isWords);
}

/** Whether the first row after a break is the rest of the last row before it. */
function isRestOf(last: readonly TableCell[], row: readonly TableCell[], sample: readonly TableCell[][]): boolean {
  if (row.length !== last.length || row.some(({ rowSpan }: TableCell): boolean => rowSpan > 1)) return false;
  const columns = [...row.keys()].filter((column: number): boolean => row[column].text !== "");
  if (columns.some((column: number): boolean => isFigure(row[column]) && isFigure(last[column]))) return false;
  const others = sample.filter((other: readonly TableCell[]): boolean => other.length === row.length && other !== last);
  const readsOn = (column: number): boolean =>
    startsLowerCase(row[column].text) &&
    last[column].text !== "" &&
    !startsLowerCase(last[column].text) &&
    !others.some((other: readonly TableCell[]): boolean => startsLowerCase(other[column].text));
  if (columns.some(readsOn)) return true;
  // Otherwise the row must have gaps that no other row has, under cells that had no room for it.
  const hasGaps = (other: readonly TableCell[]): boolean =>
    other.every(({ text }: TableCell, column: number): boolean => text === "" || columns.includes(column));
  if (
    columns.length === row.length ||
    others.length < LEAST_SERIES ||
    others.some(hasGaps) ||
    (isBold(row) && !isBold(last))
  )
    return false;
  return columns.every(
    (column: number): boolean => last[column].text !== "" && (columns[0] > 0 || wraps(last[column], row[column])),
  );
}

/** The first word of `rest` would not have fitted on the cell's last line. */
function wraps({ lines, box, text }: TableCell, rest: TableCell): boolean {
  const [line, words] = [lines.at(-1), rest.lines[0]?.words];
  if (!line || !words || words.length < NUMBERS_PER_WORD) return false;
  const padding = 2 * (line.box.bottom - line.box.top);
  return (
    line.box.right - line.box.left + words[2] - words[1] + padding > box.right - box.left ||
    (!endsSentence(text) && text.endsWith(","))
  );
}
