import { PdfSourceError } from "../core/errors.ts";
import type { HostFiles } from "./host.ts";

/** Above what any system opens. It bounds the work spent on something else that was passed as a path. */
const MAX_PATH_LENGTH = 4096;

/** Without blanks, enclosing quotes, and the `MEDIA:` that chat hosts put before an attachment. */
export function cleanReference(reference: string): string {
  return reference
    .trim()
    .replace(/^media:(?!\/\/)\s*/i, "")
    .replace(/^(["'`])(.*)\1$/, "$2");
}

/** In lower case. One letter is a Windows drive, not a scheme. */
export function schemeOf(reference: string): string | undefined {
  return /^([a-z][a-z\d+.-]+):/i.exec(reference)?.[1].toLowerCase();
}

/** A URL for messages: without credentials, query or fragment, where tokens travel. */
export function showUrl(url: URL): string {
  return url.host ? `${url.protocol}//${url.host}${url.pathname.split(";")[0]}` : `the ${url.protocol} URL`;
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function absolutePath(path: string, files: HostFiles): string {
  return files.path.resolve(expandHome(path, files));
}

function expandHome(path: string, files: HostFiles): string {
  return path === "~" || path.startsWith("~/") || path.startsWith(`~${files.path.sep}`)
    ? files.homedir() + path.slice(1)
    : path;
}

/** The paths that a reference may mean, the literal one first. Accents are composed on some systems and not on others. */
export function pathSpellings(reference: string, files: HostFiles): string[] {
  if (reference.length > MAX_PATH_LENGTH) {
    throw new PdfSourceError("unsupported_reference", "The reference is too long for a path. Give a path or a URL.");
  }
  const typed = schemeOf(reference) === "file" ? [pathOfUrl(reference, files)] : waysToRead(reference);
  const spellings = typed.flatMap((path: string): string[] => [path, path.normalize("NFC"), path.normalize("NFD")]);
  return [...new Set(spellings)].map((path: string): string => expandHome(path, files));
}

/** A file dropped on a terminal has its spaces escaped, and a file manager may hide the extension. */
function waysToRead(path: string): string[] {
  const unescaped = path.replace(/\\([ ()&'])/g, "$1");
  return [path, percentDecoded(path), unescaped, ...(/\.pdf$/i.test(path) ? [] : [`${path}.pdf`])];
}

function pathOfUrl(url: string, files: HostFiles): string {
  try {
    return files.fileURLToPath(url);
  } catch {
    const message = "The file: URL names no local path. Write it like file:///folder/name.pdf, or give the path.";
    throw new PdfSourceError("unsupported_reference", message);
  }
}

/** A name such as `re: fees.pdf` or `~/a.pdf` would be read as a URL or a home folder. */
export function asReference(path: string, { path: { sep } }: HostFiles): string {
  return schemeOf(path) || cleanReference(path) !== path || path.startsWith("~") ? `.${sep}${path}` : path;
}
