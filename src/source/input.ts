import { PdfError, PdfSourceError, throwIfAborted } from "../core/errors.ts";
import type { PdfInput, PdfInputOptions, ReadFile } from "../core/input.ts";
import { tooLarge } from "./size-cap.ts";

export type InputOptions = PdfInputOptions & { maxInputBytes: number };

/** Without `//`, only `file:` and `data:` make a string a URL, so that `C:\a.pdf` and `re:offer.pdf` stay paths. */
const URL_START = /^(?:[a-z][a-z\d+.-]+:\/\/|file:|data:|blob:)/i;
const FETCHED_SCHEMES = ["http:", "https:", "data:", "blob:"];

/** The library's input as bytes. Bytes that the caller passed are viewed, not copied. */
export async function readInput(input: PdfInput, options: InputOptions, readFile: ReadFile): Promise<Uint8Array> {
  throwIfAborted(options.signal);
  if (typeof input === "string" && !URL_START.test(input)) {
    if (input.startsWith("%PDF-")) throw badInput("This string is a PDF's content, not a path.");
    return readFile(input, options.maxInputBytes, options.signal);
  }
  if (typeof input === "string" || input instanceof URL) return readUrl(input, options, readFile);
  if (input instanceof Blob) {
    checkSize(input.size, options);
    return new Uint8Array(await input.arrayBuffer());
  }
  const bytes = viewOf(input);
  checkSize(bytes.length, options);
  return bytes;
}

/** Whether `readInput` may have to wait for a server. */
export function isUrl(input: PdfInput): boolean {
  return input instanceof URL || (typeof input === "string" && URL_START.test(input));
}

async function readUrl(input: string | URL, options: InputOptions, readFile: ReadFile): Promise<Uint8Array> {
  const url = URL.parse(input);
  if (url?.protocol === "file:") return readFile(url, options.maxInputBytes, options.signal);
  if (!url || !FETCHED_SCHEMES.includes(url.protocol)) {
    const cause = url ? `A ${url.protocol} URL cannot be read.` : "The URL is malformed.";
    throw new PdfSourceError("unsupported_reference", `${cause} Give a path, or a file:, http(s): or data: URL.`);
  }
  const { fetchInput } = await import("./fetch-input.ts");
  return fetchInput(url, options);
}

export function viewOf(input: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  // `instanceof` would refuse a buffer from another realm, such as a test runner's sandbox.
  if (typeof input?.byteLength === "number") return new Uint8Array(input);
  throw badInput(`The input is ${input === null ? "null" : `of type ${typeof input}`}.`);
}

function checkSize(size: number, { maxInputBytes }: InputOptions): void {
  if (size > maxInputBytes) throw tooLarge("The PDF", maxInputBytes);
}

function badInput(cause: string): PdfError {
  return new PdfError("invalid_option", `${cause} Pass a Uint8Array, an ArrayBuffer, a Blob, a path or a URL.`);
}
