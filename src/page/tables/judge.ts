import { widthOf } from "../../core/geometry.ts";
import { flatten, mapList } from "../../core/lists.ts";
import { pattern } from "../../core/pattern.ts";
import { type Line, type Phrase, phrasesOf } from "../text/lines.ts";
import { ENOUGH_LINES, MOSTLY, NARROWEST_PROSE, NEARLY_ALL, TELLTALE } from "../text/measures.ts";
import { count, median, shareOf } from "../text/numbers.ts";
import { isValue } from "./candidates.ts";
import { hasAxis } from "./charts.ts";
import { isAligned } from "./columns.ts";
import { isAmount, isEnumerator, standsOut, startsLowerCase, textOf } from "./phrases.ts";

/** Times larger or smaller than the rest from which a phrase is a headline or a label, and no cell. */
const ODD_SIZE = 1.35;
/** The share of squares that an unframed table fills. Labels scattered over a drawing fill fewer. */
const SPARSEST = 0.4;
/** The share of a contents page's numbers that may fall. */
const FALLING = 0.1;
/** Entries from which rising numbers beside titles are a contents page, even under a header. */
const LONG_CONTENTS = 8;
const WIDEST_CONTENTS = 4;

const PLAIN_NUMBER = pattern`^\p{Nd}+(?:\.\p{Nd}+)?$`;
/** The number of a page, or of a line of a worksheet. */
const PAGE_NUMBER = /^\d{1,4}\.?$/;
const PAGE_LABEL = /^(?:[ivxlc]{1,6}|\w{1,3}-\d{1,3})$/i;
const LED_NUMBER = pattern`\.{4}\p{Nd}`;
const PROMPT = /[:：]$|__/;
const BRACE = /^[()[\]{}|:§]$/;

/** Text that lines up in columns, and the rules around it. */
export interface Candidate {
  header: Line[];
  rows: Line[][];
  width: number;
  /** How many rows of several lines were drawn cell by cell, or typed. */
  drawnRows: number;
  /** How many rules run across it between its rows, and how many above and below it. */
  innerRules: number;
  outerRules: number;
}

interface Evidence extends Candidate {
  lines: Line[];
  /** The phrases of each column that has several, but for a column of list numbers. */
  columns: Phrase[][];
  numbered: boolean;
  /** How many rows fill more than one column. */
  records: number;
  headed: boolean;
  framed: boolean;
}

/** Whether a person would take this for a table. In doubt it is not: paragraphs lose less than a false table. */
export function readsAsTable(candidate: Candidate): boolean {
  const { header, rows, width, innerRules, outerRules } = candidate;
  const lines = flatten(rows);
  const used = byColumn(lines, width).filter(
    (column: Phrase[]): boolean =>
      column.length >= Math.min(2, rows.length) &&
      !column.every((phrase: Phrase): boolean => BRACE.test(textOf(phrase))),
  );
  if (used.length < 2 || shareOf(used, isAligned) < 0.5) return false;
  if (!hasOneSize(flatten(used))) return false;
  if (shareOf(lines, isIndexEntry) > TELLTALE) return false;
  const headings = phrasesOf(header);
  if (isContents(used, headings.length >= used.length && !headings.some(isValue))) return false;
  const filled = rows.map(countCells);
  const fill = filled.reduce((sum: number, cells: number): number => sum + cells, 0) / (rows.length * width);
  if (hasAxis(used, (fill * rows.length) / lines.length)) return false;
  const numbered = isNumbering(used[0], used[1]);
  const evidence: Evidence = {
    ...candidate,
    lines,
    columns: numbered ? used.slice(1) : used,
    numbered,
    records: count(filled, (cells: number): boolean => cells > 1),
    headed: (headings.length > 1 && !isPrompt(headings[0])) || headings[0]?.firstColumn > 0,
    framed: outerRules + innerRules >= 2,
  };
  if (!evidence.framed && (fill < SPARSEST || shareOf(lines, isEquation) > TELLTALE)) return false;
  if (evidence.columns.length < 2) return evidence.framed && headings.length > 1 && evidence.records > 1;
  if (outerRules < 2 && isFormLike(evidence)) return false;
  return (holdsFigures(evidence) && isFigureTable(evidence)) || isTextTable(evidence);
}

/** Nothing when too many phrases fit no column. */
export function byColumn(lines: readonly Line[], width: number): Phrase[][] {
  const columns = Array.from({ length: width }, (): Phrase[] => []);
  let [total, misfits] = [0, 0];
  for (const { phrases } of lines) {
    total += phrases.length;
    let taken = -1;
    for (const phrase of phrases) {
      if (phrase.firstColumn < phrase.lastColumn || phrase.firstColumn === taken) misfits++;
      else columns[phrase.firstColumn].push(phrase);
      taken = phrase.lastColumn;
    }
  }
  return misfits > TELLTALE * total ? [] : columns;
}

function hasOneSize(phrases: readonly Phrase[]): boolean {
  const usual = median(mapList(phrases, (phrase: Phrase): number => phrase.size));
  const isOdd = ({ size }: Phrase): boolean => Math.max(size / usual, usual / size) > ODD_SIZE;
  return shareOf(phrases, isOdd) <= TELLTALE;
}

function countCells(row: readonly Line[]): number {
  if (row.length === 1) return row[0].phrases.length;
  return new Set(phrasesOf(row).map((phrase: Phrase): number => phrase.firstColumn)).size;
}

/** Plain numbers beside figures are data. */
function isNumbering(first: readonly Phrase[], second: readonly Phrase[]): boolean {
  if (!first.every(isEnumerator)) return false;
  return !second[0].figure || !first.every((phrase: Phrase): boolean => PLAIN_NUMBER.test(textOf(phrase)));
}

function isEquation({ phrases }: Line): boolean {
  return phrases.some(({ words }: Phrase): boolean => words[0].text === "=" || words[1]?.text === "=");
}

/** Dots that run from a word right into a number. */
function isIndexEntry({ phrases }: Line): boolean {
  return phrases.some(({ words }: Phrase): boolean => LED_NUMBER.test(words[words.length - 1].text));
}

function figureShare(column: readonly Phrase[]): number {
  return shareOf(column, (phrase: Phrase): boolean => phrase.figure);
}

function holdsFigures({ columns, numbered }: Evidence): boolean {
  return columns.slice(numbered ? 0 : 1).some((column: Phrase[]): boolean => shareOf(column, isAmount) >= MOSTLY);
}

export function isPrompt({ words }: Phrase): boolean {
  return PROMPT.test(words[0].text) || PROMPT.test(words[words.length - 1].text);
}

/** Prompts and blanks with few figures beside them: signatures, or an address for notices. */
function isFormLike({ header, lines, columns, records }: Evidence): boolean {
  const prompted = count(
    header.concat(lines),
    ({ phrases }: Line): boolean => phrases.length > 1 && phrases.some(isPrompt),
  );
  const figures = count(flatten(columns.slice(1)), isAmount);
  return prompted > TELLTALE * records && figures < Math.min(ENOUGH_LINES, records);
}

function isFigureTable({ columns, records, headed, framed, innerRules }: Evidence): boolean {
  if (records >= ENOUGH_LINES) return true;
  if (framed) return records + Number(headed) >= 2;
  const figures = count(columns, (column: Phrase[]): boolean => figureShare(column) >= MOSTLY);
  return headed && records + columns.length > ENOUGH_LINES && records + figures + innerRules >= ENOUGH_LINES;
}

function isTextTable({ drawnRows, header, rows, columns, records, headed, framed, innerRules }: Evidence): boolean {
  if (framed && headed) return records > 1 || columns.length > 2;
  const isRegular =
    records === rows.length && !rows.some(([first]: Line[]): boolean => startsLowerCase(first.phrases[0]));
  if (columns.length > 2 && isRegular && (drawnRows > 1 || (headed && (records > 1 || header.every(standsOut)))))
    return true;
  if (records < ENOUGH_LINES) return false;
  if (innerRules >= Math.max(ENOUGH_LINES, MOSTLY * rows.length)) return true;
  const wordy = count(
    columns,
    (column: Phrase[]): boolean =>
      median(mapList(column, (phrase: Phrase): number => widthOf(phrase) / phrase.size)) > NARROWEST_PROSE,
  );
  // Columns of prose do not start their paragraphs side by side, time after time.
  if (headed && records === rows.length && !rows.some(runsOn)) return true;
  if (columns.length === 2) return (headed || framed) && wordy === 0;
  const cells = flatten(columns);
  const isWordList = cells.every(({ words }: Phrase): boolean => words.length === 1) && records === rows.length;
  return (
    wordy < columns.length - 1 && (isWordList || shareOf(cells, startsLowerCase) <= 0.5) && columns.every(isAligned)
  );
}

/** Titles, perhaps numbered, and page numbers that seldom fall. */
export function isContents(columns: readonly Phrase[][], headed: boolean): boolean {
  const [titles, last] = columns.slice(-2);
  if (!last || columns.length > WIDEST_CONTENTS || figureShare(titles) > 0.5) return false;
  const isLed = shareOf(titles, (title: Phrase): boolean => title.leader !== undefined) > 0.5;
  if (headed && !isLed && last.length < LONG_CONTENTS) return false;
  const texts = last.map(textOf);
  const pages = texts.filter((text: string): boolean => PAGE_NUMBER.test(text)).map(Number);
  const labels = count(texts, (text: string): boolean => PAGE_LABEL.test(text));
  if (pages.length + labels < NEARLY_ALL * texts.length) return false;
  return shareOf(pages, (page: number, index: number): boolean => page < pages[index - 1]) <= FALLING;
}

function runsOn([first]: readonly Line[]): boolean {
  return first.phrases.some(startsLowerCase);
}
