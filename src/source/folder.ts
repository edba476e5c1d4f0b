import { PdfSourceError, throwIfAborted } from "../core/errors.ts";
import { confine, isInside } from "./confine.ts";
import type { FolderEntry, Host, HostFiles } from "./host.ts";
import { type Candidate, candidatesOf, firstThatOpens, refuseNetworkShare } from "./local.ts";
import type { ReferenceOptions } from "./policy.ts";
import { asReference, cleanReference, schemeOf } from "./spelling.ts";

/** Keeps a call on a home folder short. A data room has far fewer files and folders. */
const MOST_ENTRIES = 50_000;
/** What people do not mean by a folder's documents: hidden files, a Mac's `._` twins among them, and installed packages. */
const PASSED_OVER = /^(?:\.|node_modules$|__MACOSX$)/;
const IS_PDF = /\.pdf$/i;

export interface Listing {
  /** Each starts with the folder as it was given, and so is a reference under the same policy. */
  pdfs: string[];
  /** Folders inside it that could not be listed, that are links to elsewhere, or that the limit on entries left out. */
  unlisted: string[];
}

/** The PDFs in a folder and in those below it, in the order of their names. A link to a folder is not followed. */
export async function listPdfs(
  given: string,
  { policy, signal }: Omit<ReferenceOptions, "maxBytes">,
  { files }: Host,
): Promise<Listing> {
  const reference = cleanReference(given) || ".";
  const scheme = schemeOf(reference);
  if (!files || (scheme && scheme !== "file")) {
    throw new PdfSourceError("unsupported_reference", "Only a folder on this machine can be listed. Give its path.");
  }
  const top = await firstThatOpens(candidatesOf(reference, policy, files), async (candidate: Candidate) => {
    refuseNetworkShare(candidate, policy, files);
    const real = candidate.roots ? await confine(candidate.path, candidate.roots, files) : candidate.path;
    return { ...candidate, real, entries: await files.listFolder(real) };
  });
  const isAsTyped = !scheme && (top.rewrittenFrom !== undefined || top.path.endsWith(files.path.join("/", reference)));
  const shown = isAsTyped || reference === "." ? reference : top.path;
  const listing: Listing = { pdfs: [], unlisted: [] };
  // Breadth first, so that the limit costs the deepest folders.
  const queue = [""];
  let seen = 0;
  for (const folder of queue) {
    throwIfAborted(signal);
    const list = (): Promise<FolderEntry[]> => files.listFolder(files.path.join(top.real, folder));
    const entries = folder === "" ? top.entries : seen < MOST_ENTRIES && (await list().catch((): false => false));
    if (!entries) listing.unlisted.push(files.path.join(shown, folder));
    for (const { name, kind } of entries || []) {
      const path = files.path.join(folder, name);
      seen++;
      if (PASSED_OVER.test(name)) continue;
      if (kind === "folder") queue.push(path);
      else if (IS_PDF.test(name) && (kind === "file" || (await isAllowed(path, top, files)))) {
        listing.pdfs.push(asReference(files.path.join(shown, path), files));
      } else if (kind === "link" && (await leadsToOtherFolder(path, top, files))) {
        listing.unlisted.push(files.path.join(shown, path));
      }
    }
  }
  listing.pdfs.sort(new Intl.Collator("en", { numeric: true }).compare);
  return listing;
}

/** A link may lead out of the allowed folders. */
async function isAllowed(
  link: string,
  { real, roots }: Candidate & { real: string },
  files: HostFiles,
): Promise<boolean> {
  return !roots || confine(files.path.join(real, link), roots, files).then(Boolean, (): boolean => false);
}

/** One that may be read, and whose files the listing would otherwise leave out without a word. */
async function leadsToOtherFolder(link: string, top: Candidate & { real: string }, files: HostFiles): Promise<boolean> {
  if (!(await isAllowed(link, top, files))) return false;
  try {
    const target = await files.resolveLinks(files.path.join(top.real, link));
    return !isInside(await files.resolveLinks(top.real), target, files) && (await files.listFolder(target)).length > 0;
  } catch {
    return false;
  }
}
