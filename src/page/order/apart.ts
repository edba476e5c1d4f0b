import { boundsOf, widthOf } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import { firstIndex } from "../../core/sort.ts";
import type { Line, Phrase } from "../text/lines.ts";
import { ENOUGH_LINES, FILLED, MOSTLY, NARROWEST_PROSE } from "../text/measures.ts";
import { count, shareOf } from "../text/numbers.ts";
import { startsLowerCase } from "./characters.ts";
import { drawnSections, freshStarts, isDrawnInColumns } from "./drawing-order.ts";
import { type Gutter, neighboursOf, type Split, sidesOf, splitAlong } from "./gutters.ts";

/** Ems between baselines within a passage, at the most. The long cells of two rows are further apart. */
const WIDEST_LEADING = 2.1;
/** Ems by which the lines of a passage may start apart. */
const DEEPEST_INDENT = 2.5;
/** The share of the text's width that a column of the page takes. */
const NARROWEST_COLUMN = 0.28;
/** Ems within which the cells of a row share a baseline. */
const IN_STEP = 0.05;

const CASED = pattern`^\P{L}*\p{LC}`;

/** Not where each line is drawn after the one above, and none has prose beside something else. */
export function mayStandApart(lines: readonly Line[]): boolean {
  return count(lines, hasProseBeside) > 1 || count(freshStarts(lines), Boolean) <= lines.length - ENOUGH_LINES;
}

function hasProseBeside({ phrases }: Line): boolean {
  return phrases.length > 1 && phrases.some((phrase: Phrase): boolean => isWide(phrase) && !startsCased(phrase));
}

function isWide(phrase: Phrase): boolean {
  return widthOf(phrase) >= NARROWEST_PROSE * phrase.size;
}

/** With a capital. */
function startsCased({ words }: Phrase): boolean {
  return !startsLowerCase(words[0].text) && CASED.test(words[0].text + (words[1]?.text ?? ""));
}

/** The gutters that no table crosses, since what stands on one side goes its own way. */
export function splitsApart(lines: readonly Line[], gutter: Gutter, em: number): Split[] {
  const split = splitAlong(gutter);
  const [left, right] = neighboursOf(lines, split).map(findPassage);
  const sections = drawnSections(lines, split).filter((part: Split): boolean => isDrawnInColumns(lines, part));
  const isMost = ({ first, last }: Split): boolean => (last - first) * 2 > split.last - split.first;
  // The file finishes one row of long cells before it starts the next.
  if (sections.length > 2 && !sections.some(isMost)) return [];
  if (left || right) {
    const [before, after] = sidesOf(lines, split);
    if ((left && standsApart(left, before, after)) || (right && standsApart(right, after, before))) return [split];
  }
  return sections.filter((part: Split): boolean => isMost(part) && isOutOfStep(...sidesOf(lines, part), em));
}

/** Both sides hold rows or sentences of their own, on baselines that the other lacks. */
function isOutOfStep(left: readonly Line[], right: readonly Line[], em: number): boolean {
  const [fewer, more] = left.length < right.length ? [left, right] : [right, left];
  if (fewer.length < ENOUGH_LINES) return false;
  if ([left, right].some((side: readonly Line[]): boolean => widthOf(boundsOf(side)) < NARROWEST_PROSE * em))
    return false;
  const hasPartner = ({ baseline }: Line): boolean =>
    more[firstIndex(more, (line: Line): boolean => line.baseline < baseline - IN_STEP * em)]?.baseline <
    baseline + IN_STEP * em;
  const isTable = (side: readonly Line[]): boolean =>
    shareOf(side, (line: Line): boolean => line.phrases.length > 1) > MOSTLY &&
    shareOf(freshStarts(side), Boolean) > MOSTLY;
  if (isTable(left) && isTable(right)) return count(fewer, hasPartner) < more.length - 1;
  return count(fewer, hasPartner) < MOSTLY * fewer.length;
}

/** The longest stack of full lines that run on from one to the next. */
function findPassage(phrases: readonly Phrase[]): Phrase[] | undefined {
  let longest: Phrase[] | undefined;
  let stack: Phrase[] = [];
  const close = (): void => {
    if (stack.length >= (longest?.length ?? ENOUGH_LINES) && count(stack, runsOn) >= stack.length / 2) longest = stack;
    stack = [];
  };
  for (const phrase of phrases) {
    if (!isWide(phrase)) continue;
    if (stack.length > 0 && !follows(stack[stack.length - 1], phrase)) close();
    stack.push(phrase);
  }
  close();
  return longest;
}

function follows(above: Phrase, phrase: Phrase): boolean {
  const [narrower, wider] = [Math.min(widthOf(above), widthOf(phrase)), Math.max(widthOf(above), widthOf(phrase))];
  if (phrase.baseline - above.baseline >= WIDEST_LEADING * phrase.size) return false;
  return Math.abs(above.left - phrase.left) < DEEPEST_INDENT * phrase.size && narrower > FILLED * wider;
}

/** Lines that open alike are the entries of a column. */
function runsOn(phrase: Phrase, index: number, stack: readonly Phrase[]): boolean {
  return phrase.words[0].text !== stack[index - 1]?.words[0].text && !startsCased(phrase);
}

/** A table's long cell starts on its row's first line, and has little beside its other lines. A column goes its own way. */
function standsApart(phrases: readonly Phrase[], own: readonly Line[], others: readonly Line[]): boolean {
  const passage = boundsOf(phrases);
  const beside = others.filter(({ baseline }: Line): boolean => baseline > phrases[1].top && baseline < passage.bottom);
  if (beside.length < 2) return false;
  const isColumn = widthOf(passage) > NARROWEST_COLUMN * widthOf(boundsOf([passage, ...others]));
  const proseLines = count(own, (line: Line): boolean => line.phrases.length === 1);
  if (!isColumn || proseLines < own.length / 2) return false;
  const wide = count(
    beside,
    (line: Line): boolean => line.phrases.length > 1 || widthOf(line) > NARROWEST_PROSE * line.size,
  );
  return wide >= 2;
}
