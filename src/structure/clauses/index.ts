import type { Checkpoint } from "../../core/deadline.ts";
import type { Block } from "../../model/blocks.ts";
import { type Candidate, findCandidates, isBracketed } from "./candidates.ts";
import { findMentions } from "./contents.ts";
import { readNumeral } from "./numerals.ts";
import { type Clause, findSequence } from "./sequence.ts";

export type { Clause };

export interface Numbering {
  /** In the order of the text. */
  clauses: Clause[];
  /** Indexes of the blocks that only name a clause, as those of a contents page do. */
  mentions: Set<number>;
}

/** The document's numbered clauses and exhibits. Without `within`, only those that may be headings are sure to be found. */
export function findNumbering(blocks: readonly Block[], within: boolean, checkpoint?: Checkpoint): Numbering {
  // Most numbers are those of items in brackets, which have no bearing on the headings unless some are headings.
  const withItems = within || blocks.some(isBracketedHeading);
  const candidates = findCandidates(blocks, within, withItems);
  const mentions = findMentions(candidates, blocks);
  const possible = candidates.filter(
    ({ block, numeral }: Candidate): boolean => !mentions.has(block) && (withItems || !isBracketed(numeral)),
  );
  return { clauses: findSequence(possible, checkpoint), mentions };
}

function isBracketedHeading({ type, text }: Block): boolean {
  const numeral = type === "heading" ? readNumeral(text) : undefined;
  return numeral !== undefined && isBracketed(numeral);
}

export function isAttachment(clause: Clause | undefined): boolean {
  return clause?.candidate.numeral.kind === "attachment";
}

/** The outermost clause around one, or itself. */
export function rootOf(clause: Clause): Clause {
  return clause.parent ? rootOf(clause.parent) : clause;
}
