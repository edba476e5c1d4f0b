import type { Block } from "../core/blocks.ts";
import type { Passage } from "../core/search.ts";
import { toPassages, type Unranked } from "./passages.ts";
import { type Entry, scoreEntries } from "./score.ts";
import { createSplitter } from "./words.ts";

export interface RankedPage {
  page: number;
  score: number;
}

/** The passages that hold a word of the query, best first. `blocks` are a document's, in reading order. */
export function rankPassages(blocks: readonly Block[], query: string, { limit }: { limit: number }): Passage[] {
  const split = createSplitter();
  const passages = toPassages(blocks);
  const entries = passages.map(
    ({ text, headings }: Unranked): Entry => ({ body: split(text), headings: headings.flatMap(split) }),
  );
  const scores = scoreEntries(entries, split(query));
  return bestFirst(passages.map((passage: Unranked, i: number): Passage => ({ ...passage, score: scores[i] }))).slice(
    0,
    limit,
  );
}

/** The pages that hold a word of the query, best first. Each is scored whole, as an answer is often spread over it. */
export function rankPages(blocks: readonly Block[], query: string): RankedPage[] {
  const split = createSplitter();
  const pages = new Map<number, { texts: string[]; headings: Set<string> }>();
  for (const { page, text, headings } of toPassages(blocks)) {
    const parts = pages.get(page) ?? { texts: [], headings: new Set<string>() };
    parts.texts.push(text);
    for (const heading of headings) parts.headings.add(heading);
    pages.set(page, parts);
  }
  const entries: Entry[] = [];
  for (const { texts, headings } of pages.values()) {
    entries.push({ body: texts.flatMap(split), headings: [...headings].flatMap(split) });
  }
  const scores = scoreEntries(entries, split(query));
  return bestFirst([...pages.keys()].map((page: number, i: number): RankedPage => ({ page, score: scores[i] })));
}

/** Equal scores stay in reading order. */
function bestFirst<T extends RankedPage>(items: T[]): T[] {
  return items.filter(({ score }: T): boolean => score > 0).sort((a: T, b: T): number => b.score - a.score);
}
