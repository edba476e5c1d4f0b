import { type Checkpoint, startDeadline } from "../core/deadline.ts";
import { PdfFormatError } from "../core/errors.ts";
import type { ExtractOptions, ExtractResult } from "../core/extraction.ts";
import type { Limits } from "../core/limits.ts";
import type { Runtime } from "../core/runtime.ts";
import { positiveOrInfinite } from "../core/validate.ts";
import type { PdfWarning } from "../core/warnings.ts";
import { runAtOnce, runWithPauses } from "../extract/job.ts";
import { extractSteps } from "../extract/pipeline.ts";
import { type ExtractSettings, toSettings } from "../extract/settings.ts";
import type { EngineDocument } from "../pdfium/document.ts";

/** What the documents of one engine share. */
export interface EngineContext {
  runtime: Runtime;
  module: WebAssembly.Module;
  limits: Limits;
}

export function startCall(
  { limits }: EngineContext,
  { timeoutMs, signal }: Pick<ExtractOptions, "timeoutMs" | "signal"> = {},
): Checkpoint {
  return startDeadline(positiveOrInfinite("timeoutMs", timeoutMs ?? limits.timeoutMs), signal);
}

/** Extracts on the calling thread, pausing between pages. */
export function extractHere(
  { runtime }: EngineContext,
  document: EngineDocument,
  settings: ExtractSettings,
  checkpoint: Checkpoint,
  onProgress: ExtractOptions["onProgress"],
): Promise<ExtractResult> {
  const steps = extractSteps({ document, settings, checkpoint, codec: runtime.codec });
  return runWithPauses(steps, runtime.pause, onProgress);
}

/** For the calls that return a bare string. They have no warnings, so a page that cannot be read is an error. */
export function textNow(context: EngineContext, document: EngineDocument, options: ExtractOptions): ExtractResult {
  document.assertOpen();
  const settings = toSettings({ ...options, mode: "text" });
  const job = { document, settings, checkpoint: startCall(context), codec: context.runtime.codec };
  const result = runAtOnce(extractSteps(job));
  const fault = result.warnings.find(({ code }: PdfWarning): boolean => code === "page_unreadable");
  if (fault) throw new PdfFormatError(`${fault.message} Use extract() to get the other pages.`);
  return result;
}
