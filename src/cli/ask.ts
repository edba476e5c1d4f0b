import {
  analyzePdf,
  type PdfAnalysis,
  type PdfDetails,
  type PdfSource,
  type PdfToolProgress,
} from "../entries/tool.ts";
import { printableJson } from "../terminal/printable.ts";
import { timeoutMsOf } from "./arguments.ts";
import type { Flags } from "./flags.ts";
import { displayName, filesOf, inputOf } from "./input.ts";
import { modelChoice } from "./models.ts";
import { note, warn, writeResult } from "./output.ts";
import { PasswordSearch } from "./password.ts";
import { showProgress } from "./progress.ts";
import { startEngine } from "./reader.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  const choice = modelChoice(flags);
  const search = await PasswordSearch.start(flags);
  const files = filesOf(operands);
  const subject = files.map(displayName).join(", ");
  const pdfs = await Promise.all(files.map(sourceOf));
  await using engine = await startEngine(flags);
  let locked = "";
  const attempt = (): Promise<PdfAnalysis> =>
    analyzePdf({
      ...choice,
      engine,
      pdfs,
      prompt: flags.prompt,
      pages: flags.pages,
      password: search.given,
      fetchTimeoutMs: timeoutMsOf(flags),
      onProgress: (progress: PdfToolProgress): void => showProgress(flags, subject, progress),
      passwords: (file: string): string | undefined => {
        locked = file;
        return search.passwordFor(file);
      },
      // The rule against private addresses is for URLs that a model chose. These are the user's own.
      allowPrivateNetwork: true,
    });
  const { details } = await search.retry(attempt, (): string => locked);
  await writeResult(flags.json ? printableJson(details) : details.text, flags.output);
  report(details, flags);
}

async function sourceOf(file: string): Promise<PdfSource> {
  const input = await inputOf(file);
  return typeof input === "string" ? input : { name: displayName(file), bytes: input };
}

function report({ attempts, warnings, documents, model, native, usage }: PdfDetails, flags: Flags): void {
  for (const attempt of attempts) warn(flags, `${attempt.provider}/${attempt.model} did not answer: ${attempt.error}`);
  for (const { document, message } of warnings) {
    warn(flags, document && documents.length > 1 ? `${documents[document - 1].name}: ${message}` : message);
  }
  const mode = native ? "native" : "extraction";
  note(flags, `${model} answered in ${mode} mode: ${usage.inputTokens} tokens in, ${usage.outputTokens} out.`);
}
