import { PdfError, PdfLimitError, PdfSourceError, throwIfAborted } from "../core/errors.ts";

export interface DownloadOptions {
  /** Fetches the URL and follows its redirects. */
  request: (url: URL, signal: AbortSignal) => Promise<Response>;
  maxBytes: number;
  overCap: () => PdfError;
  /** For the whole download; 0 for none. */
  timeoutMs: number;
  signal?: AbortSignal;
}

/** A longer delay overflows the timer, which then fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A URL for messages: without credentials, query or fragment, where tokens travel. */
export function showUrl(url: URL): string {
  return url.host ? `${url.protocol}//${url.host}${url.pathname}` : `the ${url.protocol} URL`;
}

export async function download(url: URL, options: DownloadOptions): Promise<Uint8Array> {
  const { signal, timeoutMs } = options;
  const stop = new AbortController();
  const timer = setTimeout((): void => stop.abort(), Math.min(timeoutMs || Infinity, LONGEST_TIMER_MS));
  try {
    const response = await options.request(url, signal ? AbortSignal.any([signal, stop.signal]) : stop.signal);
    if (!response.ok) throw failed(url, `the server answered with status ${response.status}`);
    return await readBody(response, options);
  } catch (error) {
    throwIfAborted(signal);
    if (error instanceof PdfError) throw error;
    if (!stop.signal.aborted) throw failed(url, "the connection failed");
    const message = `Downloading ${showUrl(url)} took over ${timeoutMs / 1000} s. Raise fetchTimeoutMs to wait longer.`;
    throw new PdfLimitError("timeout", message);
  } finally {
    clearTimeout(timer);
    // Drops the connection of a body that was left unread.
    stop.abort();
  }
}

/** `fetch` has undone any content encoding, so a small compressed body cannot swell past the cap. */
async function readBody(response: Response, { maxBytes, overCap }: DownloadOptions): Promise<Uint8Array> {
  const { body, headers } = response;
  if (!headers.has("content-encoding") && Number(headers.get("content-length")) > maxBytes) throw overCap();
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      size += chunk.length;
      if (size > maxBytes) throw overCap();
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

function failed(url: URL, cause: string): PdfSourceError {
  return new PdfSourceError("download_failed", `Cannot download ${showUrl(url)}: ${cause}.`);
}
