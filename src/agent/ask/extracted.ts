import { advise } from "../../core/message.ts";
import { namePages, numbersOf } from "../../core/page-ranges.ts";
import type { WrittenPage } from "../../engine/whole-text.ts";
import { structureOf } from "../../structure/index.ts";
import { describeSection, flatten, type OutlineEntry, withinDepth } from "../../views/outline-lines.ts";
import { takesImages } from "../providers/catalog.ts";
import type { Model } from "../providers/types.ts";
import { answerFrom } from "./answer.ts";
import type { Call, Outcome, Seen } from "./call.ts";
import { firstPages, relevantPages } from "./choose-pages.ts";
import type { ToolDocument } from "./documents.ts";
import type { Excerpt } from "./excerpts.ts";
import { fitExcerpts } from "./fit.ts";
import { extractedGuide, frameExcerpts } from "./frame.ts";
import { cutToFit, hasLittleText, hasText, loadOf, planRuns } from "./plan.ts";
import { roomForPages } from "./tokens.ts";

/** The outline of the pages that are left out takes no more than this, and no more than this share of a context. */
const OUTLINE = { chars: 6000, share: 0.1 };

/** Extraction mode, with as many pages as one request may hold. */
export async function answerWithinBudget(call: Call, model: Model): Promise<Outcome> {
  const { pdfOverflow, pdfMaxPixels, pdfMaxTextChars } = call.settings;
  const choose = pdfOverflow === "relevant" ? relevantPages : firstPages;
  const read = async (document: ToolDocument): Promise<Excerpt> => {
    const { pages, warnings } = await choose(call, document);
    const allImages = hasLittleText(pages);
    const pictured = pages.filter(({ size, imageReason }: WrittenPage) => size && (allImages || imageReason));
    const pictures = takesImages(model.limits) ? { pages: numbersOf(pictured), maxPixels: pdfMaxPixels } : undefined;
    const excerpt = await call.reader.excerpt(document, numbersOf(pages), pictures);
    return withinChars({ ...excerpt, warnings: [...warnings, ...excerpt.warnings] }, pdfMaxTextChars);
  };
  return answerFromExcerpts(call, model, await Promise.all(call.documents.map(read)));
}

/** As many pages as fit, and the start of the next. */
export function withinChars(excerpt: Excerpt, chars: number): Excerpt {
  const [{ pages: whole, load } = { pages: [], load: loadOf({ text: "" }) }] = planRuns(excerpt.pages, { chars });
  const pages = whole.map((page) => ({ ...page, text: cutToFit(page.text, { chars }) }));
  const next = excerpt.pages[pages.length];
  const start = next && cutToFit(next.text, { chars: chars - load.chars - loadOf({ text: "" }).chars });
  if (start) pages.push({ ...next, text: start });
  const cut = numbersOf(excerpt.pages.filter(({ text }, at) => pages[at]?.text !== text)).sort((a, b) => a - b);
  if (cut.length === 0) return excerpt;
  const problem = `The text was cut at ${chars} characters, which leaves out some or all of ${namePages(cut)}.`;
  const warning = { ...advise(problem, { code: "ask_for_pages" }), pages: cut, document: excerpt.document.number };
  return { ...excerpt, pages, warnings: [...excerpt.warnings, { code: "text_truncated", ...warning }] };
}

export function roomInOneRequest({ format, question, documents }: Call, model: Model): number {
  return roomForPages(model, extractedGuide("") + format.instructions + question.prompt, documents.length);
}

export async function answerFromExcerpts(call: Call, model: Model, whole: readonly Excerpt[]): Promise<Outcome> {
  const room = roomInOneRequest(call, model);
  const maxChars = Math.min(OUTLINE.chars, (room * OUTLINE.share) / whole.length);
  let excerpts = fitExcerpts(whole, model, room);
  if (excerpts.some((excerpt) => outlineOfRest(excerpt, maxChars).length > 0)) {
    // No character takes more than a token.
    excerpts = fitExcerpts(whole, model, room - maxChars * whole.length).map((excerpt) => ({
      ...excerpt,
      outline: outlineOfRest(excerpt, maxChars),
    }));
  }
  return {
    answer: await answerFrom(call, model, await frameExcerpts(excerpts)),
    native: false,
    seen: call.documents.map((document) => seenIn(excerpts, document)),
    warnings: excerpts.flatMap(({ warnings }) => warnings),
  };
}

/** So that the model can say where the answer may be. Pages that the caller did not ask for stay unknown to it. */
function outlineOfRest({ document, pages }: Excerpt, maxChars: number): string[] {
  const read = document.file.widest;
  if (!read || pages.length === document.selection.length) return [];
  const rest = new Set(document.selection);
  for (const { number } of pages) rest.delete(number);
  const isOfRest = ({ section }: OutlineEntry): boolean => section.title !== "" && rest.has(section.pages[0]);
  const lines = withinDepth(flatten(structureOf(read).outline).filter(isOfRest), maxChars).map(describeSection);
  const all = lines.join("\n");
  return all.length <= maxChars ? lines : cutToFit(all, { chars: maxChars }).split("\n").slice(0, -1);
}

export function seenIn(excerpts: readonly Excerpt[], document: ToolDocument): Seen {
  const pages = excerpts
    .flatMap((excerpt) => (excerpt.document === document ? excerpt.pages : []))
    .filter((page) => hasText(page) || page.image || !page.needsImage)
    .sort((a, b) => a.number - b.number);
  return {
    pages: pages.map(({ number }) => number),
    imagePages: pages.filter(({ image }) => image).map(({ number }) => number),
  };
}
