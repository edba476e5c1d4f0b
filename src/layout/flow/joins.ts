import { union } from "../../core/geometry.ts";
import { joinInlines } from "../inline.ts";
import { endsSentence, startsCaseless, startsLowerCase } from "./characters.ts";
import type { Draft, TextDraft } from "./draft.ts";

/** Share by which the sizes of a paragraph's two parts may differ. */
const SIZE_NOISE = 0.06;
/** Captions, notes and tables that a sentence may leap over. */
const MOST_BETWEEN = 6;
/** A paragraph is joined from no more parts, since each join copies its text. */
const MOST_PARTS = 8;

/** Whether `next` carries on a sentence that `draft` left open at the end of a column or a page. */
export function carriesOn(draft: TextDraft, next: TextDraft): boolean {
  if (next.marker || next.tabbed || !draft.endsFull || endsSentence(draft.text)) return false;
  if (Math.abs(draft.size - next.size) > SIZE_NOISE * draft.size) return false;
  if (startsLowerCase(next.text)) return true;
  const atBreak = draft.spaceBelow === Infinity && next.spaceAbove === Infinity;
  const isProse = draft.lines > 1 && !draft.tabbed && draft.bold === next.bold && draft.font === next.font;
  return atBreak && isProse && (next.lines > 1 || startsCaseless(next.text) || endsSentence(next.text));
}

/** Makes one paragraph of the parts that columns, pictures or footnotes have parted. What stood between follows it. */
export function joinParagraphs(drafts: readonly Draft[]): Draft[] {
  const joined: Draft[] = [];
  let open = -1;
  let parts = 0;
  for (const draft of drafts) {
    const before = joined[open] as TextDraft | undefined;
    if (draft.kind !== "text") {
      joined.push(draft);
    } else if (before && joined.length - open <= MOST_BETWEEN && parts < MOST_PARTS && carriesOn(before, draft)) {
      joined[open] = join(before, draft);
      parts++;
    } else {
      open = joined.push(draft) - 1;
      parts = 1;
    }
  }
  return joined;
}

function join(first: TextDraft, second: TextDraft): TextDraft {
  return {
    ...first,
    ...joinInlines(first, second),
    box: union(first.box, second.box),
    lines: first.lines + second.lines,
    endsFull: second.endsFull,
    spaceBelow: second.spaceBelow,
  };
}
