import { PdfError, PdfSourceError, throwIfAborted } from "../core/errors.ts";
import { download } from "./download.ts";
import type { Host, HostFiles } from "./host.ts";
import { noSuchMedia, readPath, readStored } from "./local.ts";
import type { LoadedReference, ReferenceOptions } from "./policy.ts";
import { tooLarge } from "./size-cap.ts";
import { cleanReference, percentDecoded, schemeOf, showUrl } from "./spelling.ts";

const SCHEMES = ["file", "http", "https", "media"];
const DEFAULT_FETCH_TIMEOUT_MS = 120_000;
const INBOUND = /^media:\/\/inbound\/([^?#]+)$/i;
const SIZE_SETTING = "maxBytesMb";

/** False for a scheme other than `file:`, `http(s):` and `media:`. */
export function isSupportedReference(reference: string): boolean {
  const scheme = schemeOf(cleanReference(reference));
  return !scheme || SCHEMES.includes(scheme);
}

/** A reference for messages: a URL loses its credentials and query. */
export function showReference(reference: string): string {
  const cleaned = cleanReference(reference);
  const scheme = schemeOf(cleaned);
  if (!scheme) return cleaned;
  const url = URL.parse(cleaned);
  if (url?.protocol === "file:") return `file://${url.host}${url.pathname}`;
  return url ? showUrl(url) : `the ${scheme}: URL`;
}

/** Reads what a model named, under the host's policy. */
export async function readReference(given: string, options: ReferenceOptions, host: Host): Promise<LoadedReference> {
  throwIfAborted(options.signal);
  const reference = cleanReference(given);
  const scheme = schemeOf(reference);
  try {
    if (!scheme || scheme === "file") return await readPath(reference, options, filesOf(host));
    if (scheme === "media") return await readMedia(reference, options, host);
    if (scheme === "http" || scheme === "https") return await readRemote(reference, options, host);
  } catch (error) {
    // The file reader names the library's setting, and not the one that this caller has.
    const isTooLarge = error instanceof PdfError && error.code === "input_too_large";
    throw isTooLarge ? tooLarge(showReference(reference), options.maxBytes, SIZE_SETTING) : error;
  }
  throw unsupported(`A ${scheme}: reference cannot be read. Give a path, or a file:, http(s): or media:// URL.`);
}

async function readRemote(reference: string, options: ReferenceOptions, host: Host): Promise<LoadedReference> {
  const { policy, maxBytes, signal } = options;
  if (policy.sandbox) {
    const message = "Sandboxed PDF tool does not allow remote URLs. Save the file in the sandbox, and give its path.";
    throw new PdfSourceError("access_denied", message);
  }
  const url = URL.parse(reference);
  if (!url) throw unsupported("The URL is malformed. Write it like https://example.com/name.pdf.");
  const allowPrivateNetwork = policy.allowPrivateNetwork === true;
  const bytes = await download(url, {
    request: (target: URL, stop: AbortSignal): Promise<Response> =>
      host.fetch(target, { signal: stop, allowPrivateNetwork }),
    maxBytes,
    overCap: (): PdfError => tooLarge(showUrl(url), maxBytes),
    timeoutMs: policy.fetchTimeoutMs ?? DEFAULT_FETCH_TIMEOUT_MS,
    signal,
  });
  const lastSegment = showUrl(url).split("/").findLast(Boolean) ?? url.host;
  return { bytes, name: percentDecoded(lastSegment), resolved: reference };
}

async function readMedia(reference: string, options: ReferenceOptions, host: Host): Promise<LoadedReference> {
  const { policy, maxBytes, signal } = options;
  const id = percentDecoded(INBOUND.exec(reference)?.[1] ?? "");
  if (["", ".", ".."].includes(id) || /[/\\\0]/.test(id)) {
    throw unsupported("The media reference is malformed. Write it like media://inbound/<id>, with a plain file name.");
  }
  const found = await policy.resolveMedia?.(id, { signal });
  if (!found) {
    if (!host.files) throw noSuchMedia(reference);
    return readStored(id, reference, options, host.files);
  }
  // The host chose this path, so the policy does not apply to it.
  const bytes = typeof found === "string" ? await filesOf(host).readFile(found, maxBytes, signal) : found;
  if (bytes.length > maxBytes) throw tooLarge(reference, maxBytes);
  return { bytes, name: id, resolved: reference };
}

function filesOf({ files }: Host): HostFiles {
  if (files) return files;
  throw unsupported("This runtime has no files. Give an http(s) URL, or a media://inbound reference.");
}

function unsupported(message: string): PdfSourceError {
  return new PdfSourceError("unsupported_reference", message);
}
