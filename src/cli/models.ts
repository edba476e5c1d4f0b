import { BUILT_IN } from "../agent/providers/catalog.ts";
import type { PdfToolOptions, PdfToolSettings } from "../entries/tool.ts";
import { choice, timeoutMsOf } from "./arguments.ts";
import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { isHttpUrl } from "./input.ts";

/** The provider name under which the server at `--base-url` is declared, and reported. */
const SERVER = "server";

export interface ModelChoice extends Pick<PdfToolOptions, "config" | "providers"> {
  /** The first model named. A `pdfModel` that has no key gives way to any provider that has one; this does not. */
  model?: string;
}

/** The tool's settings, from the flags. */
export function modelChoice(flags: Flags): ModelChoice {
  const [primary, ...fallbacks] = modelNames(flags);
  if (flags["max-calls"] === 1)
    throw new UsageError("--max-calls takes 2 or more, as one request combines the others.");
  const defaults: PdfToolSettings = {
    pdfModel: { primary, fallbacks },
    pdfMode: choice("mode", flags.mode, ["auto", "extract"]),
    pdfMaxBytesMb: flags["max-bytes-mb"],
    pdfMaxPages: flags["max-pages"],
    pdfMaxPixels: flags["max-pixels"],
    pdfMaxTextChars: flags["max-text-chars"],
    pdfOverflow: flags.overflow,
    pdfMaxCalls: flags["max-calls"],
    pdfCitations: flags.cite,
    pdfPromptCache: flags["prompt-cache"],
    pdfTimeoutMs: timeoutMsOf(flags),
  };
  return { config: { agents: { defaults } }, providers: providersOf(flags), model: primary };
}

/** With a server, every name is that server's own: OpenRouter's `anthropic/...` must not go to Anthropic. */
function modelNames({ model = "", fallback = [], "base-url": baseUrl }: Flags): string[] {
  const names = [model, ...fallback].join().match(/[^,\s]+/g) ?? [];
  if (baseUrl) {
    if (names.length === 0) throw new UsageError("--base-url needs --model, with the server's name for the model.");
    return names.map((name: string): string => `${SERVER}/${name}`);
  }
  const bare = names.find((name: string): boolean => !/^[^/]+\/./.test(name));
  if (bare) throw new UsageError(`Write the model as provider/model, such as openai/${bare}, or give --base-url.`);
  return names;
}

function providersOf(flags: Flags): PdfToolOptions["providers"] {
  const { "base-url": baseUrl, "context-tokens": contextTokens, "max-output-tokens": maxOutputTokens } = flags;
  const limits = { contextTokens, maxOutputTokens };
  if (baseUrl) {
    if (!isHttpUrl(baseUrl))
      throw new UsageError("--base-url takes an http(s) URL, such as http://localhost:11434/v1.");
    return { [SERVER]: { ...limits, baseUrl, apiKey: process.env.PDFGLEAN_API_KEY, images: flags.vision } };
  }
  if (!contextTokens && !maxOutputTokens) return undefined;
  return Object.fromEntries([...BUILT_IN.keys()].map((provider: string) => [provider, limits]));
}
