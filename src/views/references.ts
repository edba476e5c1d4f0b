import { groupBy } from "../core/lists.ts";
import { everywhere } from "../core/pattern.ts";
import type { DocumentData } from "../model/document.ts";
import type { Definition, Section, Stretch } from "../model/sections.ts";
import { kindOfWord } from "../structure/clauses/vocabulary.ts";
import { structureOf } from "../structure/index.ts";

type Pages = Pick<DocumentData, "pages">;

const NUMBER = String.raw`(?:\d+[A-Z]?|[IVXLC]+|\p{Lu})(?:[.-]\d+)*(?: ?\(\w{1,4}\))*(?![\p{L}\p{N}])`;
/** A word, a number, and the further numbers of a list such as "Sections 4.1, 4.2 and 7". */
const CITATION = everywhere`(§|(?<!\p{L})\p{L}{3,20})\.?\s?(?<!\p{L})(${NUMBER}(?:(?:,? \p{Ll}{1,7} |, )${NUMBER}){0,12})`;
const NUMBERS = everywhere`(?<![\p{L}\p{N}(])${NUMBER}`;
/** "Section 12 of the Securities Act" is none of this document's. */
const OF_ANOTHER = /^ of the (?!Agreement|Contract)[A-Z]/;
const WORD = everywhere`[\p{L}\p{N}]+`;

/** The sections that a text cites, in the order of their first mention. Inside an exhibit, its own numbers come first. */
export function findCited(document: Pages, text: string, from?: Section): Section[] {
  const structure = structureOf(document);
  const exhibit = from?.ref.split(", ")[0];
  const isInExhibit = kindOfWord(exhibit?.split(" ")[0].toLowerCase() ?? "") === "attachment";
  const citations = new Set<string>();
  for (const { 0: whole, 1: printed, 2: numbers, index } of text.matchAll(CITATION.regExp)) {
    const word = [printed, printed.replace(/s$/i, "")].find(isClauseWord);
    if (!word || OF_ANOTHER.test(text.slice(index + whole.length, index + whole.length + 20))) continue;
    for (const number of numbers.match(NUMBERS.regExp) ?? []) citations.add(`${word} ${number}`);
  }
  const sections = [...citations].flatMap((citation: string): Section[] => {
    const section = (isInExhibit && structure.section(`${exhibit}, ${citation}`)) || structure.section(citation);
    return section?.ref ? [section] : [];
  });
  return [...new Map(sections.map((section: Section): [string, Section] => [section.ref, section])).values()];
}

function isClauseWord(word: string): boolean {
  const kind = kindOfWord(word.toLowerCase());
  return kind === "division" || kind === "attachment";
}

/** The definitions of the terms that a text uses, in the order of their first use. The longest term at a place wins. */
export function findUsedTerms(document: Pages, text: string): Definition[] {
  const byFirstWord = groupBy(
    structureOf(document).definitions.map((definition: Definition) => ({
      words: stemsOf(definition.term),
      definition,
    })),
    ({ words }): string => words[0],
  );
  const used = new Set<Definition>();
  const stems = stemsOf(text);
  for (let at = 0; at < stems.length; at++) {
    const terms = byFirstWord.get(stems[at]) ?? [];
    const matches = terms.filter(({ words }) => words.every((word, index) => word === stems[at + index]));
    const [longest] = matches.sort((a, b): number => b.words.length - a.words.length);
    if (!longest) continue;
    used.add(longest.definition);
    at += longest.words.length - 1;
  }
  return [...used];
}

/** Case tells a defined term from the ordinary word, and the singular stands for the plural. */
function stemsOf(text: string): string[] {
  return (text.match(WORD.regExp) ?? []).map((word: string): string => word.replace(/(?<=...)(?:ies|y|s)$/, ""));
}

export function contains(outer: Stretch, inner: Stretch): boolean {
  const startsAfter = (inner.start.block - outer.start.block || inner.start.offset - outer.start.offset) >= 0;
  return startsAfter && (inner.end.block - outer.end.block || inner.end.offset - outer.end.offset) <= 0;
}
