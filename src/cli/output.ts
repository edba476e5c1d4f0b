import { writeFile } from "node:fs/promises";
import type { PdfWarning } from "../core/warnings.ts";
import type { FlagName, Flags } from "./flags.ts";

/** What a terminal may obey: every control character but the tab and the line feed. */
const CONTROLS = /[^\P{Cc}\t\n]/gu;

/** The library's messages name its settings; here the way out is a flag. */
const FLAG_BY_SETTING: Record<string, FlagName | `${FlagName} ${string}`> = {
  fetchMaxBytes: "fetch-max-bytes",
  maxBytesMb: "max-bytes-mb",
  maxMemoryMb: "max-memory-mb",
  maxTextChars: "max-text-chars",
  pdfMaxBytesMb: "max-bytes-mb",
  pdfMaxTextChars: "max-text-chars",
  pdfMaxPages: "max-pages",
  pdfMaxPixels: "max-pixels",
  'pdfMode: "extract"': "mode extract",
};
const SETTINGS = new RegExp(`\\b(?:${Object.keys(FLAG_BY_SETTING).join("|")})`, "g");

/** Applied to pipes and files as well, since they end up on terminals too. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(CONTROLS, "\ufffd");
}

/** Loses nothing: the controls that `JSON.stringify` leaves bare are escaped as well. */
export function toJson(value: unknown): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(CONTROLS, escaped);
}

export function asLines(text: string): string {
  return text === "" ? "" : `${printable(text)}\n`;
}

/** The result of a command, to the file named or else to standard output. */
export async function writeResult(result: string | Uint8Array, file?: string): Promise<void> {
  const data = typeof result === "string" ? asLines(result) : result;
  if (file !== undefined && file !== "-") await writeFile(file, data);
  else process.stdout.write(data);
}

/** One message on standard error. */
export function say(message: string): void {
  const worded = message.replace(SETTINGS, (setting: string): string => `--${FLAG_BY_SETTING[setting]}`);
  process.stderr.write(`pdfglean: ${printable(worded)}\n`);
}

export function warn(flags: Flags, message: string): void {
  if (!flags.quiet) say(`warning: ${message}`);
}

export function warnOfAll(flags: Flags, warnings: readonly PdfWarning[]): void {
  for (const { message } of warnings) warn(flags, message);
}

export function note(flags: Flags, message: string): void {
  if (flags.verbose && !flags.quiet) say(message);
}
