import { everywhere, pattern } from "../../core/pattern.ts";
import { sortBy } from "../../core/sort.ts";
import { DOUBLE_SPACED, INDENT, LONGEST_LABEL } from "../text/measures.ts";
import { endsSentence, startsCaseless, startsLowerCase } from "./characters.ts";
import { isCode } from "./code.ts";
import type { TextLine } from "./text-line.ts";

/** Ems between baselines, where a page has no running text to measure. */
const USUAL_LEADING = 1.3;
/** Ems between baselines that part no paragraphs, however tightly the rest is set. */
const TIGHT_LEADING = 1.15;
/** Ems beyond the leading that part paragraphs. Less is rounding, or a tall symbol in the line. */
const PARAGRAPH_GAP = 0.28;
/** Share by which sizes may differ and be the same type. */
const SIZE_SLACK = 0.06;
/** The same within a sentence: recognised text has sizes that wander. */
const SIZE_SLACK_IN_SENTENCE = 0.25;
/** Ems left over, beyond the next word's width, that show a line to have been ended on purpose. */
const SPARE_ROOM = 1.5;
/** Ems of width below which lines are too short to tell where their column ends, as those of an address are. */
const LEAST_MEASURE = 14;
/** Share of the measure that a full line of ragged text may leave empty. */
const RAGGED = 0.15;
/** Where the scripts of China, Japan and Korea start in Unicode. */
const FIRST_UNSPACED = 0x2e80;
const DIGITS = everywhere`\p{Nd}+`;
const LETTERS = everywhere`\p{L}+`;
const LOWER_CASE_END = pattern`\p{Ll},?$`;
/** Share of its characters that makes a line bold. */
export const MOSTLY_BOLD = 0.85;

/** Where the lines of a column may start and end. */
export interface Measure {
  start: number;
  end: number;
}

export interface Paragraph {
  lines: TextLine[];
  /** Its last line is full, so it may go on in the next column. */
  endsFull: boolean;
  isCode?: true;
}

function pitchOf(above: TextLine, below: TextLine): number {
  return (below.baseline - above.baseline) / Math.max(above.size, below.size);
}

function differInSize(a: { size: number }, b: { size: number }, noise: number): boolean {
  return Math.abs(a.size - b.size) > noise * Math.max(a.size, b.size);
}

function isBold(line: TextLine): boolean {
  return line.boldChars >= MOSTLY_BOLD * line.chars;
}

function runsOn(above: TextLine, below: TextLine): boolean {
  return !below.marker && startsLowerCase(below.first.text) && !endsSentence(above.last.text);
}

/** The usual distance between baselines within a sentence, in ems. */
export function leadingOf(columns: readonly (readonly TextLine[])[]): number | undefined {
  const pitches: number[] = [];
  for (const lines of columns) {
    for (let index = 1; index < lines.length; index++) {
      const above = lines[index - 1];
      const below = lines[index];
      const pitch = pitchOf(above, below);
      if (pitch > DOUBLE_SPACED || differInSize(above, below, SIZE_SLACK)) continue;
      const caseless = startsCaseless(below.first.text) && above.end > below.end - below.size;
      if (caseless ? !endsSentence(above.last.text) : runsOn(above, below)) pitches.push(pitch);
    }
  }
  return pitches.length > 0 ? sortBy(pitches, Number)[pitches.length >> 1] : undefined;
}

export function measureOf(lines: readonly TextLine[]): Measure {
  let start = Infinity;
  let end = -Infinity;
  for (const line of lines) {
    start = Math.min(start, line.start);
    end = Math.max(end, line.end);
  }
  return { start, end };
}

/** The paragraphs of one column. */
export function findParagraphs(
  lines: readonly TextLine[],
  column: Measure,
  pageLeading: number | undefined,
): Paragraph[] {
  if (lines.length === 0) return [];
  const leading = (lines.length > 8 ? leadingOf([lines]) : undefined) ?? pageLeading ?? USUAL_LEADING;
  const paragraphs: Paragraph[] = [];
  for (const stack of splitAtGaps(lines, leading)) {
    const listing = paragraphs.at(-1)?.isCode ? paragraphs[paragraphs.length - 1].lines : undefined;
    if (isCode(stack, listing !== undefined)) {
      if (listing) for (const line of stack) listing.push(line);
      else paragraphs.push({ lines: stack, endsFull: false, isCode: true });
      continue;
    }
    const end = ownMargin(stack) ?? column.end;
    let current = [stack[0]];
    const close = (): void => {
      const last = current[current.length - 1];
      paragraphs.push({ lines: current, endsFull: column.end - last.end < (column.end - column.start) / 5 });
    };
    for (let index = 1; index < stack.length; index++) {
      if (startsParagraph(current, stack[index], stack[index + 1], end)) {
        close();
        current = [];
      }
      current.push(stack[index]);
    }
    close();
  }
  return paragraphs;
}

/** A quotation or the text beside a picture wraps at a margin of its own; the lines of an address do not. */
function ownMargin(stack: readonly TextLine[]): number | undefined {
  const { start, end } = measureOf(stack);
  if (stack.length < 3 || end - start < LEAST_MEASURE * stack[0].size) return undefined;
  let full = 0;
  for (const line of stack) if (end - line.end < RAGGED * (end - start)) full++;
  return full * 2 > stack.length ? end : undefined;
}

/** Stacks of lines in one size of type, with no extra space between them. */
function splitAtGaps(lines: readonly TextLine[], leading: number): TextLine[][] {
  const stacks = [[lines[0]]];
  for (let index = 1; index < lines.length; index++) {
    const above = lines[index - 1];
    const line = lines[index];
    const pitch = pitchOf(above, line);
    let apart: boolean;
    if (runsOn(above, line)) {
      const wraps = above.end >= line.end - (line.end - line.start) / 4;
      const widest = wraps ? Math.max(DOUBLE_SPACED, leading) : leading + PARAGRAPH_GAP;
      apart = pitch > widest || differInSize(above, line, SIZE_SLACK_IN_SENTENCE);
    } else {
      // A phrase in small capitals can fill most of a line without ending its paragraph.
      const resized = differInSize(above, line, SIZE_SLACK) && differInSize(above.last, line.first, SIZE_SLACK);
      const isMixed =
        above.first.size === line.size && above.last.size === above.size && !endsSentence(above.last.text);
      apart = pitch > Math.max(leading, TIGHT_LEADING) + PARAGRAPH_GAP || (resized && !isMixed);
    }
    if (apart) stacks.push([line]);
    else stacks[stacks.length - 1].push(line);
  }
  return stacks;
}

function startsParagraph(
  current: readonly TextLine[],
  line: TextLine,
  below: TextLine | undefined,
  end: number,
): boolean {
  const first = current[0];
  const above = current[current.length - 1];
  const em = line.size;
  if (above.isEntry || line.marker === "bullet") return true;
  if (runsOn(above, line)) return above.tabbed && !line.tabbed && above.words.length < line.words.length / 2;
  const closed = endsSentence(above.last.text);
  // A script without spaces breaks anywhere, so its next word needs no room.
  const nextWord = line.first.text.charCodeAt(0) >= FIRST_UNSPACED ? em : line.first.right - line.first.left;
  const short = end - above.end > nextWord + SPARE_ROOM * em;
  if (line.marker && (short || startsItem(current, line))) return true;
  if (first.isField && line.isField && Math.abs(line.start - first.start) < INDENT * em) return true;
  if (line.first.superscript && (short || closed)) return true;
  if (isBold(first) && isBold(above) && !line.first.bold && current.length < 3) return true;
  if (isBold(line) && !above.last.bold && (closed || short)) return true;
  if (short) return closed || above.tabbed || line.tabbed || !continuesShort(current, line, end);
  const indent = (line.start - above.start) / em;
  if (above.tabbed && (line.tabbed || indent < INDENT)) return true;
  const endsHanging = current.length > 1 && indent < -INDENT && Math.abs(line.start - first.start) < INDENT * em;
  if (!closed || Math.abs(indent) < INDENT) return endsHanging;
  if (current.length > 1) return true;
  return indent > 0 && !first.marker && below !== undefined && below.start < line.start - INDENT * em;
}

/** After a full line, a number may be one that the sentence itself holds: "thirty (30) days", "Section 7.2". */
function startsItem(current: readonly TextLine[], line: TextLine): boolean {
  const first = current[0];
  const above = current[current.length - 1];
  const slack = INDENT * line.size;
  if (line.hangs || (current.length > 1 && Math.abs(line.start - above.start) > slack)) return true;
  const isAligned = Math.abs(first.start - line.start) < slack;
  if (first.marker && isAligned && areAlike(first.first.text, line.first.text)) return true;
  if (!endsSentence(above.last.text)) return false;
  return current.length === 1 || (isAligned && !above.last.text.endsWith(";"));
}

/** Markers of one series: "(a)" and "(b)", but not "(a)" and "(30)". */
function areAlike(a: string, b: string): boolean {
  const shape = (marker: string): string => marker.replace(DIGITS.regExp, "1").replace(LETTERS.regExp, "a");
  return shape(a) === shape(b);
}

/** A short line that ends no sentence may be a title's, broken by hand, or one that a picture has narrowed. */
function continuesShort(current: readonly TextLine[], line: TextLine, end: number): boolean {
  const first = current[0];
  const above = current[current.length - 1];
  if (line.marker || line.isField) return false;
  const isLong = above.words.length > LONGEST_LABEL && end - above.end < 2 * RAGGED * (end - above.start);
  if (isLong && line.font === above.font && LOWER_CASE_END.test(above.last.text)) return true;
  const before = current.at(-2);
  if (before && runsOn(before, above) && Math.abs(before.end - above.end) < SPARE_ROOM * line.size) return true;
  if (line.font !== above.font) return false;
  const hangs = first.marker !== undefined && Math.abs(line.start - first.textStart) < INDENT * line.size;
  return hangs || (isBold(line) && !above.last.text.endsWith(")"));
}
