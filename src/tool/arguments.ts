import * as z from "zod";
import { PdfError } from "../core/errors.ts";
import { MEBIBYTE } from "../core/limits.ts";
import { type PageRange, parsePageRanges } from "../core/page-ranges.ts";
import { modelName, type Settings, validate } from "./settings.ts";

export const MAX_PDFS = 10;
const MAX_MEGABYTES = 256;
const DEFAULT_PROMPT = "Analyze this PDF document.";

export const inputSchema = z.object({
  pdf: z.string().optional().describe("Path or URL of one PDF."),
  pdfs: z.array(z.string()).optional().describe(`Paths or URLs of several PDFs, ${MAX_PDFS} at most.`),
  prompt: z.string().optional().describe("The question or task, with all the context needed to answer it."),
  pages: z.string().optional().describe('Pages to read in each PDF, counted from 1: "1-5", "1,3,7-9" or "21-".'),
  password: z.string().optional().describe("Opens encrypted PDFs. Put it here only, never in the prompt."),
  model: z.string().optional().describe("provider/model, to use in place of the configured model."),
  maxBytesMb: z.number().positive("must be greater than 0").optional().describe("Size cap for each PDF, in MiB."),
});

export type PdfToolArguments = z.input<typeof inputSchema>;

const questionSchema = inputSchema.omit({ pdf: true, pdfs: true }).extend({ model: modelName.optional() });

export interface Question {
  prompt: string;
  pages?: PageRange[];
  password?: string;
  model?: string;
  maxBytes: number;
}

/** Models send `null` or a blank for an argument they mean to leave out, and a lone page as a number. */
export function readQuestion(given: Omit<PdfToolArguments, "pdf" | "pdfs">, settings: Settings): Question {
  const { prompt, pages, password, model, maxBytesMb } = validate(questionSchema, {
    prompt: unlessBlank(given.prompt),
    pages: typeof given.pages === "number" ? String(given.pages) : unlessBlank(given.pages),
    password: given.password === "" ? undefined : (given.password ?? undefined),
    model: unlessBlank(given.model),
    maxBytesMb: given.maxBytesMb ?? undefined,
  });
  const megabytes = Math.min(maxBytesMb ?? settings.pdfMaxBytesMb ?? settings.pdfMaxMb, MAX_MEGABYTES);
  return {
    prompt: prompt ?? DEFAULT_PROMPT,
    pages: pages === undefined ? undefined : parsePageRanges(pages),
    password,
    model,
    maxBytes: Math.floor(megabytes * MEBIBYTE),
  };
}

function unlessBlank(value: unknown): unknown {
  return typeof value === "string" ? value.trim() || undefined : (value ?? undefined);
}

/** `pdf`, then `pdfs`, each once and without blanks. */
export function mergeSources<T extends string | object>(
  sources: readonly (T | undefined)[],
): (string | Exclude<T, URL>)[] {
  const tidy = sources.map((source) => (source instanceof URL ? source.href : unlessBlank(source)));
  const merged = [...new Set(tidy)].filter((source) => source !== undefined) as (string | Exclude<T, URL>)[];
  if (merged.length === 0) throw new PdfError("pdf_required", "pdf required: provide a path or URL to a PDF document");
  return merged;
}
