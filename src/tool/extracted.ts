import { namePages } from "../core/page-ranges.ts";
import type { Model } from "../providers/types.ts";
import { answerFrom } from "./answer.ts";
import type { Call, Outcome, Seen } from "./call.ts";
import type { ToolDocument } from "./documents.ts";
import { fitExcerpts } from "./fit.ts";
import { extractedGuide, frameExcerpts } from "./frame.ts";
import type { Excerpt } from "./reader.ts";
import { roomForPages } from "./tokens.ts";

/** Extraction mode, in one request. */
export async function answerFromExcerpts(call: Call, model: Model): Promise<Outcome> {
  const whole = await Promise.all(call.documents.map((document) => readWithinBudget(call, document)));
  const room = roomForPages(model, extractedGuide("") + call.question.prompt, whole.length);
  const excerpts = fitExcerpts(whole, model, room);
  return {
    reply: await answerFrom(call, model, await frameExcerpts(excerpts)),
    native: false,
    seen: call.documents.map((document) => seenIn(excerpts, document)),
    warnings: excerpts.flatMap(({ warnings }) => warnings),
  };
}

async function readWithinBudget({ reader, settings }: Call, document: ToolDocument): Promise<Excerpt> {
  const { pdfMaxPages } = settings;
  const excerpt = await reader.excerpt(document, document.selection.slice(0, pdfMaxPages));
  const pages = document.selection.slice(pdfMaxPages);
  if (pages.length === 0) return excerpt;
  const message = `The limit of ${pdfMaxPages} pages left out ${namePages(pages)}. Ask for them with pages, or raise pdfMaxPages.`;
  return {
    ...excerpt,
    warnings: [{ code: "pages_truncated", message, pages, document: document.number }, ...excerpt.warnings],
  };
}

export function seenIn(excerpts: readonly Excerpt[], document: ToolDocument): Seen {
  const pages = excerpts
    .flatMap((excerpt) => (excerpt.document === document ? excerpt.pages : []))
    .filter(({ text, image, needsImage }) => text || image || !needsImage)
    .sort((a, b) => a.number - b.number);
  return {
    pages: pages.map(({ number }) => number),
    imagePages: pages.filter(({ image }) => image).map(({ number }) => number),
  };
}
