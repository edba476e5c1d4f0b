// A host's own SDK client is known by the methods that are used, since its package is no dependency of ours.

type Method = (...args: never[]) => unknown;

/**
 * A client of Anthropic's, OpenAI's or Google's SDK, for the vendor's own service or for Bedrock, Vertex or Azure:
 * `AnthropicBedrock`, `AnthropicVertex`, `OpenAI`, `GoogleGenAI` and the like.
 */
export type ProviderClient =
  | { withOptions: Method; messages: { create: Method } }
  | { withOptions: Method; chat: { completions: { create: Method } } }
  | { models: { generateContent: Method } };

export type Vendor = "anthropic" | "google" | "openai";

/** What the SDKs' clients keep of their options. */
export interface ClientOptions {
  baseURL?: string;
  vertexai?: boolean;
  fetch?: typeof fetch;
  httpOptions?: { fetch?: typeof fetch };
}

/** Undefined for anything that is no client. */
export function vendorOf(client: unknown): Vendor | undefined {
  const has = (...path: string[]): boolean =>
    typeof path.reduce((parent: unknown, key: string): unknown => Object(parent)[key], client) === "function";
  if (has("models", "generateContent")) return "google";
  if (!has("withOptions")) return undefined;
  if (has("messages", "create")) return "anthropic";
  return has("chat", "completions", "create") ? "openai" : undefined;
}

export function optionsOf(client: ProviderClient): ClientOptions {
  return client as ClientOptions;
}
