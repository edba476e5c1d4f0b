import { type Passage, type PdfInput, type SearchResult, searchPdf } from "../entries/index.ts";
import { printableJson } from "../terminal/printable.ts";
import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { warn, warnOfAll, writeResult } from "./output.ts";
import { type Access, Reader } from "./reader.ts";

export async function run([file, ...words]: string[], flags: Flags): Promise<void> {
  const query = words.join(" ").trim();
  if (!query) throw new UsageError("search takes a PDF, and then the words to look for.");
  await using reader = await Reader.start(flags);
  const options = { engine: reader.engine, limit: flags.limit, pages: flags.pages };
  const passages = await reader.read(file, (input: PdfInput, access: Access): Promise<SearchResult> => {
    return searchPdf(input, query, { ...options, ...access });
  });
  const { warnings } = passages;
  await writeResult(
    flags.json ? printableJson({ passages, warnings }) : passages.map(describe).join("\n\n"),
    flags.output,
  );
  warnOfAll(flags, warnings);
  if (passages.length === 0) warn(flags, "No passage holds any of those words.");
}

/** The document's lines are indented, so that none can pass for the head of another passage. */
function describe({ page, headings, text }: Passage): string {
  const path = headings.join(" > ").replace(/\s+/g, " ");
  return `page ${page}${path && `: ${path}`}\n${text.replace(/^/gm, "  ")}`;
}
