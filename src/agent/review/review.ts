import { digestOf } from "../../core/digest.ts";
import { PdfError, PdfSourceError, throwIfAborted } from "../../core/errors.ts";
import type { Message } from "../../core/message.ts";
import { Queue } from "../../core/queue.ts";
import { listPdfs } from "../../source/folder.ts";
import type { LoadedReference } from "../../source/policy.ts";
import { showReference } from "../../source/reference.ts";
import { askAbout, type Job } from "../ask/analyze.ts";
import { mergeSources } from "../ask/arguments.ts";
import { load, oneAtATime, openDocuments, type Source } from "../ask/documents.ts";
import type { Field } from "../ask/fields.ts";
import { type AnswerFormat, answerFormat } from "../ask/format.ts";
import { whyNoModel, whyUnusable } from "../ask/models.ts";
import type { Platform } from "../ask/options.ts";
import { type PdfDetails, PdfModelError } from "../ask/result.ts";
import { withoutPasswords } from "../ask/scrub-passwords.ts";
import { toJob } from "../ask/tool.ts";
import { csvTable, jsonLines } from "./formats.ts";
import { Ledger, type Output } from "./ledger.ts";
import { checkReviewOptions, type ReviewOptions } from "./options.ts";
import { answerOf, type Describe, oneLine, type ReviewRow } from "./rows.ts";

const PROMPT =
  "Fill in each field from this document alone. Where it does not say, give null if the schema allows that, and never guess.";
/** Enough that no two files of one review share it. */
const FINGERPRINT_DIGITS = 16;
const JSON_LINES = /\.(?:jsonl|ndjson|json)$/i;

/** What the files of one run share. */
interface Run {
  job: Job<unknown>;
  format: AnswerFormat;
  ledger: Ledger;
  describe: Describe;
  /** Asked for a file that stays locked. */
  passwords: (reference: string) => Promise<string[]>;
}

interface Entry {
  file: string;
  /** An error stands for a folder that could not be listed. */
  source: Source | PdfError;
}

/** The columns of a review. Throws for a schema that has none. */
export function reviewFormat(schema: ReviewOptions["schema"] | undefined): AnswerFormat {
  const format = answerFormat(schema, true);
  if (format.fields.length > 0) return format;
  throw new PdfError("invalid_option", "A review's schema must be an object with named fields, one for each column.");
}

export async function review(
  options: ReviewOptions,
  platform: Platform,
  describe: Describe = ({ message }: Message): string => message,
): Promise<ReviewRow[]> {
  checkReviewOptions(options);
  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  const job = toJob({ ...options, prompt: options.prompt?.trim() || PROMPT, signal }, platform);
  const format = reviewFormat(options.schema);
  const model = job.chain.find((candidate) => candidate.model)?.model;
  if (!model) throw new PdfModelError("no_model", job.chain[0] ? whyUnusable(job.chain[0]) : whyNoModel(job.settings));
  const entries = await entriesOf(options, platform);
  const files = new Set(entries.map(({ file }: Entry): string => file));
  const ledger = await Ledger.open(files, options.finished ?? [], await outputOf(options, format.fields, platform));
  const run: Run = { job, format, ledger, describe, passwords: passwordsOf(job) };

  const turns = new Queue(options.concurrency ?? model.limits.maxConcurrency ?? 1, Infinity);
  let done = 0;
  const take = async (entry: Entry): Promise<ReviewRow> => {
    try {
      const { row, resumed } = await rowFor(entry, run);
      if (!resumed) await ledger.add(row);
      await options.onRow?.(row, { done: ++done, total: entries.length, resumed });
      return row;
    } catch (error) {
      stop.abort(error);
      throw error;
    }
  };
  const work = entries.map((entry: Entry): Promise<ReviewRow> => turns.run(signal, () => take(entry)));
  // No request is left running, and no row half written, when one of them ends the run.
  await Promise.allSettled(work);
  throwIfAborted(options.signal);
  stop.signal.throwIfAborted();
  const rows = await Promise.all(work);
  await ledger.close(rows);
  return rows;
}

async function entriesOf(options: ReviewOptions, { host }: Platform): Promise<Entry[]> {
  const { pdfs = [], folder, signal } = options;
  const listing = folder === undefined ? undefined : await listPdfs(folder, { policy: options, signal }, host);
  if (listing?.pdfs.length === 0) throw new PdfSourceError("not_found", `There is no PDF in ${folder} or below it.`);
  const entries = mergeSources([pdfs, listing?.pdfs].flat()).map((source: Source, index: number): Entry => {
    const name = typeof source === "string" ? showReference(source) : "name" in source && source.name;
    return { file: name || `document-${index + 1}.pdf`, source };
  });
  const unlisted = new PdfSourceError("access_denied", "This folder could not be listed, so its files are left out.");
  return [...entries, ...(listing?.unlisted ?? []).map((file: string): Entry => ({ file, source: unlisted }))];
}

async function outputOf(options: ReviewOptions, fields: Field[], { host }: Platform): Promise<Output | undefined> {
  const { output: name, workspaceDir = "." } = options;
  if (name === undefined) return undefined;
  if (!host.files) throw new PdfError("invalid_option", "output needs a file system. Use onRow and finished instead.");
  const { textFile, csv } = await host.files.outputs();
  const isJson = options.format ? options.format === "jsonl" : JSON_LINES.test(name);
  const file = textFile(host.files.path.resolve(workspaceDir, name));
  return { name, file, format: isJson ? jsonLines(fields) : csvTable(fields, csv) };
}

/** The call's password is tried only on locked files, so that it does not change how the others are sent. */
function passwordsOf({ question, options }: Job<unknown>): Run["passwords"] {
  const ofHost = oneAtATime(options.passwords);
  return async (reference: string): Promise<string[]> =>
    [question.password ?? [], (await ofHost?.(reference)) ?? []].flat();
}

async function rowFor({ file, source }: Entry, run: Run): Promise<{ row: ReviewRow; resumed: boolean }> {
  const { job, ledger, describe } = run;
  let fingerprint: string | undefined;
  try {
    if (source instanceof PdfError) throw source;
    const loaded = await load(source, file, job);
    fingerprint = await fingerprintOf(loaded, run);
    const finished = ledger.finished(file, fingerprint);
    if (finished) return { row: finished, resumed: true };
    const details = await ask(loaded, typeof source === "string" ? source : file, run);
    // An answer from only some of the windows is not finished, so the next run asks again.
    const isWhole = !details.warnings.some(({ code }): boolean => code === "window_failed");
    return { row: { file, ...answerOf(details, describe), ...(isWhole && { fingerprint }) }, resumed: false };
  } catch (error) {
    throwIfAborted(job.signal);
    if (!(error instanceof PdfError)) throw error;
    const message = oneLine(describe(error));
    // A share that is down for a moment must not cost an answer that was paid for.
    const last = fingerprint === undefined && ledger.lastOf(file);
    if (last) {
      const doubt = `This row is from an earlier run, and the file could not be read again. ${message}`;
      return { row: { ...last, warnings: [...new Set([...last.warnings, doubt])] }, resumed: true };
    }
    const failure = { error: { code: error.code, message }, warnings: [], ...(fingerprint && { fingerprint }) };
    return { row: { file, fields: {}, ...failure }, resumed: false };
  }
}

async function fingerprintOf({ bytes }: LoadedReference, { job: { question }, format }: Run): Promise<string> {
  const asked = [withoutPasswords(question.prompt, [question.password]), question.pages, format.schema?.json];
  // The letter keeps a spreadsheet from taking it for a number.
  return `f${await digestOf(JSON.stringify([await digestOf(bytes), asked]))}`.slice(0, FINGERPRINT_DIGITS);
}

async function ask({ name, bytes }: LoadedReference, reference: string, run: Run): Promise<PdfDetails<unknown>> {
  const { job, format } = run;
  const question = {
    ...job.question,
    password: undefined,
    prompt: withoutPasswords(job.question.prompt, [job.question.password]),
  };
  const options = { ...job.options, passwords: (): Promise<string[]> => run.passwords(reference) };
  const documents = await openDocuments([{ name, bytes }], { ...job, question, options });
  // Native mode refuses both, and a review cannot stop to ask how each file is to go.
  const pdfMode = documents[0].password !== undefined || question.pages ? "extract" : job.settings.pdfMode;
  const settings = { ...job.settings, pdfMode, pdfCitations: true };
  return (await askAbout(documents, { ...job, question, settings }, format)).details;
}
