import { PdfError } from "../../core/errors.ts";
import type { Steps } from "../../core/steps.ts";
import type { Block } from "../../model/blocks.ts";
import { type DocumentData, type DocumentPage, lacksText } from "../../model/document.ts";
import type { Region } from "../../model/lines.ts";
import { createOcrTest } from "../regions.ts";
import { buildQuoteIndex, findQuote, type QuoteIndex, type QuoteMatch, type QuotePlace } from "./find.ts";

/** Whether some words stand in a document, and where. */
export interface QuoteCheck {
  verified: boolean;
  /** Why not: the words are nowhere, or only struck out or hidden, or may be on a page that has no text to search. */
  reason?: "not_found" | "not_in_force" | "no_text";
  /** A box for each line of the very words. Empty when they were not found. */
  regions: Region[];
  /** OCR read them, and may have read wrongly: check a figure against the page. */
  ocr?: true;
}

const indexes = new WeakMap<DocumentData["pages"], QuoteIndex>();

export function* checkQuote(
  { pages }: Pick<DocumentData, "pages">,
  quote: string,
  place: QuotePlace = {},
): Steps<QuoteCheck & Partial<Pick<QuoteMatch, "page" | "box">>> {
  if (typeof quote !== "string") throw new PdfError("invalid_option", "A quote must be a string.");
  const index =
    indexes.get(pages) ?? (yield* buildQuoteIndex(pages.flatMap((page: DocumentPage): Block[] => page.blocks)));
  indexes.set(pages, index);
  const match = yield* findQuote(index, quote, place);
  if (!match) {
    const mayHoldIt = (page: DocumentPage): boolean =>
      place.page === undefined
        ? lacksText(page) && page.imageReason !== "picture" && place.within?.has(page.number) !== false
        : page.number === place.page && (lacksText(page) || page.blocks.length === 0);
    return { verified: false, reason: pages.some(mayHoldIt) ? "no_text" : "not_found", regions: [] };
  }
  const { inForce, ...found } = match;
  const isOcr = createOcrTest({ pages })(found.regions);
  return { verified: inForce, ...(!inForce && { reason: "not_in_force" }), ...found, ...(isOcr && { ocr: true }) };
}
