/** What protects the host from a file. Each is set well above real documents. */
export interface Limits {
  /** Largest file, in bytes. */
  maxInputBytes: number;
  /** Engine memory for one document, in MiB. */
  maxMemoryMb: number;
  /** Time for one call, in milliseconds, from when its turn comes. The default grows with each page read; one that is given does not. */
  timeoutMs: number;
  /** Largest single bitmap, in pixels. */
  maxRenderPixels: number;
  maxGlyphsPerPage: number;
  maxPathsPerPage: number;
  /** Calls to `extract` or `read` that may wait for their turn. */
  maxQueueLength: number;
}

export const MEBIBYTE = 1024 * 1024;

/** A longer delay overflows a timer, which then fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const DEFAULT_LIMITS: Limits = {
  maxInputBytes: 512 * MEBIBYTE,
  maxMemoryMb: 512,
  timeoutMs: 60_000,
  maxRenderPixels: 100_000_000,
  maxGlyphsPerPage: 500_000,
  maxPathsPerPage: 500_000,
  maxQueueLength: 10_000,
};
