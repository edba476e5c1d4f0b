import type { Checkpoint } from "../../core/deadline.ts";
import type { BodyType } from "./body-type.ts";
import type { Draft, DraftPage, TextDraft } from "./draft.ts";

/** Blocks from the top or the bottom of a page that may be running text. */
const DEEPEST = 5;
const MOST_LINES = 5;
/** Pages ahead in which a repeat is sought: left and right pages differ, and a chapter's first page has none. */
const PAGES_AHEAD = 4;
/** Ems by which a repeat may be out of place. */
const DRIFT = 1;
/** Share of the page's height, at the top and at the bottom, in which running text stands. */
const ZONE = 0.2;
/** Share of the page's height that is margin on nearly any page. Text there needs less proof. */
const MARGIN = 0.075;
/** Share of the pages on which text outside the margin must repeat. */
const MOST_PAGES = 0.4;
/** Share by which type may differ from the body's and be the same size. */
const SIZE_NOISE = 0.05;
/** Times the body's size from which a lone number at the top is a chapter's. */
const CHAPTER_NUMBER = 1.3;
/** Characters in a page number without words, such as "- 3 / 12 -". */
const LONGEST_FOLIO = 11;
/** Ems of white between running text and the body: more than a heading leaves. */
const SET_OFF = 1.5;
const NUMBER = /\p{Nd}+|(?<![\p{L}\p{N}])[ivx]{1,6}(?![\p{L}\p{N}])/gu;
const LETTER = /\p{L}/u;
const ROMAN = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];

export type Edge = "header" | "footer";

interface Candidate {
  draft: TextDraft;
  /** Its text with every number blanked. */
  pattern: string;
  numbers: number[];
  /** From the page's edge, in points. */
  distance: number;
  inMargin: boolean;
  /** Candidates that are found to repeat each other share this. */
  series?: Series;
}

interface Series {
  count: number;
  /** A number in it goes up with the page. */
  counts: boolean;
  last: Candidate;
  first: Candidate;
}

/** Running headers, footers and page numbers: text at a page's edge that nearby pages repeat in place. */
export function findRunning(pages: readonly DraftPage[], body: BodyType, checkpoint: Checkpoint): Map<Draft, Edge> {
  const running = new Map<Draft, Edge>();
  if (pages.length < 2) return running;
  for (const edge of ["footer", "header"] as const) {
    const candidates = pages.map((page: DraftPage): Candidate[] => candidatesOf(page, edge));
    for (let index = 0; index < pages.length; index++) {
      checkpoint();
      for (let next = index + 1; next < Math.min(pages.length, index + 1 + PAGES_AHEAD); next++) {
        link(candidates[index], candidates[next], pages[next].number - pages[index].number, edge);
      }
    }
    for (const onPage of candidates) {
      let limit = Infinity;
      for (const candidate of onPage) {
        // Body text ends the search: what lies further in is not at the edge.
        if (candidate.distance > limit) break;
        if (isRunning(candidate, edge, pages.length, body)) {
          if (!staysOnce(candidate, edge, body)) running.set(candidate.draft, edge);
        } else if (!candidate.inMargin) limit = Math.min(limit, candidate.distance + candidate.draft.size / 2);
      }
    }
  }
  return running;
}

function candidatesOf({ drafts, height }: DraftPage, edge: Edge): Candidate[] {
  const distanceOf = (draft: Draft): number => (edge === "header" ? draft.top : height - draft.bottom);
  const nearest = drafts
    .filter((draft: Draft): boolean => draft.kind !== "turned")
    .sort((a: Draft, b: Draft): number => distanceOf(a) - distanceOf(b));
  const candidates: Candidate[] = [];
  for (const draft of nearest.slice(0, DEEPEST)) {
    if (draft.kind === "table" || draft.lines > MOST_LINES) break;
    const distance = distanceOf(draft);
    // A short page may have its number right under its text.
    if (distance > ZONE * height && (edge === "header" || draft.lines > 1)) break;
    const numbers: number[] = [];
    const pattern = draft.text.replace(NUMBER, (number: string): string => {
      numbers.push(numberValue(number));
      return "#";
    });
    candidates.push({ draft, pattern, numbers, distance, inMargin: distance < MARGIN * height });
  }
  return candidates;
}

/** The value of digits in any script, or of a small roman numeral. */
export function numberValue(text: string): number {
  if (LETTER.test(text)) {
    const units = text.replace(/^x+/, "");
    return 10 * (text.length - units.length) + ROMAN.indexOf(units);
  }
  let value = 0;
  for (let index = 0; index < text.length; index++) {
    // A script's digits start at a multiple of 16, or six after one.
    const code = text.charCodeAt(index);
    value = (value * 10 + ((code & 15) - (code >= 0x966 && code <= 0xdef ? 6 : 0))) % 1e15;
  }
  return value;
}

function link(earlier: readonly Candidate[], later: readonly Candidate[], pagesApart: number, edge: Edge): void {
  for (const a of earlier) {
    for (const b of later) {
      if (b.series || a.pattern !== b.pattern) continue;
      const steps = a.numbers.map((value: number, index: number): number => b.numbers[index] - value);
      const counts = steps.includes(pagesApart);
      if (!counts && steps.some((step: number): boolean => step !== 0)) continue;
      const inPlace = Math.abs(a.distance - b.distance) <= DRIFT * a.draft.size;
      if (!inPlace && !(edge === "footer" && (counts || a.draft.spaceAbove > a.draft.size))) continue;
      a.series ??= { count: 1, counts, first: a, last: b };
      a.series.count++;
      a.series.last = b;
      b.series = a.series;
    }
  }
}

function isRunning(
  { draft, series, pattern, inMargin }: Candidate,
  edge: Edge,
  pages: number,
  body: BodyType,
): boolean {
  if (!series) return false;
  const hasWords = /\p{L}{2}/u.test(pattern);
  const prominent = isProminent(draft, body);
  if (series.counts && !hasWords)
    return pattern.length <= LONGEST_FOLIO && !(edge === "header" && draft.size > CHAPTER_NUMBER * body.size);
  if (series.counts && edge === "footer") return draft.kind !== "note" && draft.marker === "";
  const small = draft.size < (1 - SIZE_NOISE) * body.size;
  // "Article 3" on the third page counts like a page number, but it is set as a heading or stands with the text.
  if (series.counts) return small || (inMargin && !prominent) || (!prominent && isFarFromText(draft, edge));
  if (inMargin && !prominent && (small || isFarFromText(draft, edge))) return true;
  return series.count >= Math.max(2, MOST_PAGES * pages);
}

function isFarFromText({ spaceAbove, spaceBelow, size }: TextDraft, edge: Edge): boolean {
  return (edge === "header" ? spaceBelow : spaceAbove) > SET_OFF * size;
}

function isProminent({ size, bold }: TextDraft, body: BodyType): boolean {
  return size > (bold ? 1 - SIZE_NOISE : 1 + SIZE_NOISE) * body.size;
}

/** A letterhead, a title or a legend is content the first time: the first such header stays, and the last such footer. */
function staysOnce(candidate: Candidate, edge: Edge, body: BodyType): boolean {
  const { series, draft, inMargin } = candidate;
  if (!series || series.counts || candidate !== (edge === "header" ? series.first : series.last)) return false;
  return !inMargin || isProminent(draft, body) || draft.lines > 1;
}
