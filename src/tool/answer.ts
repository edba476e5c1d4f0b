import type { Model, ModelReply } from "../providers/types.ts";
import type { Call } from "./call.ts";
import { type Material, textPart } from "./frame.ts";

/** The request that yields the call's answer. Documents come first, where providers can cache them. */
export async function answerFrom(call: Call, model: Model, { guide, parts }: Material): Promise<ModelReply> {
  call.onProgress?.({ stage: "model", done: 0, total: 1 });
  const reply = await call.ask(model, { system: guide, parts: [...parts, textPart(call.question.prompt)] });
  call.onProgress?.({ stage: "model", done: 1, total: 1 });
  return reply;
}
