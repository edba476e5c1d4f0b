import { PdfError, PdfFormatError, PdfLimitError, PdfSourceError, throwIfAborted } from "../core/errors.ts";
import { LONGEST_TIMER_MS } from "../core/limits.ts";
import { advise, raise } from "../core/message.ts";
import { showUrl } from "./spelling.ts";

export interface DownloadOptions {
  /** One GET. A redirect that it hands back is followed by calling it again. */
  request: (url: URL, signal: AbortSignal) => Promise<Response>;
  maxBytes: number;
  /** The error for a body that has reached `size`. */
  overCap: (size: number) => PdfError;
  /** For the whole download; 0 for none. */
  timeoutMs: number;
  signal?: AbortSignal;
}

const MAX_REDIRECTS = 10;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** Far enough to find a PDF behind a server's stray HTML, which the engine can repair. */
const SNIFFED_BYTES = 64 * 1024;

export async function download(url: URL, options: DownloadOptions): Promise<Uint8Array> {
  const { signal, timeoutMs } = options;
  const stop = new AbortController();
  const timer = setTimeout((): void => stop.abort(), Math.min(timeoutMs || Infinity, LONGEST_TIMER_MS));
  try {
    const response = await follow(url, options, signal ? AbortSignal.any([signal, stop.signal]) : stop.signal);
    if (!response.ok) throw failed(url, describeStatus(response.status));
    const bytes = await readBody(response, options);
    if (isWebPage(bytes, response.headers)) {
      const message = `${showUrl(url)} returned a web page, not a PDF: perhaps a login page or a viewer. Use a direct link, or download the file first.`;
      throw new PdfFormatError(message, { reason: "not_pdf" });
    }
    return bytes;
  } catch (error) {
    throwIfAborted(signal);
    if (error instanceof PdfError) throw error;
    if (!stop.signal.aborted) throw failed(url, describeFailure(error));
    const message = advise(`Downloading ${showUrl(url)} took over ${timeoutMs / 1000} s.`, raise("fetchTimeoutMs"));
    throw new PdfLimitError("timeout", message);
  } finally {
    clearTimeout(timer);
    // Drops the connection of any body that was left unread.
    stop.abort();
  }
}

async function follow(start: URL, { request }: DownloadOptions, signal: AbortSignal): Promise<Response> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (url.username || url.password) {
      throw failed(start, "a URL with a user name or password is not fetched. Download the file first");
    }
    const response = await request(url, signal);
    const location = response.headers.get("location");
    if (!REDIRECT_STATUSES.includes(response.status) || !location) return response;
    await response.body?.cancel();
    const next = URL.parse(location, url);
    if (!next || !/^https?:$/.test(next.protocol)) throw failed(start, "it redirects to something other than http(s)");
    url = next;
  }
  throw failed(start, `it redirects more than ${MAX_REDIRECTS} times, as a site does that wants cookies or a login`);
}

/** `fetch` has undone any content encoding, so a small compressed body cannot swell past the cap. */
async function readBody({ body, headers }: Response, { maxBytes, overCap }: DownloadOptions): Promise<Uint8Array> {
  const declared = Number(headers.get("content-length"));
  if (!headers.has("content-encoding") && declared > maxBytes) throw overCap(declared);
  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    size += next.value.length;
    if (size > maxBytes) throw overCap(size);
    chunks.push(next.value);
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Servers label PDFs as HTML and login pages as PDF, so the label alone decides nothing. */
function isWebPage(bytes: Uint8Array, headers: Headers): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES));
  if (bytes.length === 0 || start.includes("%PDF-")) return false;
  return /html/i.test(headers.get("content-type") ?? "") || /<(?:!doctype html|html)\b/i.test(start);
}

function describeStatus(status: number): string {
  const advice = status === 401 || status === 403 ? "It may need a login: download the file first" : "Check the URL";
  return `the server answered with status ${status}. ${status === 429 || status >= 500 ? "Try again later" : advice}`;
}

/** Only the code is kept, and not the error as a cause: runtimes write the whole URL into it. */
function describeFailure(error: unknown): string {
  const failure = error as { code?: unknown; cause?: { code?: unknown } } | undefined;
  const code = failure?.cause?.code ?? failure?.code;
  return `the connection failed${typeof code === "string" ? ` (${code})` : ""}. Check the URL and the network`;
}

function failed(url: URL, cause: string): PdfSourceError {
  return new PdfSourceError("download_failed", `Cannot download ${showUrl(url)}: ${cause}.`);
}
