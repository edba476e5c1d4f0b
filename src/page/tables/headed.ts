import type { Checkpoint } from "../../core/deadline.ts";
import { boundsOf } from "../../core/geometry.ts";
import { freshStarts } from "../order/drawing-order.ts";
import { type Line, type Phrase, phrasesOf } from "../text/lines.ts";
import { SINGLE_SPACED } from "../text/measures.ts";
import { shareOf } from "../text/numbers.ts";
import { extentOf, fitsIn, growUp } from "./bounds.ts";
import { crosses, type LineRange, WIDEST_GAP } from "./candidates.ts";
import { type Column, findColumns, placePhrases } from "./columns.ts";
import type { Drawing } from "./drawing.ts";
import { rowsAsDrawn } from "./drawn-rows.ts";
import { planHeader } from "./header.ts";
import { byColumn, isContents, isPrompt } from "./judge.ts";
import { asTableLine, isBold, isEnumerator, isTypedRule } from "./phrases.ts";
import { toPlan, withTypedRules } from "./plan.ts";
import { groupRows, isPaired, isSetAlike, spans } from "./rows.ts";
import { Ruling } from "./ruling.ts";
import type { Table } from "./table.ts";
import { MOST_COLUMNS, SQUARES_PER_PHRASE } from "./unruled.ts";

/** Lines under a header that are searched for its columns. */
const SAMPLE = 40;
/** How a filing writes a signature. The rule under it is no header's. */
const SIGNED = /^\/s\//i;

/**
 * The tables that their header gives away, with a heading for each column,
 * whatever stands in those: prose side by side, or a few cells of a form.
 */
export function headedTables(text: readonly Line[], drawing: Drawing, checkpoint: Checkpoint): Table[] {
  if (!text.some(isHeader)) return [];
  const lines = text.map(asTableLine);
  const headers = new Set(lines.filter((line: Line, index: number): boolean => isHeader(line, index, text)));
  const ruling = new Ruling(lines, drawing.rules.horizontal, checkpoint);
  const tables: Table[] = [];
  for (let index = 0, taken = 0; index < ruling.lines.length; index++) {
    if (!headers.has(ruling.lines[index])) continue;
    checkpoint();
    const columns = columnsOfRules(ruling, index) ?? columnsOfText(ruling.lines, index);
    const range = {
      start: index,
      end: columns ? endOfBody(ruling.lines, index, columns, headers) : endOfBlankForm(ruling, index),
    };
    if (range.end === index + 1) continue;
    if (columns) growUp(ruling, range, taken, columns);
    const table =
      columns && !holdsRecords(ruling.lines.slice(index + 1, range.end), columns)
        ? undefined
        : readBody(ruling, range, index + 1, columns ?? ruling.lines[index].phrases);
    if (!table) continue;
    tables.push(table);
    taken = range.end;
    index = taken - 1;
  }
  return tables;
}

function isHeader(line: Line, index: number, text: readonly Line[]): boolean {
  const { phrases } = line;
  if (phrases.length < 2 || phrases.length > MOST_COLUMNS || index + 1 >= text.length) return false;
  return (isBold(line) || isTypedRule(text[index + 1])) && !phrases.some(isNoHeading);
}

function isNoHeading(phrase: Phrase): boolean {
  return isPrompt(phrase) || isEnumerator(phrase) || SIGNED.test(phrase.words[0].text);
}

function columnsOfRules(ruling: Ruling, index: number): Column[] | undefined {
  const columns: Column[] = [];
  for (const heading of ruling.lines[index].phrases) {
    const rule = ruling.under(index, heading);
    if (!rule || rule.from <= (columns.at(-1)?.right ?? -Infinity)) return undefined;
    columns.push({ left: Math.min(rule.from, heading.left), right: Math.max(rule.to, heading.right) });
  }
  return columns;
}

/** Without rules it takes three headings, each over one column, and a file that draws the cells one by one. */
function columnsOfText(lines: readonly Line[], index: number): Column[] | undefined {
  const headings = lines[index].phrases;
  if (headings.length < 3) return undefined;
  const sample = lines.slice(index, index + SAMPLE);
  const crossing = sample.findIndex((line: Line): boolean => crosses(line, lines[index]));
  if (crossing >= 0) sample.length = crossing;
  const columns = findColumns(sample);
  if (columns.length !== headings.length || !freshStarts(sample)[1]) return undefined;
  placePhrases(sample, columns);
  const isOwn = ({ firstColumn, lastColumn }: Phrase, at: number): boolean => firstColumn === at && lastColumn === at;
  const drawn = rowsAsDrawn(sample);
  const wrapped = shareOf(sample, (line: Line): boolean => drawn.get(line) === "wraps");
  return sample[0].phrases.every(isOwn) && wrapped > 0.5 ? columns : undefined;
}

/** The body ends at a line that does not keep to the columns, at a wide gap, or at the next header. */
function endOfBody(
  lines: readonly Line[],
  header: number,
  columns: readonly Column[],
  headers: ReadonlySet<Line>,
): number {
  placePhrases([lines[header]], columns);
  let extent = extentOf(columns);
  let end = header + 1;
  for (; end < lines.length; end++) {
    const line = lines[end];
    const isFull = line.phrases.length === columns.length;
    if (line.baseline - lines[end - 1].baseline > (isFull ? 2 : 1) * WIDEST_GAP * line.size) break;
    if (isFull) extent = { left: Math.min(extent.left, line.left), right: Math.max(extent.right, line.right) };
    else if (!fitsIn(line, extent)) break;
    if (headers.has(line) && isFull && isSetAlike(line.phrases[0], lines[header].phrases[0])) break;
    placePhrases([line], columns);
    if (spans(line)) break;
  }
  // A page number or the next heading stands by itself.
  const isApart = (index: number): boolean =>
    lines[index].phrases.length === 1 &&
    lines[index].baseline - lines[index - 1].baseline > SINGLE_SPACED * lines[index].size;
  while (end > header + 1 && isApart(end - 1)) end--;
  return end;
}

/** A table left to be filled in has a rule above its header, and nothing but labels down to the next. */
function endOfBlankForm(ruling: Ruling, header: number): number {
  const { lines } = ruling;
  const [extent, columns] = [lines[header], lines[header].phrases];
  if (!ruling.isAcross(header, extent)) return header + 1;
  for (let end = header + 1; end < Math.min(lines.length, header + SAMPLE); end++) {
    const { left, right, baseline, size } = lines[end];
    if (Math.abs(left - extent.left) > size || right > columns[0].right + size) break;
    if (baseline - lines[end - 1].baseline > WIDEST_GAP * size) break;
    if (end === header + 1 || !ruling.isAcross(end + 1, extent, end)) continue;
    placePhrases(lines.slice(header, end + 1), columns);
    return end + 1;
  }
  return header + 1;
}

/** Not signatures, and not a contents page. */
function holdsRecords(body: readonly Line[], columns: readonly Column[]): boolean {
  const records = body.filter(isPaired);
  const isMoreHeader = body.length === 1 && isBold(body[0]);
  if (
    records.length === 0 ||
    isMoreHeader ||
    records.some(({ phrases }: Line): boolean => isPrompt(phrases[0]) && isPrompt(phrases[1]))
  )
    return false;
  return !isContents(byColumn(body, columns.length), true);
}

function readBody(
  ruling: Ruling,
  { start, end }: LineRange,
  firstRow: number,
  columns: readonly Column[],
): Table | undefined {
  const lines = ruling.lines.slice(start, end);
  const body = lines.slice(firstRow - start);
  if (lines.length * columns.length > SQUARES_PER_PHRASE * phrasesOf(lines).length) return undefined;
  const ruled = new Set(
    body.filter((_: Line, at: number): boolean => ruling.isAcross(firstRow + at, extentOf(columns))),
  );
  const rows = groupRows(body, ruled, rowsAsDrawn(lines));
  const header = planHeader(ruling, start, firstRow - start, columns);
  return withTypedRules(toPlan(header, rows, ruled, columns, boundsOf(lines)), ruling.takeTypedWords(start, end));
}
