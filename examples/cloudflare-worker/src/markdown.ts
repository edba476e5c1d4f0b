import { type ExtractOptions, extractPdf, PdfLimitError, type PdfWarning } from "pdfglean";

/** The library's own limit on Workers. Checking it first spares the isolate a file that it could not hold. */
const MAX_BYTES = 32 * 1024 * 1024;

export interface Upload {
  size: number;
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** The whole document, and then a comment for each thing that was left out or is in doubt. */
export async function toMarkdown(
  pdf: Upload,
  options: Pick<ExtractOptions, "password" | "pages"> = {},
): Promise<string> {
  if (pdf.size > MAX_BYTES) throw new PdfLimitError("input_too_large", `The PDF is over ${MAX_BYTES} bytes.`);
  const whole = { mode: "text", maxPages: Infinity, maxTextChars: 5_000_000 } as const;
  const { text, warnings } = await extractPdf(await pdf.arrayBuffer(), { ...whole, ...options });
  const notes = warnings.map(({ code, message }: PdfWarning): string => `<!-- ${code}: ${message} -->`);
  return `${[text, ...notes].join("\n\n")}\n`;
}
