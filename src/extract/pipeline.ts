import type { ExtractedPage, ExtractResult } from "../core/extraction.ts";
import { mergeFindings } from "../core/findings.ts";
import { expandPageRanges, namePages } from "../core/page-ranges.ts";
import type { PdfWarning } from "../core/warnings.ts";
import { assembleText, type DocumentText } from "./document-stage.ts";
import { type ImageRequest, renderImages } from "./images.ts";
import type { Job, Steps } from "./job.ts";
import { type PageReading, readPage } from "./page-stage.ts";
import type { ExtractSettings } from "./settings.ts";

/** Reading stops at this multiple of `maxTextChars`: running headers go later, so a little more than it may still fit. */
const READ_AHEAD = 2;

export function* extractSteps(job: Job): Steps<ExtractResult> {
  const { document, settings, checkpoint } = job;
  const asked = expandPageRanges(settings.pages, document.info.pageCount);
  const selected = asked.slice(0, settings.maxPages);
  const wantsText = settings.mode !== "images";

  const readings = wantsText ? yield* readPages(job, selected) : [];
  const text = assembleText(readings, settings, checkpoint);
  const rendered = yield* renderImages(job, imageRequests(selected, readings, settings));

  const cutPages = wantsText ? selected.slice(text.pages.length - Number(text.lastPageCut)) : [];
  const unreadPages = asked.slice(selected.length);
  const pages = wantsText ? text.pages : selected.map((number: number): ExtractedPage => ({ number, text: "" }));
  const shown = new Set([...numbersOf(text), ...rendered.images.map(({ page }: ImageRequest): number => page)]);
  return {
    text: text.text,
    images: rendered.images,
    pagesProcessed: selected.filter((page: number): boolean => shown.has(page)),
    truncated: { text: cutPages.length > 0, images: rendered.truncated, pages: unreadPages.length > 0 },
    ...document.info,
    pages,
    warnings: mergeFindings([
      ...document.warnings,
      ...cutWarnings(unreadPages, cutPages, settings),
      ...readings.slice(0, text.pages.length).flatMap((reading: PageReading): PdfWarning[] => reading.warnings),
      ...rendered.warnings,
    ]),
  };
}

function numbersOf({ pages }: DocumentText): number[] {
  return pages.map((page: ExtractedPage): number => page.number);
}

function* readPages({ document, settings, checkpoint }: Job, pages: readonly number[]): Steps<PageReading[]> {
  const readings: PageReading[] = [];
  let chars = 0;
  for (const page of pages) {
    const reading = readPage(document, page, settings, checkpoint);
    readings.push(reading);
    yield { stage: "text", done: readings.length, total: pages.length };
    chars += reading.chars;
    if (chars > settings.maxTextChars * READ_AHEAD) break;
  }
  return readings;
}

function imageRequests(
  selected: readonly number[],
  readings: readonly PageReading[],
  { mode, minTextChars }: ExtractSettings,
): ImageRequest[] {
  if (mode === "text") return [];
  if (mode !== "auto") return selected.map((page: number): ImageRequest => ({ page, reason: "requested" }));
  const chars = readings.reduce((sum: number, reading: PageReading): number => sum + reading.chars, 0);
  return readings.flatMap(({ number, imageReason, unreadable }: PageReading): ImageRequest[] => {
    const reason = imageReason ?? (chars < minTextChars ? "little_text" : undefined);
    return reason && !unreadable ? [{ page: number, reason }] : [];
  });
}

function cutWarnings(unread: number[], cut: number[], { maxPages, maxTextChars }: ExtractSettings): PdfWarning[] {
  const warnings: PdfWarning[] = [];
  if (unread.length > 0) {
    const message = `The page limit of ${maxPages} left out ${namePages(unread)}. Ask for those pages, or raise the limit.`;
    warnings.push({ code: "pages_truncated", message, pages: unread });
  }
  if (cut.length > 0) {
    const message = `The text was cut at ${maxTextChars} characters, which leaves out some or all of ${namePages(cut)}. Ask for those pages, or raise maxTextChars.`;
    warnings.push({ code: "text_truncated", message, pages: cut });
  }
  return warnings;
}
