import type { PdfCallOptions } from "../ask/options.ts";
import { failure, runTool, type ToolOutcome } from "../tools/tools.ts";
import type { AgentContent, AgentTool } from "../tools/types.ts";
import { toDataUrl } from "./content.ts";

type FunctionDefinition = Pick<AgentTool, "name" | "description" | "parameters"> & { strict: false };

type FunctionCall = {
  name: string;
  /** JSON. */
  arguments: string;
};

type OutputPart = { type: "input_text"; text: string } | { type: "input_image"; image_url: string; detail: "high" };

type CallOutput = {
  type: "function_call_output";
  call_id: string;
  output: OutputPart[];
};

type ToolMessage = {
  role: "tool";
  tool_call_id: string;
  content: string;
};

export interface OpenAiTools {
  /** For `tools` in `responses.create`. */
  definitions: (FunctionDefinition & { type: "function" })[];
  /** Answers a `function_call` item with its `function_call_output`. */
  run(call: FunctionCall & { call_id: string }, options?: PdfCallOptions): Promise<CallOutput>;
}

export interface OpenAiChatTools {
  /** For `tools` in `chat.completions.create`. */
  definitions: { type: "function"; function: FunctionDefinition }[];
  /** Answers one of a message's `tool_calls` with a `tool` message. */
  run(call: { id: string; function: FunctionCall }, options?: PdfCallOptions): Promise<ToolMessage>;
}

export function toOpenAiTools(tools: readonly AgentTool[]): OpenAiTools {
  return {
    definitions: tools.map((tool) => ({ type: "function", ...define(tool) })),
    async run(call: FunctionCall & { call_id: string }, options?: PdfCallOptions): Promise<CallOutput> {
      const { content } = await runFunction(tools, call, options);
      return { type: "function_call_output", call_id: call.call_id, output: content.map(toPart) };
    },
  };
}

/** A `tool` message takes only text, so `tools` must have been made without images. */
export function toOpenAiChatTools(tools: readonly AgentTool[]): OpenAiChatTools {
  return {
    definitions: tools.map((tool) => ({ type: "function", function: define(tool) })),
    async run(call: { id: string; function: FunctionCall }, options?: PdfCallOptions): Promise<ToolMessage> {
      const { content } = await runFunction(tools, call.function, options);
      const texts = content.flatMap((part) => (part.type === "text" ? part.text : []));
      return { role: "tool", tool_call_id: call.id, content: texts.join("\n\n") };
    },
  };
}

/** Strict mode would make the model fill in every optional argument. */
function define({ name, description, parameters }: AgentTool): FunctionDefinition {
  return { name, description, parameters, strict: false };
}

async function runFunction(
  tools: readonly AgentTool[],
  call: FunctionCall,
  options?: PdfCallOptions,
): Promise<ToolOutcome> {
  let args: unknown;
  try {
    args = JSON.parse(call.arguments);
  } catch {
    return failure("The arguments are not valid JSON.");
  }
  return runTool(tools, call.name, args, options);
}

function toPart(part: AgentContent): OutputPart {
  if (part.type === "text") return { type: "input_text", text: part.text };
  return { type: "input_image", image_url: toDataUrl(part), detail: "high" };
}
