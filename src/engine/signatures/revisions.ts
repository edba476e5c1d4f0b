import { type Checkpoint, MS_PER_PAGE } from "../../core/deadline.ts";
import { MEBIBYTE } from "../../core/limits.ts";
import type { Steps } from "../../core/steps.ts";
import { type DocumentSource, EngineDocument, type OpenDocument } from "../../pdfium/document.ts";
import { readPageTree } from "../../pdfium/page-tree.ts";
import { type Appearance, readAppearance } from "../../pdfium/read-appearance.ts";
import { ObjectComparison } from "../../pdfium/same-objects.ts";
import { isPageFault } from "../pipeline/page-stage.ts";
import { comparePage } from "./same-look.ts";

/** PDFium keeps each stream that it has read. Past this much memory, both revisions are opened afresh. */
const MOST_HELD_BYTES = 48 * MEBIBYTE;

/** What has been found so far, which a limit that ends the comparison does not undo. */
export interface Differences {
  pages: number[];
  removedPages: number;
  /** Unchanged pages, but for what signature fields have drawn on them since. */
  drawnOn: number[];
  /** Every page was compared. */
  isWhole: boolean;
}

export interface RevisionJob {
  source: DocumentSource;
  checkpoint: Checkpoint;
  extendDeadline(ms: number): void;
}

/** Opens the signed revision beside the whole file. Both are fresh, since reading a page changes PDFium's copy of it. */
function* withBoth<T>(
  { source, checkpoint }: RevisionJob,
  length: number,
  use: (signed: EngineDocument, later: EngineDocument) => Steps<T>,
): Steps<T> {
  const signed = new EngineDocument({ ...source, bytes: source.bytes.subarray(0, length) }, checkpoint);
  let later: EngineDocument | undefined;
  try {
    yield;
    later = new EngineDocument(source, checkpoint);
    return yield* use(signed, later);
  } finally {
    signed.close();
    later?.close();
  }
}

/** Finds the pages that look different in the file and in its first `length` bytes. */
export function* compareRevision(job: RevisionJob, length: number, found: Differences): Steps<void> {
  const suspects = yield* findSuspects(job, length);
  if (suspects?.size === 0) {
    found.isWhole = true;
    return;
  }
  yield* withBoth(job, length, function* (signed: EngineDocument, later: EngineDocument): Steps<void> {
    let isWhole = true;
    let isMisnumbered = false;
    const isSame = (signedPage: number, laterPage: number): boolean => {
      const [one, other] = [look(signed, signedPage, job), look(later, laterPage, job)];
      isMisnumbered ||= other?.objectNumber !== suspects?.get(laterPage);
      isWhole &&= one !== undefined && other !== undefined;
      const verdict = one && other && comparePage(one, other, job.checkpoint);
      if (verdict === "drawn_on") found.drawnOn.push(laterPage);
      return verdict !== "changed";
    };
    for (const page of suspects?.keys() ?? []) {
      if (!isSame(page, page)) found.pages.push(page);
      yield;
    }
    // In a damaged tree, PDFium may count the pages otherwise than we do.
    if (!suspects || isMisnumbered) yield* compareAll(signed.info.pageCount, later.info.pageCount, isSame, found);
    found.isWhole = isWhole;
  });
}

function look(
  document: EngineDocument,
  page: number,
  { checkpoint, extendDeadline }: RevisionJob,
): Appearance | undefined {
  try {
    const appearance = document.withPage(page, checkpoint, readAppearance);
    extendDeadline(MS_PER_PAGE);
    return appearance;
  } catch (error) {
    checkpoint();
    if (isPageFault(error)) return undefined;
    throw error;
  }
}

/** Where the counts differ, the pages between a common start and a common end are the changed ones. */
function* compareAll(
  signedCount: number,
  laterCount: number,
  isSame: (signedPage: number, laterPage: number) => boolean,
  found: Differences,
): Steps<void> {
  found.pages = [];
  found.drawnOn = [];
  found.removedPages = Math.max(0, signedCount - laterCount);
  const common = Math.min(signedCount, laterCount);
  let [first, last] = [1, 0];
  for (; first <= common; first++) {
    yield;
    if (isSame(first, first)) continue;
    if (signedCount !== laterCount) break;
    found.pages.push(first);
  }
  for (; first + last <= common && isSame(signedCount - last, laterCount - last); last++) yield;
  for (let page = first; page <= laterCount - last; page++) found.pages.push(page);
}

/** The pages whose objects differ, each with its object's number. Absent if the page trees differ. */
function* findSuspects(job: RevisionJob, length: number): Steps<Map<number, number> | undefined> {
  const { checkpoint } = job;
  const suspects = new Map<number, number>();
  let next: number | undefined = 0;
  const scan = function* (signed: EngineDocument, later: EngineDocument): Steps<boolean> {
    const both = <T>(use: (one: OpenDocument, other: OpenDocument) => T): T =>
      signed.withDocument(
        checkpoint,
        (one: OpenDocument): T => later.withDocument(checkpoint, (other: OpenDocument): T => use(one, other)),
      );
    const [earlier, tree] = [
      signed.withDocument(checkpoint, readPageTree),
      later.withDocument(checkpoint, readPageTree),
    ];
    const counts = [signed.info.pageCount, later.info.pageCount];
    if (earlier.shape !== tree.shape || counts.some((count: number): boolean => count !== tree.pages.length))
      return false;
    const heldBytes = (): number => both(({ instance }: OpenDocument): number => instance.api.heapEnd());
    const objects = both(
      (one: OpenDocument, other: OpenDocument): ObjectComparison => new ObjectComparison(one, other, checkpoint),
    );
    const most = heldBytes() + MOST_HELD_BYTES;
    for (let index = next ?? 0; index < tree.pages.length; index++) {
      const page = tree.pages[index];
      if (!both((): boolean => objects.isSamePage([earlier.pages[index], page])))
        suspects.set(index + 1, page.objectNumber);
      yield;
      next = index + 1;
      if (heldBytes() > most) return true;
    }
    next = undefined;
    return true;
  };
  while (next !== undefined) if (!(yield* withBoth(job, length, scan))) return undefined;
  return suspects;
}
