import { withoutPasswords } from "../agent/ask/scrub-passwords.ts";
import { csvTable, jsonLines } from "../agent/review/formats.ts";
import type { ReviewProgress } from "../agent/review/options.ts";
import { review, reviewFormat } from "../agent/review/review.ts";
import type { ReviewField, ReviewRow } from "../agent/review/rows.ts";
import { PdfError } from "../core/errors.ts";
import type { Message } from "../core/message.ts";
import { extractPdf } from "../entries/index.ts";
import { host } from "../runtime/node-host.ts";
import { fromCsv, toCsv } from "../terminal/csv.ts";
import { timeoutMsOf } from "./arguments.ts";
import { sourceOf } from "./ask.ts";
import { withFoldersListed } from "./batch.ts";
import { engineFor } from "./engine.ts";
import { describeFailure, exitCodeOf, UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { filesOf } from "./input.ts";
import { modelChoice } from "./models.ts";
import { isFile, say } from "./output.ts";
import { PasswordSearch } from "./password.ts";
import { readSchema } from "./schema.ts";
import { inCommandTerms } from "./wording.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  if (flags.schema === undefined) throw new UsageError("review needs --schema FILE, a JSON Schema of one row.");
  const choice = modelChoice(flags);
  const schema = await readSchema(flags.schema);
  const { fields } = reviewFormat(schema);
  const { unattended, known } = await PasswordSearch.start(flags);
  const pdfs = await Promise.all((await withFoldersListed(filesOf(operands))).map(sourceOf));
  const output = isFile(flags.output) ? flags.output : undefined;
  const printed = flags.json ? jsonLines(fields) : csvTable(fields, { toCsv, fromCsv });
  let resumed = 0;
  const onRow = (row: ReviewRow, progress: ReviewProgress): void => {
    if (output === undefined) process.stdout.write((progress.done === 1 ? printed.head : "") + printed.write(row));
    const place = `${progress.done}/${progress.total} ${row.file}`;
    if (progress.resumed) resumed++;
    else if (row.error) say(`${place}: ${row.error.message}`);
    else if (!flags.quiet) say(`${place}: ${summaryOf(row)}`);
  };
  await using engine = await engineFor(flags);
  const options = {
    ...choice,
    engine,
    ocr: !flags["no-ocr"],
    pdfs,
    schema,
    output,
    onRow,
    format: flags.json ? ("jsonl" as const) : undefined,
    concurrency: flags.concurrency,
    prompt: flags.prompt && withoutPasswords(flags.prompt, known),
    pages: flags.pages,
    // Nobody is asked: a review runs unattended, and a second run reads only the files that stayed locked.
    passwords: (): readonly string[] | string | undefined => unattended,
    fetchTimeoutMs: timeoutMsOf(flags),
    // These paths and URLs are the user's own.
    workspaceOnly: false,
    allowPrivateNetwork: true,
    cache: false,
  };
  const rows = await review(options, { extract: extractPdf, host }, describe);
  const errors = rows.flatMap(({ error }: ReviewRow) => error ?? []);
  if (errors.length > 0) process.exitCode ??= exitCodeOf(new PdfError(errors[0].code, ""));
  if (resumed > 0 && !flags.quiet) say(`${resumed} of ${rows.length} rows were in ${output} already.`);
  if (errors.length > 0) say(`${errors.length} of ${rows.length} files failed.`);
}

function describe(message: Message): string {
  return message instanceof Error ? describeFailure(message) : inCommandTerms(message);
}

function summaryOf({ fields, warnings }: ReviewRow): string {
  const stated = Object.values(fields).filter(({ value, quotes }: ReviewField) => value !== null || quotes.length > 0);
  const verified = stated.filter((field: ReviewField): boolean => field.verified).length;
  const values = stated.length > 0 ? `${verified} of ${stated.length} values verified` : "no field has a value";
  return `${values}${warnings.length > 0 ? ", with warnings in its row" : ""}.`;
}
