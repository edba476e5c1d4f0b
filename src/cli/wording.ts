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
const SETTING = new RegExp(
  `(?:config\\.agents\\.defaults\\.|(?<=[\\s(]))(${Object.keys(FLAG_BY_SETTING).join("|")})\\b(?:: "(\\w+)")?`,
  "g",
);

/** Advice that is more than a setting's name, or that names one for which the command has no flag. */
const PHRASES: [RegExp, string][] = [
  [/ and name the model in pdfModel, or pass providers\.\w+\.apiKey/g, ""],
  [/declare providers\.\S+ with its baseUrl|declare a server under providers/g, "give a server's --base-url"],
  [/declare it with images: true/g, "add --vision"],
  [/ask for them with pages/g, "ask for them with --pages"],
  [/Use another mode/g, "Add --mode auto --output-dir DIR"],
  [/image\.maxDimension/g, "--max-dimension"],
  [/the pixel budget/g, "--max-pixels"],
  [/createEngine\(\{ fonts \}\)|^fonts\[\d+\]/g, "--font"],
  [/Read it with openPdf and attachments\(\)/g, "A PDF viewer can save it"],
  [/, or raise maxRenderPixels| Raise max(?:InputBytes|GlyphsPerPage|PathsPerPage) to read it\./g, ""],
];

/** The library's messages name its settings as the way out. Here the way out is a flag. */
export function inCommandTerms(message: string): string {
  const rephrased = PHRASES.reduce((text: string, [phrase, words]): string => text.replace(phrase, words), message);
  return rephrased.replace(SETTING, (_: string, name: string, value?: string): string => {
    return `--${FLAG_BY_SETTING[name]}${value ? ` ${value}` : ""}`;
  });
}
