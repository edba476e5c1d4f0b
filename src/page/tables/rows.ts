import { widthOf } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import { endsWithColon } from "../order/characters.ts";
import { isTyped, type Line, type Phrase } from "../text/lines.ts";
import { DOUBLE_SPACED, INDENT, INTERLEAVED, LONGEST_LABEL, MOSTLY, SINGLE_SPACED } from "../text/measures.ts";
import { count, median, quantile } from "../text/numbers.ts";
import { type DrawnRows, rowsAsDrawn } from "./drawn-rows.ts";
import { startsLowerCase } from "./phrases.ts";

/** A line closer to the one above than this share of the distance between rows has wrapped. */
const TIGHT = 0.9;
/** Ems allowed for the space before a word that did not fit. */
const SPACE = 0.3;
/** The share of its column's widest phrase that a line must reach to have wrapped. */
const FULL = 0.9;
/** Wrapped lines of text can look like rows, so the distance between rows is taken from this quantile. */
const PAST_WRAPS = 0.75;
const OPEN_END = pattern`[,&/\p{Pd}]$`;

/** The row being gathered: what stands last in each of its columns. */
interface OpenRow {
  lines: Line[];
  last: Map<number, Phrase>;
  first: Map<number, Phrase>;
}

interface Measures {
  /** The widest phrase of each column. */
  widths: Map<number, number>;
  /** The usual distance from a row's last baseline to the next row's first. */
  rowPitch: number;
  /** Entries end with their figures, as those of a bank statement do. */
  figuresLast: boolean;
  /** Short cells stand on their row's last line, so a label's first line has nothing beside it. */
  isBottomAligned: boolean;
}

export function hasLabel({ phrases }: Line): boolean {
  return phrases[0].firstColumn === 0;
}

/** It has text in more than one column. */
export function isPaired({ phrases }: Line): boolean {
  return phrases[phrases.length - 1].firstColumn > phrases[0].firstColumn;
}

export function spans({ phrases }: Line): boolean {
  return phrases.some((phrase: Phrase): boolean => phrase.lastColumn > phrase.firstColumn);
}

export function hasFigures({ phrases }: Line): boolean {
  for (const { figure, firstColumn } of phrases) if (figure && firstColumn > 0) return true;
  return false;
}

/**
 * Gathers lines of placed phrases into rows. A line starts a row unless something shows that its cells wrap.
 * `ruled` holds the lines that have a rule above them.
 */
export function groupRows(
  lines: readonly Line[],
  ruled: ReadonlySet<Line>,
  drawn: DrawnRows = rowsAsDrawn(lines),
): Line[][] {
  const measures = measure(lines, drawn);
  const rows = gather(lines, (row: OpenRow, index: number): boolean => {
    const line = lines[index];
    if (ruled.has(line) || clashes(row, line)) return false;
    const runs = line.phrases.every((phrase: Phrase): boolean => runsOn(row, phrase, measures));
    const known = drawn.get(line);
    return known === "wraps" || ((runs || known !== "starts") && wraps(row, line, lines[index + 1], measures));
  });
  // Where most rows have a rule above them, the rules know better than the text.
  const ruledRows = count(rows, (row: Line[], index: number): boolean => index > 0 && ruled.has(row[0]));
  if (ruledRows < 2 || ruledRows + 1 < MOSTLY * rows.length) return rows;
  return gather(
    lines,
    (row: OpenRow, index: number): boolean => !ruled.has(lines[index]) && !clashes(row, lines[index]),
  );
}

function gather(lines: readonly Line[], continues: (row: OpenRow, index: number) => boolean): Line[][] {
  const rows: Line[][] = [];
  let row: OpenRow | undefined;
  for (const [index, line] of lines.entries()) {
    if (!row || !continues(row, index)) {
      row = { lines: [], last: new Map(), first: new Map() };
      rows.push(row.lines);
    }
    row.lines.push(line);
    for (const phrase of line.phrases) {
      row.last.set(phrase.firstColumn, phrase);
      if (!row.first.has(phrase.firstColumn)) row.first.set(phrase.firstColumn, phrase);
    }
  }
  return rows;
}

function measure(lines: readonly Line[], drawn: DrawnRows): Measures {
  const widths = new Map<number, number>();
  const beforeFigures: number[] = [];
  const beforeLabels: number[] = [];
  for (const [index, line] of lines.entries()) {
    for (const phrase of line.phrases) {
      if (phrase.firstColumn !== phrase.lastColumn) continue;
      widths.set(phrase.firstColumn, Math.max(widths.get(phrase.firstColumn) ?? 0, widthOf(phrase)));
    }
    if (index === 0 || !hasLabel(line) || line.phrases.length < 2 || startsLowerCase(line.phrases[0])) continue;
    (hasFigures(line) ? beforeFigures : beforeLabels).push(line.baseline - lines[index - 1].baseline);
  }
  const rowPitch =
    pitchOfBlankLines(lines) ??
    (beforeFigures.length > beforeLabels.length ? median(beforeFigures) : quantile(beforeLabels, PAST_WRAPS));
  const lateFigures = count(
    lines,
    (line: Line, index: number): boolean =>
      index > 0 && !hasLabel(line) && hasFigures(line) && !hasFigures(lines[index - 1]) && !line.phrases[0].figure,
  );
  const early = count(
    lines,
    (line: Line, index: number): boolean =>
      hasLabel(line) &&
      hasFigures(line) &&
      index + 1 < lines.length &&
      !hasLabel(lines[index + 1]) &&
      !hasFigures(lines[index + 1]),
  );
  let balance = 0;
  for (const [index, line] of lines.entries()) {
    if (index > 0 && drawn.get(line) === "wraps")
      balance += Math.sign(line.phrases.length - lines[index - 1].phrases.length);
  }
  const isBottomAligned = balance > 0;
  return {
    widths,
    rowPitch,
    isBottomAligned,
    figuresLast: lateFigures > early + 1 && hasFigures(lines[lines.length - 1]),
  };
}

/** A typist leaves a line blank between rows that wrap, and each such row opens with several cells. */
function pitchOfBlankLines(lines: readonly Line[]): number | undefined {
  const pitchAbove = (line: Line, index: number): number => line.baseline - lines[Math.max(0, index - 1)].baseline;
  const opening = lines.filter(
    (line: Line, index: number): boolean => pitchAbove(line, index) > SINGLE_SPACED * line.size,
  );
  const areRows = opening.length > 0 && opening.every((line: Line): boolean => isPaired(line) && isTyped(line));
  return areRows ? SINGLE_SPACED * opening[0].size : undefined;
}

/** A figure does not wrap, so one under another starts a row. */
function clashes(row: OpenRow, { phrases }: Line): boolean {
  return phrases.some((phrase: Phrase): boolean => phrase.figure && row.first.get(phrase.firstColumn)?.figure === true);
}

function wraps(row: OpenRow, line: Line, next: Line | undefined, measures: Measures): boolean {
  const previous = row.lines[row.lines.length - 1];
  const under = line.phrases.filter((phrase: Phrase): boolean => row.last.has(phrase.firstColumn));
  const aboveOf = (phrase: Phrase): Phrase => row.last.get(phrase.firstColumn) as Phrase;
  // A label that is centred on two rows stands close to both, and does not make them one.
  const isBetween =
    under.length > 1 &&
    previous.phrases.length === 1 &&
    !under.some((phrase: Phrase): boolean => aboveOf(phrase) === previous.phrases[0]);
  const pitch = line.baseline - (isBetween ? aboveOf(under[0]) : previous).baseline;
  if (pitch < INTERLEAVED * line.size) return true;
  if (pitch > DOUBLE_SPACED * line.size) return false;
  const tight = pitch < TIGHT * measures.rowPitch;
  const flows = count(under, (phrase: Phrase): boolean => runsOn(row, phrase, measures));
  if (pitch > SINGLE_SPACED * line.size) return flows === line.phrases.length;
  const hadRoom = (phrase: Phrase): boolean =>
    !runsOn(row, phrase, measures) && !isFull(aboveOf(phrase), phrase, measures);
  if (under.length > 1 && flows === 0 && under.some(hadRoom)) return false;
  // The year of a date that wraps is no figure of its own.
  const isOwnFigure = (phrase: Phrase): boolean => phrase.figure && !runsOn(row, phrase, measures);
  const hasValues = line.phrases.some((phrase: Phrase): boolean => phrase.firstColumn > 0 && isOwnFigure(phrase));
  const isUnderText =
    under.length === line.phrases.length && !under.some((phrase: Phrase): boolean => aboveOf(phrase).figure);
  if (!hasLabel(line)) {
    if (measures.figuresLast) return !hasFigures(previous);
    if (under.length === 0) return tight || (row.last.size === 1 && row.last.has(0) && line.phrases.length > 1);
    if (under.length > 1) {
      if (under.some((phrase: Phrase): boolean => isOwnFigure(phrase) || aboveOf(phrase).figure)) return false;
      return tight || flows > 0 || under.length < row.last.size - Number(row.last.has(0));
    }
    return true;
  }
  const above = row.last.get(0);
  if (!above) return under.length === 0 && tight;
  const label = line.phrases[0];
  if (!isSetAlike(label, above) || isOwnFigure(label)) return false;
  if (line.phrases.length > 1 && row.last.size > 1) {
    // Full cells go on, beside a column of figures that has nothing more to say.
    const mayGoOn = isTyped(line) && !measures.figuresLast && isUnderText;
    if (mayGoOn && !hasValues && hasFigures(row.lines[0]) && !under.some(hadRoom)) return true;
    return (
      under.length > 0 &&
      (tight ? !hasValues || (under.length === 1 && !hadRoom(label) && !endsInColon(above)) : flows === under.length)
    );
  }
  if (endsInColon(above)) return false;
  if (runsOn(row, label, measures)) return true;
  if (!isFull(above, label, measures) || (line.phrases.length === 1 && endsInColon(label))) return false;
  const indent = INDENT * line.size;
  const hangs = label.left > above.left + indent && (!next || next.left < label.left - indent);
  return tight || hangs || (row.last.size === 1 && (measures.isBottomAligned || above.words.length > LONGEST_LABEL));
}

function endsInColon({ words }: Phrase): boolean {
  return endsWithColon(words[words.length - 1].text);
}

/** Whether the first word of `below` would not have fitted on the line above. */
function isFull(above: Phrase, below: Phrase, { widths }: Measures): boolean {
  const needed = widthOf(above) + SPACE * above.size + widthOf(below.words[0]);
  return needed > FULL * (widths.get(above.firstColumn) ?? 0);
}

/** Whether the phrase reads as more of the cell above it. */
function runsOn(row: OpenRow, phrase: Phrase, measures: Measures): boolean {
  const first = row.first.get(phrase.firstColumn);
  const above = row.last.get(phrase.firstColumn);
  if (!first || !above || first.figure) return false;
  if (OPEN_END.test(above.words[above.words.length - 1].text) && above.words.length > 1) return true;
  if (!startsLowerCase(phrase)) return false;
  return !startsLowerCase(first) || (above.words.length > 2 && isFull(above, phrase, measures));
}

export function isSetAlike(a: Phrase, b: Phrase): boolean {
  return a.words[0].bold === b.words[0].bold && Math.round(a.size) === Math.round(b.size);
}
