import { type Checkpoint, startDeadline } from "../core/deadline.ts";
import { fromRecord } from "../core/error-record.ts";
import type { ExtractOptions, ExtractResult } from "../core/extraction.ts";
import type { Limits } from "../core/limits.ts";
import type { Runtime } from "../core/runtime.ts";
import { positiveOrInfinite } from "../core/validate.ts";
import { type Job, runAtOnce, runWithPauses } from "../extract/job.ts";
import type { PageReading } from "../extract/page-stage.ts";
import { extractSteps, readJobPage } from "../extract/pipeline.ts";
import { toSettings } from "../extract/settings.ts";
import type { EngineDocument } from "../pdfium/document.ts";

/** What the documents of one engine share. */
export interface EngineContext {
  runtime: Runtime;
  module: WebAssembly.Module;
  limits: Limits;
  fonts: readonly Uint8Array[];
}

export function timeoutOf({ limits }: EngineContext, { timeoutMs }: Pick<ExtractOptions, "timeoutMs">): number {
  return positiveOrInfinite("timeoutMs", timeoutMs ?? limits.timeoutMs);
}

export function startCall(
  context: EngineContext,
  options: Pick<ExtractOptions, "timeoutMs" | "signal"> = {},
): Checkpoint {
  return startDeadline(timeoutOf(context, options), options.signal);
}

/** Extracts on the calling thread, pausing between pages. */
export function extractHere(
  { codec, pause }: Runtime,
  job: Omit<Job, "codec">,
  onProgress: ExtractOptions["onProgress"],
): Promise<ExtractResult> {
  return runWithPauses(extractSteps({ ...job, codec }), pause, onProgress);
}

/** For the calls that return a bare string. They have no warnings, so a page that cannot be read is an error. */
export function textNow(context: EngineContext, document: EngineDocument, options: ExtractOptions): ExtractResult {
  document.assertOpen();
  const format = options.format ?? (options.hiddenText ? "markdown" : "text");
  const settings = toSettings({ ...options, format, mode: "text" });
  const job = { document, settings, checkpoint: startCall(context), timeoutMs: Infinity, codec: context.runtime.codec };
  return runAtOnce(extractSteps(job, readOrThrow));
}

function* readOrThrow(job: Job, pages: readonly number[]): Iterable<PageReading> {
  for (const page of pages) {
    const reading = readJobPage(job, page);
    if (reading.unreadable) throw fromRecord(reading.unreadable);
    yield reading;
  }
}
