import { PdfError } from "../../core/errors.ts";
import { advise } from "../../core/message.ts";
import { nameOf } from "../providers/ask.ts";
import type { Model } from "../providers/types.ts";
import { answerFrom } from "./answer.ts";
import type { Call, Outcome } from "./call.ts";
import type { ToolDocument } from "./documents.ts";
import { encryptionRisk } from "./encryption.ts";
import { frameFiles } from "./frame.ts";
import { hiddenTextRisk } from "./hidden-text.ts";
import type { PdfToolWarning } from "./result.ts";

/** Providers state their limits in MB, and the smaller reading of that is the safe one. */
const MEGABYTE = 1_000_000;
const BASE64_GROWTH = 4 / 3;
/** Instructions, notes and JSON around the files. */
const ENVELOPE_BYTES = 16_384;
/** UTF-8 at its longest, for one UTF-16 unit. */
const BYTES_PER_CHAR = 3;

/**
 * Why the files themselves must not go to this model. Empty when they may.
 * Throws for the two arguments that only extraction can honour.
 */
export async function nativeObstacles(call: Call, model: Model): Promise<PdfToolWarning[]> {
  const { documents, question } = call;
  if (documents.some(({ password }) => password !== undefined)) throw unsupported("password", model, "Use");
  const encrypted = await findRisks(call, encryptionRisk);
  if (encrypted.length > 0) return encrypted;
  const limit = exceededLimit(call, model);
  if (limit) return [extractionUsed(`The request would be over ${model.provider}'s limit of ${limit}`)];
  // Only here: the files above are extracted in any case, so `pages` can be honoured.
  if (question.pages) throw unsupported("pages", model, "Name the pages in the prompt instead, use");
  return findRisks(call, hiddenTextRisk);
}

async function findRisks(
  call: Call,
  riskOf: (call: Call, document: ToolDocument) => Promise<string | undefined>,
): Promise<PdfToolWarning[]> {
  const { documents } = call;
  const risks = await Promise.all(documents.map((document) => riskOf(call, document)));
  return risks.flatMap((risk, index) => (risk ? [extractionUsed(risk, documents[index])] : []));
}

function unsupported(argument: string, model: Model, adviceStart: string): PdfError {
  const problem = `${argument} is not supported with native PDF providers (${nameOf(model)}).`;
  return new PdfError(
    "native_unsupported",
    advise(problem, `${adviceStart} a non-native model`, { code: "use_extraction" }),
  );
}

export function extractionUsed(why: string, document?: ToolDocument): PdfToolWarning {
  const message = `${why}, so the model got extracted text and images in place of the file.`;
  return { code: "extraction_used", message, pages: [], ...(document && { document: document.number }) };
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

export async function answerNatively(call: Call, model: Model): Promise<Outcome> {
  const { documents } = call;
  return {
    answer: await answerFrom(call, model, frameFiles(documents)),
    native: true,
    seen: documents.map(({ selection }) => ({ pages: selection, imagePages: [] })),
    warnings: [],
  };
}
