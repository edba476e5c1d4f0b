import { TWO_LETTERS } from "../../core/characters.ts";
import { mapList } from "../../core/lists.ts";
import { pattern } from "../../core/pattern.ts";
import type { Block } from "../../model/blocks.ts";
import { endsSentence, endsWithColon, startsLowerCase } from "../../page/order/characters.ts";
import { append, commonest, LARGER, LONGEST_TITLE } from "../measures.ts";
import { isBody } from "../prose.ts";
import { readLookalike, readMisprint, styleOf } from "./misprints.ts";
import { type Numeral, readNumeral } from "./numerals.ts";
import { titleAt } from "./titles.ts";
import { kindOfWord } from "./vocabulary.ts";

const CAPITALS = pattern`^\p{Lu}{3}`;
const SENTENCE_START = pattern`^["“\p{Lu}\p{Lo}]`;

/** A numeral at a place where a clause could start, with what speaks for it apart from its number. */
export interface Candidate {
  numeral: Numeral;
  /** Index into the blocks. */
  block: number;
  offset: number;
  title: string;
  /** Of its heading; infinite where it is none. */
  level: number;
  /** Where its line starts. */
  left: number;
  /** The text before it ends in a colon. */
  announced: boolean;
  /** Blocks before it that open with no numeral, and unnumbered headings among them. Both only grow. */
  paragraphs: number;
  headings: number;
  /** Level of the last unnumbered heading. */
  headingLevel: number;
  /** To be added to what its place in the sequence earns. */
  weight: number;
  /** Its number is not the one that is printed, but the one that may have been meant. */
  corrected: boolean;
}

/** What a candidate earns by where and how it is set. The next number of a series earns 2. */
const Weight = {
  OPENS_BLOCK: 1,
  HEADING: 1,
  /** Just too little to stand by itself, so a list within a sentence counts only where paragraphs carry it on. */
  ITEM_IN_TEXT: -2.3,
  NUMBER_IN_TEXT: -1.5,
  /** It reads as a reference or a quantity: "Section 4.2 shall survive", "2.5 million". */
  IN_SENTENCE: -2.6,
  DOUBTFUL: -1.8,
  /** So a corrected number counts only as the very next of a series, or with the next after it. */
  CORRECTED: -1.6,
} as const;
/** Where a clause may start within a block: after a stop or in a new row, and for an item after any word. */
const WITHIN = /(?<=[.:;。]["”)]? |\n)(?=\d{1,3}\.|[A-Za-z]\. |§|[A-Z][A-Za-z]{3,8} [\dIVX])|(?<= )(?=\(\w{1,5}\))/g;
/** Characters on each side of a number that show it to be cited. */
const LONGEST_REFERENCE = 24;
const REFERS = /^(?:[,.;)]|$|above|below|hereof|of th(?:is|e) |(?:and|or|through|to) \()/;

/** `(a)` or `a)`. */
export function isBracketed({ form }: Numeral): boolean {
  return form === "()" || form === ")";
}

/**
 * `within` also looks inside the blocks, which headings have no need of.
 * Without `withItems`, no titles are sought after numbers in brackets.
 */
export function findCandidates(blocks: readonly Block[], within: boolean, withItems: boolean): Candidate[] {
  const candidates: Candidate[] = [];
  let [paragraphs, headings, headingLevel] = [0, 0, Infinity];
  let before: Block | undefined;
  let [hasBegun, underTable] = [false, false];
  const bodyHeight =
    commonest(
      mapList(
        blocks.filter(({ lines }: Block): boolean => lines.length > 2),
        lineHeightOf,
      ),
    ) ?? 0;
  const add = (index: number, numeral: Numeral, offset: number, weight: number, corrected: boolean = false): void => {
    const block = blocks[index];
    const opens = offset === 0;
    candidates.push({
      numeral,
      block: index,
      offset,
      title: withItems || !isBracketed(numeral) ? titleAt(block, offset + numeral.length) : "",
      level: opens && block.type === "heading" ? block.level : Infinity,
      left: opens ? (block.lines[0] ?? block).box.left : Number.NaN,
      announced: !opens || endsWithColon(before?.text ?? ""),
      paragraphs,
      headings,
      headingLevel,
      weight,
      corrected,
    });
  };
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    if (!isBody(block) || block.type === "figure" || "code" in block) continue;
    // The notes under a table are lettered as clauses are.
    underTable =
      block.type === "table" || (underTable && block.type !== "heading" && lineHeightOf(block) * LARGER < bodyHeight);
    if (underTable && block.type !== "table") continue;
    const opening = readNumeral(block.text);
    const weight = opening && weighOpening(opening, block, before, hasBegun);
    const meant = readLookalike(block.text);
    const meantWeight = meant && weighOpening(meant, block, before, hasBegun);
    if (meant && meantWeight !== undefined) add(index, meant, 0, meantWeight + Weight.CORRECTED, true);
    if (opening && weight !== undefined) add(index, opening, 0, weight);
    else if (meantWeight === undefined && block.type === "heading")
      [headings, headingLevel] = [headings + 1, block.level];
    else if (meantWeight === undefined && !block.continues) paragraphs++;
    if (within && block.type !== "heading") {
      for (const [numeral, offset] of numeralsWithin(block, (opening ?? meant)?.length ?? 0))
        add(index, numeral, offset, numeral.kind === "item" ? Weight.ITEM_IN_TEXT : Weight.NUMBER_IN_TEXT);
    }
    // "PART I ITEM 1. BUSINESS"
    if (block.type === "heading" && opening?.kind === "division" && weight !== undefined) {
      const inner = readNumeral(block.text, opening.length);
      if (inner?.kind === "division" && !inner.doubtful) {
        candidates[candidates.length - 1].title = "";
        if (within) add(index, inner, opening.length, Weight.OPENS_BLOCK);
      }
    }
    hasBegun ||= block.page > 1 || (block.text.length > LONGEST_TITLE && !opening);
    before = block;
  }
  return candidates;
}

/** The candidates, with a corrected one after each whose number seems to be misprinted. */
export function withMisprints(candidates: readonly Candidate[]): Candidate[] {
  const series = new Map<string, Candidate[]>();
  for (const each of candidates) {
    const style = each.offset === 0 && each.weight > 0 && !each.corrected ? styleOf(each.numeral) : undefined;
    if (style !== undefined) append(series, style, each);
  }
  const corrections = new Map<Candidate, Candidate>();
  for (const members of series.values()) {
    for (let at = 1; at + 1 < members.length; at++) {
      const own = members[at];
      const numeral = readMisprint(members[at - 1].numeral, own.numeral, members[at + 1].numeral);
      if (numeral) corrections.set(own, { ...own, numeral, weight: own.weight + Weight.CORRECTED, corrected: true });
    }
  }
  const all: Candidate[] = [];
  for (const each of candidates) {
    const correction = corrections.get(each);
    all.push(each);
    if (correction) all.push(correction);
  }
  return all;
}

function lineHeightOf(block: Block): number {
  const { top, bottom } = (block.lines.at(-1) ?? block).box;
  return Math.round(2 * (bottom - top)) / 2;
}

function weighOpening(
  numeral: Numeral,
  block: Block,
  before: Block | undefined,
  hasBegun: boolean,
): number | undefined {
  const rest = block.text.slice(numeral.length);
  const isHeading = block.type === "heading";
  if (numeral.kind === "attachment") {
    // A filing's own label stands before its text: "Exhibit 10.4".
    const isLabel =
      isHeading || rest === "" || !(endsSentence(rest) || rest.length > LONGEST_TITLE) || CAPITALS.test(rest);
    if (!hasBegun || !isLabel || block.continues) return undefined;
    return Weight.OPENS_BLOCK + (isHeading || before?.page !== block.page ? 2 * Weight.HEADING : 0);
  }
  if (block.type === "table") return isNumberedProse(block) ? Weight.NUMBER_IN_TEXT : undefined;
  if (numeral.doubtful && (startsLowerCase(rest) || !(isHeading || TWO_LETTERS.test(rest)))) return undefined;
  if (numeral.doubtful && numeral.readings[0].system === "I" && !isHeading) return undefined;
  if (isHeading) return Weight.OPENS_BLOCK + (numeral.doubtful ? Weight.DOUBTFUL : Weight.HEADING);
  if (numeral.doubtful && numeral.kind === "division" && endsSentence(rest)) return undefined;
  const isCited = block.continues || (before !== undefined && endsInReference(before.text));
  const isNamed = numeral.kind !== "item" && startsLowerCase(rest) && !/^[\d.]+\. |^\d+\.\d+\.\d/.test(block.text);
  return Weight.OPENS_BLOCK + (isCited || isNamed ? Weight.IN_SENTENCE : numeral.doubtful ? Weight.DOUBTFUL : 0);
}

/** Clauses with hanging numbers may have been taken for a table. */
function isNumberedProse(block: Block): boolean {
  return block.type === "table" && block.rows.every((row: unknown[]): boolean => row.length <= 2);
}

/** The numerals inside a block from `from` on, with their offsets. */
export function* numeralsWithin(block: Block, from: number): Iterable<[Numeral, number]> {
  if (block.type === "table" && !isNumberedProse(block)) return;
  const { text } = block;
  for (const { index } of text.matchAll(WITHIN)) {
    const numeral = index >= from ? readNumeral(text, index) : undefined;
    if (!numeral || numeral.doubtful || numeral.kind === "attachment") continue;
    if (endsInReference(text.slice(Math.max(0, index - LONGEST_REFERENCE), index - 1))) continue;
    const rest = text.slice(index + numeral.length, index + numeral.length + LONGEST_REFERENCE);
    const isOpening = numeral.form === "()" ? !REFERS.test(rest) : SENTENCE_START.test(rest);
    if (isOpening) yield [numeral, index];
  }
}

/** Ends in "Section" or "clauses (a) and", so the number that follows is cited. */
function endsInReference(text: string): boolean {
  const word = /(?<!\S)(\S+?)s?\.?(?: [\d.]*\(\w+\)(?:,|,? and|,? or| through| to))?$/.exec(
    text.slice(-LONGEST_REFERENCE),
  );
  if (!word || (text.endsWith(".") && word[1].length > 4)) return false;
  return kindOfWord(word[1].toLowerCase().replace(/^\(|^sub-?(?=clause|para)/, "")) === "division";
}
