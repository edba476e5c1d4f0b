import type { TableBlock, TableCell } from "../../model/blocks.ts";
import { writeInline, writeInlineHtml } from "./inline.ts";
import type { WriteOptions } from "./style.ts";

/** A pipe table, or HTML where cells span. The first row is the header, which each page's part repeats. */
export function writeTable({ rows: own, header }: TableBlock, options: WriteOptions): string {
  const rows = header === undefined ? own : (header.length > 0 ? header : [[]]).concat(own);
  return rows.some(hasSpans) ? htmlTable(rows, options) : pipeTable(rows, options);
}

function hasSpans(row: readonly TableCell[]): boolean {
  return row.some(isSpanning);
}

function isSpanning({ rowSpan, colSpan }: TableCell): boolean {
  return rowSpan > 1 || colSpan > 1;
}

function pipeTable(rows: readonly TableCell[][], options: WriteOptions): string {
  const columns = rows.reduce((most: number, row: TableCell[]): number => Math.max(most, row.length), 0);
  if (columns === 0) return "";
  const lines = rows.map((row: TableCell[], index: number): string => {
    let line = "|";
    for (const cell of row) line += ` ${writeInline(cell, options, index === 0).replaceAll("|", "\\|")} |`;
    return line + "  |".repeat(columns - row.length);
  });
  lines.splice(1, 0, `|${" --- |".repeat(columns)}`);
  return lines.join("\n");
}

function htmlTable(rows: readonly TableCell[][], options: WriteOptions): string {
  const lines = rows.map((row: TableCell[], index: number): string => {
    const tag = index === 0 ? "th" : "td";
    let line = "<tr>";
    for (const cell of row) {
      const across = cell.colSpan > 1 ? ` colspan="${cell.colSpan}"` : "";
      const down = cell.rowSpan > 1 ? ` rowspan="${cell.rowSpan}"` : "";
      line += `<${tag}${across}${down}>${writeInlineHtml(cell, options, index === 0)}</${tag}>`;
    }
    return `${line}</tr>`;
  });
  return `<table>\n${lines.slice(rows[0].length === 0 ? 1 : 0).join("\n")}\n</table>`;
}
