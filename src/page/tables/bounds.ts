import { widthOf } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import { endsSentence, endsWithColon } from "../order/characters.ts";
import { inDrawingOrder } from "../order/drawing-order.ts";
import { type Line, type Phrase, phrasesOf, typicalSize } from "../text/lines.ts";
import { INTERLEAVED, LONGEST_LABEL, SINGLE_SPACED, TABLE_REACH } from "../text/measures.ts";
import { count } from "../text/numbers.ts";
import { isParted, type LineRange, TALLEST_HEADER } from "./candidates.ts";
import { type Column, linesUp, placePhrases } from "./columns.ts";
import { isBold, isEnumerator, standsOut, startsLowerCase, textOf } from "./phrases.ts";
import { isCentredOn } from "./plan.ts";
import { groupRows, hasFigures, hasLabel, isSetAlike, spans } from "./rows.ts";
import type { Ruling } from "./ruling.ts";

/** Text this many times the size of a table's is a title. */
const TITLE_SIZE = 1.18;
/** Ems by which a header or a wrapped line may stick out beside the rows. */
const OVERHANG = 2;

const PAGE_NUMBER = pattern`^\p{Pd}?\p{Nd}{1,3}\p{Pd}?$`;

export function extentOf(columns: readonly Column[]): Column {
  return { left: columns[0].left, right: columns[columns.length - 1].right };
}

/** Takes captions, notes and running lines off the ends. Says whether it took any. */
export function trim(ruling: Ruling, range: LineRange, columns: readonly Column[]): boolean {
  const { lines } = ruling;
  const length = range.end - range.start;
  const size = typicalSize(lines.slice(range.start, range.end));
  const isCaption = (index: number): boolean => {
    const line = lines[index];
    if (ruling.isAcross(index, extentOf(columns))) return false;
    const isApart = index + 1 < range.end && lines[index + 1].baseline - line.baseline > TABLE_REACH * line.size;
    if (isApart && line.phrases.length < columns.length - 1) return true;
    if (line.size > TITLE_SIZE * size && (spans(line) || line.phrases.length < columns.length - 1)) return true;
    return line.phrases.length === 2 && hasLabel(line) && spans(line) && !ruling.under(index, line.phrases[1]);
  };
  while (range.start < range.end && (isStray(lines[range.start]) || isCaption(range.start))) range.start++;
  // A note's text follows its mark at once.
  const isNumbered = ({ phrases }: Line): boolean =>
    columns.length > 3 && phrases.length === 2 && isEnumerator(phrases[0]) && phrases[1].firstColumn <= 1;
  const isNote = (line: Line): boolean => isStray(line) || ((spans(line) || isNumbered(line)) && !hasFigures(line));
  while (range.start < range.end && isNote(lines[range.end - 1])) range.end--;
  if (range.end - range.start > 2 && isFooter(lines.slice(range.start, range.end))) {
    do range.end--;
    while (range.start < range.end && isNote(lines[range.end - 1]));
  }
  return range.end - range.start < length;
}

function isStray(line: Line): boolean {
  const [first, last] = [line.phrases[0], line.phrases[line.phrases.length - 1]];
  if (!isParted(line) || first.firstColumn === last.firstColumn) return true;
  return first.firstColumn === 0 && first.lastColumn > 0 && !hasFigures(line);
}

/** Whether the last line stands apart, has no figures, and has a part that lines up with nothing above it. */
function isFooter(lines: readonly Line[]): boolean {
  const [above, line] = lines.slice(-2);
  if (hasFigures(line) || line.baseline - above.baseline < SINGLE_SPACED * line.size) return false;
  const recent = phrasesOf(lines.slice(-1 - TALLEST_HEADER, -1));
  const first = lines[0].phrases;
  return line.phrases.slice(0, TALLEST_HEADER).some((phrase: Phrase): boolean => {
    const inLine = (other: Phrase): boolean => linesUp(phrase, other);
    return !recent.some(inLine) && !first.some(inLine);
  });
}

export function fitsIn(line: Line, extent: Column): boolean {
  return line.left > extent.left - OVERHANG * line.size && line.right < extent.right + OVERHANG * line.size;
}

/** Takes in the header lines that have one phrase, as far up as the line at `highest`. */
export function growUp(ruling: Ruling, range: LineRange, highest: number, columns: readonly Column[]): void {
  const last = Math.max(highest, range.start - TALLEST_HEADER);
  for (let index = range.start - 1; index >= last && heads(ruling, index, columns); index--) range.start = index;
}

function heads(ruling: Ruling, index: number, columns: readonly Column[]): boolean {
  const [line, below] = [ruling.lines[index], ruling.lines[index + 1]];
  const extent = extentOf(columns);
  const pitch = (below.baseline - line.baseline) / line.size;
  if (line.size > TITLE_SIZE * below.size || pitch > TABLE_REACH) return false;
  const wasWhole = line.phrases.length === 1;
  placePhrases([line], columns);
  const [phrase] = line.phrases;
  const isShort = phrase.words.length <= LONGEST_LABEL;
  const boxed = ruling.isAcross(index, extent);
  if (wasWhole && columns.length > 2 && line.phrases.length === columns.length) return true;
  const isStackedOn = (other: Phrase): boolean => other.firstColumn > 0 && linesUp(phrase, other);
  if (
    isShort &&
    pitch < SINGLE_SPACED &&
    !spans(line) &&
    !hasFigures(below) &&
    !ruling.isAcross(index + 1, extent) &&
    below.phrases.some(isStackedOn)
  )
    return true;
  if (!fitsIn(line, extent) || (!isShort && endsWithColon(textOf(phrase)))) return false;
  if (ruling.isAcross(index + 1, extent)) {
    // The only heading of a table may stand over its one column of values, with the first rule under it.
    const isOverValues = !hasLabel(line) && !spans(line) && isBold(line) && !isBold(below);
    if (isOverValues && hasLabel(below) && columns.length === 2) return true;
    return boxed && (!hasLabel(line) || (ruling.isShaded(index) && isShort));
  }
  if (hasLabel(line)) {
    if (spans(line) || pitch > SINGLE_SPACED) return false;
    const [label] = below.phrases;
    const opensLabel =
      hasLabel(below) && !hasFigures(below) && (standsOut(below) || ruling.under(index + 1, label) !== undefined);
    const isStacked =
      opensLabel &&
      standsOut(line) === standsOut(below) &&
      isSetAlike(phrase, label) &&
      linesUp(phrase, label) &&
      !endsSentence(textOf(phrase));
    return pitch < INTERLEAVED || (isShort && (boxed || isStacked));
  }
  const rule = ruling.under(index, phrase);
  if (boxed || (rule && rule.to - rule.from > widthOf(line) + line.size)) return true;
  const isCentred = isCentredOn(line, extent);
  return pitch < SINGLE_SPACED && !(isCentred && (spans(line) || startsLowerCase(phrase)));
}

/** Takes in the wrapped lines of the last row, a bare total, and labels above a closing rule, short of the line at `limit`. */
export function growDown(ruling: Ruling, range: LineRange, limit: number, columns: readonly Column[]): void {
  const { lines } = ruling;
  const extent = extentOf(columns);
  const lastRow = range.end - 1;
  let wrapping = true;
  for (let index = range.end; index < limit; index++) {
    const [above, line] = [lines[index - 1], lines[index]];
    const pitch = (line.baseline - above.baseline) / line.size;
    if (!fitsIn(line, extent) || pitch > TABLE_REACH || line.size > TITLE_SIZE * above.size) return;
    placePhrases([line], columns);
    const [phrase] = line.phrases;
    const inLine = (other: Phrase): boolean => linesUp(phrase, other);
    if (spans(line) || !(hasLabel(line) || above.phrases.some(inLine) || lines[lastRow].phrases.some(inLine))) return;
    const isTotal = phrase.figure && !hasLabel(line) && !PAGE_NUMBER.test(textOf(phrase)) && hasFigures(above);
    if (!isTotal && ruling.isAcross(index, extent, index - 1)) return;
    wrapping &&= pitch < SINGLE_SPACED && (!hasLabel(line) || groupRows([above, line], new Set()).length === 1);
    if (isTotal || wrapping || ruling.isAcross(index + 1, extent, index)) range.end = index + 1;
  }
}

/** Takes in the further bands of a striped table, while each has a label and text that keeps to the other columns. */
export function growByBands(ruling: Ruling, range: LineRange, limit: number, columns: readonly Column[]): void {
  const { lines } = ruling;
  const extent = extentOf(columns);
  const isEdge = (index: number): boolean =>
    ruling.isAcross(index, extent, index - 1) && ruling.isShaded(index, index - 1);
  if (range.end >= limit || !isEdge(range.end)) return;
  for (let index = range.end; index < limit; index++) {
    const line = lines[index];
    if (!fitsIn(line, extent) || line.baseline - lines[index - 1].baseline > TABLE_REACH * line.size) return;
    placePhrases([line], columns);
    if (spans(line)) return;
    if (!isEdge(index + 1)) continue;
    const band = phrasesOf(lines.slice(range.end, index + 1));
    const labels = count(band, ({ firstColumn }: Phrase): boolean => firstColumn === 0);
    if (labels === 0 || labels === band.length) return;
    range.end = index + 1;
  }
}

/** Takes in the lines above and below that were drawn among the table's own: they are parts of its tallest cells. */
export function growByDrawing(
  lines: readonly Line[],
  range: LineRange,
  room: LineRange,
  columns: readonly Column[],
): void {
  const drawn = inDrawingOrder(lines.slice(range.start, range.end));
  const belongs = (index: number, neighbour: number): boolean => {
    const line = lines[index];
    if (Math.abs(line.baseline - lines[neighbour].baseline) > SINGLE_SPACED * line.size) return false;
    if (
      !line.phrases.every(
        ({ order }: Phrase): boolean => order > drawn[0].order && order < drawn[drawn.length - 1].order,
      )
    )
      return false;
    placePhrases([line], columns);
    return !spans(line);
  };
  while (range.start > room.start && belongs(range.start - 1, range.start)) range.start--;
  while (range.end < room.end && belongs(range.end, range.end - 1)) range.end++;
}
