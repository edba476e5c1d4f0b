import { PdfError, PdfSourceError } from "../../core/errors.ts";
import { isSupportedReference, showReference } from "../../source/reference.ts";
import { isNative } from "../providers/catalog.ts";
import { analyze, type Job } from "./analyze.ts";
import {
  inputSchema,
  type JsonObjectSchema,
  MAX_PDFS,
  mergeSources,
  type PdfToolArguments,
  type PdfToolSchema,
  readQuestion,
  toParameters,
} from "./arguments.ts";
import { cacheFor } from "./caches.ts";
import type { Services } from "./documents.ts";
import { type Candidate, resolveChain, trustedEnvironment } from "./models.ts";
import { checkOptionNames, checkSettingNames } from "./option-names.ts";
import type { AnalyzeOptions, PdfCallOptions, PdfSource, PdfToolOptions, Platform } from "./options.ts";
import type { PdfAnalysis, PdfRejection, PdfToolResult } from "./result.ts";
import { readSettings, type Settings } from "./settings.ts";

export interface PdfTool {
  name: "pdf";
  description: string;
  inputSchema: PdfToolSchema;
  /** `inputSchema` as JSON Schema. */
  parameters: JsonObjectSchema;
  execute(args: PdfToolArguments, options?: PdfCallOptions): Promise<PdfToolResult>;
}

export function createTool(options: PdfToolOptions, platform: Platform, ocrWaitMs?: number): PdfTool | undefined {
  const settings = readSettings(options);
  checkSettingNames(options);
  const env = trustedEnvironment(settings, options.env ?? platform.host.env);
  const usable = resolveChain(settings, env).filter(({ model }) => model);
  if (usable.length === 0) return undefined;
  const services = { ...servicesOf(options, platform), ocrWaitMs };
  return {
    name: "pdf",
    description: describeTool(settings, usable),
    inputSchema,
    parameters: toParameters(inputSchema),
    async execute(args: PdfToolArguments, { signal, onProgress, onText }: PdfCallOptions = {}): Promise<PdfToolResult> {
      const sources = mergeSources([args?.pdf, args?.pdfs].flat().filter((source) => typeof source === "string"));
      const rejection = reject(sources);
      if (rejection) return rejection;
      const question = readQuestion(args, settings);
      const chain = resolveChain(settings, env, question.model);
      return analyze({ ...services, options, settings, sources, question, chain, signal, onProgress, onText });
    },
  };
}

export async function analyzeOnce<Value>(
  options: AnalyzeOptions<Value>,
  platform: Platform,
): Promise<PdfAnalysis<Value>> {
  checkOptionNames(options);
  const job = toJob(options, platform);
  const sources = mergeSources([options.pdf, options.pdfs].flat());
  const rejection = reject(sources);
  if (rejection) throw toError(rejection);
  return analyze({ ...job, sources });
}

/** The checked options of application code, with no files yet. */
export function toJob<Value>(options: AnalyzeOptions<Value>, platform: Platform): Job<Value> {
  const { signal, onProgress, onText, schema } = options;
  const settings = readSettings(options, { whole: true });
  checkSettingNames(options);
  const question = readQuestion(options, settings);
  const env = trustedEnvironment(settings, options.env ?? platform.host.env, question.model);
  const chain = resolveChain(settings, env, question.model);
  const services = servicesOf(options, platform);
  return { ...services, options, settings, sources: [], question, chain, schema, signal, onProgress, onText };
}

export function servicesOf(options: PdfToolOptions, platform: Platform): Services {
  const { engine, ocr } = options;
  const extract = engine ? engine.extract.bind(engine) : platform.extract;
  return { host: platform.host, extract, ocr, cache: cacheFor(options, platform) };
}

function describeTool({ pdfMaxPages, pdfOverflow, pdfMode }: Settings, usable: readonly Candidate[]): string {
  const purpose = `Analyze one to ${MAX_PDFS} PDF documents with a model and return its answer.`;
  // These models refuse both arguments, so the agent must not be invited to give them.
  if (pdfMode === "auto" && usable.every(({ model }) => model && isNative(model))) {
    return `${purpose} Reads text, tables and scans. The configured model takes whole files: it takes no password, and pages only when a warning says that some were left out.`;
  }
  return [
    purpose,
    "Reads text, tables and scans, and opens password-protected files.",
    ...(pdfMaxPages < Infinity && pdfOverflow !== "all"
      ? [
          `One call may read only ${pdfMaxPages} pages of each PDF${pdfOverflow === "relevant" ? ": those that best match the words of the prompt" : ""}.`,
        ]
      : []),
    "Warnings after the answer name whatever was left out: call again with pages to read it.",
  ].join(" ");
}

function reject(sources: readonly PdfSource[]): PdfRejection | undefined {
  const count = sources.length;
  if (count > MAX_PDFS) {
    const text = `Too many PDFs: ${count} were given, and one call takes ${MAX_PDFS}. Split them over several calls.`;
    return { content: [{ type: "text", text }], details: { error: "too_many_pdfs", count, max: MAX_PDFS } };
  }
  const unsupported = sources
    .filter((source) => typeof source === "string")
    .find((name) => !isSupportedReference(name));
  if (unsupported === undefined) return undefined;
  const pdf = showReference(unsupported);
  const text = `Unsupported PDF reference: ${pdf}. Use a path, or a file://, http(s):// or media://inbound/ reference.`;
  return { content: [{ type: "text", text }], details: { error: "unsupported_pdf_reference", pdf } };
}

/** For callers that would take a returned complaint for the model's answer. */
export function toError({ content: [{ text }], details }: PdfRejection): PdfError {
  if (details.error === "too_many_pdfs") return new PdfError("too_many_pdfs", text);
  return Object.assign(new PdfSourceError("unsupported_reference", text), { file: details.pdf });
}
