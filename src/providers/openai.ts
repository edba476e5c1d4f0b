import type OpenAI from "openai";
import { SDK_OPTIONS } from "./transport.ts";
import type { AnswerSchema, Exchange, Model, ModelReply, ModelRequest, Part } from "./types.ts";

async function connect(model: Model, exchange: Exchange): Promise<OpenAI> {
  const { default: Client } = await import("openai");
  // With no key at all the SDK would take OPENAI_API_KEY. The transport keeps this stand-in off the wire.
  return new Client({ ...SDK_OPTIONS, apiKey: model.apiKey ?? "none", baseURL: model.baseUrl, fetch: exchange.fetch });
}

export async function askResponses(model: Model, request: ModelRequest, exchange: Exchange): Promise<ModelReply> {
  const client = await connect(model, exchange);
  const response = await client.responses.create(
    {
      model: model.id,
      instructions: request.system,
      input: [{ role: "user", content: request.parts.map(toInput) }],
      max_output_tokens: model.limits.maxOutputTokens,
      text: request.schema && { format: { type: "json_schema", ...(await schemaFormat(request.schema)) } },
      // Otherwise the service keeps the exchange, which may hold the text of an encrypted file.
      store: false,
    },
    { signal: exchange.signal },
  );
  return fromResponse(response);
}

function toInput(part: Part): OpenAI.Responses.ResponseInputContent {
  if (part.type === "text") return { type: "input_text", text: part.text };
  return { type: "input_image", image_url: pngUrl(part.data), detail: "high" };
}

function fromResponse({ output, status, incomplete_details, usage }: OpenAI.Responses.Response): ModelReply {
  const content = output.flatMap((item) => (item.type === "message" ? item.content : []));
  const refusal = content.find((part) => part.type === "refusal");
  const filtered = incomplete_details?.reason === "content_filter";
  const cutOff = status === "incomplete";
  const unfinished = status && status !== "completed" && !cutOff ? `the model stopped early (${status}).` : undefined;
  return {
    text: content.map((part) => (part.type === "output_text" ? part.text : "")).join(""),
    cutOff,
    problem: refusal || filtered ? refused(refusal?.refusal) : unfinished,
    usage: {
      inputTokens: usage?.input_tokens ?? 0,
      outputTokens: usage?.output_tokens ?? 0,
      cachedInputTokens: usage?.input_tokens_details?.cached_tokens ?? 0,
    },
  };
}

export async function askChat(model: Model, request: ModelRequest, exchange: Exchange): Promise<ModelReply> {
  const client = await connect(model, exchange);
  const cap = model.limits.maxOutputTokens;
  const completion = await client.chat.completions.create(
    {
      model: model.id,
      messages: [
        { role: "system", content: request.system },
        { role: "user", content: toChatContent(request.parts) },
      ],
      response_format: request.schema && { type: "json_schema", json_schema: await schemaFormat(request.schema) },
      // OpenAI has retired `max_tokens`, and it is the only cap that Ollama knows.
      ...(model.builtIn ? { max_completion_tokens: cap, store: false } : { max_tokens: cap }),
    },
    { signal: exchange.signal },
  );
  return fromCompletion(completion);
}

/** The chat templates of some text-only models take nothing but a string. */
function toChatContent(parts: Part[]): string | OpenAI.ChatCompletionContentPart[] {
  if (parts.every((part) => part.type === "text")) return parts.map((part) => part.text).join("\n\n");
  return parts.map((part) =>
    part.type === "text" ? part : { type: "image_url", image_url: { url: pngUrl(part.data) } },
  );
}

/** A server without a reasoning parser leaves the thinking in front of the answer. */
const LEADING_THOUGHTS = /^\s*<think>.*?(?:<\/think>|$)/s;

function fromCompletion({ choices, usage }: OpenAI.ChatCompletion): ModelReply {
  const { message, finish_reason } = choices[0];
  // OpenRouter adds `error` to the standard reasons.
  const stop: string = finish_reason;
  const unfinished = stop === "error" || stop === "tool_calls" ? `the model stopped early (${stop}).` : undefined;
  return {
    text: (message.content ?? "").replace(LEADING_THOUGHTS, ""),
    cutOff: stop === "length",
    problem: message.refusal || stop === "content_filter" ? refused(message.refusal) : unfinished,
    usage: {
      inputTokens: usage?.prompt_tokens ?? 0,
      outputTokens: usage?.completion_tokens ?? 0,
      cachedInputTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    },
  };
}

function refused(explanation: string | null | undefined): string {
  return `the model refused. ${explanation ?? "A content filter stopped it."}`;
}

function pngUrl(base64: string): string {
  return `data:image/png;base64,${base64}`;
}

interface SchemaFormat {
  name: string;
  schema: Record<string, unknown>;
  strict: boolean;
}

/** Strict mode has no optional fields or free keys, so a schema with those is sent as guidance. */
async function schemaFormat({ json }: AnswerSchema): Promise<SchemaFormat> {
  const { toStrictJsonSchema } = await import("openai/lib/transform");
  try {
    return { name: "answer", schema: { ...toStrictJsonSchema(json) }, strict: true };
  } catch {
    return { name: "answer", schema: json, strict: false };
  }
}
