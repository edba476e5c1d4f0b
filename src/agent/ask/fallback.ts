import { PdfError, throwIfAborted } from "../../core/errors.ts";
import { isNative } from "../providers/catalog.ts";
import { RequestTooLargeError } from "../providers/too-large.ts";
import type { Model } from "../providers/types.ts";
import type { Call, Outcome } from "./call.ts";
import { answerWithinBudget } from "./extracted.ts";
import { type Candidate, whyUnusable } from "./models.ts";
import { answerNatively, extractionUsed, nativeObstacles } from "./native.ts";
import { type PdfAttempt, PdfModelError, toAttempt } from "./result.ts";
import { answerInWindows } from "./windows.ts";

export interface Success extends Outcome {
  model: Model;
  attempts: PdfAttempt[];
}

/** Any failure moves on to the next model. Only the caller's abort ends the chain. */
export async function runChain(call: Call, chain: readonly Candidate[]): Promise<Success> {
  const attempts: PdfAttempt[] = [];
  const errors: PdfError[] = [];
  for (const candidate of chain) {
    const { model } = candidate;
    try {
      if (!model) throw new PdfError("no_model", whyUnusable(candidate));
      const outcome = await attempt(call, model);
      return { ...outcome, model, attempts: [...attempts, ...(outcome.attempts ?? [])] };
    } catch (error) {
      throwIfAborted(call.signal);
      if (!(error instanceof PdfError)) throw error;
      errors.push(error);
      attempts.push(toAttempt(candidate, error));
    }
  }
  throw chainError(errors, attempts);
}

async function attempt(call: Call, model: Model): Promise<Outcome> {
  const { pdfMode, pdfOverflow } = call.settings;
  if (!isNative(model) || pdfMode === "extract") {
    return pdfOverflow === "all" ? answerInWindows(call, model) : answerWithinBudget(call, model);
  }
  const obstacles = await nativeObstacles(call, model);
  if (obstacles.length === 0) {
    try {
      return await answerNatively(call, model);
    } catch (error) {
      if (!(error instanceof RequestTooLargeError)) throw error;
      obstacles.push(extractionUsed("The provider refused the request as too long"));
    }
  }
  // The provider would have read the whole file, so what stands in for that reads every page too.
  const outcome = await answerInWindows(call, model);
  return { ...outcome, warnings: [...obstacles, ...outcome.warnings] };
}

/** Where all usable models failed for one kind of reason other than the provider, that reason is the error. */
function chainError(errors: readonly PdfError[], attempts: PdfAttempt[]): PdfError {
  const ofUsable = errors.filter(({ code }) => code !== "no_model");
  const [first = errors[0]] = ofUsable;
  const alike = ofUsable.every(({ code }) => code === first.code);
  // The engine's errors name their file and keep their class.
  if (alike && first.file !== undefined) return first;
  const code = alike ? first.code : "model_failed";
  const lone = errors.length === 1 || code === "native_unsupported";
  const list = errors.map(({ message }) => `\n- ${message}`).join("");
  return new PdfModelError(code, lone ? first : `All PDF models failed (${errors.length}):${list}`, attempts);
}
