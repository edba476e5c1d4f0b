import type { Checkpoint } from "../../core/deadline.ts";
import type { Block } from "../../model/blocks.ts";
import { type Candidate, findCandidates, isBracketed, withMisprints } from "./candidates.ts";
import { findMentions } from "./contents.ts";
import { readNumeral } from "./numerals.ts";
import { findNewWording, findQuotations } from "./quotations.ts";
import { type Clause, findSequence } from "./sequence.ts";

export type { Clause };

export interface Numbering {
  /** In the order of the text. */
  clauses: Clause[];
  /** Indexes of the blocks that only name or quote a clause, as those of a contents page or an amendment do. */
  mentions: Set<number>;
}

/** The document's numbered clauses and exhibits. Without `within`, only those that may be headings are sure to be found. */
export function findNumbering(blocks: readonly Block[], within: boolean, checkpoint?: Checkpoint): Numbering {
  // Most numbers are those of items in brackets, which have no bearing on the headings unless some are headings.
  const withItems = within || blocks.some(isBracketedHeading);
  const candidates = findCandidates(blocks, within, withItems);
  const mentions = findMentions(candidates, blocks);
  for (const block of findQuotations(blocks)) mentions.add(block);
  const possible = candidates.filter(
    ({ block, numeral }: Candidate): boolean => !mentions.has(block) && (withItems || !isBracketed(numeral)),
  );
  const clauses = findSequence(withMisprints(possible), checkpoint);
  const quoted = findNewWording(clauses, blocks);
  for (const { candidate } of quoted) mentions.add(candidate.block);
  return { clauses: clauses.filter((clause: Clause): boolean => !quoted.has(clause)), mentions };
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
