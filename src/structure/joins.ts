import { type Box, union } from "../core/geometry.ts";
import { pattern } from "../core/pattern.ts";
import type { Inline } from "../model/blocks.ts";
import { sliceInline, wholeText } from "../model/inline.ts";
import { countCharacters, type LineRegion, NUMBERS_PER_WORD } from "../model/lines.ts";
import { endsSentence, startsCaseless, startsLowerCase } from "../page/order/characters.ts";
import { changeDraft, type Draft, type TextDraft } from "../page/order/draft.ts";
import { markerKind } from "../page/order/markers.ts";
import { joinInlines } from "../page/text/inline.ts";
import { readNumeral } from "./clauses/numerals.ts";
import { isSameSize } from "./measures.ts";

/** A paragraph is joined from no more parts, since each join copies its text. */
const MOST_PARTS = 8;
/** Characters of a full line of prose. A date or a name at the right margin has fewer. */
const SHORTEST_LINE = 45;
const BROKEN_WORD = pattern`\p{L}[-\u2010\u00ad]`;

/** Whether `next` carries on a sentence that `draft` left open at the end of a column or a page. */
function carriesOn(draft: TextDraft, next: TextDraft, parted: boolean): boolean {
  if (next.marker || next.tabbed || endsSentence(draft.text)) return false;
  if (!draft.endsFull && !(parted && startsLowerCase(next.text) && isCutShort(draft))) return false;
  if (!isSameSize(draft, next)) return false;
  if (startsLowerCase(next.text)) return true;
  const atBreak = parted || (draft.spaceBelow === Infinity && next.spaceAbove === Infinity);
  const isProse = draft.lines.length > 1 && !draft.tabbed && draft.bold === next.bold && draft.font === next.font;
  return atBreak && isProse && (next.lines.length > 1 || startsCaseless(next.text) || endsSentence(next.text));
}

/**
 * The draft that carries on the last paragraph of the page before, if nothing but footnotes stands between the two.
 * The end of a word that the break has parted moves to the page where the word starts, and the footnotes move
 * ahead of the paragraph and its headings. `isContinued` says that `before` itself opens with the rest of a paragraph.
 */
export function mendPageBreak(before: Draft[], after: Draft[], isContinued: boolean): Draft | undefined {
  const isText = ({ kind }: Draft): boolean => kind === "text" || kind === "heading" || kind === "table";
  const [from, to] = [before.findLastIndex(isText), after.findIndex(isText)];
  const [draft, next] = [before[from], after[to]] as (Draft | undefined)[];
  if (draft?.kind !== "text" || next?.kind !== "text" || !crossesPage(draft, next)) return undefined;
  const parts = BROKEN_WORD.test(draft.text.slice(-2)) && splitInline(next, next.text.indexOf(" "));
  if (parts) {
    Object.assign(draft, joinInlines(draft, parts[0]));
    Object.assign(next, parts[1]);
  }
  if (to > 0 || !before.slice(from + 1).every(({ kind }: Draft): boolean => kind === "note")) return undefined;
  if (from < before.length - 1) {
    const place = before.findLastIndex(({ kind }: Draft, at: number): boolean => at < from && kind !== "heading") + 1;
    // A paragraph that fills its page leaves the footnotes no place but between its parts.
    if (place === 0 && isContinued) return undefined;
    before.splice(place, 0, ...before.splice(from + 1));
  }
  return after[0];
}

/** Prose whose last line is short since it was once broken at another width. An item of a list may just end so. */
function isCutShort({ text, marker, lines }: TextDraft): boolean {
  return text.length > SHORTEST_LINE && !(marker && lines.length <= 2 && /,$|[,;] \S+$/.test(text.slice(-9)));
}

function crossesPage(draft: TextDraft, next: TextDraft): boolean {
  // A bullet's text often ends without a stop, and hangs where it goes on.
  const isBullet = draft.marker !== "" && markerKind(draft.marker) !== "number";
  if (isBullet && next.start <= draft.start && !startsLowerCase(next.text)) return false;
  if (carriesOn(draft, next, true)) return true;
  if (next.marker || next.tabbed || draft.tabbed || next.centred || !draft.endsFull || !isSameSize(draft, next))
    return false;
  // A paragraph may leave its first line alone at the foot of a page.
  if (!endsSentence(draft.text))
    return (
      !draft.centred &&
      (draft.text.length > SHORTEST_LINE || draft.lines.length > 1) &&
      readNumeral(next.text)?.doubtful !== false &&
      draft.bold === next.bold
    );
  return startsLowerCase(next.text) && draft.text.endsWith(".");
}

/** The draft as two, parted at the space at `at`. */
export function splitDraft(draft: TextDraft, at: number): [TextDraft, TextDraft] | undefined {
  const parts = splitInline(draft, at);
  if (!parts || parts.some(({ lines }: Inline): boolean => lines.length === 0)) return undefined;
  const boxOf = ({ lines }: Inline): Box => lines.map((line: LineRegion): Box => line.box).reduce(union);
  return [
    changeDraft(draft, { ...parts[0], box: boxOf(parts[0]) }),
    changeDraft(draft, { ...parts[1], box: boxOf(parts[1]), marker: "" }),
  ];
}

/** The words of each printed line. */
export function linesOf({ text, lines }: Inline): string[] {
  const words = text.split(" ");
  let next = 0;
  return lines.map((line: LineRegion): string => {
    const from = next;
    let left = 0;
    for (let at = 0; at < line.words.length; at += NUMBERS_PER_WORD) left += line.words[at];
    while (left > 0 && next < words.length) left -= countCharacters(words[next++]);
    return words.slice(from, next).join(" ");
  });
}

/** The text before and after the space at `at`. Nothing where struck or hidden words come before it. */
function splitInline(inline: Inline, at: number): [Inline, Inline] | undefined {
  if (at < 1 || at + 1 >= inline.text.length || !wholeText(inline).startsWith(inline.text.slice(0, at + 1)))
    return undefined;
  return [sliceInline(inline, 0, at), sliceInline(inline, at + 1)];
}

/**
 * The drafts without the running ones, and with one paragraph made of the parts that columns, pictures or
 * footnotes have parted. What stood between the parts follows them.
 */
export function joinParagraphs(drafts: readonly Draft[], running: ReadonlyMap<Draft, unknown>): Draft[] {
  const joined: Draft[] = [];
  let open = -1;
  let parts = 0;
  let parted = false;
  for (const draft of drafts) {
    if (running.has(draft) || draft.kind !== "text") {
      if (!running.has(draft)) joined.push(draft);
      parted ||= running.has(draft) || draft.kind === "note";
      continue;
    }
    const before = joined[open] as TextDraft | undefined;
    if (before && parts < MOST_PARTS && carriesOn(before, draft, parted)) {
      joined[open] = join(before, draft);
      parts++;
    } else {
      open = joined.push(draft) - 1;
      parts = 1;
    }
    parted = false;
  }
  return joined;
}

export function join(first: TextDraft, second: TextDraft): TextDraft {
  const { text, spans, lines } = joinInlines(first, second);
  return changeDraft(first, {
    text,
    spans,
    lines,
    box: union(first.box, second.box),
    bottom: Math.max(first.bottom, second.bottom),
    endsFull: second.endsFull,
    spaceBelow: second.spaceBelow,
  });
}
