import type { FlagName } from "./flags.ts";

const FLAG_BY_SETTING: Record<string, FlagName> = {
  contextTokens: "context-tokens",
  fetchMaxBytes: "fetch-max-bytes",
  fetchTimeoutMs: "timeout",
  hiddenText: "hidden-text",
  maxBytesMb: "max-bytes-mb",
  maxMemoryMb: "max-memory-mb",
  maxOutputTokens: "max-output-tokens",
  maxTextChars: "max-text-chars",
  pdfMaxBytesMb: "max-bytes-mb",
  pdfMaxCalls: "max-calls",
  pdfMaxPages: "max-pages",
  pdfMaxPixels: "max-pixels",
  pdfMaxTextChars: "max-text-chars",
  pdfMode: "mode",
  pdfModel: "model",
  pdfOverflow: "overflow",
  pdfTimeoutMs: "timeout",
  timeoutMs: "timeout",
};

/** A setting's name, with the value that may follow it. */
const SETTING = new RegExp(`(?<=[\\s(])(${Object.keys(FLAG_BY_SETTING).join("|")})\\b(?:: "(\\w+)")?`, "g");

/** The library's messages name its settings as the way out. Here the way out is a flag. */
export function inCommandTerms(message: string): string {
  return message
    .replace(/ and name the model in pdfModel, or pass providers\.\w+\.apiKey/g, "")
    .replace(/declare providers\.\S+ with its baseUrl|declare a server under providers/g, "give a server's --base-url")
    .replace(SETTING, (_: string, name: string, value?: string): string => {
      return `--${FLAG_BY_SETTING[name]}${value ? ` ${value}` : ""}`;
    });
}
