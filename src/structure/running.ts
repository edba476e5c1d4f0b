import { TWO_LETTERS } from "../core/characters.ts";
import type { Checkpoint } from "../core/deadline.ts";
import { mapList } from "../core/lists.ts";
import { everywhere, pattern } from "../core/pattern.ts";
import { sortBy } from "../core/sort.ts";
import { wholeText } from "../model/inline.ts";
import type { BodyType } from "../page/order/body-type.ts";
import { endsSentence, startsLowerCase } from "../page/order/characters.ts";
import type { Draft, DraftPage, TextDraft } from "../page/order/draft.ts";
import { numberValue } from "../page/order/markers.ts";
import { append, LARGER, LEAST_SERIES, MARGIN, SIZE_NOISE } from "./measures.ts";

/** Blocks from the top or the bottom of a page that may be running text, and the lines of each. */
const DEEPEST = 5;
/** Pages ahead in which a repeat is sought: left and right pages differ, and a chapter's first page has none. */
const PAGES_AHEAD = 4;
/** Share of the page's height, at the top and at the bottom, in which running text stands. */
const ZONE = 0.2;
/** Text that repeats on this share of the pages needs no other proof, nor in the margin does a long run. */
const MOST_PAGES = 0.4;
const LONG_RUN = 10;
/** Ems of white between running text and the body: more than a heading leaves. */
const SET_OFF = 1.5;
/** A number this far from the page's own, after a word or two, is an invoice's or an exhibit's: it is content. */
const LARGEST_OFFSET = 500;
/** Numbers in a page's label, as in "2-14 / 30". More are a row of figures. */
const MOST_NUMBERS = 3;
/** Words beyond which a sentence is not repeated by chance, wherever it stands. */
const LEGEND_WORDS = 10;
/** What speaks for running text, in sixths of the proof that it needs. */
const Evidence = { ENOUGH: 6, COUNTS: 2, IN_MARGIN: 3, SET_OFF: 3, AT_FOOT: 3, SMALL: 2, PLAIN: 1, WORDY: 1 } as const;
/** The first look behind only spares most letters the slower second. */
const NUMBER = everywhere`\p{Nd}+|[ivx](?<![a-z].)(?<![\p{L}\p{N}].)[ivx]{0,5}(?![\p{L}\p{N}])`;
const AMOUNT = pattern`\p{Sc} ?\p{Nd}|\p{Nd} ?\p{Sc}|\b[A-Z]{3} [\d,. ]+[.,]\d\d\b|\d[.,]\d\d [A-Z]{3}\b`;

export interface Running {
  edge: "header" | "footer";
  /** The same for all its copies: its text, with `#` for a number that counts the pages. */
  key: string;
  /** Its first copy is in the body. */
  isRead?: boolean;
}

interface Candidate {
  page: number;
  draft: TextDraft;
  /** Its text with every number blanked. */
  template: string;
  hasWords: boolean;
  numbers: number[];
  /** From the page's edge, as a share of its height. */
  distance: number;
  height: number;
  /** It may be the end of a sentence that the page before left open. */
  isTail: boolean;
  /** Candidates that are found to repeat each other share this. */
  series: Series | undefined;
}

interface Series {
  first: Candidate;
  count: number;
  /** Each of its copies may end a sentence. */
  isTail: boolean;
  /** Which of its numbers goes up with the page, or -1. */
  counter: number;
}

/** Running headers, footers and page numbers: text at a page's edge that nearby pages repeat in place. */
export function findRunning(pages: readonly DraftPage[], body: BodyType, checkpoint: Checkpoint): Map<Draft, Running> {
  const running = new Map<Draft, Running>();
  if (pages.length < 2) return running;
  for (const edge of ["footer", "header"] as const) {
    const candidates = mapList(pages, (page: DraftPage, index: number): Candidate[] =>
      candidatesOf(page, edge, edge === "header" && endsOpen(pages[index - 1])),
    );
    for (let index = 0; index < pages.length; index++) {
      checkpoint();
      for (let next = index + 1; next < Math.min(pages.length, index + 1 + PAGES_AHEAD); next++) {
        link(candidates[index], candidates[next], edge);
      }
    }
    const isProven = (each: Candidate): boolean => scoreOf(each, edge, pages.length, body) >= Evidence.ENOUGH;
    // What runs under some pages is a footer on the others too, also where it has moved.
    const known = new Set<string>();
    for (const each of edge === "footer" ? candidates.flat() : []) {
      const { series, hasWords, draft } = each;
      if (hasWords && series?.counter === -1 && series.count >= LEAST_SERIES && isProven(each)) known.add(draft.text);
    }
    const isRunning = (each: Candidate): boolean => isProven(each) || known.has(each.draft.text);
    for (let index = 0; index < pages.length; index++) {
      const isTemplate = isCopy(pages[index], pages[index - 1]) || isCopy(pages[index], pages[index + 1]);
      const isBodyText = ({ hasWords, distance }: Candidate): boolean =>
        hasWords && (pages[index].drafts.length === 1 || (distance >= MARGIN && isTemplate));
      const end = candidates[index].findIndex(isBodyText);
      const outer = end < 0 ? candidates[index] : candidates[index].slice(0, end);
      for (const candidate of atEdge(outer, edge, isRunning, body)) {
        // A letterhead or a title is the document's own text the first time.
        const first = edge === "header" && candidate.series?.counter === -1 ? candidate.series.first : undefined;
        const isRead = first !== undefined && (first.distance >= MARGIN || isProminent(first.draft, body));
        if (!isRead || first !== candidate) running.set(candidate.draft, { edge, key: keyOf(candidate), isRead });
      }
    }
  }
  return running;
}

/** Those of a page's candidates that are running text, from its edge inwards. */
function atEdge(
  candidates: readonly Candidate[],
  edge: Running["edge"],
  isRunning: (candidate: Candidate) => boolean,
  body: BodyType,
): Candidate[] {
  const found: Candidate[] = [];
  let limit = Infinity;
  let title = Infinity;
  for (const candidate of candidates) {
    const { draft, distance, hasWords, height } = candidate;
    // Body text ends the search: what lies further in is not at the edge.
    if (distance > limit) break;
    // What follows a page's own title belongs to it, even where the next page says the same: "in millions".
    if (hasWords && draft.top > title) continue;
    if (isRunning(candidate)) found.push(candidate);
    else if (distance >= MARGIN) limit = Math.min(limit, distance + draft.size / 2 / height);
    else if (edge === "header" && hasWords && isProminent(draft, body)) title = draft.bottom - draft.size / 2;
  }
  return found;
}

/** How like running text a candidate is: by how often it repeats, and by how far it is set apart from the body. */
function scoreOf(candidate: Candidate, edge: Running["edge"], pages: number, body: BodyType): number {
  const { page, draft, series, template, numbers, hasWords, distance } = candidate;
  const counts = series !== undefined && series.counter >= 0;
  if (!hasWords && (counts || (edge === "footer" && numbers.length === 1 && numbers[0] === page))) {
    const isChapter = edge === "header" && draft.size >= LARGER ** 2 * body.size;
    return isChapter || numbers.length > MOST_NUMBERS || AMOUNT.test(draft.text) ? 0 : Evidence.ENOUGH;
  }
  if (!series) return 0;
  const inMargin = distance < MARGIN;
  const isSmall = draft.size < (1 - SIZE_NOISE) * body.size;
  // An amount that happens to recur is still each page's own, unless it is in the small print.
  if (AMOUNT.test(draft.text) && !(isSmall && (inMargin || endsSentence(draft.text)))) return 0;
  // The last words of two paragraphs may open two pages.
  if (!isSmall && (series.isTail || (!inMargin && startsLowerCase(draft.text) && endsSentence(draft.text)))) return 0;
  const isSetOff = (edge === "header" ? draft.spaceBelow : draft.spaceAbove) > SET_OFF * draft.size;
  const type = Evidence.PLAIN + Number(isSmall) * Evidence.SMALL + Number(isSetOff) * Evidence.SET_OFF;
  const apart = Number(inMargin) * Evidence.IN_MARGIN + (isProminent(draft, body) ? 0 : type);
  if (!counts) {
    const often = Math.max(2, Math.min(MOST_PAGES * pages, inMargin ? LONG_RUN : Infinity));
    const isAtEdge = distance < ZONE || isSmall || (isSetOff && series.count >= LONG_RUN);
    return (
      (isAtEdge ? Evidence.ENOUGH * (series.count / often) : 0) +
      (inMargin && apart > Evidence.IN_MARGIN + Evidence.PLAIN ? apart : 0)
    );
  }
  // "Article 3" on the third page counts like a page number, so counting is never enough.
  const isWordy = template.split(" ").length > 3;
  const isSerial = !isWordy && numbers.every((n: number): boolean => n > page + LARGEST_OFFSET);
  if (isSerial || draft.marker) return 0;
  const isFoot = edge === "footer" && draft.kind !== "note" && !endsSentence(draft.text);
  if (edge === "footer" && !isFoot && !inMargin) return 0;
  const saysMore = (isWordy && draft.size < LARGER * body.size) || (isSmall && series.count >= LONG_RUN);
  return Evidence.COUNTS + apart + Number(isFoot) * Evidence.AT_FOOT + Number(saysMore) * Evidence.WORDY;
}

function keyOf({ template, numbers, series, hasWords }: Candidate): string {
  if (!hasWords && (series?.counter ?? 0) >= 0 && numbers.length <= 2) return template;
  let index = 0;
  return template.replaceAll("#", (): string => (index++ === series?.counter ? "#" : `${numbers[index - 1]}`));
}

function textOf(draft: Draft): string {
  return wholeText(draft.kind === "table" ? draft.block : draft);
}

/** Letters and forms from one template repeat their body too. */
function isCopy({ drafts }: DraftPage, other: DraftPage | undefined): boolean {
  if (drafts.length === 0 || drafts.length !== other?.drafts.length) return false;
  const isSame = (draft: Draft, index: number): boolean => textOf(draft) === textOf(other.drafts[index]);
  const middle = drafts.length >> 1;
  return isSame(drafts[middle], middle) && drafts.filter(isSame).length * 2 > drafts.length;
}

/** Whether the page's last paragraph of several lines stops in the middle of a sentence. */
function endsOpen(page: DraftPage | undefined): boolean {
  const last = page?.drafts.findLast((draft: Draft): boolean => draft.kind === "table" || draft.lines.length > 1);
  return last !== undefined && last.kind !== "table" && !endsSentence(last.text);
}

function candidatesOf(
  { number: page, drafts, height }: DraftPage,
  edge: Running["edge"],
  isOpen: boolean,
): Candidate[] {
  const distanceOf = (draft: Draft): number => (edge === "header" ? draft.top : height - draft.bottom) / height;
  const nearest = drafts.filter(isInFlow);
  sortBy(nearest, distanceOf);
  const candidates: Candidate[] = [];
  for (const draft of nearest.slice(0, DEEPEST)) {
    if (draft.kind === "table" || draft.lines.length > DEEPEST) break;
    const distance = distanceOf(draft);
    // A short page may have its number right under its text.
    if (distance > ZONE && (edge === "header" || draft.lines.length > 1)) break;
    const numbers: number[] = [];
    const template = textOf(draft)
      .replaceAll("#", "№")
      .replace(NUMBER.regExp, (number: string): string => {
        numbers.push(numberValue(number));
        return "#";
      });
    const hasWords = TWO_LETTERS.test(template);
    const isTail = isOpen && hasWords && endsSentence(draft.text) && draft.spaceBelow <= SET_OFF * draft.size;
    candidates.push({ page, draft, template, hasWords, numbers, distance, height, isTail, series: undefined });
  }
  return candidates;
}

function isInFlow({ kind }: Draft): boolean {
  return kind !== "turned" && kind !== "line_numbers";
}

function link(earlier: readonly Candidate[], later: readonly Candidate[], edge: Running["edge"]): void {
  for (const a of earlier) {
    for (const b of later) {
      if (b.series || a.template !== b.template) continue;
      const steps = a.numbers.map((value: number, index: number): number => b.numbers[index] - value);
      const counter = steps.indexOf(b.page - a.page);
      if (counter < 0 && steps.some((step: number): boolean => step !== 0)) continue;
      const inPlace = Math.abs(a.distance - b.distance) * a.height <= a.draft.size;
      // A footer may follow the text up a short page, and a first page's label may push a legend down.
      if (!inPlace && !(edge === "footer" ? counter >= 0 || a.draft.spaceAbove > a.draft.size : isLegend(a.draft)))
        continue;
      a.series ??= { count: 1, counter, first: a, isTail: a.isTail };
      a.series.isTail &&= b.isTail;
      a.series.count++;
      b.series = a.series;
    }
  }
}

function isLegend({ text }: TextDraft): boolean {
  return endsSentence(text) && text.split(" ").length > LEGEND_WORDS;
}

function isProminent({ size, bold }: TextDraft, body: BodyType): boolean {
  return size > (bold ? 1 - SIZE_NOISE : 1 + SIZE_NOISE) * body.size;
}

/** Adds each watermark or margin stamp that is in the same place on many pages. */
export function addStamps(pages: readonly DraftPage[], running: Map<Draft, Running>): void {
  const copies = new Map<string, TextDraft[]>();
  for (const { drafts } of pages) {
    for (const draft of drafts) {
      if (draft.kind !== "turned") continue;
      const key = `${Math.round(draft.start / draft.size)} ${Math.round(draft.top / draft.size)} ${draft.text}`;
      append(copies, key, draft);
    }
  }
  for (const same of copies.values()) {
    if (same.length < Math.max(LEAST_SERIES, pages.length / 2)) continue;
    for (const draft of same) running.set(draft, { edge: "header", key: draft.text });
  }
}
