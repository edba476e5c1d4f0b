import { readFile } from "node:fs/promises";
import { PdfLimitError } from "../core/errors.ts";
import { DEFAULT_LIMITS, MEBIBYTE } from "../core/limits.ts";
import { showUrl } from "../source/spelling.ts";
import { UsageError } from "./failure.ts";

const STANDARD_INPUT = "-";

/** With no file named, a pipe is read. */
export function filesOf(operands: string[]): string[] {
  if (operands.length === 0 && process.stdin.isTTY) throw new UsageError("Name a PDF to read.");
  return operands.length === 0 ? [STANDARD_INPUT] : [...new Set(operands)];
}

export function onlyFileOf(operands: string[]): string {
  const [file, ...others] = filesOf(operands);
  if (others.length > 0) throw new UsageError("Name one PDF, and put a value that has spaces in quotes.");
  return file;
}

/** A path or URL is left for the library to read. */
export async function inputOf(file: string): Promise<string | Uint8Array> {
  if (file !== STANDARD_INPUT) return file;
  const { maxInputBytes } = DEFAULT_LIMITS;
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxInputBytes) {
      throw new PdfLimitError("input_too_large", `Standard input holds more than ${maxInputBytes / MEBIBYTE} MiB.`);
    }
  }
  return Buffer.concat(chunks);
}

export function isHttpUrl(file: string): boolean {
  return /^https?:/i.test(file) && URL.canParse(file);
}

/** For messages: a URL loses its credentials and its query, which often holds a token. */
export function displayName(file: string): string {
  if (file === STANDARD_INPUT) return "standard input";
  return isHttpUrl(file) ? showUrl(new URL(file)) : file;
}

export async function readTextFile(flag: string, path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException): never => {
    // The path is left out, in case a password was typed in its place.
    throw new UsageError(`The file given to ${flag} cannot be read (${error.code}).`);
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`The file given to ${flag} is not UTF-8 text. Save it as UTF-8.`);
  }
}
