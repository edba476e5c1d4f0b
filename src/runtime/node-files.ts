import type { Dirent, Stats } from "node:fs";
import { PdfError, PdfSourceError, throwIfAborted } from "../core/errors.ts";
import type { FolderEntry } from "../source/host.ts";
import { tooLarge } from "../source/size-cap.ts";

// Importing these, or the promise API, would load a dozen more of Node's modules before the first file is read.
const fs = process.getBuiltinModule("node:fs");
const { promisify } = process.getBuiltinModule("node:util");
const [open, close, fstat] = [promisify(fs.open), promisify(fs.close), promisify(fs.fstat)];
const [readAt, readdir, realpath] = [promisify(fs.read), promisify(fs.readdir), promisify(fs.realpath.native)];

/** Opening a pipe that has no writer would otherwise wait for ever. */
const OPEN_FLAGS = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;

/** Stays under the 2 GiB that one read may ask for, and lets an abort through between reads. */
const READ_BYTES = 64 * 1024 * 1024;

/** Keeps a message short when something else, such as base64, was passed as a path. */
const SHOWN_PATH_LENGTH = 300;

export function readFile(path: string | URL, maxBytes: number, signal?: AbortSignal): Promise<Uint8Array> {
  return read(path, maxBytes, signal);
}

export function readRealPath(path: string, maxBytes: number, signal?: AbortSignal): Promise<Uint8Array> {
  return read(path, maxBytes, signal, async (file: number): Promise<void> => {
    // Linux tells which file is really open. Elsewhere a second look at the path narrows the race.
    const opened = await realpath(`/proc/self/fd/${file}`).catch((): Promise<string> => realpath(path));
    if (opened !== path) throw new PdfSourceError("access_denied", `${path} changed while it was opened. Try again.`);
  });
}

export function resolveLinks(path: string): Promise<string> {
  return realpath(path).catch((error: NodeJS.ErrnoException): never => {
    throw explain(error, showPath(path));
  });
}

export async function listFolder(path: string): Promise<FolderEntry[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch((cause: NodeJS.ErrnoException): never => {
    if (cause.code !== "ENOTDIR" && cause.code !== "ENOENT") throw explain(cause, showPath(path));
    throw new PdfSourceError("not_found", `There is no folder at ${showPath(path)}. Check the path.`, { cause });
  });
  return entries.flatMap((entry: Dirent): FolderEntry[] => {
    if (entry.isSymbolicLink()) return [{ name: entry.name, kind: "link" }];
    return entry.isFile() || entry.isDirectory()
      ? [{ name: entry.name, kind: entry.isFile() ? "file" : "folder" }]
      : [];
  });
}

async function read(
  path: string | URL,
  maxBytes: number,
  signal: AbortSignal | undefined,
  check?: (file: number) => Promise<void>,
): Promise<Uint8Array> {
  const shown = showPath(path);
  let file: number | undefined;
  try {
    file = await open(path, OPEN_FLAGS);
    await check?.(file);
    const stats = await fstat(file);
    if (!stats.isFile()) throw notAFile(shown, stats);
    if (stats.size > maxBytes) throw tooLarge(shown, maxBytes);
    return await readAll(file, stats.size, signal);
  } catch (error) {
    throw error instanceof PdfError ? error : explain(error as NodeJS.ErrnoException, shown);
  } finally {
    if (file !== undefined) await close(file);
  }
}

/** Stops at `size`, even in a file that keeps growing. */
async function readAll(file: number, size: number, signal: AbortSignal | undefined): Promise<Uint8Array> {
  const bytes = new Uint8Array(size);
  let length = 0;
  while (length < size) {
    throwIfAborted(signal);
    const { bytesRead } = await readAt(file, bytes, length, Math.min(size - length, READ_BYTES), length);
    if (bytesRead === 0) break;
    length += bytesRead;
  }
  return bytes.subarray(0, length);
}

function showPath(path: string | URL): string {
  const text = typeof path === "string" ? path : `file://${path.host}${path.pathname}`;
  return text.length > SHOWN_PATH_LENGTH ? `${text.slice(0, SHOWN_PATH_LENGTH)}…` : text;
}

function notAFile(shown: string, stats?: Stats): PdfSourceError {
  const message =
    !stats || stats.isDirectory()
      ? `${shown} is a folder. Give the path of a PDF inside it.`
      : `${shown} is a pipe or a device. Save the PDF as a file, or pass its bytes.`;
  return new PdfSourceError("not_a_file", message);
}

function explain(cause: NodeJS.ErrnoException, shown: string): PdfSourceError {
  switch (cause.code) {
    case "ENOENT":
    case "ENOTDIR":
    case "ENAMETOOLONG":
    case "ELOOP":
      return new PdfSourceError("not_found", `There is no file at ${shown || '""'}. Check the path.`, { cause });
    case "EISDIR":
      return notAFile(shown);
    case "ENXIO":
      return new PdfSourceError("not_a_file", `${shown} is a socket or a device, not a file.`, { cause });
    case "EACCES":
    case "EPERM":
      return new PdfSourceError("access_denied", `No permission to read ${shown}. Check its access rights.`, { cause });
    default: {
      // Node's own `ERR_` codes mean that the path was refused before the system saw it.
      const code = cause.code?.startsWith("ERR_") ? "unsupported_reference" : "access_denied";
      return new PdfSourceError(code, `Cannot read ${shown}: ${cause.message}`, { cause });
    }
  }
}
