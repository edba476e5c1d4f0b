import { MS_PER_PAGE, startPageDeadline } from "../../core/deadline.ts";
import { fromRecord } from "../../core/error-record.ts";
import type { ExtractedPage, ExtractResult } from "../../core/extraction.ts";
import { mergeFindings } from "../../core/findings.ts";
import { type Advice, advise, raise } from "../../core/message.ts";
import { expandPageRanges, namePages, numbersOf } from "../../core/page-ranges.ts";
import type { Steps } from "../../core/steps.ts";
import type { PdfWarning } from "../../core/warnings.ts";
import { keepListYoung } from "../../core/young.ts";
import { checkSignatures } from "../signatures/check.ts";
import { checkAttachments } from "./check-attachments.ts";
import { assembleText } from "./document-stage.ts";
import { type ImageRequest, type RenderedImages, renderImages } from "./images.ts";
import type { Job } from "./job.ts";
import { recognisePages, type ShareScans, scansAlone } from "./ocr/stage.ts";
import { type PageReading, readPage } from "./page-stage.ts";
import { type ShowPartial, startPartials } from "./partial.ts";
import type { ExtractSettings } from "./settings.ts";

/** Reading stops at this multiple of `maxTextChars`: running headers go later, so a little more than it may still fit. */
const READ_AHEAD = 2;

/** Gives the readings of the pages in their order, and `undefined` whenever the next is not ready. */
export type PageReader = (job: Job, pages: readonly number[]) => Iterable<PageReading | undefined>;

/** How a call's pages get read, where threads share them. */
export interface Sharing {
  reader?: PageReader;
  share?: ShareScans;
}

export function selectPages({ document, settings }: Job): { asked: number[]; selected: number[] } {
  const asked = expandPageRanges(settings.pages, document.info.pageCount);
  return { asked, selected: asked.slice(0, settings.maxPages) };
}

export function readJobPage(
  { document, settings, checkpoint, timeoutMs, extendDeadline }: Job,
  page: number,
): PageReading {
  const reading = readPage(document, page, settings, startPageDeadline(checkpoint, timeoutMs));
  // Only a page that is there earns time, so a file gains nothing by the pages it claims.
  if (!reading.unreadable) extendDeadline(MS_PER_PAGE);
  return reading;
}

function* readInOrder(job: Job, pages: readonly number[]): Iterable<PageReading> {
  for (const page of pages) yield readJobPage(job, page);
}

export function* extractSteps(
  call: Job,
  { reader = readInOrder, share = scansAlone }: Sharing = {},
): Steps<ExtractResult> {
  const { document, settings, checkpoint } = call;
  const { asked, selected } = selectPages(call);
  // A page that is alone has no others to leave time for.
  const job = selected.length > 1 ? call : { ...call, timeoutMs: Infinity };
  const wantsText = settings.mode !== "images";

  const signed = yield* checkSignatures(call);
  const ofFile = [...signed.warnings, ...document.warnings];
  const info = { ...document.info, signatures: signed.signatures };
  const showPartial = startPartials(job, function* (read: PageReading[]): Steps<ExtractResult> {
    const text = yield* assembleText(read, settings, checkpoint);
    const pagesProcessed = numbersOf(text.pages);
    const truncated = { text: text.lastPageCut, images: false, pages: true };
    const warnings = mergeFindings([...ofFile, ...warningsOf(read)]);
    return { ...info, text: text.text, images: [], pagesProcessed, truncated, pages: text.pages, warnings };
  });
  const readings = wantsText ? yield* readPages(job, selected, reader, showPartial) : [];
  const isEnough = (first: readonly PageReading[]): boolean => countChars(first) > settings.maxTextChars * READ_AHEAD;
  const ocrWarnings = yield* recognisePages(job, readings, { share, isEnough, showPartial });
  const text = yield* assembleText(readings, settings, checkpoint);
  const rendered = yield* renderImages(job, imageRequests(selected, readings, settings));
  throwIfAllFailed(selected, readings, rendered);
  const attachmentWarnings = settings.checkAttachments ? yield* checkAttachments(call) : [];

  const cutPages = wantsText ? selected.slice(text.pages.length - Number(text.lastPageCut)) : [];
  const unreadPages = asked.slice(selected.length);
  const pages = wantsText ? text.pages : selected.map((number: number): ExtractedPage => ({ number, text: "" }));
  const shown = new Set([...numbersOf(text.pages), ...rendered.images.map(({ page }: ImageRequest): number => page)]);
  return {
    text: text.text,
    images: rendered.images,
    pagesProcessed: selected.filter((page: number): boolean => shown.has(page)),
    truncated: { text: cutPages.length > 0, images: rendered.truncated, pages: unreadPages.length > 0 },
    ...info,
    pages,
    warnings: mergeFindings([
      ...ofFile,
      ...attachmentWarnings,
      ...cutWarnings(unreadPages, cutPages, settings),
      ...warningsOf(readings.slice(0, text.pages.length)),
      ...ocrWarnings,
      ...(settings.mode === "text" ? unshownWarnings(readings.slice(0, text.pages.length)) : rendered.warnings),
    ]),
  };
}

function warningsOf(readings: readonly PageReading[]): PdfWarning[] {
  return readings.flatMap((reading: PageReading): PdfWarning[] => reading.warnings);
}

function countChars(readings: readonly PageReading[]): number {
  return readings.reduce((sum: number, reading: PageReading): number => sum + reading.chars, 0);
}

function* readPages(
  job: Job,
  pages: readonly number[],
  reader: PageReader,
  showPartial: ShowPartial,
): Steps<PageReading[]> {
  const readings = keepListYoung<PageReading>([]);
  let chars = 0;
  for (const reading of reader(job, pages)) {
    job.checkpoint();
    if (!reading) {
      yield;
      continue;
    }
    readings.push(reading);
    yield { stage: "text", done: readings.length, total: pages.length };
    chars += reading.chars;
    if (chars > job.settings.maxTextChars * READ_AHEAD) break;
    if (readings.length < pages.length) yield* showPartial(readings);
  }
  return readings;
}

/** An empty result with warnings is easily taken for an empty document. */
function throwIfAllFailed(
  selected: readonly number[],
  readings: readonly PageReading[],
  { images, failures }: RenderedImages,
): void {
  if (images.length > 0 || readings.some(({ chars }: PageReading): boolean => chars > 0)) return;
  const errors = new Map<number, unknown>();
  for (const { page, error } of failures) errors.set(page, error);
  for (const { number, unreadable } of readings) if (unreadable) errors.set(number, fromRecord(unreadable));
  if (errors.size > 0 && errors.size === selected.length) throw errors.get(selected[0]);
}

function imageRequests(
  selected: readonly number[],
  readings: readonly PageReading[],
  { mode, minTextChars, image }: ExtractSettings,
): ImageRequest[] {
  if (mode === "text") return [];
  if (mode !== "auto") {
    // Rendering would load the page again, and spend the other half of the call's time on it.
    const isSlow = (index: number): boolean => readings[index]?.warnings[0]?.errorCode === "timeout";
    return selected.flatMap((page: number, index: number): ImageRequest[] =>
      isSlow(index) ? [] : [{ page, reason: "requested" }],
    );
  }
  const chars = countChars(readings);
  return readings.flatMap(({ number, imageReason, explained, unreadable }: PageReading): ImageRequest[] => {
    const reason =
      (explained && !image.afterOcr ? undefined : imageReason) ?? (chars < minTextChars ? "little_text" : undefined);
    return reason && !unreadable ? [{ page: number, reason }] : [];
  });
}

function cutWarnings(unread: number[], cut: number[], { maxPages, maxTextChars }: ExtractSettings): PdfWarning[] {
  const warnings: PdfWarning[] = [];
  const ask: Advice = { code: "ask_for_pages" };
  if (unread.length > 0) {
    const problem = `The page limit of ${maxPages} left out ${namePages(unread)}.`;
    warnings.push({ code: "pages_truncated", ...advise(problem, ask, raise("maxPages")), pages: unread });
  }
  if (cut.length > 0) {
    const problem = `The text was cut at ${maxTextChars} characters, which leaves out some or all of ${namePages(cut)}.`;
    warnings.push({ code: "text_truncated", ...advise(problem, ask, raise("maxTextChars")), pages: cut });
  }
  return warnings;
}

function unshownWarnings(readings: readonly PageReading[]): PdfWarning[] {
  const unshown = readings.flatMap(({ number, imageReason, explained }: PageReading): number[] =>
    imageReason && !explained ? [number] : [],
  );
  if (unshown.length === 0) return [];
  const isRead = readings.every(({ imageReason, ocr }: PageReading): boolean => !imageReason || ocr !== undefined);
  const problem = isRead
    ? `There is more on ${namePages(unshown)} than OCR could read, such as a signature, a stamp or a picture.`
    : `The text may not carry the content of ${namePages(unshown)}, as with a scan or a picture.`;
  return [{ code: "images_needed", ...advise(problem, { code: "get_images" }), pages: unshown }];
}
