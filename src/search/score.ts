import MiniSearch from "minisearch";
import { createFormFinder } from "./word-forms.ts";

/** Something to be ranked, as words. */
export interface Entry {
  body: string[];
  headings: string[];
}

/** Any form of a word counts once. The very word adds this much, and so do two words side by side as in the query. */
const EXACT_WEIGHT = 0.5;
const PAIR_WEIGHT = 0.5;
/** A heading speaks for all that stands under it, but less than the text's own words do. */
const HEADING_WEIGHT = 0.5;
/** The textbook values. MiniSearch's own floor, `d`, would reward a long page for each common word it holds. */
const BM25 = { k: 1.2, b: 0.75, d: 0 };

/** Each entry's BM25 score, which is 0 when it holds no word of the query. */
export function scoreEntries(entries: readonly Entry[], query: readonly string[]): number[] {
  const weights = termWeights(query);
  const formsOf = createFormFinder(query);
  const termsOf = (word: string, i: number, words: string[]): string[] => {
    const forms = formsOf(word);
    if (forms.length === 0) return [word];
    const pairs = formsOf(words[i - 1] ?? "").flatMap((before: string): string[] =>
      forms.map((form: string): string => pairTerm(before, form)),
    );
    return [exactTerm(word), ...forms.map(formTerm), ...pairs];
  };
  const index = new MiniSearch({
    fields: ["body", "headings"],
    tokenize: (terms: string): string[] => terms.split("\n"),
    // The index serves one query, so other words only count towards an entry's length.
    processTerm: (term: string): string | false => weights.has(term) && term,
  });
  for (const [id, { body, headings }] of entries.entries()) {
    index.add({ id, body: body.flatMap(termsOf).join("\n"), headings: headings.flatMap(termsOf).join("\n") });
  }
  const hits = index.search([...weights.keys()].join("\n"), {
    boost: { headings: HEADING_WEIGHT },
    boostTerm: (term: string): number => weights.get(term) ?? 0,
    bm25: BM25,
  });
  const scores: number[] = new Array(entries.length).fill(0);
  // MiniSearch multiplies by the number of terms matched, which lets a question's small words outvote its rare ones.
  for (const { id, score, queryTerms } of hits) scores[id] = score / queryTerms.length;
  return scores;
}

function termWeights(query: readonly string[]): Map<string, number> {
  const weights = new Map<string, number>();
  for (const [i, word] of query.entries()) {
    weights.set(formTerm(word), 1).set(exactTerm(word), EXACT_WEIGHT);
    if (i > 0) weights.set(pairTerm(query[i - 1], word), PAIR_WEIGHT);
  }
  return weights;
}

function formTerm(word: string): string {
  return `~${word}`;
}

function exactTerm(word: string): string {
  return `=${word}`;
}

function pairTerm(first: string, second: string): string {
  return `${first} ${second}`;
}
