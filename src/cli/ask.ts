import { existsSync } from "node:fs";
import { withoutPasswords } from "../agent/ask/scrub-passwords.ts";
import {
  analyzePdf,
  type PdfAnalysis,
  type PdfCitation,
  type PdfDetails,
  type PdfSource,
  type PdfToolProgress,
  type PdfToolWarningCode,
} from "../entries/tool.ts";
import { files as hostFiles } from "../runtime/node-host.ts";
import { asReference } from "../source/spelling.ts";
import { printableJson } from "../terminal/printable.ts";
import { timeoutMsOf } from "./arguments.ts";
import { engineFor } from "./engine.ts";
import { describeAttempt, UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { displayName, filesOf, inputOf, isHttpUrl } from "./input.ts";
import { liveAnswer } from "./live-answer.ts";
import { modelChoice } from "./models.ts";
import { note, say, warn, warnOfAll, writeResult } from "./output.ts";
import { PasswordSearch } from "./password.ts";
import { showProgress } from "./progress.ts";
import { readSchema } from "./schema.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  const choice = modelChoice(flags);
  const search = await PasswordSearch.start(flags);
  const schema = flags.schema === undefined ? undefined : await readSchema(flags.schema);
  const files = filesOf(operands);
  if (flags.prompt === undefined && files.slice(1).some(isQuestion))
    throw new UsageError("Put -p before the question.");
  const subject = files.map(displayName).join(", ");
  const pdfs = await Promise.all(files.map(sourceOf));
  await using engine = await engineFor(flags);
  let locked = "";
  const live = liveAnswer(flags);
  const attempt = (): Promise<PdfAnalysis<unknown>> =>
    analyzePdf({
      ...choice,
      engine,
      ocr: !flags["no-ocr"],
      pdfs,
      schema,
      prompt: flags.prompt && withoutPasswords(flags.prompt, search.known),
      pages: flags.pages,
      password: search.given,
      fetchTimeoutMs: timeoutMsOf(flags),
      onProgress: (progress: PdfToolProgress): void => {
        if (!live?.isMidLine) showProgress(flags, subject, progress);
      },
      onText: live?.onText,
      passwords: (file: string): string | undefined => {
        locked = file;
        return search.passwordFor(file);
      },
      // The rule against private addresses is for URLs that a model chose. These are the user's own.
      allowPrivateNetwork: true,
    });
  const { details } = await search.retry(attempt, (): string => locked);
  if (flags.json) {
    await writeResult(printableJson(details), flags.output);
  } else if (schema) {
    await writeResult(printableJson(details.value), flags.output);
    // Standard output stays valid under the schema.
    for (const line of citationLines(details)) say(line);
  } else if (live) {
    process.stdout.write(details.citations?.length ? "\n\n" : "\n");
    await writeResult(citationLines(details).join("\n"));
  } else {
    await writeResult([details.text, citationLines(details).join("\n")].filter(Boolean).join("\n\n"), flags.output);
  }
  report(details, flags);
}

function isQuestion(operand: string): boolean {
  return operand.includes(" ") && !/\.pdf$/i.test(operand) && !isHttpUrl(operand) && !existsSync(operand);
}

export async function sourceOf(file: string): Promise<PdfSource> {
  const input = await inputOf(file);
  if (typeof input !== "string") return { name: displayName(file), bytes: input };
  return existsSync(input) ? asReference(input, hostFiles) : input;
}

const DOUBTS: Record<NonNullable<PdfCitation["reason"]>, string> = {
  not_found: "not in the PDF",
  not_in_force: "only in struck or hidden text",
  no_text: "no text to check it against",
};

function citationLines({ citations = [], documents }: PdfDetails<unknown>): string[] {
  return citations.map(
    ({ quote, document, page, verified, ocr, reason = "not_found" }: PdfCitation, index: number): string => {
      const place = `${documents[document - 1].name}${page ? `, page ${page}` : ""}${ocr ? ", as OCR read it" : ""}`;
      return `[${index + 1}] ${verified ? "verified" : `NOT VERIFIED (${DOUBTS[reason]})`}: ${place}: ${JSON.stringify(quote)}`;
    },
  );
}

const OVERFLOWS: PdfToolWarningCode[] = [
  "pages_truncated",
  "text_truncated",
  "images_truncated",
  "low_resolution",
  "context_truncated",
];

function report({ attempts, warnings, documents, model, native, usage }: PdfDetails<unknown>, flags: Flags): void {
  for (const attempt of attempts)
    warn(flags, `${attempt.provider}/${attempt.model} did not answer: ${describeAttempt(attempt)}`);
  for (const { document, ...warning } of warnings) {
    warnOfAll(flags, [warning], document && documents.length > 1 ? `${documents[document - 1].name}: ` : "");
  }
  const capped = flags.overflow ?? flags["max-pages"] ?? flags["max-text-chars"];
  if (capped !== undefined && capped !== "all" && warnings.some(({ code }) => OVERFLOWS.includes(code))) {
    warn(flags, "Add --overflow all to have every page read, over several requests.");
  }
  const mode = native ? "native" : "extraction";
  note(flags, `${model} answered in ${mode} mode: ${usage.inputTokens} tokens in, ${usage.outputTokens} out.`);
  const { cachedInputTokens: read, cacheWriteTokens: written } = usage;
  if (read + written > 0)
    note(flags, `Of those in, ${read} were read from the provider's cache, and ${written} written to it.`);
}
