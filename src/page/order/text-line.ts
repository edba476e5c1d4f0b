import type { Box } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import type { Color, Font } from "../../model/page-content.ts";
import { PHRASE_GAP, type Phrase, wordsAcross } from "../text/lines.ts";
import { LONGEST_LABEL } from "../text/measures.ts";
import type { Word } from "../text/word.ts";
import { endsWithColon, isPageNumber } from "./characters.ts";
import { type MarkerKind, markerKind } from "./markers.ts";

/** Ems of space that only a tab explains: wider than the spaces of a justified line, even a typewritten one. */
const TAB = 2.5;
/** Ems of space before the page number in a table of contents. */
const ENTRY_GAP = 1.5;
const SIGN = /^[-+–—−]$/;
const FIGURE_START = pattern`^(?:\p{Sc}$|\p{Sc}?\.?\p{Nd})`;
const COUNT = pattern`^\p{Nd}{1,2}$`;
const LEADER = /[.·…_] ?[.·…_] ?[.·…_]/;

/** A line of one column, with what tells where paragraphs start. */
export interface TextLine extends Box {
  /** From left to right. */
  words: Word[];
  /** The words read first and last. */
  first: Word;
  last: Word;
  /** Where reading starts and ends. Mirrored in right-to-left text, so that `end` is the greater. */
  start: number;
  end: number;
  /** Where the text starts after its marker. */
  textStart: number;
  /** Of the type that most of the line is set in. */
  baseline: number;
  size: number;
  font: Font;
  color: Color;
  chars: number;
  boldChars: number;
  marker: MarkerKind | undefined;
  /** A tab follows the first word. */
  hangs: boolean;
  /** Some other tab parts the line. */
  tabbed: boolean;
  /** It opens with a short label and a colon, as the lines of an address do, or with a sign and a figure. */
  isField: boolean;
  /** It ends in a page number after a tab or a row of dots. */
  isEntry: boolean;
}

export function toTextLine(phrases: readonly Phrase[], rightToLeft: boolean): TextLine {
  const words = wordsAcross(phrases);
  const read = rightToLeft ? words.slice().reverse() : words;
  let main = read[0];
  let lead = 0;
  let chars = 0;
  let boldChars = 0;
  let { top, right, bottom } = main;
  for (const word of read) {
    const { length } = word.text;
    chars += length;
    if (word.top < top) top = word.top;
    if (word.right > right) right = word.right;
    if (word.bottom > bottom) bottom = word.bottom;
    if (word.bold) boldChars += length;
    // A majority vote in one pass.
    lead += word.size === main.size && word.font === main.font ? length : -length;
    if (lead < 0) {
      main = word;
      lead = -lead;
    }
  }
  const { size } = main;
  const count = read.length;
  const first = read[0];
  const last = read[count - 1];
  let tabbed = false;
  if (phrases.length > 1) {
    for (let index = hasNumberInTwo(read) ? 3 : 2; index < count && !tabbed; index++)
      tabbed = gapBefore(read, index, size) > TAB;
  }
  const hangs =
    count > 1 &&
    gapBefore(read, 1, size) > PHRASE_GAP &&
    (count < 3 || gapBefore(read, 1, size) > 1.3 * gapBefore(read, 2, size));
  const marker = markerOf(read, hangs);
  const text = marker ? read[1] : first;
  const isEntry = count > 1 && endsInPageNumber(read, gapBefore(read, count - 1, size));
  if (isEntry) closeUpLeader(words);
  return {
    left: words[0].left,
    top,
    right,
    bottom,
    words,
    first,
    last,
    start: rightToLeft ? -first.right : first.left,
    end: rightToLeft ? -last.left : last.right,
    textStart: rightToLeft ? -text.right : text.left,
    baseline: main.baseline,
    size,
    font: main.font,
    color: main.run.fill,
    chars,
    boldChars,
    marker,
    hangs,
    tabbed,
    isField: endsWithColon(first.text) || (count > 1 && !marker && endsWithColon(read[1].text)),
    isEntry,
  };
}

/** In ems, whichever way the words run. */
function gapBefore(words: readonly Word[], index: number, em: number): number {
  return Math.max(words[index].left - words[index - 1].right, words[index - 1].left - words[index].right) / em;
}

/** "2.2 (d)" or "Section 2.2": the tab after it only sets the clause's text off from its number. */
function hasNumberInTwo(words: readonly Word[]): boolean {
  return words.length > LONGEST_LABEL && markerKind(words[1].text) === "number";
}

function endsInPageNumber(words: readonly Word[], gap: number): boolean {
  const { text } = words[words.length - 1];
  if (gap > ENTRY_GAP) return isPageNumber(text);
  const before = words[words.length - 2].text;
  if (!text.includes("..") && before !== "." && !before.endsWith("..") && !before.endsWith("…")) return false;
  return (
    LEADER.test(
      words
        .slice(-4)
        .map((word: Word): string => word.text)
        .join(""),
    ) && !text.endsWith(".")
  );
}

function markerOf(words: readonly Word[], hangs: boolean): MarkerKind | undefined {
  if (words.length < 2 || words[0].superscript) return undefined;
  // Word processors draw the second level's bullet with this letter.
  if (hangs && words[0].text === "o") return "bullet";
  const kind = markerKind(words[0].text);
  // "- 4 -" is a page number, and "* * *" a divider.
  return kind === "dash" &&
    [words[1], words[words.length - 1]].some(({ text }: Word): boolean => text === words[0].text)
    ? undefined
    : kind;
}

/** Spaced dots would cost a token each. */
function closeUpLeader(words: Word[]): void {
  for (let index = 1; index < words.length; index++) {
    if (words[index].text === "." && words[index - 1].text.endsWith(".")) words[index].attached = true;
  }
}

/**
 * Takes a dash before a figure for a minus, unless something shows it to be a bullet: as printed it loses nothing.
 * Among lines that open with a plus sign and a figure, it is always a minus.
 */
export function unmarkMinusSigns(lines: readonly TextLine[]): void {
  const signed = lines.filter(isSigned);
  if (signed.length === 0) return;
  const hasPlus = signed.some(({ first }: TextLine): boolean => first.text === "+");
  const dashed = lines.filter(({ marker, first }: TextLine): boolean => marker === "dash" && SIGN.test(first.text));
  const isList = !hasPlus && dashed.length > 1 && dashed.some(readsAsItem);
  for (const line of signed) {
    if (isList && line.first.text !== "−") continue;
    line.marker = undefined;
    line.isField = true;
  }
}

function isSigned({ first, words }: TextLine): boolean {
  return first.text.length === 1 && SIGN.test(first.text) && words.length > 1 && FIGURE_START.test(words[1].text);
}

/** It opens with a word or counts something, as "2 keys" does, or a tab sets its words off from the dash. */
function readsAsItem(line: TextLine): boolean {
  if (!isSigned(line)) return true;
  const { words, hangs } = line;
  const text = words.findIndex(({ direction }: Word, at: number): boolean => at > 1 && direction !== "neutral");
  return hangs ? text > 0 : text === 2 && COUNT.test(words[1].text);
}
