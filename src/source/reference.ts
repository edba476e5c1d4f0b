import { PdfSourceError } from "../core/errors.ts";
import type { Host } from "./host.ts";
import type { ReferencePolicy } from "./policy.ts";

export type { ReferencePolicy } from "./policy.ts";

export interface ReferenceOptions {
  policy: ReferencePolicy;
  maxBytes: number;
  signal?: AbortSignal;
}

export interface LoadedReference {
  bytes: Uint8Array;
  /** The file's name, for the model and for messages. */
  name: string;
  /** The absolute path of a local file; otherwise the reference itself. */
  resolved: string;
  /** The reference as given, when the sandbox led it elsewhere. */
  rewrittenFrom?: string;
}

const SCHEME = /^([a-z][a-z\d+.-]+):/i;

/** False for a scheme other than `file:`, `http(s):` and `media:`. */
export function isSupportedReference(reference: string): boolean {
  const scheme = SCHEME.exec(reference.trim())?.[1].toLowerCase();
  return !scheme || ["file", "http", "https", "media"].includes(scheme);
}

export async function readReference(
  reference: string,
  { policy, maxBytes, signal }: ReferenceOptions,
  { files }: Host,
): Promise<LoadedReference> {
  if (!files || SCHEME.test(reference) || policy.sandbox || policy.workspaceOnly) {
    throw new PdfSourceError("unsupported_reference", "Only local paths, with no policy, can be read.");
  }
  const resolved = files.path.resolve(policy.workspaceDir ?? ".", reference.trim());
  return { bytes: await files.readFile(resolved, maxBytes, signal), name: files.path.basename(resolved), resolved };
}
