/** Bytes, a Blob, a path or a URL. */
export type PdfInput = Uint8Array | ArrayBuffer | Blob | string | URL;

export interface PdfInputOptions {
  signal?: AbortSignal;
  /** Deadline for a download, 30 s by default; 0 for none. */
  fetchTimeoutMs?: number;
  /** Cap on a download, within the engine's `maxInputBytes`; 0 for no cap of its own. */
  fetchMaxBytes?: number;
}

/** Reads a path or `file:` URL whole, or throws `PdfSourceError` or `PdfLimitError`. Each runtime supplies one. */
export type ReadFile = (path: string | URL, maxBytes: number, signal?: AbortSignal) => Promise<Uint8Array>;
