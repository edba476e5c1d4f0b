import { PdfError } from "../../core/errors.ts";
import { pattern } from "../../core/pattern.ts";

/** Room for several pages as the query. Every word of a document is compared with the query's. */
export const MAX_QUERY_CHARS = 10_000;
const SEARCHABLE = pattern`[\p{L}\p{Nd}]`;

export function checkQuery(query: string): void {
  if (typeof query !== "string" || !SEARCHABLE.test(query)) {
    throw new PdfError("invalid_option", "The query has no word or number to search for.");
  }
  if (query.length > MAX_QUERY_CHARS) {
    const message = `The query has ${query.length} characters, and the limit is ${MAX_QUERY_CHARS}. Search for its key words.`;
    throw new PdfError("invalid_option", message);
  }
}

/** A prompt of any length as a query. The question of a long one stands before or after what was pasted into it. */
export function toQuery(prompt: string): string {
  if (prompt.length <= MAX_QUERY_CHARS) return prompt;
  return `${prompt.slice(0, MAX_QUERY_CHARS / 2)} ${prompt.slice(1 - MAX_QUERY_CHARS / 2)}`;
}
