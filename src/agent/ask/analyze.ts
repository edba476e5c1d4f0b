import type * as z from "zod";
import { throwIfAborted } from "../../core/errors.ts";
import { askModel } from "../providers/ask.ts";
import { takesImages } from "../providers/catalog.ts";
import type { Usage } from "../providers/types.ts";
import type { Call } from "./call.ts";
import { checkClaims } from "./citations.ts";
import type { Loading, Source, ToolDocument } from "./documents.ts";
import { ExcerptReader } from "./excerpts.ts";
import { runChain } from "./fallback.ts";
import { type AnswerFormat, answerFormat } from "./format.ts";
import { type Candidate, whyNoModel } from "./models.ts";
import type { PdfCallOptions } from "./options.ts";
import { report } from "./report.ts";
import { type PdfAnalysis, PdfModelError } from "./result.ts";
import { withoutPasswords } from "./scrub-passwords.ts";
import type { Settings } from "./settings.ts";
import { withDocuments } from "./turns.ts";

/** A call whose arguments are checked. */
export interface Job<Value> extends Omit<Loading, "onProgress">, PdfCallOptions {
  sources: Source[];
  settings: Settings;
  chain: Candidate[];
  schema?: z.ZodType<Value>;
}

export async function analyze<Value>(job: Job<Value>): Promise<PdfAnalysis<Value>> {
  const { settings, chain, signal } = job;
  if (chain.length === 0) throw new PdfModelError("no_model", whyNoModel(settings));
  throwIfAborted(signal);
  const format = answerFormat(job.schema, settings.pdfCitations);
  return withDocuments("ask", job.sources, job, (documents) => askAbout(documents, job, format));
}

export async function askAbout<Value>(
  documents: ToolDocument[],
  job: Job<Value>,
  format: AnswerFormat,
): Promise<PdfAnalysis<Value>> {
  const { settings, chain, signal, onProgress, onText } = job;
  const usage: Usage = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0, cacheWriteTokens: 0 };
  const onUsage = (more: Usage): void => {
    for (const count of Object.keys(usage) as (keyof Usage)[]) usage[count] += more[count];
  };
  const asking = { timeoutMs: settings.pdfTimeoutMs, maxRetries: settings.pdfMaxRetries, signal, onUsage };
  const passwords = documents.flatMap(({ offered }: ToolDocument): string[] => offered);
  const call: Call = {
    question: { ...job.question, prompt: withoutPasswords(job.question.prompt, passwords) },
    settings,
    documents,
    reader: readerFor(job),
    format,
    ask: (model, request, sink) => askModel(model, request, { ...asking, sink }),
    signal,
    onProgress,
    onText,
  };
  const success = await runChain(call, chain);
  const { claims } = success.answer;
  return report(documents, success, usage, claims && (await checkClaims(call, claims, success.seen)));
}

function readerFor({ chain }: Job<unknown>): ExcerptReader {
  const limits = chain.flatMap(({ model }) => (model && takesImages(model.limits) ? [model.limits] : []));
  const sides = limits.flatMap(({ maxImageSide }) => maxImageSide ?? []);
  return new ExcerptReader(sides.length > 0 ? Math.min(...sides) : undefined);
}
