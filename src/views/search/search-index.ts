import { groupBy } from "../../core/lists.ts";
import { createStepCounter, type Steps } from "../../core/steps.ts";
import type { DocumentData } from "../../model/document.ts";
import { toPassages, type Unranked } from "./passages.ts";
import { Vocabulary } from "./words.ts";

export interface Field {
  /** Places in the vocabulary, in reading order. */
  words: Uint32Array;
  /** How many of them differ. */
  distinct: number;
}

/** A passage or a page, as it is ranked. */
export interface Entry {
  page: number;
  body: Field;
  headings: Field;
}

export interface PassageEntry extends Entry {
  passage: Unranked;
}

export interface PageEntry extends Entry {
  /** The share of its text that stands in tables. */
  tabular: number;
}

/** A document as words. It holds nothing of a query, so one serves any number of them. */
export interface SearchIndex {
  vocabulary: readonly string[];
  passages: readonly PassageEntry[];
  pages: readonly PageEntry[];
}

const indexes = new WeakMap<DocumentData["pages"], SearchIndex>();

export function* searchIndexOf(document: Pick<DocumentData, "pages">): Steps<SearchIndex> {
  const index = indexes.get(document.pages) ?? (yield* buildSearchIndex(document));
  indexes.set(document.pages, index);
  return index;
}

function* buildSearchIndex(document: Pick<DocumentData, "pages">): Steps<SearchIndex> {
  const vocabulary = new Vocabulary();
  const toField = createFieldMaker();
  const isStep = createStepCounter();
  const passages: PassageEntry[] = [];
  for (const passage of yield* toPassages(document)) {
    const { page, text } = passage;
    const path = passage.headings.join("\n");
    const entry = { page, passage, body: toField(vocabulary.read(text)), headings: toField(vocabulary.read(path)) };
    passages.push(entry);
    if (isStep(text.length + path.length)) yield;
  }
  const pages: PageEntry[] = [];
  for (const [page, parts] of groupBy(passages, (entry: PassageEntry): number => entry.page)) {
    const body = toField(join(parts, "body"));
    pages.push({ page, body, tabular: tabularShare(parts), headings: toField([...new Set(join(parts, "headings"))]) });
    if (isStep(body.words.length)) yield;
  }
  return { vocabulary: vocabulary.words, passages, pages };
}

function tabularShare(parts: readonly PassageEntry[]): number {
  let [inTables, all] = [0, 0];
  for (const { passage } of parts) [inTables, all] = [inTables + passage.tableChars, all + passage.text.length];
  return inTables / Math.max(1, all);
}

function join(parts: readonly Entry[], field: "body" | "headings"): number[] {
  const words: number[] = [];
  for (const part of parts) for (const word of part[field].words) words.push(word);
  return words;
}

function createFieldMaker(): (words: readonly number[]) => Field {
  // For each word, the last field that held it: much cheaper than a set for each field.
  const lastSeen: number[] = [];
  let field = 0;
  return (words: readonly number[]): Field => {
    let distinct = 0;
    field++;
    for (const word of words) {
      if (lastSeen[word] !== field) distinct++;
      lastSeen[word] = field;
    }
    return { words: new Uint32Array(words), distinct };
  };
}
