import * as z from "zod";
import type { Passage, SearchResult } from "../core/search.ts";
import { optional, toParameters } from "../tool/arguments.ts";
import type { ToolDocument } from "../tool/documents.ts";
import type { PdfCallOptions } from "../tool/options.ts";
import { validate } from "../tool/validate.ts";
import { fileSchema, frame, openFile, type ToolContext, warningLines } from "./local-tool.ts";
import type { AgentResult, AgentTool } from "./types.ts";

/** This many of the longest passages are about as much as one `pdf_read` returns. */
const MAX_PASSAGES = 30;
/** Room for a whole clause as the query. Ranking cannot be interrupted, so a model must not be able to make it long. */
const MAX_QUERY_CHARS = 4000;

const searchSchema = fileSchema.extend({
  query: z
    .string()
    .max(MAX_QUERY_CHARS)
    .describe("Words likely to stand in the passage, in the document's language. Add synonyms."),
  limit: optional(z.int().min(1).max(MAX_PASSAGES)).describe("The most passages to return, 10 by default."),
});

export function createSearchTool(context: ToolContext): AgentTool {
  return {
    name: "pdf_search",
    description: [
      "Find the passages of a PDF that best match some words, over all its pages. Each comes with its page and headings.",
      "It matches words and their forms, not meanings, and cannot see into scans. Read around a passage with pdf_read.",
    ].join(" "),
    inputSchema: searchSchema,
    parameters: toParameters(searchSchema),
    async execute(args: unknown, call: PdfCallOptions = {}): Promise<AgentResult> {
      const { query, limit, ...source } = validate(searchSchema, args ?? {});
      const { document, extract } = await openFile(source, context, call);
      const { searchDocument } = await import("../search/document.ts");
      const passages = await searchDocument(extract, document.bytes, query, { pages: document.selection, limit });
      return {
        content: [{ type: "text", text: await describe(document, passages) }],
        details: { pdf: document.resolved, pageCount: document.pageCount, passages },
      };
    },
  };
}

async function describe(document: ToolDocument, passages: SearchResult): Promise<string> {
  const warnings = warningLines(document, passages.warnings);
  if (passages.length === 0) return ["No passage holds a word of the query. Try other words.", ...warnings].join("\n");
  // As JSON, a passage cannot pose as another or forge its page.
  const lines = passages.map(({ page, headings, text }: Passage): string => JSON.stringify({ page, headings, text }));
  const { open, close } = await frame(document, lines);
  return ["The best matches, best first.", open, ...lines, close, ...warnings].join("\n");
}
