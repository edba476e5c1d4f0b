import { PdfError, throwIfAborted } from "../core/errors.ts";
import { namePages } from "../core/page-ranges.ts";
import { nameOf } from "../providers/ask.ts";
import type { Model } from "../providers/types.ts";
import { answerFrom } from "./answer.ts";
import type { Call, Outcome } from "./call.ts";
import type { ToolDocument } from "./documents.ts";
import { frameFiles } from "./frame.ts";
import type { PdfToolWarning } from "./result.ts";

/** Providers state their limits in MB, and the smaller reading of that is the safe one. */
const MEGABYTE = 1_000_000;
const BASE64_GROWTH = 4 / 3;
/** Instructions, notes and JSON around the files. */
const ENVELOPE_BYTES = 16_384;
/** UTF-8 at its longest, for one UTF-16 unit. */
const BYTES_PER_CHAR = 3;

/** Throws for the two arguments that only extraction can honour. */
export function checkNativeArguments({ question, documents }: Call, model: Model): void {
  const hasPassword = documents.some(({ password }) => password !== undefined);
  const argument = hasPassword ? "password" : question.pages && "pages";
  if (!argument) return;
  throw new PdfError(
    "native_unsupported",
    `${argument} is not supported with native PDF providers (${nameOf(model)}). Use a non-native model, or set pdfMode: "extract".`,
  );
}

/** Why the files themselves must not go to this model. Empty when they may. */
export async function nativeObstacles(call: Call, model: Model): Promise<PdfToolWarning[]> {
  const extracted = (why: string, document?: ToolDocument): PdfToolWarning => ({
    code: "extraction_used",
    message: `${why}, so the model got extracted text and images in place of the file.`,
    pages: [],
    ...(document && { document: document.number }),
  });
  const encrypted = call.documents.filter((document) => document.encrypted);
  if (encrypted.length > 0) return encrypted.map((document) => extracted("The file is encrypted", document));
  const limit = exceededLimit(call, model);
  if (limit) return [extracted(`The request would be over ${model.provider}'s limit of ${limit}`)];
  // Extraction keeps hidden text from the model. That is not worth the loss of visible pages, though.
  const findings = await Promise.all(call.documents.map((document) => findHiddenText(call, document)));
  if (!findings.every(({ fitsBudget }) => fitsBudget)) return [];
  return call.documents
    .filter((_, index) => findings[index].pages.length > 0)
    .map((document) => extracted("The file holds text that a person cannot see", document));
}

function exceededLimit({ documents, question }: Call, { limits }: Model): string | undefined {
  const { maxPdfMb = Infinity, maxRequestMb = Infinity, maxPdfPages = Infinity } = limits;
  const sizes = documents.map(({ bytes }) => bytes.length);
  const request = sum(sizes) * BASE64_GROWTH + question.prompt.length * BYTES_PER_CHAR + ENVELOPE_BYTES;
  if (Math.max(...sizes) > maxPdfMb * MEGABYTE) return `${maxPdfMb} MB for a PDF`;
  if (request > maxRequestMb * MEGABYTE) return `${maxRequestMb} MB`;
  if (sum(documents.map(({ pageCount }) => pageCount)) > maxPdfPages) return `${maxPdfPages} pages`;
  return undefined;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

interface HiddenFinding {
  pages: number[];
  fitsBudget: boolean;
  /** The pages could not be read, so nothing is known. */
  unchecked?: boolean;
}

async function findHiddenText({ reader, settings, signal }: Call, document: ToolDocument): Promise<HiddenFinding> {
  try {
    const { warnings, text } = await reader.survey(document);
    const pages = warnings.flatMap((warning) => ("text" in warning ? warning.pages : []));
    return {
      pages: [...new Set(pages)].sort((a, b) => a - b),
      fitsBudget: document.pageCount <= settings.pdfMaxPages && text.length <= settings.pdfMaxTextChars,
    };
  } catch {
    throwIfAborted(signal);
    return { pages: [], fitsBudget: false, unchecked: true };
  }
}

async function hiddenTextWarnings(call: Call, document: ToolDocument): Promise<PdfToolWarning[]> {
  const { pages, unchecked } = await findHiddenText(call, document);
  if (pages.length === 0 && !unchecked) return [];
  const message = unchecked
    ? "The file could not be checked for text that a person cannot see, and went to the model as it is."
    : `The file went to the model as it is, with text on ${namePages(pages)} that a person cannot see. That text is not to be trusted.`;
  return [{ code: "hidden_text_sent", message, pages, document: document.number }];
}

export async function answerNatively(call: Call, model: Model): Promise<Outcome> {
  const { documents } = call;
  const warnings = (await Promise.all(documents.map((document) => hiddenTextWarnings(call, document)))).flat();
  return {
    answer: await answerFrom(call, model, frameFiles(documents, warnings)),
    native: true,
    seen: documents.map(({ selection }) => ({ pages: selection, imagePages: [] })),
    warnings,
  };
}
