import { PdfBudgetError, PdfError } from "../core/errors.ts";
import type { PdfInputOptions } from "../core/input.ts";
import { advise, raise } from "../core/message.ts";
import { download } from "./download.ts";
import { describeSize, tooLarge } from "./size-cap.ts";
import { showUrl } from "./spelling.ts";

const DEFAULT_FETCH_TIMEOUT_MS = 30_000;

/** A download for the library. The programmer chose the URL, so no address is refused. */
export function fetchInput(url: URL, options: PdfInputOptions & { maxInputBytes: number }): Promise<Uint8Array> {
  const { signal, maxInputBytes, fetchMaxBytes = 0, fetchTimeoutMs = DEFAULT_FETCH_TIMEOUT_MS } = options;
  for (const [name, value] of Object.entries({ fetchMaxBytes, fetchTimeoutMs })) {
    if (!(value >= 0)) throw new PdfError("invalid_option", `${name} must be a number from 0, where 0 means none.`);
  }
  const hasOwnCap = fetchMaxBytes > 0 && fetchMaxBytes <= maxInputBytes;
  const overBudget = advise(`${showUrl(url)} is larger than ${describeSize(fetchMaxBytes)}.`, raise("fetchMaxBytes"));
  return download(url, {
    request: (target: URL, deadline: AbortSignal): Promise<Response> => fetch(target, { signal: deadline }),
    maxBytes: hasOwnCap ? fetchMaxBytes : maxInputBytes,
    overCap: (size: number): PdfError =>
      hasOwnCap ? new PdfBudgetError("fetchMaxBytes", size, overBudget) : tooLarge(showUrl(url), maxInputBytes),
    timeoutMs: fetchTimeoutMs,
    signal,
  });
}
