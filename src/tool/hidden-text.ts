// A file that goes as it is takes its hidden text along, so native mode looks for some first.
import { throwIfAborted } from "../core/errors.ts";
import { namePages } from "../core/page-ranges.ts";
import type { PdfWarningCode } from "../core/warnings.ts";
import type { Call } from "./call.ts";
import type { ToolDocument } from "./documents.ts";
import type { PdfToolWarning } from "./result.ts";

interface Inspection {
  hidden: number[];
  unchecked: number[];
  /** Extraction would read every page. */
  extractable: boolean;
}

async function inspect({ reader, settings, signal }: Call, document: ToolDocument): Promise<Inspection> {
  try {
    const { warnings, text } = await reader.survey(document);
    const pagesWith = (...codes: PdfWarningCode[]): number[] => {
      const pages = warnings.flatMap((warning) => (codes.includes(warning.code) ? warning.pages : []));
      return [...new Set(pages)].sort((a, b) => a - b);
    };
    const requests = settings.pdfOverflow === "all" ? settings.pdfMaxCalls - 1 : 1;
    return {
      hidden: pagesWith("hidden_text", "redacted_text"),
      unchecked: pagesWith("visibility_unchecked", "page_unreadable"),
      extractable:
        document.pageCount <= settings.pdfMaxPages * requests && text.length <= settings.pdfMaxTextChars * requests,
    };
  } catch {
    // The provider may well read what our engine gave up on.
    throwIfAborted(signal);
    return { hidden: [], unchecked: document.selection, extractable: false };
  }
}

/** Those with hidden text, provided that keeping it from the model costs no visible page. */
export async function documentsToExtract(call: Call): Promise<ToolDocument[]> {
  const inspections = await Promise.all(call.documents.map((document) => inspect(call, document)));
  if (!inspections.every(({ extractable }) => extractable)) return [];
  return call.documents.filter((_, index) => inspections[index].hidden.length > 0);
}

export async function hiddenTextWarnings(call: Call, document: ToolDocument): Promise<PdfToolWarning[]> {
  const { hidden, unchecked } = await inspect(call, document);
  const warn = (pages: number[], what: string): PdfToolWarning[] => {
    const message = `The file went to the model as it is, ${what}`;
    return pages.length > 0 ? [{ code: "hidden_text_sent", message, pages, document: document.number }] : [];
  };
  return [
    ...warn(hidden, `with text on ${namePages(hidden)} that a person cannot see. That text is not to be trusted.`),
    ...warn(unchecked, `and ${namePages(unchecked)} could not be checked for text that a person cannot see.`),
  ];
}
