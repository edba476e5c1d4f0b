import { PdfError, throwIfAborted } from "../core/errors.ts";
import { formatPages, namePages } from "../core/page-ranges.ts";
import { modelFailed } from "../providers/ask.ts";
import { takesImages } from "../providers/catalog.ts";
import type { Model } from "../providers/types.ts";
import { answerFrom } from "./answer.ts";
import type { Call, Outcome } from "./call.ts";
import { leftOut } from "./choose-pages.ts";
import { QUOTE_IN_TAGS } from "./citations.ts";
import type { ToolDocument } from "./documents.ts";
import { answerFromExcerpts, answerWithinBudget, roomInOneRequest, seenIn } from "./extracted.ts";
import { fitExcerpts } from "./fit.ts";
import { extractedGuide, frameExcerpts, frameFindings, textPart } from "./frame.ts";
import type { Excerpt } from "./reader.ts";
import type { PdfToolWarning } from "./result.ts";
import { roomForPages, textTokens } from "./tokens.ts";
import { planWindows, type Window } from "./window-plan.ts";

const TAKE_NOTES =
  "These pages are one part of the material. The other parts are read apart from them, and the final answer is written from the notes on all parts. Write those notes: all in these pages that bears on the request, with page numbers and exact names and figures. If nothing does, say so in one line.";

/** A model that fails this many windows before it has read one is given up, rather than sent all the rest. */
const FAILURES_BEFORE_GIVING_UP = 2;

interface Stretch extends Window {
  document: ToolDocument;
}

type Reading = { stretch: Stretch; warnings: PdfToolWarning[] } & (
  | { excerpt: Excerpt; notes: string; error?: undefined }
  | { error: PdfError }
);

/** Extraction mode over every page: notes on each window, then one answer from the notes. */
export async function answerInWindows(call: Call, model: Model): Promise<Outcome> {
  const instructions = call.settings.pdfCitations ? `${TAKE_NOTES} ${QUOTE_IN_TAGS}` : TAKE_NOTES;
  const room = Math.min(
    roomForPages(model, extractedGuide("") + instructions + call.question.prompt, 1),
    roomInOneRequest(call, model),
  );
  const plans = await Promise.all(call.documents.map((document) => plan(call, model, document, room)));
  const planned = plans.flatMap(({ stretches }) => stretches);
  if (planned.length === 0 || room <= 0) return answerWithinBudget(call, model);
  if (
    plans.every(({ stretches, blind }) => stretches.length === 1 && blind.length === 0) &&
    fitTogether(planned, model, room)
  ) {
    return answerFromExcerpts(call, model, await Promise.all(planned.map((stretch) => excerptOf(call, stretch))));
  }

  const stretches = withinCallCap(
    plans.map((each) => each.stretches),
    call.settings.pdfMaxCalls - 1,
  );
  const readings = await readAll(call, stretches, model, (stretch) =>
    takeNotes(call, model, stretch, instructions, room),
  );
  const cuts = call.documents.flatMap((document, index) => {
    const { blind } = plans[index];
    const covered = [...blind, ...stretches.flatMap((stretch) => (stretch.document === document ? stretch.pages : []))];
    const cap = `The limit of ${call.settings.pdfMaxCalls} requests (pdfMaxCalls)`;
    return [...leftOut(document, covered, cap), ...blindWarnings(document, blind)];
  });
  return combine(call, model, readings, [...cuts, ...readings.flatMap(({ warnings }) => warnings)]);
}

interface Plan {
  stretches: Stretch[];
  /** Pages with no text, which a model that takes no images cannot read. */
  blind: number[];
}

async function plan(
  { reader, settings }: Call,
  { limits }: Model,
  document: ToolDocument,
  room: number,
): Promise<Plan> {
  const reachable = document.selection.slice(0, settings.pdfMaxPages * settings.pdfMaxCalls);
  const { pages } = await reader.survey(document, reachable);
  const readable = pages.filter(({ text, imageReason }) => text || !imageReason || takesImages(limits));
  const usable = takesImages(limits) || readable.some(({ text }) => text) ? readable : [];
  const numbers = new Set(usable.map(({ number }) => number));
  return {
    stretches: planWindows(usable, settings, limits, room).map((window) => ({ ...window, document })),
    blind: pages.map(({ number }) => number).filter((number) => !numbers.has(number)),
  };
}

function blindWarnings({ number }: ToolDocument, pages: number[]): PdfToolWarning[] {
  if (pages.length === 0) return [];
  const message = `The model takes no images, so it did not see what is pictured or scanned on ${namePages(pages)}.`;
  return [{ code: "images_dropped", message, pages, document: number }];
}

function fitTogether(stretches: readonly Stretch[], { limits }: Model, room: number): boolean {
  const images = stretches.reduce((sum, stretch) => sum + stretch.images, 0);
  const tokens = stretches.reduce((sum, stretch) => sum + stretch.tokens, 0);
  // Images grow to fill a limited context, so they cannot share one with another window.
  const crowded = images > 0 && room < Infinity;
  return stretches.length === 1 || (!crowded && tokens <= room && images <= (limits.maxImages ?? Infinity));
}

/** The documents take turns, so that a long first one cannot use up the requests. */
function withinCallCap(byDocument: readonly Stretch[][], cap: number): Stretch[] {
  const turns = byDocument.flatMap((stretches) => stretches.map((stretch, turn) => ({ stretch, turn })));
  const kept = new Set(turns.toSorted((a, b) => a.turn - b.turn).slice(0, cap));
  return turns.filter((entry) => kept.has(entry)).map(({ stretch }) => stretch);
}

function excerptOf({ reader }: Call, { document, pages, tuning }: Stretch): Promise<Excerpt> {
  return reader.excerpt(document, pages, tuning);
}

async function readAll(
  { onProgress }: Call,
  stretches: readonly Stretch[],
  { limits: { maxConcurrency = 1 } }: Model,
  read: (stretch: Stretch) => Promise<Reading>,
): Promise<Reading[]> {
  const readings: Reading[] = [];
  while (readings.length < stretches.length) {
    onProgress?.({ stage: "model", done: readings.length, total: stretches.length + 1 });
    readings.push(...(await Promise.all(stretches.slice(readings.length, readings.length + maxConcurrency).map(read))));
    const hopeless = readings.length >= Math.min(FAILURES_BEFORE_GIVING_UP, stretches.length);
    if (hopeless && readings.every(({ error }) => error)) throw readings[0].error;
  }
  return readings;
}

async function takeNotes(
  call: Call,
  model: Model,
  stretch: Stretch,
  instructions: string,
  room: number,
): Promise<Reading> {
  const { pages, document } = stretch;
  const warning = (code: PdfToolWarning["code"], message: string): PdfToolWarning => ({
    code,
    message,
    pages,
    document: document.number,
  });
  try {
    const [excerpt] = fitExcerpts([await excerptOf(call, stretch)], model, room);
    const { guide, parts } = await frameExcerpts([excerpt]);
    const request = { system: `${guide}\n\n${instructions}`, parts: [...parts, textPart(call.question.prompt)] };
    const { text, cutOff } = await call.ask(model, request);
    const cut = cutOff ? [warning("answer_truncated", `The model's notes on ${namePages(pages)} were cut off.`)] : [];
    return { stretch, excerpt, notes: text, warnings: [...excerpt.warnings, ...cut] };
  } catch (error) {
    throwIfAborted(call.signal);
    if (!(error instanceof PdfError)) throw error;
    // Only the code: the message may hold a server's words, and warnings are shown to models as our own.
    const message = `Reading ${namePages(pages)} failed (${error.code}), so the answer does not cover that part.`;
    return { stretch, error, warnings: [warning("window_failed", message)] };
  }
}

async function combine(call: Call, model: Model, readings: Reading[], warnings: PdfToolWarning[]): Promise<Outcome> {
  const done = readings.flatMap((reading) => (reading.error ? [] : [reading]));
  const findings = done.map(({ stretch, notes }) => ({
    document: stretch.document,
    pages: formatPages(stretch.pages),
    notes,
  }));
  const material = await frameFindings(findings, [...call.documents.flatMap((each) => each.warnings), ...warnings]);
  const text = material.parts.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (textTokens(text) > roomForPages(model, material.guide + call.format.instructions + call.question.prompt, 0)) {
    throw modelFailed(
      model,
      "its notes on all the pages do not fit its context. Ask about fewer pages, or raise contextTokens.",
    );
  }
  const excerpts = done.map(({ excerpt }) => excerpt);
  return {
    answer: await answerFrom(call, model, material, readings.length + 1),
    native: false,
    seen: call.documents.map((document) => seenIn(excerpts, document)),
    warnings,
    attempts: readings.flatMap(({ error }) =>
      error ? [{ provider: model.provider, model: model.id, error: error.message }] : [],
    ),
  };
}
