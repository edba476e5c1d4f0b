// Forms of a word are told by their common start, which needs no stemmer and so no knowledge of the language.

import { groupBy } from "../../core/lists.ts";
import { pattern } from "../../core/pattern.ts";

/** Words that share this many letters are forms of one: `terminate`, `termination`. */
const STEM_LETTERS = 5;
/** The stem is most of the shorter word, which keeps `constitute` from `construction`. */
const STEM_SHARE = 0.7;
/** Fewer will do when the rest is a short ending: `fee`, `fees`. Under three letters, that would match anything. */
const LEAST_LETTERS = 3;
const ENDING_LETTERS = 3;
/** Pairs of words grow with the square of this, so a query full of one stem could stall a search. */
const MAX_FORMS = 4;
const NUMBER = pattern`^\p{Nd}`;

/** Gives a function from a word to the places in `query`, whose words all differ, of those that it is a form of. */
export function createFormFinder(query: readonly string[]): (word: string) => number[] {
  const byStart = groupBy(query.keys(), (place: number): string => startOf(query[place]));
  return (word: string): number[] =>
    (byStart.get(startOf(word)) ?? [])
      .filter((place: number): boolean => areForms(word, query[place]))
      .slice(0, MAX_FORMS);
}

/** A number is a form of no other, and so is a word that is shorter than the start. */
function startOf(word: string): string {
  return NUMBER.test(word) ? word : word.slice(0, LEAST_LETTERS);
}

function areForms(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  let shared = 0;
  while (shared < shorter && a[shared] === b[shared]) shared++;
  if (shared >= STEM_LETTERS) return shared >= shorter * STEM_SHARE;
  // A word as long as a stem may change its last letter: `party`, `parties`.
  const isWhole = shared === shorter || (shorter === STEM_LETTERS && shared === shorter - 1);
  return isWhole && Math.max(a.length, b.length) - shared <= ENDING_LETTERS;
}
