import { createEngine } from "../entries/index.ts";
import { analyzePdf, type PdfAnalysis, type PdfDetails, type PdfSource } from "../entries/tool.ts";
import type { Flags } from "./flags.ts";
import { displayName, filesOf, inputOf } from "./input.ts";
import { modelChoice } from "./models.ts";
import { note, toJson, warn, writeResult } from "./output.ts";
import { givenPassword, PasswordSearch } from "./password.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  const choice = modelChoice(flags);
  const password = await givenPassword(flags);
  const pdfs = await Promise.all(filesOf(operands).map(sourceOf));
  await using engine = await createEngine({ maxMemoryMb: flags["max-memory-mb"] });
  const search = new PasswordSearch(flags);
  let locked = "";
  const attempt = (): Promise<PdfAnalysis> =>
    analyzePdf({
      ...choice,
      engine,
      pdfs,
      prompt: flags.prompt,
      pages: flags.pages,
      password,
      passwords: (file: string): string | undefined => {
        locked = file;
        return search.passwordFor(file);
      },
      // The rule against private addresses is for URLs that a model chose. These are the user's own.
      allowPrivateNetwork: true,
    });
  const { details } = await search.retry(attempt, (): string => locked);
  await writeResult(flags.json ? toJson(details) : details.text, flags.output);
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
