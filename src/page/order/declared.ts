import { LETTER } from "../../core/characters.ts";
import { areaOf, type Box, intersection } from "../../core/geometry.ts";
import { everywhere, pattern } from "../../core/pattern.ts";
import type { DeclaredHeadings } from "../../model/declared-headings.ts";
import { NEARLY_ALL } from "../text/measures.ts";
import { endsSentence } from "./characters.ts";
import type { Draft, TextDraft } from "./draft.ts";

/** Beyond so many lines, text is a paragraph whatever it is called: contracts often give whole clauses a heading's style. */
const MOST_LINES = 3;
/** Characters beyond which text that ends as a sentence or a clause does is one. */
const LONGEST_WITH_STOP = 70;
/** Lines that are looked up on one page, and tagged headings believed: each is compared with all of the page. */
const MOST = { asked: 512, tagged: 64 };
const LEADING_NUMBER = pattern`^\S*[\p{Nd}.]\s`;
const NOT_IN_WORDS = everywhere`[^\p{L}\p{N}]+`;

/** Gives their levels to the paragraphs that a tag or a bookmark names whole. Boxes are those of the displayed page. */
export function markDeclared(drafts: readonly Draft[], { taggedIn, bookmarks }: DeclaredHeadings): void {
  const candidates = drafts.filter(couldBeHeading);
  if (bookmarks.length > 0) {
    const byText = new Map<string, TextDraft>();
    for (const draft of candidates) {
      // A bookmark may leave out the heading's number; a running header may repeat its words in smaller type.
      for (const key of [keyOf(draft.text), keyOf(draft.text.replace(LEADING_NUMBER.regExp, ""))]) {
        if (key && draft.size >= (byText.get(key)?.size ?? 0)) byText.set(key, draft);
      }
    }
    for (const { level, title } of bookmarks) {
      const draft = byText.get(keyOf(title));
      if (draft) draft.declaredLevel ||= level;
    }
  }
  if (
    !candidates.some(
      ({ declaredLevel, text, tabbed }: TextDraft): boolean => declaredLevel === 0 && !tabbed && !endsSentence(text),
    )
  )
    return;
  const tagged = taggedIn(candidates.slice(0, MOST.asked).map(({ box }: TextDraft): Box => box));
  for (const { level, box } of tagged.slice(0, MOST.tagged)) {
    const draft = candidates.find(
      (each: TextDraft): boolean => areaOf(intersection(each.box, box)) > NEARLY_ALL * areaOf(box),
    );
    if (!draft) continue;
    // The title that opens a clause is tagged by itself, and the rest of its line is no heading.
    if (box.right - box.left > (draft.box.right - draft.box.left) / 2) draft.declaredLevel = level;
  }
}

function couldBeHeading(draft: Draft): draft is TextDraft {
  if (draft.kind !== "text" && draft.kind !== "caption") return false;
  const { text, lines, marker } = draft;
  if (lines.length > MOST_LINES || (marker.endsWith(")") && !draft.bold)) return false;
  return LETTER.test(text) && !/[,;]$/.test(text) && !(/[.:]$/.test(text) && text.length > LONGEST_WITH_STOP);
}

function keyOf(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(NOT_IN_WORDS.regExp, "");
}
