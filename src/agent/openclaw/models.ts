// OpenClaw's models as our options. Only a provider that its settings name gets a key, so no document goes elsewhere.
import type { ModelSetting, PdfToolOptions, PdfToolSettings } from "../ask/options.ts";
import { BUILT_IN, isNative, type ProviderOptions } from "../providers/catalog.ts";
import type { ApiName, Environment } from "../providers/types.ts";
import type { HostProvider, PluginConfig, RunContext } from "./api.ts";

const APIS: Record<string, ApiName | undefined> = {
  "anthropic-messages": "anthropic",
  "google-generative-ai": "google",
  "openai-responses": "responses",
  "openai-completions": "chat",
  ollama: "chat",
};

type Keys = Record<string, string | undefined>;

export function settingsOf({ config, activeModel }: RunContext, own: PluginConfig): PdfToolSettings {
  const { pdfModel, imageModel, model, pdfMaxMb, pdfMaxPages } = config?.agents?.defaults ?? {};
  return { pdfModel, imageModel, model: activeModel?.modelRef ?? model, pdfMaxMb, pdfMaxPages, ...own.settings };
}

export function providersNamed({ pdfModel, imageModel, model }: PdfToolSettings): string[] {
  const namesIn = (setting: ModelSetting = {}): string[] =>
    typeof setting === "string" ? [setting] : [setting.primary ?? [], setting.fallbacks ?? []].flat();
  const names = [pdfModel, imageModel, model].flatMap((setting) => namesIn(setting));
  return [...new Set(names.flatMap((name: string) => /^[^/]+(?=\/)/.exec(name.trim().toLowerCase()) ?? []))];
}

export function modelOptions(
  { config, runtimeConfig = config }: RunContext,
  settings: PdfToolSettings,
  keys: Keys,
  env: Environment,
): Pick<PdfToolOptions, "config" | "providers" | "env"> {
  const providers: Record<string, ProviderOptions> = {};
  const trusted: Keys = {};
  for (const name of providersNamed(settings)) {
    const provider = toProvider(name, runtimeConfig?.models?.providers?.[name] ?? {}, keys[name]);
    if (!provider) continue;
    providers[name] = provider;
    const { keyVariables = [], baseUrlVariable = [] } = BUILT_IN.get(name) ?? {};
    for (const variable of keyVariables.concat(baseUrlVariable)) trusted[variable] = env[variable];
  }
  return { config: { agents: { defaults: settings } }, providers, env: trusted };
}

/** Undefined for one that we cannot reach in the way that OpenClaw does. */
function toProvider(name: string, host: HostProvider, key: string | undefined): ProviderOptions | undefined {
  const builtIn = BUILT_IN.get(name);
  const api = host.api ? APIS[host.api] : (builtIn?.api ?? "chat");
  if (!api || (!builtIn && !host.baseUrl)) return undefined;
  if ((isNative({ api }) || (builtIn && isNative(builtIn))) && api !== builtIn?.api) return undefined;
  const headers = Object.entries(host.headers ?? {}).filter(([, value]): boolean => typeof value === "string");
  const models = (host.models ?? []).map(({ id, input, contextWindow }) => [
    id,
    { images: input?.includes("image"), contextTokens: contextWindow },
  ]);
  return {
    // Beside its own API, Ollama speaks OpenAI's under /v1.
    baseUrl: (host.api === "ollama" ? host.baseUrl?.replace(/(?:\/v1)?\/*$/, "/v1") : host.baseUrl) || undefined,
    api: api === "responses" || api === "chat" ? api : undefined,
    apiKey: key ?? (typeof host.apiKey === "string" ? host.apiKey : undefined),
    headers: Object.fromEntries(headers) as Record<string, string>,
    models: Object.fromEntries(models),
  };
}
