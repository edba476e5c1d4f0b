import { endsSentence, startsCaseless, startsLowerCase } from "./characters.ts";
import type { Line } from "./lines.ts";

/** Ems between baselines, where a page has no running text to measure. */
const USUAL_LEADING = 1.3;
/** Ems between baselines in double-spaced text, and a little more. */
const WIDEST_LEADING = 2.7;
/** Ems beyond the leading that part paragraphs. Less is rounding, or a tall symbol in the line. */
const PARAGRAPH_GAP = 0.28;
/** Share by which sizes may differ and be the same type. */
const SIZE_NOISE = 0.06;
/** The same within a sentence: recognised text has sizes that wander. */
const SIZE_NOISE_IN_SENTENCE = 0.25;
/** Ems by which a line must start elsewhere to count as indented. */
const INDENT = 0.6;
/** Ems left over, beyond the next word's width, that show a line to have been ended on purpose. */
const SPARE_ROOM = 1.5;
/** Ems of width below which lines are too short to tell where their column ends. */
const LEAST_MEASURE = 22;
/** Share of its characters that makes a line bold. */
export const MOSTLY_BOLD = 0.85;

/** Where the lines of a column may start and end. */
export interface Measure {
  start: number;
  end: number;
}

export interface Paragraph {
  lines: Line[];
  /** Its last line is full, so it may go on in the next column. */
  endsFull: boolean;
}

function pitchOf(above: Line, below: Line): number {
  return (below.baseline - above.baseline) / Math.max(above.size, below.size);
}

function differInSize(a: Line, b: Line, noise: number): boolean {
  return Math.abs(a.size - b.size) > noise * Math.max(a.size, b.size);
}

function isBold(line: Line): boolean {
  return line.boldChars >= MOSTLY_BOLD * line.chars;
}

function runsOn(above: Line, below: Line): boolean {
  return !below.marker && startsLowerCase(below.first.text) && !endsSentence(above.last.text);
}

/** The usual distance between baselines within a sentence, in ems. */
export function leadingOf(columns: readonly (readonly Line[])[]): number | undefined {
  const pitches: number[] = [];
  for (const lines of columns) {
    for (let index = 1; index < lines.length; index++) {
      const [above, below] = [lines[index - 1], lines[index]];
      const pitch = pitchOf(above, below);
      if (pitch > WIDEST_LEADING || differInSize(above, below, SIZE_NOISE)) continue;
      const caseless = startsCaseless(below.first.text) && above.end > below.end - below.size;
      if (caseless ? !endsSentence(above.last.text) : runsOn(above, below)) pitches.push(pitch);
    }
  }
  return pitches.length > 0 ? pitches.sort((a: number, b: number): number => a - b)[pitches.length >> 1] : undefined;
}

export function measureOf(lines: readonly Line[]): Measure {
  let start = Infinity;
  let end = -Infinity;
  for (const line of lines) {
    start = Math.min(start, line.start);
    end = Math.max(end, line.end);
  }
  return { start, end };
}

/** The paragraphs of one column. */
export function findParagraphs(lines: readonly Line[], column: Measure, pageLeading: number | undefined): Paragraph[] {
  if (lines.length === 0) return [];
  const leading = (lines.length > 8 ? leadingOf([lines]) : undefined) ?? pageLeading ?? USUAL_LEADING;
  const paragraphs: Paragraph[] = [];
  for (const stack of splitAtGaps(lines, leading)) {
    const own = measureOf(stack);
    // A quotation or the text beside a picture has a margin of its own; the short lines of an address do not.
    const wraps = stack.length > 2 && own.end - own.start > LEAST_MEASURE * stack[0].size;
    const end = wraps ? own.end : column.end;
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

/** Stacks of lines in one size of type, with no extra space between them. */
function splitAtGaps(lines: readonly Line[], leading: number): Line[][] {
  const stacks = [[lines[0]]];
  for (let index = 1; index < lines.length; index++) {
    const [above, line] = [lines[index - 1], lines[index]];
    const pitch = pitchOf(above, line);
    let apart: boolean;
    if (runsOn(above, line)) {
      const wraps = above.end >= line.end - (line.end - line.start) / 4;
      const widest = wraps ? Math.max(WIDEST_LEADING, leading) : leading + PARAGRAPH_GAP;
      apart = pitch > widest || differInSize(above, line, SIZE_NOISE_IN_SENTENCE);
    } else {
      apart = pitch > Math.max(leading, USUAL_LEADING - 0.15) + PARAGRAPH_GAP || differInSize(above, line, SIZE_NOISE);
    }
    if (apart) stacks.push([line]);
    else stacks[stacks.length - 1].push(line);
  }
  return stacks;
}

function startsParagraph(current: readonly Line[], line: Line, below: Line | undefined, end: number): boolean {
  const [first, above] = [current[0], current[current.length - 1]];
  const em = line.size;
  if (above.isEntry || line.marker === "bullet") return true;
  if (runsOn(above, line)) return false;
  const closed = endsSentence(above.last.text);
  // A script without spaces breaks anywhere, so its next word needs no room.
  const nextWord = line.first.text.charCodeAt(0) >= 0x2e80 ? em : line.first.right - line.first.left;
  const short = end - above.end > nextWord + SPARE_ROOM * em;
  if (line.marker) {
    const isSibling = first.marker === line.marker && Math.abs(first.start - line.start) < INDENT * em;
    const outdents = current.length > 1 && line.start < above.start - INDENT * em;
    if (short || closed || line.hangs || outdents || (isSibling && !readsAsReference(above))) return true;
  }
  if (isBold(first) && isBold(above) && !line.first.bold && !line.marker && current.length < 3) return true;
  if (isBold(line) && !above.last.bold && (closed || short)) return true;
  if (short) return closed || above.tabbed || line.tabbed || !continuesTitle(first, above, line);
  const indent = (line.start - above.start) / em;
  if (!closed || Math.abs(indent) < INDENT) return above.tabbed && line.tabbed;
  if (current.length > 1) return true;
  return indent > 0 && !first.marker && below !== undefined && below.start < line.start - INDENT * em;
}

/** A capitalised word without punctuation, such as "Section", before a number. */
function readsAsReference({ last }: Line): boolean {
  return !startsLowerCase(last.text) && /\p{Ll}$/u.test(last.text);
}

/** Titles are broken by hand or centred, so their lines are short without ending anything. */
function continuesTitle(first: Line, above: Line, line: Line): boolean {
  if (line.font !== above.font || line.marker) return false;
  const hangs = first.marker !== undefined && Math.abs(line.start - first.textStart) < INDENT * line.size;
  return hangs || isBold(line);
}
