import { throwIfAborted } from "../../core/errors.ts";
import { followUp } from "../../core/follow-up.ts";
import { advise } from "../../core/message.ts";
import { namePages } from "../../core/page-ranges.ts";
import type { Steps } from "../../core/steps.ts";
import type { WrittenDocument, WrittenPage } from "../../engine/whole-text.ts";
import { lacksText } from "../../model/document.ts";
import type { Section } from "../../model/sections.ts";
import { findCited } from "../../views/references.ts";
import { findFocus } from "../../views/search/focus.ts";
import { findNamed } from "../../views/search/named.ts";
import { toQuery } from "../../views/search/query.ts";
import { type RankedPage, rankPages } from "../../views/search/rank.ts";
import { searchIndexOf } from "../../views/search/search-index.ts";
import { DEFAULT_PROMPT } from "./arguments.ts";
import type { Call } from "./call.ts";
import type { ToolDocument } from "./documents.ts";
import { type OcrReading, pagesOf } from "./file.ts";
import { firstRun, hasText } from "./plan.ts";
import type { PdfToolWarning } from "./result.ts";

/** Of the pages read, the share that goes to the best matches of a prompt that may be about nothing in particular. */
const WEAK_TOPIC_SHARE = 1 / 4;
/** A page that scores less than this share of the best has only a common word of the prompt. */
const RELATED_SHARE = 1 / 2;
/** A cited section that is longer, such as a whole exhibit, would crowd out all the others. */
const MOST_PAGES_OF_CITED = 2;

export interface PageChoice {
  /** The most wanted first. */
  pages: WrittenPage[];
  warnings: PdfToolWarning[];
}

export async function firstPages({ settings }: Call, document: ToolDocument): Promise<PageChoice> {
  const numbers = document.selection.slice(0, settings.pdfMaxPages);
  const pages = pagesOf(await document.file.holding(numbers, { ocr: false }), numbers);
  return { pages, warnings: leftOut(document, numbers, `The limit of ${settings.pdfMaxPages} pages`) };
}

/** The pages that the prompt is about, the opening page and what they refer to, then the earliest of the others. */
export async function relevantPages(call: Call, document: ToolDocument): Promise<PageChoice> {
  const { pdfMaxPages, pdfMaxTextChars } = call.settings;
  const { selection, file } = document;
  if (call.question.prompt === DEFAULT_PROMPT) return firstPages(call, document);
  const textLayer = async (): Promise<OcrReading> => ({
    document: await file.holding(selection, { ocr: false }),
    isDone: true,
  });
  const reading = await (selection.length > pdfMaxPages ? file.inTime(selection) : textLayer()).catch(() =>
    throwIfAborted(call.signal),
  );
  // The first pages may well be read of a file that is too much for the engine as a whole.
  if (!reading) return firstPages(call, document);
  const read = reading.document;
  const selected = new Set(selection);
  const ranked = (await followUp(read, bestPages(call, read), call.signal)).filter((page) => selected.has(page));
  const wanted = [...new Set([...ranked.slice(0, 1), selection[0], ...ranked, ...selection])];
  const pages = firstRun(pagesOf(read, wanted), { pages: pdfMaxPages, chars: pdfMaxTextChars });
  const chosen = new Set(pages.map(({ number }) => number));
  const how = ranked.length > 0 ? "that best match the prompt" : "that come first, as the prompt points to no others,";
  const warnings = leftOut(document, [...chosen], `Reading only the pages ${how}`);
  const unread = pagesOf(read, selection).filter(
    (page) => !chosen.has(page.number) && (lacksText(page) || !hasText(page)),
  );
  if (unread.length > 0) {
    const numbers = unread.map(({ number }) => number);
    const later = reading.isDone ? "" : " OCR is still reading the file: ask again in a few minutes.";
    const message = `What is pictured or scanned on ${namePages(numbers)} could not be compared with the prompt.${later}`;
    warnings.push({ code: "pages_not_searched", message, pages: numbers, document: document.number });
  }
  return { pages, warnings };
}

/** Best first. Empty for a prompt about nothing in particular. */
function* bestPages({ question, settings: { pdfMaxPages } }: Call, document: WrittenDocument): Steps<number[]> {
  const query = toQuery(question.prompt);
  const index = yield* searchIndexOf(document);
  const { topic, pinpointed } = yield* findFocus(index, query);
  const named = pagesOfCited(document, query);
  if (topic === "none" && pinpointed.size === 0 && named.length === 0) return [];
  const all = yield* rankPages(index, query, findNamed(document, query));
  const few = Math.ceil(pdfMaxPages * WEAK_TOPIC_SHARE);
  const ranked =
    topic === "clear" ? all : all.filter(({ page }) => topic === "weak" || pinpointed.has(page)).slice(0, few);
  const isRelated = ({ score }: RankedPage): boolean => score >= ranked[0].score * RELATED_SHARE;
  const related = [...named, ...ranked.filter(isRelated).map(({ page }) => page)].slice(0, pdfMaxPages);
  const cited: number[] = [];
  for (const { text } of pagesOf(document, related)) {
    cited.push(...pagesOfCited(document, text));
    yield;
  }
  // Half of the room stays with the prompt's own matches, whatever the first of them cite.
  const half = Math.ceil(pdfMaxPages / 2);
  const fewCited = [...new Set(cited)]
    .filter((page) => !related.includes(page))
    .slice(0, topic === "clear" ? half : few);
  return [...related, ...fewCited, ...ranked.map(({ page }) => page)];
}

function pagesOfCited(document: WrittenDocument, text: string): number[] {
  return findCited(document, text).flatMap(({ pages }: Section): number[] => pages.slice(0, MOST_PAGES_OF_CITED));
}

export function leftOut(document: ToolDocument, read: readonly number[], cause: string): PdfToolWarning[] {
  const chosen = new Set(read);
  const pages = document.selection.filter((page) => !chosen.has(page));
  if (pages.length === 0) return [];
  const message = advise(`${cause} left out ${namePages(pages)}.`, { code: "ask_for_pages" });
  return [{ code: "pages_truncated", ...message, pages, document: document.number }];
}
