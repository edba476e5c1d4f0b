import type { Block } from "../../model/blocks.ts";
import { endsWithColon } from "../../page/order/characters.ts";
import { isBody } from "../prose.ts";
import { readNumeral } from "./numerals.ts";
import type { Clause } from "./sequence.ts";
import { announcesWording } from "./vocabulary.ts";

const OPENING_MARK = /^["“„«] ?/;
/** A mark opens where it follows a space or a bracket, unless its shape says otherwise. */
const MARKS = /([„«]|(?<=[ ([])["“])|["“”»]/g;
/** What may follow the mark that ends a quotation. */
const AFTER_END = /^[.;,]?(?: (?:and|or))?$/;
/** Blocks within which a quotation must close, so that a lost mark does not swallow the clauses after it. */
const LONGEST_QUOTATION = 60;
/** Characters before a colon in which new wording is announced. */
const LEAD_IN = 240;

/** The indexes of the blocks of each quotation that follows a colon and opens with a clause's number. */
export function findQuotations(blocks: readonly Block[]): number[] {
  const quoted: number[] = [];
  let start = -Infinity;
  let before = "";
  for (let index = 0; index < blocks.length; index++) {
    if (!isBody(blocks[index])) continue;
    const { text } = blocks[index];
    if (endsWithColon(before) && opensQuotation(text)) start = index;
    before = text;
    const rest = index - start <= LONGEST_QUOTATION ? afterQuotation(text) : undefined;
    if (rest === undefined || !AFTER_END.test(rest)) continue;
    for (let block = start; block <= index; block++) quoted.push(block);
    start = -Infinity;
  }
  return quoted;
}

function opensQuotation(text: string): boolean {
  const mark = OPENING_MARK.exec(text);
  // A term that is being defined has its marks to itself.
  return mark !== null && readNumeral(text, mark[0].length) !== undefined && AFTER_END.test(afterQuotation(text) ?? "");
}

/** What follows the first mark that closes an open quotation. Each paragraph of a quotation may open with a mark. */
function afterQuotation(paragraph: string): string | undefined {
  const text = paragraph.replace(OPENING_MARK, "");
  let depth = 1;
  for (const { 1: opens, index } of text.matchAll(MARKS)) {
    depth += opens ? 1 : -1;
    if (depth === 0) return text.slice(index + 1);
  }
  return undefined;
}

/**
 * The clauses that an amendment quotes without marks: those between words such as "is amended to read:" and the
 * next clause of its own numbering. Where that numbering does not go on, the new wording is the document itself.
 */
export function findNewWording(clauses: readonly Clause[], blocks: readonly Block[]): Set<Clause> {
  const quoted = new Set<Clause>();
  // The clauses since the lead-in, each with whether the amendment's own count runs through it.
  let since: Map<Clause, boolean> | undefined;
  for (let index = 1; index < clauses.length; index++) {
    const clause = clauses[index];
    if (clause.candidate.numeral.kind === "attachment") {
      since = undefined;
      continue;
    }
    if (!since && isAnnounced(clauses[index - 1], clause, blocks)) since = new Map();
    if (!since) continue;
    const { previous, parent, path, implied } = clause;
    const elder = previous ?? (path.length > 1 ? parent : undefined);
    const isInCount = elder !== undefined && since.get(elder) !== false;
    const isOwn = isInCount && (!implied || previous?.implied === true) && !(parent && since.has(parent));
    if (!isOwn) since.set(clause, isInCount);
    else {
      for (const each of since.keys()) quoted.add(each);
      since = undefined;
    }
  }
  return quoted;
}

function isAnnounced({ candidate: from }: Clause, { candidate: to }: Clause, blocks: readonly Block[]): boolean {
  for (let index = from.block; index < to.block; index++) {
    const { text } = blocks[index];
    if (endsWithColon(text) && announcesWording(text.slice(-LEAD_IN))) return true;
  }
  return false;
}
