import { pattern } from "../../core/pattern.ts";
import type { Span, TableCell } from "../../model/blocks.ts";

type Rows = readonly (readonly TableCell[])[];

const FIGURE = pattern`^(?:[A-Z]{3} )?[^\p{L}]*\p{Nd}[^\p{L}]*$`;
const LOWER_CASE = pattern`\p{Ll}`;
/** Figures that head a column: a year, or a small count. */
const LABEL = /^(?:(?:19|20)\d\d(?:[-–/]\d{2,4})?\W*|\(?\d\d?\)?)$/;

export function isFigure({ text }: TableCell): boolean {
  return FIGURE.test(text);
}

function isData(row: readonly TableCell[]): boolean {
  return row.some((cell: TableCell): boolean => isFigure(cell) && !LABEL.test(cell.text));
}

export function isBold(row: readonly TableCell[]): boolean {
  return row.every(({ spans }: TableCell): boolean =>
    spans.every(({ bold, text }: Span): boolean => bold === true || text.trim() === ""),
  );
}

/** How many of the first rows are the header. None are where the first holds figures like those under it. */
export function countHeaderRows(rows: Rows): number {
  const [first, second] = rows;
  if (!first) return 0;
  const isValue = (cell: TableCell, column: number): boolean =>
    isFigure(cell) &&
    !LABEL.test(cell.text) &&
    (!second || (second.length === first.length && isFigure(second[column])));
  if (first.some(isValue) && !(second && isBold(first) && !isBold(second))) return 0;
  // A list of pairs, as a glossary is, has a header only where type or figures show one.
  const isMarked = isBold(first) || first.every(({ text }: TableCell): boolean => !LOWER_CASE.test(text));
  if (first.length === 2 && second?.length === 2 && !isMarked && !second.some(isFigure)) return 0;
  let count = 1;
  for (let index = 0; index < count && count < rows.length - 1; index++) {
    for (const { rowSpan, colSpan, text } of rows[index]) {
      // A cell over several columns has their own heads under it.
      const next = rows[index + 1];
      const groups = colSpan > 1 && text !== "" && next.length > rows[index].length && !isData(next);
      count = Math.min(rows.length - 1, Math.max(count, index + rowSpan, groups ? index + 2 : 0));
    }
  }
  return count;
}

/** How many of the first rows of `rows` say what those of `first` say. */
export function countRepeatedRows(first: Rows, rows: Rows): number {
  const keyOf = (row: readonly TableCell[]): string =>
    row
      .map(({ text }: TableCell): string => text)
      .join("")
      .replace(/[\s\u00ad-]/g, "");
  let count = 0;
  while (count < Math.min(first.length - 1, rows.length) && keyOf(first[count]) === keyOf(rows[count])) count++;
  // Rows of data may be alike too, and none of them may be lost.
  const own = Math.max(countHeaderRows(first), Number(count > 0 && !isData(first[0])));
  return Math.min(
    count,
    own > 0 && count > own && count < rows.length && !rows.slice(own, count).some(isData) ? count : own,
  );
}
