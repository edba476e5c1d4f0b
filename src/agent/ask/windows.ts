import { PdfError, throwIfAborted } from "../../core/errors.ts";
import { namePages } from "../../core/page-ranges.ts";
import { takesImages } from "../providers/catalog.ts";
import { RequestTooLargeError } from "../providers/too-large.ts";
import type { Model } from "../providers/types.ts";
import { answerFrom, requestFor } from "./answer.ts";
import type { Call, Outcome } from "./call.ts";
import { leftOut } from "./choose-pages.ts";
import { QUOTE_IN_TAGS } from "./citations.ts";
import type { ToolDocument } from "./documents.ts";
import { type Excerpt, warningsAbout } from "./excerpts.ts";
import { answerFromExcerpts, answerWithinBudget, roomInOneRequest, seenIn, withinChars } from "./extracted.ts";
import { pagesOf } from "./file.ts";
import { fitExcerpts, imagesDropped } from "./fit.ts";
import { extractedGuide, frameExcerpts, frameNotes } from "./frame.ts";
import { condense, notesDoNotFit } from "./notes.ts";
import { hasText, inTurns } from "./plan.ts";
import { type PdfToolWarning, toAttempt } from "./result.ts";
import { assumedRoom, roomForPages, textTokens } from "./tokens.ts";
import { planWindows, type Window } from "./window-plan.ts";
import { newWarnings } from "./wording.ts";

const TAKE_NOTES =
  "These pages are one part of the material. The other parts are read apart from them, and the final answer is written from the notes on all parts. Write those notes: all in these pages that bears on the request, with page numbers and exact names and figures. If nothing does, say so in one line.";

/** A model that fails this many windows before it has read one is given up, rather than sent all the rest. */
const FAILURES_BEFORE_GIVING_UP = 2;

/** A provider that refuses a window of fewer tokens than this has some other objection than its length. */
const SMALLEST_WINDOW = 1000;

interface DocumentWindow extends Window {
  document: ToolDocument;
}

type WindowResult = { window: DocumentWindow; warnings: PdfToolWarning[] } & (
  | { excerpt: Excerpt; notes: string; error?: undefined }
  | { error: PdfError }
);

/** How one attempt reads its windows. Sizes are in tokens. */
interface Pass {
  instructions: string;
  /** What the declared context has for pages. */
  room: number;
  /** What a window may hold: `room`, or less where the context is only a guess. */
  size: number;
}

/** Extraction mode over every page: in one request if they fit, else notes on each window and an answer from those. */
export async function answerInWindows(call: Call, model: Model, guess = assumedRoom(model)): Promise<Outcome> {
  const instructions = [TAKE_NOTES, call.settings.pdfCitations && QUOTE_IN_TAGS, call.format.aim]
    .filter(Boolean)
    .join(" ");
  const room = Math.min(
    roomForPages(model, extractedGuide("") + instructions + call.question.prompt, 1),
    roomInOneRequest(call, model),
  );
  const size = Math.min(room, guess);
  const plans = await Promise.all(call.documents.map((document) => plan(call, model, document, size)));
  const planned = plans.flatMap(({ windows }) => windows);
  if (planned.length === 0 || room <= 0) return answerWithinBudget(call, model);
  const inOne = plans.every(({ windows }) => windows.length <= 1) && fitTogether(planned, model, size);
  try {
    return await (inOne
      ? answerAtOnce(call, model, plans)
      : answerFromNotes(call, model, plans, { instructions, room, size }));
  } catch (error) {
    const largest = planned.reduce((most, { tokens }) => (inOne ? most + tokens : Math.max(most, tokens)), 0);
    const half = Math.min(size, largest) / 2;
    if (!(error instanceof RequestTooLargeError) || half < SMALLEST_WINDOW) throw error;
    return answerInWindows(call, model, half);
  }
}

async function answerAtOnce(call: Call, model: Model, plans: readonly Plan[]): Promise<Outcome> {
  const read = async ({ windows: [window], warnings }: Plan, index: number): Promise<Excerpt> => {
    const document = call.documents[index];
    const excerpt = window ? await excerptOf(call, window) : { document, pages: [], warnings: [] };
    return { ...excerpt, warnings: distinct([...excerpt.warnings, ...warnings]) };
  };
  return answerFromExcerpts(call, model, await Promise.all(plans.map(read)));
}

async function answerFromNotes(call: Call, model: Model, plans: readonly Plan[], pass: Pass): Promise<Outcome> {
  const windows = withinCallCap(
    plans.map((each) => each.windows),
    call.settings.pdfMaxCalls - 1,
  );
  const readings = await readAll(call, windows, model, (window) => takeNotes(call, model, window, pass));
  const cuts = call.documents.flatMap((document, index) => {
    const { unread, warnings } = plans[index];
    const covered = [...unread, ...windows.flatMap((window) => (window.document === document ? window.pages : []))];
    const cap = `The limit of ${call.settings.pdfMaxCalls} requests`;
    return [...leftOut(document, covered, cap), ...warnings];
  });
  return combine(call, model, readings, distinct([...cuts, ...readings.flatMap(({ warnings }) => warnings)]), pass);
}

interface Plan {
  windows: DocumentWindow[];
  /** Pages with no text, which a model that takes no images cannot read. */
  unread: number[];
  /** Which those are, and why OCR did not read them. */
  warnings: PdfToolWarning[];
}

async function plan({ settings }: Call, model: Model, document: ToolDocument, room: number): Promise<Plan> {
  const { limits } = model;
  const reachable = document.selection.slice(
    0,
    (settings.windowBudgets.pdfMaxPages ?? Infinity) * settings.pdfMaxCalls,
  );
  // A page that cannot be read keeps its place, so that its window reports it.
  const read = await document.file.holding(reachable, { ocr: !takesImages(limits) });
  const pages = pagesOf(read, reachable);
  const readable = pages.filter((page) => hasText(page) || page.ocr || !page.imageReason || takesImages(limits));
  const usable = takesImages(limits) || readable.some(hasText) ? readable : [];
  const numbers = new Set(usable.map(({ number }) => number));
  const unread = pages.map(({ number }) => number).filter((number) => !numbers.has(number));
  const ofOcr = warningsAbout(unread, read.warnings).filter(({ code }) => code.startsWith("ocr_"));
  return {
    windows: planWindows(usable, settings, model, room).map((window) => ({ ...window, document })),
    unread,
    warnings: [...newWarnings(document, ofOcr), ...imagesDropped(document, unread, model)],
  };
}

/** A warning about many pages comes with each window that has one of them. */
function distinct(warnings: readonly PdfToolWarning[]): PdfToolWarning[] {
  return [...new Map(warnings.map((warning) => [`${warning.document} ${warning.message}`, warning])).values()];
}

function fitTogether(windows: readonly DocumentWindow[], { limits }: Model, room: number): boolean {
  const images = windows.reduce((sum, window) => sum + window.pictures.pages.length, 0);
  const tokens = windows.reduce((sum, window) => sum + window.tokens, 0);
  return windows.length === 1 || (tokens <= room && images <= (limits.maxImages ?? Infinity));
}

function withinCallCap(byDocument: readonly DocumentWindow[][], cap: number): DocumentWindow[] {
  const kept = new Set(inTurns(byDocument).slice(0, cap));
  return byDocument.flat().filter((window) => kept.has(window));
}

async function excerptOf({ reader, settings }: Call, { document, pages, pictures }: DocumentWindow): Promise<Excerpt> {
  const excerpt = await reader.excerpt(document, pages, pictures);
  return withinChars(excerpt, settings.windowBudgets.pdfMaxTextChars ?? Infinity);
}

async function readAll(
  { onProgress }: Call,
  windows: readonly DocumentWindow[],
  { limits: { maxConcurrency = 1 } }: Model,
  read: (window: DocumentWindow) => Promise<WindowResult>,
): Promise<WindowResult[]> {
  const readings: WindowResult[] = [];
  while (readings.length < windows.length) {
    onProgress?.({ stage: "model", done: readings.length, total: windows.length + 1 });
    const batch = windows.slice(readings.length, readings.length + maxConcurrency).map(read);
    // No request is left running when one of them ends the pass.
    await Promise.allSettled(batch);
    readings.push(...(await Promise.all(batch)));
    const hopeless = readings.length >= Math.min(FAILURES_BEFORE_GIVING_UP, windows.length);
    if (hopeless && readings.every(({ error }) => error)) throw readings[0].error;
  }
  return readings;
}

async function takeNotes(
  call: Call,
  model: Model,
  window: DocumentWindow,
  { instructions, room }: Pass,
): Promise<WindowResult> {
  const { pages, document } = window;
  const warning = (code: PdfToolWarning["code"], message: string): PdfToolWarning => ({
    code,
    message,
    pages,
    document: document.number,
  });
  try {
    const [excerpt] = fitExcerpts([await excerptOf(call, window)], model, room);
    const request = await requestFor(call, model, await frameExcerpts([excerpt]), instructions);
    const { text, cutOff } = await call.ask(model, request);
    const cut = cutOff ? [warning("answer_truncated", `The model's notes on ${namePages(pages)} were cut off.`)] : [];
    return { window, excerpt, notes: text, warnings: [...excerpt.warnings, ...cut] };
  } catch (error) {
    throwIfAborted(call.signal);
    if (!(error instanceof PdfError)) throw error;
    // Smaller windows will get these pages read.
    if (error instanceof RequestTooLargeError && pages.length > 1 && window.tokens >= 2 * SMALLEST_WINDOW) throw error;
    // Only the code: the message may hold a server's words, and warnings are shown to models as our own.
    const message = `Reading ${namePages(pages)} failed (${error.code}), so the answer does not cover that part.`;
    return { window, error, warnings: [warning("window_failed", message)] };
  }
}

async function combine(
  call: Call,
  model: Model,
  readings: WindowResult[],
  warnings: PdfToolWarning[],
  { size }: Pass,
): Promise<Outcome> {
  const done = readings.flatMap((reading) => (reading.error ? [] : [reading]));
  const findings = done.map(({ window, notes }) => ({
    document: window.document,
    pages: window.pages,
    notes,
  }));
  // Merging takes further requests, which a cap has no place for.
  const notes = call.settings.pdfMaxCalls < Infinity ? findings : await condense(call, model, findings, size);
  const material = await frameNotes(notes, [...call.documents.flatMap((each) => each.warnings), ...warnings]);
  const text = material.parts.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (textTokens(text) > roomForPages(model, material.guide + call.format.instructions + call.question.prompt, 0)) {
    throw notesDoNotFit(model);
  }
  const excerpts = done.map(({ excerpt }) => excerpt);
  return {
    answer: await answerFrom(call, model, material, readings.length + 1),
    native: false,
    seen: call.documents.map((document) => seenIn(excerpts, document)),
    warnings,
    attempts: readings.flatMap(({ error }) => (error ? [toAttempt(model, error)] : [])),
  };
}
