import type { ReadFile } from "../core/input.ts";

/** What the tool needs from its runtime, besides the engine. `#host` supplies it. */
export interface Host {
  env: Record<string, string | undefined>;
  /** Absent where there is no file system. */
  files?: HostFiles;
  /** One GET, whose redirect is not followed. Refuses private addresses as closely as the runtime lets it. */
  fetch(url: URL, options: HostFetchOptions): Promise<Response>;
}

export interface HostFetchOptions {
  signal: AbortSignal;
  allowPrivateNetwork: boolean;
}

export interface HostFiles {
  readFile: ReadFile;
  /** The path with every link followed, or `undefined` when it leads nowhere. */
  realpath(path: string): Promise<string | undefined>;
  homedir(): string;
  fileURLToPath(url: string): string;
  /** As in `node:path`. */
  path: {
    sep: string;
    resolve(...parts: string[]): string;
    relative(from: string, to: string): string;
    isAbsolute(path: string): boolean;
    basename(path: string): string;
    dirname(path: string): string;
  };
}
