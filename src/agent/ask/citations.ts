import * as z from "zod";
import { throwIfAborted } from "../../core/errors.ts";
import { followUp } from "../../core/follow-up.ts";
import type { Steps } from "../../core/steps.ts";
import type { WrittenDocument } from "../../engine/whole-text.ts";
import { checkQuote } from "../../views/quotes/check.ts";
import type { ToolDocument } from "./documents.ts";
import type { PdfCitation, PdfToolWarning } from "./result.ts";

export const quoteSchema = z.object({ document: z.number(), page: z.number(), quote: z.string() });

/** A quote and its place, as the model gives them. */
export type Claim = Pick<PdfCitation, "quote"> & Partial<Pick<PdfCitation, "document" | "page" | "field">>;

export const HOW_TO_QUOTE =
  "Copy each quote exactly and in one piece, in the document's language, with nothing left out or corrected: a program will look it up. Documents count from 1 in the order given, and pages from 1 as they lie in the file.";

export const QUOTE_IN_TAGS = `Support each statement with the words it rests on, written as <quote document="1" page="3">the exact words</quote>. ${HOW_TO_QUOTE}`;

const QUOTE_TAG = /<quote\b([^<>]*)>((?:(?!<quote\b).)*?)<\/quote>/gis;

/** Turns the tags into ordinary quotes, numbered as in `claims`, to which they are added. */
export function readQuoteTags(answer: string, claims: Claim[] = []): { text: string; claims: Claim[] } {
  const text = answer.replace(QUOTE_TAG, (_, attributes: string, words: string) => {
    const number = (name: string): number | undefined =>
      Number(new RegExp(`${name}\\s*=\\s*["']?(\\d+)`, "i").exec(attributes)?.[1]) || undefined;
    const quote = words.trim().replace(/^["“]([^"“”]*)["”]$/s, "$1");
    return `“${quote}” [${claims.push({ quote, document: number("document"), page: number("page") })}]`;
  });
  return { text, claims };
}

interface Lookup {
  documents: readonly ToolDocument[];
  signal?: AbortSignal;
}

type QuoteResult = Omit<PdfCitation, "quote">;

/** Looks each quote up in the pages that the model saw, first in the document it names. */
export async function checkClaims(
  { documents, signal }: Lookup,
  claims: readonly Claim[],
  seen: readonly { pages: number[] }[],
): Promise<PdfCitation[]> {
  if (claims.length === 0) return [];
  const byDocument = await Promise.all(documents.map((document, i) => lookUp(document, seen[i].pages, claims, signal)));
  return claims.map((claim: Claim, index: number): PdfCitation => {
    const results = byDocument.map((all: QuoteResult[]): QuoteResult => all[index]);
    const named = results.find(({ document }) => document === claim.document) ?? results[0];
    // Words struck out in the document that the model names are not made good by another document.
    const found = [named, ...results].find(({ regions }) => regions !== undefined);
    return { quote: claim.quote, ...(claim.field && { field: claim.field }), ...(found ?? named) };
  });
}

/** OCR reads only the pages that a quote is said to be on, and only for a quote that is nowhere else. */
async function lookUp(
  { number, file }: ToolDocument,
  seen: number[],
  claims: readonly Claim[],
  signal: AbortSignal | undefined,
): Promise<QuoteResult[]> {
  const results = claims.map(
    ({ page }): QuoteResult => ({ document: number, page, verified: false, reason: "no_text" }),
  );
  const within = new Set(seen);
  function* checkAll(document: WrittenDocument): Steps<void> {
    for (const [index, { quote, page }] of claims.entries()) {
      if (results[index].reason !== "no_text") continue;
      const { regions, ...check } = yield* checkQuote(document, quote, { page, within });
      results[index] = { document: number, page, ...check, ...(check.box && { regions }) };
    }
  }
  try {
    const plain = await file.holding(seen, { ocr: false });
    await followUp(plain, checkAll(plain), signal);
    const claimed = results.flatMap(({ reason, page }): number[] => (reason !== "no_text" ? [] : page ? [page] : seen));
    const unread = [...new Set(claimed)].filter((page: number): boolean => within.has(page));
    if (unread.length === 0) return results;
    const { document: recognised } = await file.inTime(unread);
    await followUp(recognised, checkAll(recognised), signal);
  } catch {
    // The answer is paid for, and still of use with its quotes unverified.
    throwIfAborted(signal);
  }
  return results;
}

export const REASONS = {
  not_found: "is not in the document's visible text",
  not_in_force: "holds words that are struck out or hidden",
  no_text: "cannot be checked, since its page has no text to search",
};

export function citationWarnings(citations: readonly PdfCitation[]): PdfToolWarning[] {
  if (citations.length === 0) {
    return [{ code: "quote_unverified", message: "The model quoted nothing, so nothing was checked.", pages: [] }];
  }
  return citations.flatMap(({ reason, document, page }, index): PdfToolWarning[] => {
    if (!reason) return [];
    const message = `Quote [${index + 1}] ${REASONS[reason]}.`;
    return [{ code: "quote_unverified", message, pages: page ? [page] : [], document }];
  });
}
