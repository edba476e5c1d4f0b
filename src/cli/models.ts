import type { PdfToolOptions } from "../entries/tool.ts";
import { choice } from "./arguments.ts";
import type { Flags } from "./flags.ts";

export interface ModelChoice extends Pick<PdfToolOptions, "config" | "providers"> {
  /** The first model named, if any. */
  model?: string;
}

/** The tool's settings, from the flags and the environment. */
export function modelChoice(flags: Flags): ModelChoice {
  const { PDFGLEAN_MODEL = "" } = process.env;
  const named = [flags.model ?? PDFGLEAN_MODEL, ...(flags.fallback ?? [])].flatMap(namesIn);
  const [primary, ...fallbacks] = named;
  const defaults = {
    pdfModel: { primary, fallbacks },
    pdfMode: choice("mode", flags.mode, ["auto", "extract"]),
    pdfMaxBytesMb: flags["max-bytes-mb"],
    pdfMaxPages: flags["max-pages"],
    pdfMaxPixels: flags["max-pixels"],
    pdfMaxTextChars: flags["max-text-chars"],
  };
  // Given as `model` too, since a `pdfModel` that has no key would give way to any provider that has one.
  return { config: { agents: { defaults } }, model: primary };
}

function namesIn(list: string): string[] {
  return list.match(/[^,\s]+/g) ?? [];
}
