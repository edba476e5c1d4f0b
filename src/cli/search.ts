import { existsSync } from "node:fs";
import { runAtOnce } from "../core/steps.ts";
import type { Passage, PdfWarning, ReadDocument } from "../entries/index.ts";
import { printableJson } from "../terminal/printable.ts";
import { prepareSearch, type SearchRequest, searchWarnings, toSearchRequest } from "../views/search/document.ts";
import { type Hit, rankPassages, type Searched } from "../views/search/rank.ts";
import { forEachFile, isFolder, withFoldersListed } from "./batch.ts";
import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { displayName, isHttpUrl } from "./input.ts";
import { warn, warnOfAll, writeResult } from "./output.ts";
import { type Place, Reader } from "./reader.ts";

/** `file` is set where several are searched. */
interface Source extends Searched {
  file?: string;
  warnings: PdfWarning[];
}

export async function run(operands: string[], flags: Flags): Promise<void> {
  const count = operands.findIndex(
    (operand: string, index: number): boolean => index > 0 && (index === operands.length - 1 || !isSource(operand)),
  );
  const query = count < 0 ? "" : operands.slice(count).join(" ").trim();
  if (!query) throw new UsageError("search takes PDFs or folders, and then the words to look for.");
  const request = toSearchRequest(query, { limit: flags.limit });
  const files = await withFoldersListed(operands.slice(0, count));
  await using reader = await Reader.start(flags);
  const prepare = (document: ReadDocument, file?: string): Source => {
    return { ...runAtOnce(prepareSearch({ document }, query)), file, warnings: searchWarnings({ document }) };
  };
  if (count === 1 && !isFolder(operands[0])) return report([prepare(await reader.document(files[0]))], request, flags);
  const sources: Source[] = [];
  await forEachFile(files, async (file: string, place: Place): Promise<void> => {
    sources.push(prepare(await reader.document(file, place), displayName(file)));
  });
  await report(sources, request, flags);
}

/** A word of the query may well be the name of a folder too, so only a path counts as one. */
function isSource(operand: string): boolean {
  return isHttpUrl(operand) || (existsSync(operand) && /\.pdf$|[/\\]/i.test(operand));
}

async function report(sources: readonly Source[], { query, limit }: SearchRequest, flags: Flags): Promise<void> {
  const hits = runAtOnce(rankPassages(sources, query, limit));
  const passages = hits.map(({ source, passage }: Hit) => ({ file: sources[source].file, ...passage }));
  const warnings = sources.flatMap((source: Source) =>
    source.warnings.map((warning: PdfWarning) => ({ file: source.file, ...warning })),
  );
  const text = flags.json ? printableJson({ passages, warnings }) : passages.map(describe).join("\n\n");
  await writeResult(text, flags.output);
  for (const warning of warnings) warnOfAll(flags, [warning], warning.file ? `${warning.file}: ` : "");
  if (passages.length === 0) warn(flags, "No passage holds any of those words.");
}

/** The document's lines are indented, so that none can pass for the head of another passage. */
function describe({ file, page, headings, text }: Passage & Pick<Source, "file">): string {
  const path = headings.join(" > ");
  const head = `${file ? `${file}, ` : ""}page ${page}${path && `: ${path}`}`.replace(/\s+/g, " ");
  return `${head}\n${text.replace(/^/gm, "  ")}`;
}
