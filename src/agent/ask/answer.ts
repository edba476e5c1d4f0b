import { cacheMarkFor } from "../providers/prompt-cache.ts";
import type { Model, ModelRequest } from "../providers/types.ts";
import type { Call } from "./call.ts";
import type { Answer } from "./format.ts";
import { type FramedDocuments, textPart } from "./frame.ts";
import { LiveText } from "./live-text.ts";

/** Providers cache a prefix, so the documents come first, and all that varies between questions after them. */
export async function requestFor(
  { question, settings }: Call,
  model: Model,
  { guide: system, parts, isNotes }: FramedDocuments,
  instructions: string,
): Promise<ModelRequest> {
  return {
    system,
    parts: [...parts, ...[instructions, question.prompt].filter(Boolean).map(textPart)],
    cache: isNotes ? undefined : await cacheMarkFor(model, { system, parts }, settings.pdfPromptCache),
  };
}

/** The request that yields the call's answer, the last of `total`. */
export async function answerFrom(call: Call, model: Model, material: FramedDocuments, total = 1): Promise<Answer> {
  const { format, settings, onProgress, onText } = call;
  onProgress?.({ stage: "model", done: total - 1, total });
  const request = { ...(await requestFor(call, model, material, format.instructions)), schema: format.schema };
  const live = onText && new LiveText(onText, settings.pdfCitations);
  // JSON is of no use until it is whole and valid.
  const reply = await call.ask(model, request, format.schema ? undefined : live);
  onProgress?.({ stage: "model", done: total, total });
  const answer = await format.read(reply, model);
  live?.finish(answer.text);
  return answer;
}
