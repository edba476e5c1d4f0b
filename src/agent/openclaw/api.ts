// What is used of OpenClaw's plugin interface, written out so that `openclaw` is not a dependency.
import type { JsonObjectSchema } from "../ask/arguments.ts";
import type { PdfToolSettings } from "../ask/options.ts";
import type { AgentResult, AgentToolsOptions } from "../tools/types.ts";

/** `plugins.entries.pdfglean.config`. OpenClaw checks it against `openclaw.plugin.json`. */
export interface PluginConfig
  extends Pick<AgentToolsOptions, "allowedRoots" | "allowPrivateNetwork" | "images" | "maxResultChars"> {
  ocr?: boolean;
  passwords?: string[];
  /** Ours that OpenClaw refuses under `agents.defaults`. */
  settings?: PdfToolSettings;
}

export interface HostProvider {
  baseUrl?: string;
  api?: string;
  /** Either may be a reference to a secret, which only OpenClaw can resolve. */
  apiKey?: unknown;
  headers?: Record<string, unknown>;
  models?: { id: string; input?: string[]; contextWindow?: number }[];
}

export interface HostConfig {
  agents?: { defaults?: PdfToolSettings & { sandbox?: { docker?: { workdir?: string } } } };
  models?: { providers?: Record<string, HostProvider> };
}

/** Of one run of an agent. A call through the gateway's HTTP endpoint has no `fsPolicy`, and no keys. */
export interface RunContext {
  config?: HostConfig;
  runtimeConfig?: HostConfig;
  workspaceDir?: string;
  fsPolicy?: { workspaceOnly: boolean; root?: string; readOnlyRoots?: string[] };
  sandboxed?: boolean;
  activeModel?: { modelRef?: string };
  hasAuthForProvider?(provider: string): boolean;
  resolveApiKeyForProvider?(provider: string): Promise<string | undefined>;
}

export interface PluginTool {
  name: string;
  label: string;
  description: string;
  parameters: JsonObjectSchema;
  execute(toolCallId: string, args: unknown, signal?: AbortSignal): Promise<AgentResult>;
}

export interface PluginApi {
  pluginConfig?: PluginConfig;
  logger?: { warn(message: string): void };
  runtime?: { state?: { resolveStateDir(): string } };
  registerTool(factory: (context: RunContext) => PluginTool[], options: { names: string[] }): void;
}
