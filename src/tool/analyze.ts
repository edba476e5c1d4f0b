import { throwIfAborted } from "../core/errors.ts";
import { askModel, nameOf } from "../providers/ask.ts";
import type { Usage } from "../providers/types.ts";
import type { Call } from "./call.ts";
import { type Loading, openDocuments, type ToolDocument } from "./documents.ts";
import { runChain, type Success } from "./fallback.ts";
import { quoteName } from "./frame.ts";
import type { Candidate } from "./models.ts";
import type { PdfCallOptions, PdfSource } from "./options.ts";
import { Reader } from "./reader.ts";
import type { PdfAnalysis, PdfLocation, PdfToolWarning, TextContent } from "./result.ts";
import type { Settings } from "./settings.ts";

/** A call whose arguments are checked. */
export interface Job extends Loading, PdfCallOptions {
  sources: Exclude<PdfSource, URL>[];
  settings: Settings;
  chain: Candidate[];
}

export async function analyze(job: Job): Promise<PdfAnalysis> {
  const { settings, chain, signal, onProgress } = job;
  throwIfAborted(signal);
  const documents = await openDocuments(job.sources, job);
  const usage: Usage = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 };
  const onUsage = (more: Usage): void => {
    usage.inputTokens += more.inputTokens;
    usage.outputTokens += more.outputTokens;
    usage.cachedInputTokens += more.cachedInputTokens;
  };
  const asking = { timeoutMs: settings.pdfTimeoutMs, maxRetries: settings.pdfMaxRetries, signal, onUsage };
  const call: Call = {
    question: { ...job.question, prompt: withoutPasswords(job.question.prompt, documents) },
    settings,
    documents,
    reader: readerFor(job),
    ask: (model, request) => askModel(model, request, asking),
    signal,
    onProgress,
  };
  return toResult(documents, await runChain(call, chain), usage);
}

function readerFor({ extract, settings, chain, signal, onProgress }: Job): Reader {
  const limits = chain.flatMap(({ model }) => (model?.limits.images ? [model.limits] : []));
  const sides = limits.flatMap(({ maxImageSide }) => maxImageSide ?? []);
  const maxImageSide = sides.length > 0 ? Math.min(...sides) : undefined;
  return new Reader({ extract, settings, images: limits.length > 0, maxImageSide, signal, onProgress });
}

/** Taking a password such as `2024` or `contract` out of a prompt would change the question, and give it away. */
const COULD_BE_A_WORD = /^(?:.{0,5}|\p{L}{0,11})$/su;

/** Agents pass on what the user wrote, password and all. */
function withoutPasswords(prompt: string, documents: readonly ToolDocument[]): string {
  return documents.reduce(
    (text, { password = "" }) => (COULD_BE_A_WORD.test(password) ? text : text.replaceAll(password, "[password]")),
    prompt,
  );
}

function toResult(documents: readonly ToolDocument[], success: Success, usage: Usage): PdfAnalysis {
  const { reply, model, native, attempts, seen } = success;
  const warnings = [...documents.flatMap((document) => document.warnings), ...success.warnings];
  if (reply.cutOff) {
    const message = "The answer was cut off at the model's output limit. Ask for less, or raise maxOutputTokens.";
    warnings.push({ code: "answer_truncated", message, pages: [] });
  }
  const locations = documents.map(locationOf);
  return {
    content: [{ type: "text", text: reply.text }, ...warningContent(warnings, documents)],
    details: {
      text: reply.text,
      model: nameOf(model),
      native,
      ...(locations.length === 1 ? locations[0] : { pdfs: locations }),
      attempts,
      usage,
      warnings,
      documents: documents.map(({ name, pageCount, encrypted, permissions }, index) => ({
        name,
        pageCount,
        encrypted,
        permissions,
        ...seen[index],
      })),
    },
  };
}

function locationOf({ resolved, rewrittenFrom }: ToolDocument): PdfLocation {
  return { pdf: resolved, ...(rewrittenFrom !== undefined && { rewrittenFrom }) };
}

/** Most hosts show the agent only `content`, and the agent is the one who can ask for the missing pages. */
function warningContent(warnings: readonly PdfToolWarning[], documents: readonly ToolDocument[]): TextContent[] {
  if (warnings.length === 0) return [];
  const lines = warnings.map(({ document, message }) =>
    document ? `- ${quoteName(documents[document - 1].name)}: ${message}` : `- ${message}`,
  );
  return [{ type: "text", text: ["Warnings from the pdf tool:", ...lines].join("\n") }];
}
