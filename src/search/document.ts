import type { Block } from "../core/blocks.ts";
import { PdfError } from "../core/errors.ts";
import type { Extract, ExtractedPage, ExtractResult } from "../core/extraction.ts";
import type { PdfInput } from "../core/input.ts";
import { namePages } from "../core/page-ranges.ts";
import type { SearchOptions, SearchResult } from "../core/search.ts";
import { count } from "../core/validate.ts";
import type { PdfWarning } from "../core/warnings.ts";
import { isSearched } from "./passages.ts";
import { rankPassages } from "./rank.ts";

const DEFAULT_LIMIT = 10;

export async function searchDocument(
  extract: Extract,
  input: PdfInput,
  query: string,
  { limit = DEFAULT_LIMIT, ...options }: SearchOptions,
): Promise<SearchResult> {
  if (typeof query !== "string" || !/[\p{L}\p{Nd}]/u.test(query)) {
    throw new PdfError("invalid_option", "The query has no word or number to search for.");
  }
  count("limit", limit);
  const result = await extract(input, {
    ...options,
    mode: "text",
    format: "markdown",
    blocks: true,
    maxPages: Infinity,
    maxTextChars: Infinity,
  });
  const blocks = result.pages.flatMap((page: ExtractedPage): Block[] => page.blocks ?? []);
  const warnings = result.warnings
    .filter(({ code }: PdfWarning): boolean => code !== "images_needed")
    .concat(unsearchedWarnings(result));
  return Object.defineProperty(rankPassages(blocks, query, { limit }), "warnings", { value: warnings }) as SearchResult;
}

/** A scan under a stamp has some text, but not the text that matters. */
function unsearchedWarnings(result: ExtractResult): PdfWarning[] {
  const pages = result.pages
    .filter(({ blocks, imageReason }: ExtractedPage): boolean => imageReason !== undefined || !blocks?.some(isSearched))
    .map((page: ExtractedPage): number => page.number);
  if (pages.length === 0) return [];
  const message = `There is no text to search for some or all of ${namePages(pages)}, as on a scan or in a picture. The answer may be there: read such pages as images.`;
  return [{ code: "pages_not_searched", message, pages }];
}
