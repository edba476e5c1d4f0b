import { PdfError } from "../../core/errors.ts";
import type { Platform } from "../ask/options.ts";
import { createTools } from "../tools/tools.ts";
import type { AgentResult, AgentTool, AgentToolsOptions } from "../tools/types.ts";
import type { PluginApi, PluginTool, RunContext } from "./api.ts";
import { modelOptions, providersNamed, settingsOf } from "./models.ts";
import { policyFor } from "./policy.ts";

/** OpenClaw skips a plugin's tool that has the name of its own `pdf`. */
const ASK = "pdf_ask";
/** Stands for a key while the tools are listed, since OpenClaw hands keys out only asynchronously. It is never sent. */
const KEY_TO_COME = "unresolved";

export function registerTools(api: PluginApi, platform: Platform): void {
  const names = [...createTools({ env: {} }, platform).map(({ name }: AgentTool): string => name), ASK];
  api.registerTool((context: RunContext): PluginTool[] => toolsFor(context, api, platform), { names });
}

function toolsFor(context: RunContext, api: PluginApi, platform: Platform): PluginTool[] {
  const policy = policyFor(context, api);
  if (!policy) return [];
  const { images, maxResultChars, ocr, passwords } = api.pluginConfig ?? {};
  const options: AgentToolsOptions = { ...policy, images, maxResultChars, ocr, passwords: () => passwords };
  const tools = createTools({ ...options, env: {} }, platform);
  try {
    return [...tools, ...askTool(options, context, api, platform)].map(toPluginTool);
  } catch (error) {
    // A model setting that is not in our form, such as an alias, is no reason to lose the tools that need no model.
    if (!(error instanceof PdfError)) throw error;
    api.logger?.warn(`${ASK} is not available: ${error.message}`);
    return tools.map(toPluginTool);
  }
}

function askTool(options: AgentToolsOptions, context: RunContext, api: PluginApi, platform: Platform): AgentTool[] {
  const settings = settingsOf(context, api.pluginConfig ?? {});
  const stored = providersNamed(settings).filter((name: string) => context.hasAuthForProvider?.(name));
  const withKeys = (keys: (string | undefined)[]): AgentTool | undefined => {
    const byName = Object.fromEntries(stored.map((name: string, index: number) => [name, keys[index]]));
    const models = modelOptions(context, settings, byName, platform.host.env);
    return createTools({ ...options, ...models }, platform).find(({ name }: AgentTool): boolean => name === "pdf");
  };
  const listed = withKeys(stored.map((): string => KEY_TO_COME));
  const execute: AgentTool["execute"] = async (args, call): Promise<AgentResult> => {
    const tool = withKeys(await Promise.all(stored.map((name: string) => context.resolveApiKeyForProvider?.(name))));
    if (!tool) throw new PdfError("no_model", `OpenClaw gave no API key for ${stored.join(" or ")}. Use pdf_read.`);
    return tool.execute(args, call);
  };
  return listed ? [{ ...listed, execute }] : [];
}

function toPluginTool({ name: ours, description, parameters, execute }: AgentTool): PluginTool {
  const name = ours === "pdf" ? ASK : ours;
  return {
    name,
    label: name.replace("pdf_", "PDF "),
    description,
    parameters,
    execute: (_id: string, args: unknown, signal?: AbortSignal): Promise<AgentResult> => execute(args, { signal }),
  };
}
