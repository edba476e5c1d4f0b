import { widthOf } from "../../core/geometry.ts";
import { firstIndex } from "../../core/sort.ts";
import { type Line, type Phrase, phrasesOf } from "../text/lines.ts";
import { MOSTLY, NARROWEST_PROSE } from "../text/measures.ts";
import { count } from "../text/numbers.ts";
import { isAmount, isEnumerator, startsLowerCase, textOf } from "./phrases.ts";
import { isSetAlike } from "./rows.ts";

/** Lines that a header has at the most. */
export const TALLEST_HEADER = 10;
/** Ems between baselines that part two tables, and the same where the columns carry on unchanged. */
export const WIDEST_GAP = 3.2;
const WIDEST_GAP_IN_STEP = 6;
/** Lines with one phrase that may stand between two rows: a long wrapped cell. */
const MOST_LONE_LINES = 24;
/** Ems between baselines from which words after rows of figures head the next table. */
const HEADER_GAP = 1.9;
/** The share of a table's width that a label may take. A longer line is prose between two tables. */
const WIDEST_LABEL = 0.9;
/** Words that follow a clause number. Fewer may be a table's cell. */
const SHORTEST_CLAUSE = 5;

const YEAR = /^(?:19|20)\d\d(?:\D{1,3}\d{0,4}\D?)?$/;

/** Lines from `start` up to `end` that may be a table. The first and the last have several phrases. */
export interface LineRange {
  start: number;
  end: number;
}

/** A line in several parts, but for the first line of a numbered clause. */
export function isParted({ phrases }: Line): boolean {
  return (
    phrases.length > 2 ||
    (phrases.length === 2 && (!isEnumerator(phrases[0]) || phrases[1].words.length < SHORTEST_CLAUSE))
  );
}

/** Whether two of the lines look like rows. Columns of prose side by side have only long phrases and last lines. */
export function hasRows(lines: readonly Line[]): boolean {
  return count(lines, isRow) > 1;
}

function isRow(line: Line): boolean {
  if (!isParted(line)) return false;
  const short = line.phrases.filter((phrase: Phrase): boolean => widthOf(phrase) < NARROWEST_PROSE * phrase.size);
  if (short.length !== 1) return short.length > 1;
  const { words } = short[0];
  return words.length === 1 || !(startsLowerCase(short[0]) && words[words.length - 1].text.endsWith("."));
}

/** A figure that is data. A year more often heads a column. */
export function isValue(phrase: Phrase): boolean {
  return isAmount(phrase) && !YEAR.test(textOf(phrase));
}

function countValues({ phrases }: Line): number {
  return count(phrases, (phrase: Phrase, index: number): boolean => index > 0 && isValue(phrase));
}

/** `hasTypedRule` tells of a typed rule above a line. It takes a line of its own, which is not among these. */
export function findCandidates(lines: readonly Line[], hasTypedRule: (index: number) => boolean): LineRange[] {
  const ranges: LineRange[] = [];
  let open: LineRange | undefined;
  // The open range's line with the most phrases stands for its columns.
  let model = lines[0];
  let valueLines = 0;
  for (const [index, line] of lines.entries()) {
    if (!isParted(line)) continue;
    if (
      open &&
      carriesOn(
        lines.slice(open.end - 1, index + 1),
        model,
        valueLines,
        valueLines === 0 && open.end === index && hasTypedRule(index),
      ) &&
      !startsAnew(lines, open, index, model)
    ) {
      open.end = index + 1;
      if (line.phrases.length >= model.phrases.length) model = line;
    } else {
      open = { start: index, end: index + 1 };
      ranges.push(open);
      model = line;
      valueLines = 0;
    }
    if (countValues(line) > 0) valueLines++;
  }
  return ranges;
}

/** `run` goes from the range's last parted line to the next one. */
function carriesOn(run: readonly Line[], model: Line, valueLines: number, isUnderRule: boolean): boolean {
  const [last, line] = [run[0], run[run.length - 1]];
  if (run.length - 2 > MOST_LONE_LINES) return false;
  const gap = widestGap(run);
  const hasValues = countValues(line) > 0;
  const isWide = line.phrases.length > 2;
  const inStep = isInStep(line, model);
  if (gap > (inStep && (hasValues || isWide) ? WIDEST_GAP_IN_STEP : WIDEST_GAP + Number(isUnderRule) / 2)) return false;
  const isNextHeader = valueLines > 1 && !hasValues && countValues(last) > 0 && (isWide || !inStep);
  if (isNextHeader && gap > HEADER_GAP) return false;
  const crossing = run
    .slice(1, -1)
    .filter(
      (lone: Line): boolean =>
        crosses(lone, model) || (line.phrases.length >= model.phrases.length && crosses(lone, line)),
    );
  if (crossing.length === 0) return true;
  if (crossing.some((lone: Line): boolean => widthOf(lone) > WIDEST_LABEL * widthOf(line))) return false;
  const isHeading = (lone: Line): boolean => lone.left > Math.min(model.left, line.left) + lone.size;
  // A sentence, and then a heading over the figures, open the next table.
  if (valueLines > 1 && gap > HEADER_GAP && crossing.some(isSentence) && isHeading(run[run.length - 2])) return false;
  return (hasValues && inStep) || (valueLines === 0 && crossing.every(isHeading));
}

/** After a blank line: the header again, or rows whose labels run over the columns so far. */
function startsAnew(lines: readonly Line[], { start, end }: LineRange, index: number, model: Line): boolean {
  const [first, last, line] = [lines[start], lines[end - 1], lines[index]];
  if (end - start < 2 || widestGap(lines.slice(end - 1, index + 1)) <= HEADER_GAP) return false;
  const overruns = ({ phrases }: Line): boolean =>
    phrases[0].right > model.phrases[1].left && phrases[0].left < model.phrases[1].left;
  const ahead = lines.slice(index + 1, index + TALLEST_HEADER);
  if (!ahead.some(isParted)) return false;
  const around = lines.slice(end, index).concat(ahead.slice(0, ahead.findIndex(isParted) + 1));
  if (overruns(line) && around.some(overruns) && !overruns(last)) return true;
  const headings = new Set(
    phrasesOf(
      lines
        .slice(start, Math.min(end - 1, start + TALLEST_HEADER))
        .filter((each: Line): boolean => isSetAlike(each.phrases[0], first.phrases[0])),
    ).map(textOf),
  );
  const [heading] = line.phrases;
  return (
    countValues(line) === 0 &&
    isSetAlike(heading, first.phrases[0]) &&
    !isSetAlike(heading, last.phrases[0]) &&
    line.phrases.some((phrase: Phrase): boolean => headings.has(textOf(phrase)))
  );
}

/** In ems between baselines. */
export function widestGap(lines: readonly Line[]): number {
  let gap = 0;
  for (let at = 1; at < lines.length; at++) {
    gap = Math.max(gap, (lines[at].baseline - lines[at - 1].baseline) / Math.min(lines[at].size, lines[at - 1].size));
  }
  return gap;
}

function isSentence({ phrases }: Line): boolean {
  const { words } = phrases[phrases.length - 1];
  return /[.:]$/.test(words[words.length - 1].text);
}

/** Whether a phrase of the line runs over or under two of the model's. */
export function crosses({ phrases }: Line, model: Line): boolean {
  for (const phrase of phrases) if (model.phrases[firstUnder(phrase, model) + 1]?.left < phrase.right) return true;
  return false;
}

/** Whether the line's phrases stand in the model's columns, one in each. */
function isInStep(line: Line, model: Line): boolean {
  const matched = count(
    line.phrases,
    (phrase: Phrase): boolean => model.phrases[firstUnder(phrase, model)]?.left < phrase.right,
  );
  return !crosses(line, model) && matched >= MOSTLY * Math.min(line.phrases.length, model.phrases.length);
}

function firstUnder({ left }: Phrase, model: Line): number {
  return firstIndex(model.phrases, (phrase: Phrase): boolean => phrase.right <= left);
}
