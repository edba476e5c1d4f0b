import type { Block } from "../core/blocks.ts";
import type { Passage } from "../core/search.ts";
import { toPassages, type Unranked } from "./passages.ts";
import { type Entry, scoreEntries } from "./score.ts";
import { createSplitter } from "./words.ts";

export interface RankedPage {
  page: number;
  score: number;
}

interface PassageEntry extends Entry {
  page: number;
}

/** Alone, a stray line that holds one rare word of a question would beat the table that answers it. */
const PAGE_SHARE = 0.75;

/** The passages that hold a word of the query, best first. `blocks` are a document's, in reading order. */
export function rankPassages(blocks: readonly Block[], query: string, { limit }: { limit: number }): Passage[] {
  const passages = toPassages(blocks);
  const { entries, words } = toWords(passages, query);
  const scores = scoreEntries(entries, words);
  const pageScores = scorePages(entries, words);
  const bestOnPage = new Map<number, number>();
  for (const [i, { page }] of passages.entries()) bestOnPage.set(page, Math.max(bestOnPage.get(page) ?? 0, scores[i]));
  // A page's best passage takes a share of the page's score, and the others keep their distance from it.
  const lift = (page: number): number => ((pageScores.get(page) ?? 0) / (bestOnPage.get(page) || 1)) ** PAGE_SHARE;
  const scored = passages.map((passage, i): Passage => ({ ...passage, score: scores[i] * lift(passage.page) }));
  return bestFirst(scored).slice(0, limit);
}

/** The pages that hold a word of the query, best first. Each is scored whole, as an answer is often spread over it. */
export function rankPages(blocks: readonly Block[], query: string): RankedPage[] {
  const { entries, words } = toWords(toPassages(blocks), query);
  return bestFirst([...scorePages(entries, words)].map(([page, score]): RankedPage => ({ page, score })));
}

function toWords(passages: readonly Unranked[], query: string): { entries: PassageEntry[]; words: string[] } {
  const split = createSplitter();
  const entries = passages.map(
    ({ page, text, headings }): PassageEntry => ({ page, body: split(text), headings: headings.flatMap(split) }),
  );
  return { entries, words: split(query) };
}

function scorePages(passages: readonly PassageEntry[], query: readonly string[]): Map<number, number> {
  const pages = new Map<number, PassageEntry[]>();
  for (const passage of passages) {
    if (!pages.has(passage.page)) pages.set(passage.page, []);
    pages.get(passage.page)?.push(passage);
  }
  const entries = [...pages.values()].map(
    (parts): Entry => ({
      body: parts.flatMap(({ body }) => body),
      headings: [...new Set(parts.flatMap(({ headings }) => headings))],
    }),
  );
  const scores = scoreEntries(entries, query);
  return new Map([...pages.keys()].map((page, i) => [page, scores[i]]));
}

/** Equal scores stay in reading order. */
function bestFirst<T extends RankedPage>(items: T[]): T[] {
  return items.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}
