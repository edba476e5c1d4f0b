import { PdfError } from "../../core/errors.ts";
import type { PdfToolArguments } from "../ask/arguments.ts";
import type { PdfCallOptions, Platform } from "../ask/options.ts";
import { readSettings } from "../ask/settings.ts";
import { createTool, type PdfTool, servicesOf, toError } from "../ask/tool.ts";
import { createCompareTool } from "./compare-tool.ts";
import { createListTool } from "./list-tool.ts";
import type { ToolContext } from "./local-tool.ts";
import { createOutlineTool } from "./outline-tool.ts";
import { createReadTool } from "./read-tool.ts";
import { readResultLimits } from "./result-size.ts";
import { createSearchTool } from "./search-tool.ts";
import type { AgentContent, AgentResult, AgentTool, AgentToolsOptions } from "./types.ts";

/** The part of `maxWaitMs` that `pdf` waits for OCR. By default that leaves the model half of an MCP client's 60 s. */
const OCR_WAIT_SHARE = 2 / 3;

/** How a call went, as a model is told. */
export type ToolOutcome = {
  content: AgentContent[];
  isError: boolean;
};

/** The tools that answer from the files alone, and `pdf` when a model is usable. */
export function createTools(options: AgentToolsOptions, platform: Platform): AgentTool[] {
  // The `pdf` tool's smaller cap on a file is for those that are uploaded. These stay on the machine.
  const settings = readSettings(options, { whole: true });
  const context: ToolContext = {
    ...servicesOf(options, platform),
    options,
    settings,
    limits: readResultLimits(options),
  };
  const pdf = createTool(options, platform, context.limits.maxWaitMs * OCR_WAIT_SHARE);
  return [
    createReadTool(context),
    createSearchTool(context),
    createOutlineTool(context),
    ...(platform.host.files ? [createListTool(context)] : []),
    createCompareTool(context),
    ...(pdf ? [toAgentTool(pdf)] : []),
  ];
}

function toAgentTool(tool: PdfTool): AgentTool {
  return {
    ...tool,
    async execute(args: unknown, call?: PdfCallOptions): Promise<AgentResult> {
      const result = await tool.execute(args as PdfToolArguments, call);
      // The SDKs have one way to mark a failure, so a returned complaint takes it too.
      if (result.details.error) throw toError({ content: result.content, details: result.details });
      return result;
    },
  };
}

/** A failure that the model can act on is returned to it. An abort, or a fault in the host's own code, is thrown. */
export async function runTool(
  tools: readonly AgentTool[],
  name: string,
  args: unknown,
  call?: PdfCallOptions,
): Promise<ToolOutcome> {
  const tool = tools.find((candidate: AgentTool): boolean => candidate.name === name);
  if (!tool) return failure(`There is no tool named ${JSON.stringify(name)}.`);
  try {
    return { content: (await tool.execute(args, call)).content, isError: false };
  } catch (error) {
    if (!(error instanceof PdfError) || error.code === "aborted") throw error;
    return failure(error.message);
  }
}

export function failure(message: string): ToolOutcome {
  return { content: [{ type: "text", text: `Error: ${message}` }], isError: true };
}
