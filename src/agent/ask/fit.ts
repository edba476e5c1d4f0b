import { PdfError } from "../../core/errors.ts";
import { advise, raise } from "../../core/message.ts";
import { namePages } from "../../core/page-ranges.ts";
import { nameOf } from "../providers/ask.ts";
import { takesImages } from "../providers/catalog.ts";
import type { Model } from "../providers/types.ts";
import type { ToolDocument } from "./documents.ts";
import type { Excerpt, ExcerptPage } from "./excerpts.ts";
import { cutToFit, firstRun, fits, hasText, inTurns, loadOf } from "./plan.ts";
import type { PdfToolWarning } from "./result.ts";

/** Cuts excerpts down to what one model takes, in `room` tokens. Each cut gets a warning. */
export function fitExcerpts(excerpts: readonly Excerpt[], model: Model, room: number): Excerpt[] {
  const allowedImages = takesImages(model.limits) ? (model.limits.maxImages ?? Infinity) : 0;
  if (allowedImages === 0 && !excerpts.some(({ pages }) => pages.some(hasText))) throw noText(excerpts, model);
  const kept = keepPages(excerpts, allowedImages, room);
  if (room < Infinity && ![...kept.values()].some(({ text, image }) => text || image)) {
    const problem = `The context of ${nameOf(model)} has no room for a page.`;
    throw new PdfError("model_failed", advise(problem, "shorten the prompt", raise("contextTokens")));
  }
  return excerpts.map((excerpt) => ({
    ...excerpt,
    pages: excerpt.pages.flatMap((page) => kept.get(page) ?? []),
    warnings: [...excerpt.warnings, ...cutWarnings(excerpt, kept, model)],
  }));
}

function noText(excerpts: readonly Excerpt[], model: Model): PdfError {
  for (const { document, warnings } of excerpts) {
    const late = warnings.find(({ code }: PdfToolWarning): boolean => code === "ocr_incomplete");
    if (late) return Object.assign(new PdfError("timeout", late), { file: document.name });
  }
  const problem = `Model ${nameOf(model)} does not support images and PDF has no extractable text.`;
  const error = new PdfError("no_text", advise(problem, "use a model that takes images", { code: "declare_images" }));
  return Object.assign(error, { file: excerpts[0].document.name });
}

/** Each page that is kept, and what is shown of it. Part of a document's first page is better than none of the document. */
function keepPages(excerpts: readonly Excerpt[], allowedImages: number, room: number): Map<ExcerptPage, ExcerptPage> {
  const queue = inTurns(excerpts.map(({ pages }) => pages));
  const firstPages = excerpts.filter(({ pages }) => pages.length > 0).length;
  let [imagesLeft, tokensLeft] = [allowedImages, room];
  const shown = queue.map((page: ExcerptPage, index: number): ExcerptPage => {
    let fitted = imagesLeft > 0 ? page : { ...page, image: undefined };
    if (index < firstPages) {
      const share = { tokens: tokensLeft / (firstPages - index) };
      if (!fits(loadOf(fitted), share)) fitted = { ...page, image: undefined, text: cutToFit(page.text, share) };
      tokensLeft -= loadOf(fitted).tokens;
    }
    if (fitted.image) imagesLeft--;
    return fitted;
  });
  return new Map(firstRun(shown, { tokens: room }).map((page, index) => [queue[index], page]));
}

function cutWarnings(
  { document, pages }: Excerpt,
  kept: Map<ExcerptPage, ExcerptPage>,
  model: Model,
): PdfToolWarning[] {
  const numbersWhere = (test: (page: ExcerptPage, shown?: ExcerptPage) => unknown): number[] =>
    pages
      .filter((page) => test(page, kept.get(page)))
      .map(({ number }) => number)
      .sort((a, b) => a - b);
  const cut = numbersWhere((page, shown) => shown?.text !== page.text);
  const { contextTokens } = model.limits;
  const images = takesImages(model.limits);
  const unseen = numbersWhere((page, shown) => shown && !shown.image && (images ? page.image : page.needsImage));
  const warnings: PdfToolWarning[] = [];
  if (cut.length > 0) {
    const problem = `The model's context of ${contextTokens} tokens left out some or all of ${namePages(cut)}.`;
    const message = advise(problem, { code: "ask_for_pages" });
    warnings.push({ code: "context_truncated", ...message, pages: cut, document: document.number });
  }
  return [...warnings, ...imagesDropped(document, unseen, model)];
}

export function imagesDropped({ number }: ToolDocument, pages: number[], { limits }: Model): PdfToolWarning[] {
  if (pages.length === 0) return [];
  const why = takesImages(limits) ? "has no room for more images" : "takes no images";
  const message = `The model ${why}, so it did not see what is pictured or scanned on ${namePages(pages)}.`;
  return [{ code: "images_dropped", message, pages, document: number }];
}
