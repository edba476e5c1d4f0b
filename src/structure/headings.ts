import { pattern } from "../core/pattern.ts";
import type { BodyType } from "../page/order/body-type.ts";
import { sizeClass } from "../page/order/body-type.ts";
import { endsSentence, endsWithColon, startsLowerCase } from "../page/order/characters.ts";
import { changeDraft, type Draft, type DraftPage, type TextDraft } from "../page/order/draft.ts";
import { markerKind } from "../page/order/markers.ts";
import { isCaption } from "./clauses/vocabulary.ts";
import { join } from "./joins.ts";
import { LARGER, LEAST_SERIES, LONGEST_TITLE, MARGIN } from "./measures.ts";

/** Lines beyond which text is a paragraph, however it is set. */
export const MOST_LINES = 3;
/** Characters beyond which text that ends in a full stop is a sentence, however it is set. */
const LONGEST_WITH_STOP = 70;
/** Times the body's size below which type is no heading, however it is set. */
const SMALLER = 0.88;
/** Characters of prose that let a page speak for its own body type. */
const ENOUGH_PROSE = 400;
/** Ems of white above a heading that has neither size nor weight to show for it. */
const SET_OFF = 0.6;
/** Times the white below a title in the body's own type that there is above it. */
const NEARER = 1.3;
/** Ems between a heading's number and its title on the next line, at most. */
const TITLE_REACH = 1.6;
/** Headings in a row, with no text between, beyond which they are a list or a cover's lines. */
const MOST_IN_A_ROW = 4;
const WORD = pattern`\p{L}{2}|\p{Lo}`;
const CAPITALS = pattern`^[^\p{Ll}\p{Lo}]*\p{Lu}{3}[^\p{Ll}\p{Lo}]*$`;
/** A formula, an address on the web, or a whole line in brackets. */
const NO_TITLE = /[=<>≤≥≈∑∫√∂@]|:\/\/|^\[.*\]$|^\([^)]*\)$|[,;]$|__/;
/** A heading's number on a line of its own: "4", "III.", "ARTICLE 7", "Exhibit B". */
const LABEL = pattern`^(?:\p{L}{2,12} )?(?:\p{Nd}{1,3}(?:\.\p{Nd}{1,2})?|[IVXL]{1,6}|\p{Lu})[.:]?$`;
/** The start of a line of a form or a signature block: "By:", "Name: Ann". */
const FIELD = pattern`^\p{L}{1,12}:`;

export function isInCapitals(text: string): boolean {
  // Most text fails the first test, and the second is slow to build.
  return !/[a-z]/.test(text) && CAPITALS.test(text);
}

/** One page's drafts, with those that are headings marked as such. */
export function markHeadings(drafts: readonly Draft[], height: number, own: BodyType, documentBody: BodyType): Draft[] {
  const body = own.evidence >= ENOUGH_PROSE && own.size >= SMALLER * documentBody.size ? own : documentBody;
  const marked: Draft[] = [];
  for (let index = 0; index < drafts.length; index++) {
    const draft = drafts[index];
    const next = drafts[index + 1];
    if (draft.kind !== "text") {
      marked.push(draft.kind !== "table" && draft.declaredLevel > 0 ? changeDraft(draft, { kind: "heading" }) : draft);
      continue;
    }
    const isOwn = isHeading(draft, next, body);
    if (next?.kind === "text" && isLabelOf(draft, next) && (isOwn || isTitleOf(draft, next, drafts[index + 2], body))) {
      const size = Math.max(draft.size, next.size);
      const declaredLevel = draft.declaredLevel || next.declaredLevel;
      marked.push(changeDraft(join(draft, next), { kind: "heading", size, declaredLevel }));
      index++;
    } else {
      marked.push(isOwn ? changeDraft(draft, { kind: "heading" }) : draft);
    }
  }
  unmarkFalseHeadings(marked, height, body);
  return marked;
}

/**
 * Marks the lines that one page left in doubt and the document settles: those in the typeface of several other
 * headings, and underlined ones that stand over a heading. Without them, a section would seem part of the one before.
 */
export function markLikeHeadings(pages: readonly DraftPage[], body: BodyType): void {
  const styleOf = ({ font, size, color }: TextDraft): string => `${font} ${sizeClass(size)} ${color}`;
  const hasOwnFace = ({ font, bold }: TextDraft): boolean => font !== body.font && !bold;
  const counts = new Map<string, number>();
  for (const { drafts } of pages) {
    for (const draft of drafts) {
      if (draft.kind === "heading" && hasOwnFace(draft))
        counts.set(styleOf(draft), (counts.get(styleOf(draft)) ?? 0) + 1);
    }
  }
  for (const { drafts } of pages) {
    for (let index = drafts.length - 2; index >= 0; index--) {
      const [draft, next] = [drafts[index], drafts[index + 1]];
      if (draft.kind !== "text" || draft.lines.length > 1 || next.kind === "table") continue;
      const isKnown = hasOwnFace(draft) && (counts.get(styleOf(draft)) ?? 0) >= LEAST_SERIES;
      const leads =
        next.kind === "heading" ? isKnown || draft.underlined : isKnown && next.font === body.font && leadsText(next);
      if (leads && readsAsTitle(draft, next, body)) draft.kind = "heading";
    }
  }
}

function readsAsTitle({ text, size, marker, tabbed, spaceAbove }: TextDraft, next: TextDraft, body: BodyType): boolean {
  if (marker || tabbed || spaceAbove < SET_OFF * size || size < SMALLER * body.size) return false;
  if (text.length > LONGEST_WITH_STOP || !WORD.test(text) || NO_TITLE.test(text) || text.includes(":")) return false;
  return (
    !startsLowerCase(text) &&
    !startsLowerCase(next.text) &&
    (!endsSentence(text) || (next.lines.length > 1 && isMostlyCapitalised(text)))
  );
}

function isLabelOf(draft: TextDraft, next: TextDraft): boolean {
  if (draft.spaceBelow > TITLE_REACH * draft.size || !LABEL.test(draft.text)) return false;
  if (next.marker || next.tabbed || next.lines.length > MOST_LINES || next.text.length > LONGEST_TITLE) return false;
  if (LABEL.test(next.text) || startsLowerCase(next.text) || endsSentence(next.text)) return false;
  const isBare = !draft.text.includes(" ");
  if (isBare && draft.size < SMALLER * next.size) return false;
  return draft.centred
    ? next.centred || isInCapitals(next.text)
    : Math.abs(draft.start - next.start) < draft.size && (isBare || next.size >= draft.size);
}

function isTitleOf(label: TextDraft, title: TextDraft, next: Draft | undefined, body: BodyType): boolean {
  if (isHeading(title, next, body)) return true;
  const standsOut = title.centred || isInCapitals(title.text);
  return standsOut && label.text.includes(" ") && label.size >= SMALLER * body.size && leadsText(next);
}

function isHeading(draft: TextDraft, next: Draft | undefined, body: BodyType): boolean {
  const { text, size } = draft;
  if (draft.declaredLevel > 0) return true;
  // A narrow column breaks a large title into more lines.
  const mostLines = draft.bold && size >= LARGER * body.size ? 2 * MOST_LINES : MOST_LINES;
  if (draft.lines.length > mostLines || text.length > LONGEST_TITLE || draft.tabbed) return false;
  if (size < SMALLER * body.size || !WORD.test(text) || NO_TITLE.test(text) || isCaption(text)) return false;
  if (draft.marker ? markerKind(draft.marker) !== "number" : startsLowerCase(text)) return false;
  const isSentence = text.endsWith(".") && text.length > LONGEST_WITH_STOP && !isMostlyCapitalised(text);
  if (size >= LARGER * body.size) return !isSentence || draft.lines.length === 1;
  if (isSentence || draft.marker.endsWith(")") || draft.spans[0].symbol) return false;
  const after = next?.kind === "table" ? undefined : next;
  if (after && (FIELD.test(after.text) || (startsLowerCase(after.text) && !after.marker))) return false;
  if (draft.bold && !body.bold) return true;
  if (!next || draft.spaceAbove < SET_OFF * size || draft.lines.length > 2) return false;
  if (LABEL.test(text) && text.includes(" ") && !endsSentence(text)) return leadsText(after);
  if (draft.underlined && draft.color === body.color) return draft.centred || leadsText(after);
  if (isInCapitals(text)) return draft.marker !== "" || draft.centred || (!endsSentence(text) && leadsText(after));
  if (after && isPlainTitle(draft, after)) return true;
  // Another typeface or colour is a weak sign: it also sets off quotations, links and sources.
  const differs = draft.font !== body.font || draft.color !== body.color || size > (body.size * (1 + LARGER)) / 2;
  const isTitle = !endsSentence(text) || (draft.marker !== "" && !endsWithColon(text));
  return differs && isTitle && leadsText(after) && draft.spaceBelow <= draft.spaceAbove && after?.font === body.font;
}

/** Most words start with a capital, and it is not all in capitals. */
function isMostlyCapitalised(text: string): boolean {
  const words = text.split(" ");
  return !isInCapitals(text) && words.filter(startsLowerCase).length * 2.5 < words.length;
}

/** In the body's own type: a few capitalised words that stand clearly nearer to the paragraph below than to the one above. */
function isPlainTitle({ text, marker, spaceAbove, spaceBelow }: TextDraft, after: TextDraft): boolean {
  if (marker || after.marker || after.text.length <= LONGEST_TITLE || spaceAbove <= NEARER * spaceBelow) return false;
  return (
    text.length < LONGEST_WITH_STOP &&
    /^[^\d:,]+ [^\d:,]+$/.test(text) &&
    !endsSentence(text) &&
    isMostlyCapitalised(text)
  );
}

function leadsText(next: Draft | undefined): boolean {
  return next?.kind === "text" && (next.lines.length > 1 || next.marker !== "" || endsSentence(next.text));
}

/** Takes the mark from a header above the page's title, from a footer, and from long runs of lines set alike. */
function unmarkFalseHeadings(drafts: Draft[], height: number, body: BodyType): void {
  const unmark = (index: number): void => {
    const draft = drafts[index];
    if (draft.kind === "heading" && draft.declaredLevel === 0) draft.kind = "text";
  };
  let runStart = 0;
  for (const [index, draft] of drafts.entries()) {
    const [first, next] = [drafts[runStart], drafts[index + 1]];
    if (draft.kind !== "heading") {
      runStart = index + 1;
      continue;
    }
    if (next?.kind === "heading" && first.kind === "heading" && next.size === first.size) continue;
    if (index - runStart >= MOST_IN_A_ROW) for (let each = runStart; each <= index; each++) unmark(each);
    runStart = index + 1;
    const isHeader =
      index === 0 &&
      draft.bottom < 2 * MARGIN * height &&
      !draft.marker &&
      next?.kind === "heading" &&
      next.size > LARGER * draft.size;
    const isFooter =
      draft.top > (1 - MARGIN) * height && draft.spaceAbove > 2 * draft.size && draft.size < LARGER * body.size;
    if (isHeader || (isFooter && !draft.marker)) unmark(index);
  }
}
