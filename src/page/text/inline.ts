import { LETTER_OR_DIGIT } from "../../core/characters.ts";
import { mapList } from "../../core/lists.ts";
import { keepListYoung, keepYoung } from "../../core/young.ts";
import type { Inline, Span } from "../../model/blocks.ts";
import { fromSpans, type Marks, toSpan } from "../../model/inline.ts";
import { countCharacters, type LineRegion } from "../../model/lines.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { logicalOrder } from "./bidi.ts";
import { ALPHANUMERIC, Class, firstClass, lastClass } from "./classes.ts";
import { closeLine } from "./line-ends.ts";
import { toLineRegion } from "./line-regions.ts";
import { changeWord, MEANING, type Word } from "./word.ts";

const SENTENCE_END = /^[.!?:؟]/;

/**
 * The text of a paragraph or a cell, in logical order, from its lines. Each line's words are given left to right.
 * A hyphen at a line's end that may only break a word is left as a mark, for `settleHyphens` to decide.
 */
export function toInline(lines: readonly (readonly Word[])[]): Inline {
  const ordered = inLogicalOrder(lines);
  return fromSpans(joinLines(mapList(ordered, toSpans)), mapList(ordered, regionOf));
}

/** The text of one line, without its place. */
export function spansOf(line: readonly Word[]): Span[] {
  return toSpans(inLogicalOrder([line])[0] ?? []);
}

function inLogicalOrder(lines: readonly (readonly Word[])[]): (readonly Word[])[] {
  const filled = lines.filter((line: readonly Word[]): boolean => line.length > 0);
  if (!filled.some(hasRtl)) return filled;
  const rightToLeft = readsRightToLeft(filled);
  return filled.map((line: readonly Word[]): readonly Word[] =>
    rightToLeft || hasRtl(line) ? reorder(line, rightToLeft) : line,
  );
}

function regionOf(line: readonly Word[]): LineRegion {
  return toLineRegion(line, countOf);
}

function textOf({ text, raised }: Word): string {
  return raised ?? text;
}

function hasRtl(line: readonly Word[]): boolean {
  for (let at = 0; at < line.length; at++) if (line[at].direction === "rtl") return true;
  return false;
}

/** One text from two that a column or page break has parted. */
export function joinInlines(first: Inline, second: Inline): Inline {
  const copies = [first, second].map(({ spans }: Inline): Span[] =>
    spans.map((span: Span): Span => toSpan(span.text, span)),
  );
  const spans = joinLines(copies.filter((copy: Span[]): boolean => copy.length > 0));
  return fromSpans(spans, first.lines.concat(second.lines));
}

/** Whether these words, of a line, a table or a page, are mostly in a right-to-left script. */
export function isRightToLeft(words: readonly Word[]): boolean {
  let balance = 0;
  for (const { direction } of words) {
    if (direction !== "neutral") balance += direction === "rtl" ? 1 : -1;
  }
  return balance > 0;
}

/** Long Latin names can outnumber the words around them, so the ends of the text have a say too. */
function readsRightToLeft(lines: readonly (readonly Word[])[]): boolean {
  const words = lines.flat();
  const last = lines[lines.length - 1];
  const startsRight = lines[0].findLast((word: Word): boolean => word.direction !== "neutral")?.direction === "rtl";
  if (startsRight && SENTENCE_END.test(last[0].visual ?? last[0].text)) return true;
  const count = (direction: Word["direction"]): number =>
    words.filter((word: Word): boolean => word.direction === direction).length;
  return count("rtl") + Number(startsRight) > count("ltr");
}

/** A word whose letters are not read in one go comes in several parts. */
function reorder(line: readonly Word[], rightToLeft: boolean): Word[] {
  const characters: string[] = [];
  const owners: (Word | undefined)[] = [];
  for (const word of withWholeSymbols(line)) {
    if (!word.attached && owners.length > 0) owners[characters.push(" ") - 1] = undefined;
    // Our own symbols are already as they are read, and move as one.
    const drawn = word.flags & GlyphFlag.SYMBOL ? ["\ufffc"] : (word.visual ?? word.text);
    for (const character of drawn) owners[characters.push(character) - 1] = word;
  }
  const parts: Word[] = [];
  let last: Word | undefined;
  for (const at of logicalOrder(characters, rightToLeft)) {
    const word = owners[at];
    if (word && word === last) parts[parts.length - 1].text += characters[at];
    else if (word) {
      const text = word.flags & GlyphFlag.SYMBOL ? word.text : characters[at];
      parts.push(changeWord(word, { text, attached: last !== undefined }));
    }
    last = word;
  }
  return parts;
}

/** `[ ]` comes as two words. */
function withWholeSymbols(line: readonly Word[]): Word[] {
  const words: Word[] = [];
  for (const word of line) {
    const last = words.at(-1);
    if (!last || !(last.flags & word.flags & GlyphFlag.SYMBOL)) words.push(word);
    else words[words.length - 1] = changeWord(last, { text: `${last.text}${word.attached ? "" : " "}${word.text}` });
  }
  return words;
}

function toSpans(line: readonly Word[]): Span[] {
  const spans: Span[] = [];
  if (line.length === 0) return spans;
  // The parts between spaces. To join them costs a third of adding each to a string.
  let parts = [textOf(line[0])];
  for (let at = 1; at < line.length; at++) {
    const last = line[at - 1];
    const word = line[at];
    const own = textOf(word);
    const spaced = !word.attached || wouldFuse(last, word, own);
    if (!isSetAlike(last, word)) {
      // This space is struck too, so that the words in force are as on the page.
      const pad = !spaced && needsPadding(line, at) ? " " : "";
      const struckBefore = (last.flags & GlyphFlag.STRUCK) !== 0;
      const marks = marksOf(last);
      append(spans, toSpan(parts.join(" ") + (struckBefore ? pad : ""), marks));
      if (spaced) append(spans, spaceBetween(marks, marksOf(word)));
      parts = [struckBefore ? own : pad + own];
    } else if (spaced) parts.push(own);
    else parts[parts.length - 1] += own;
  }
  append(spans, toSpan(parts.join(" "), marksOf(line[line.length - 1])));
  return spans;
}

/** Whether struck and new text touch at this place. An edit inside a word, as in `1~~2~~5`, is left whole. */
function needsPadding(line: readonly Word[], at: number): boolean {
  const [last, word] = [line[at - 1], line[at]];
  const [before, after] = [lastClass(last.text), firstClass(word.text)];
  if (!((last.flags ^ word.flags) & GlyphFlag.STRUCK) || (before | after) & Class.UNSPACED) return false;
  if (!(before & ALPHANUMERIC && after & ALPHANUMERIC)) return false;
  const struck = word.flags & GlyphFlag.STRUCK ? at : at - 1;
  const inWord = (place: number): boolean => LETTER_OR_DIGIT.test(line[place].text);
  return !(
    struck > 0 &&
    line[struck].attached &&
    line[struck + 1]?.attached &&
    inWord(struck - 1) &&
    inWord(struck + 1)
  );
}

/** Whether two parts that touch on the page would be read as one word or number that is not there. */
function wouldFuse(last: Word, word: Word, text: string): boolean {
  const before = lastClass(last.text);
  const after = firstClass(text);
  if ((last.flags ^ word.flags) & GlyphFlag.SYMBOL) return ((before | after) & ALPHANUMERIC) !== 0;
  if ((before | after) & Class.UNSPACED || last.superscript === word.superscript) return false;
  // `1st` and `4e` are words, but a note's letter is not part of the word it follows, nor its number of the note.
  if (word.superscript) return word.raised === undefined && (before & after & ALPHANUMERIC) !== 0;
  return (before & ALPHANUMERIC) !== 0 && (after & ALPHANUMERIC) !== 0;
}

function isSetAlike(a: Word, b: Word): boolean {
  return (
    !((a.flags ^ b.flags) & MEANING) &&
    a.run.link === b.run.link &&
    a.bold === b.bold &&
    a.font.italic === b.font.italic
  );
}

/** It has what both its neighbours have, so that a link or a strike goes on through a change of style. */
function spaceBetween(before: Marks, after: Marks): Span {
  return toSpan(" ", {
    struck: before.struck && after.struck,
    hidden: before.hidden && after.hidden,
    symbol: before.symbol && after.symbol,
    link: before.link === after.link ? before.link : undefined,
    bold: before.bold && after.bold,
    italic: before.italic && after.italic,
  });
}

function marksOf({ flags, run, bold, font }: Word): Marks {
  return {
    struck: (flags & GlyphFlag.STRUCK) !== 0,
    hidden: (flags & GlyphFlag.HIDDEN) !== 0,
    symbol: (flags & GlyphFlag.SYMBOL) !== 0,
    link: run.link,
    bold,
    italic: font.italic,
  };
}

function isAlike(a: Span, b: Span): boolean {
  const meanAlike = a.struck === b.struck && a.hidden === b.hidden && a.symbol === b.symbol && a.link === b.link;
  return meanAlike && a.bold === b.bold && a.italic === b.italic;
}

function append(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  if (last && isAlike(last, span)) last.text += span.text;
  else spans.push(span);
}

/** Joins lines. Each is mended while it is still a short string, and the text of a span is put together once. */
function joinLines(lines: readonly Span[][]): Span[] {
  const spans: Span[] = [];
  let parts: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (index + 1 < lines.length) leadOn(line, lines[index + 1][0]);
    for (const span of line) {
      const last = spans.at(-1);
      if (!last || !isAlike(last, span)) {
        if (last) spans[spans.length - 1] = withText(last, parts);
        spans.push(span);
        parts = [];
      }
      parts.push(span.text);
    }
  }
  if (spans.length > 0) spans[spans.length - 1] = withText(spans[spans.length - 1], parts);
  return keepListYoung(spans);
}

function withText(span: Span, parts: readonly string[]): Span {
  const whole = keepYoung(span);
  if (parts.length > 1) whole.text = parts.join("");
  return whole;
}

/** Ends a line so that `next` can follow it. */
function leadOn(line: Span[], next: Span): void {
  const last = line[line.length - 1];
  const sameMeaning = last.struck === next.struck && last.hidden === next.hidden;
  const joined = sameMeaning ? closeLine(last.text, next.text) : undefined;
  if (joined !== undefined) last.text = joined;
  else if (isAlike(last, next)) last.text += " ";
  else line.push(spaceBetween(last, next));
}

function countOf(word: Word): number {
  return countCharacters(textOf(word));
}
