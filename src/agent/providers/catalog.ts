import { optionsOf, type ProviderClient, vendorOf } from "./client.ts";
import { entriesFor } from "./model-id.ts";
import type { ApiName, Environment, Model, ModelLimits } from "./types.ts";

/** Overrides a built-in provider, or declares an OpenAI-compatible server or a client under any other name. */
export interface ProviderOptions extends ModelLimits {
  /** Needed for a provider of your own, with its version: `http://localhost:11434/v1`. */
  baseUrl?: string;
  /** Leave it out for a server that takes none. */
  apiKey?: string;
  /** Which of OpenAI's two APIs to speak: `responses` for `openai`, and `chat` for your own, by default. */
  api?: "responses" | "chat";
  headers?: Record<string, string>;
  fetch?: typeof fetch;
  /** Your own SDK client, in place of `baseUrl`, `apiKey`, `headers` and `fetch`: the way to Bedrock, Vertex and Azure. */
  client?: ProviderClient;
  /** The provider's model for PDFs, used when the settings name none. */
  defaultModel?: string;
  /** Limits of single models, over those of the provider. A name also covers its dated snapshots. */
  models?: Record<string, ModelLimits>;
}

interface BuiltIn {
  api: ApiName;
  baseUrl: string;
  baseUrlVariable: string;
  keyVariables: string[];
  defaultModel: string;
  limits: ModelLimits;
  models?: Record<string, ModelLimits>;
}

/** Thinking spends the output cap too: at 4,096 tokens some models never reach their answer. */
export const OUTPUT_TOKENS = 16_384;

const HOSTED: ModelLimits = { images: true, maxConcurrency: 4 };
const SMALL_CONTEXT_CLAUDE: ModelLimits = { maxPdfPages: 100 };

/** The clouds that resell a model take 20 to 32 MB in a request. */
const RESOLD: ModelLimits = { maxRequestMb: 20 };
/** Bedrock takes 5 MB an image, which a larger scan in colour exceeds. */
const BEDROCK: ModelLimits = { ...RESOLD, maxPdfPages: 100, maxImageSide: 1568 };

/** GPT-5.6 and later. Azure writes GPT-3.5 as `gpt-35`. */
const GPT_WITH_MARKS = /(?:^|[./])gpt-(?:5\.(?:[6-9]|\d\d)|[6-9]|[12]\d)(?!\d)/i;

/** In order of preference. */
export const BUILT_IN: ReadonlyMap<string, BuiltIn> = new Map<string, BuiltIn>([
  [
    "anthropic",
    {
      api: "anthropic",
      baseUrl: "https://api.anthropic.com",
      baseUrlVariable: "ANTHROPIC_BASE_URL",
      keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
      defaultModel: "claude-opus-5",
      limits: { ...HOSTED, maxRequestMb: 128, maxPdfPages: 600, maxImages: 100, maxImageSide: 2000, cacheMarks: true },
      models: {
        "claude-haiku-4-5": SMALL_CONTEXT_CLAUDE,
        "claude-sonnet-4-5": SMALL_CONTEXT_CLAUDE,
        "claude-opus-4-5": SMALL_CONTEXT_CLAUDE,
      },
    },
  ],
  [
    "google",
    {
      api: "google",
      baseUrl: "https://generativelanguage.googleapis.com",
      baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
      keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
      defaultModel: "gemini-3.8-flash",
      limits: { ...HOSTED, maxRequestMb: 100, maxPdfMb: 50, maxPdfPages: 1000, maxImages: 3600 },
    },
  ],
  [
    "openai",
    {
      api: "responses",
      baseUrl: "https://api.openai.com/v1",
      baseUrlVariable: "OPENAI_BASE_URL",
      keyVariables: ["OPENAI_API_KEY"],
      defaultModel: "gpt-6-astra",
      limits: { ...HOSTED, maxImages: 1500 },
    },
  ],
]);

export function isNative({ api }: Pick<Model, "api">): boolean {
  return api === "anthropic" || api === "google";
}

export function takesImages({ images, maxImages }: ModelLimits): boolean {
  return images === true && maxImages !== 0;
}

/** Undefined when the provider cannot be authenticated. A key from the environment goes to its own provider only. */
export function findModel(provider: string, id: string, options: ProviderOptions, env: Environment): Model | undefined {
  const { baseUrl: _url, apiKey: _key, fetch: _fetch, defaultModel: _model, ...rest } = options;
  const { api, headers = {}, client, models, ...limits } = rest;
  const builtIn = BUILT_IN.get(vendorOf(client) ?? provider);
  const route = client ? routeOf(client) : findRoute(builtIn, options, env);
  if (!route) return undefined;
  const merged = mergeLimits(
    { cacheMarks: builtIn && GPT_WITH_MARKS.test(id) },
    builtIn?.limits,
    ...entriesFor(id, builtIn?.models),
    client && cloudLimits(client, builtIn),
    limits,
    ...entriesFor(id, models),
  );
  return {
    ...route,
    provider,
    id,
    api: builtIn && isNative(builtIn) ? builtIn.api : (api ?? builtIn?.api ?? "chat"),
    builtIn: builtIn !== undefined,
    headers,
    env,
    limits: { ...merged, maxOutputTokens: outputCap(merged) ?? (builtIn && OUTPUT_TOKENS) },
  };
}

type Route = Pick<Model, "baseUrl" | "apiKey" | "fetch" | "client">;

function findRoute(builtIn: BuiltIn | undefined, options: ProviderOptions, env: Environment): Route | undefined {
  const apiKey = firstSet(options.apiKey, ...(builtIn?.keyVariables ?? []).map((name) => env[name]));
  const baseUrl = firstSet(options.baseUrl, builtIn && env[builtIn.baseUrlVariable], builtIn?.baseUrl);
  if (!baseUrl || (builtIn && !apiKey)) return undefined;
  return { baseUrl: baseUrl.replace(/\/+$/, ""), apiKey, fetch: options.fetch };
}

/** The client's own fetch stays under ours, since it may be the host's only way out, such as a proxy. */
function routeOf(client: ProviderClient): Route {
  const { baseURL = "", fetch, httpOptions } = optionsOf(client);
  return { client, baseUrl: baseURL, fetch: fetch ?? httpOptions?.fetch };
}

function cloudLimits(client: ProviderClient, vendor: BuiltIn | undefined): ModelLimits | undefined {
  const { baseURL, vertexai } = optionsOf(client);
  if (vendor?.api === "anthropic" && "awsRegion" in client) return BEDROCK;
  return vertexai || (baseURL && baseURL !== vendor?.baseUrl) ? RESOLD : undefined;
}

/** Keys read from files often end in a line break, which no header may hold. */
function firstSet(...values: (string | undefined)[]): string | undefined {
  return values.map((value) => value?.trim()).find(Boolean);
}

function mergeLimits(...layers: (ModelLimits | undefined)[]): ModelLimits {
  const set = layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, value]) => value !== undefined);
  return Object.fromEntries(set);
}

/** The share of a declared context that is kept for the answer. */
const ANSWER_SHARE = 1 / 4;

function outputCap({ contextTokens, maxOutputTokens = Infinity }: ModelLimits): number | undefined {
  if (maxOutputTokens < (contextTokens ?? Infinity)) return maxOutputTokens;
  return contextTokens && Math.min(OUTPUT_TOKENS, Math.ceil(contextTokens * ANSWER_SHARE));
}
