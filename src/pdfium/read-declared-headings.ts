import { type Box, union } from "../core/geometry.ts";
import type { DeclaredHeadings, TaggedHeading } from "../model/declared-headings.ts";
import { leavesDocument } from "./actions.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";
import { transformBox } from "./matrix.ts";
import type { LoadedPage } from "./page.ts";
import { objectsOfPage } from "./page-object.ts";

/** Bookmarks read from one document. Finding the page of one may cost a pass over the pages. */
const MOST_BOOKMARKS = 5000;
/** PDFium's cost for the tags of one page grows with the document, so a longer document is judged by its type alone. */
const MOST_TAGGED_PAGES = 300;
/** Elements visited for one page: a tree may name the same element again and again. */
const MOST_ELEMENTS = 5000;
const TEXT_OBJECT = 1;
const HEADING = /^(?:H([1-6])|Title)$/;
/** Elements that hold no heading of the document's, and need not be entered. */
const LEAVES = new Set(["P", "Table", "TOC", "Figure", "Formula", "Note"]);

type Bookmarks = Map<number, DeclaredHeadings["bookmarks"]>;

/** An instance holds one document, so its bookmarks are read once and go when it does. */
const bookmarksByInstance = new WeakMap<Instance, Bookmarks>();

export function readDeclaredHeadings(page: LoadedPage): DeclaredHeadings {
  const { instance, document, number } = page;
  const bookmarks = bookmarksByInstance.get(instance) ?? readBookmarks(instance, document);
  bookmarksByInstance.set(instance, bookmarks);
  return { tagged: readTaggedHeadings(page), bookmarks: bookmarks.get(number) ?? [] };
}

function readBookmarks(instance: Instance, document: Pointer): Bookmarks {
  const { api } = instance;
  const byPage: Bookmarks = new Map();
  const seen = new Set<Pointer>([0]);
  const pending = [{ bookmark: api.FPDFBookmark_GetFirstChild(document, 0), level: 1 }];
  for (let next = pending.pop(); next && seen.size <= MOST_BOOKMARKS; next = pending.pop()) {
    const { bookmark, level } = next;
    if (seen.has(bookmark)) continue;
    seen.add(bookmark);
    pending.push(
      { bookmark: api.FPDFBookmark_GetNextSibling(document, bookmark), level },
      { bookmark: api.FPDFBookmark_GetFirstChild(document, bookmark), level: level + 1 },
    );
    if (leavesDocument(instance, api.FPDFBookmark_GetAction(bookmark))) continue;
    const destination = api.FPDFBookmark_GetDest(document, bookmark);
    const page = destination ? api.FPDFDest_GetDestPageIndex(document, destination) + 1 : 0;
    const title = instance.readUtf16((buffer: Pointer, size: number): number =>
      api.FPDFBookmark_GetTitle(bookmark, buffer, size),
    );
    const onPage = byPage.get(page) ?? [];
    byPage.set(page, onPage);
    onPage.push({ level, title });
  }
  return byPage;
}

interface Heading {
  level: number;
  box?: Box;
}

function readTaggedHeadings({ instance, document, handle, toDisplay }: LoadedPage): TaggedHeading[] {
  const { api, scratch } = instance;
  if (!api.FPDFCatalog_IsTagged(document) || api.FPDF_GetPageCount(document) > MOST_TAGGED_PAGES) return [];
  const tree = api.FPDF_StructTree_GetForPage(handle);
  if (tree === 0) return [];
  const byContent = findHeadingContent(instance, tree);
  api.FPDF_StructTree_Close(tree);
  for (const object of byContent.size > 0 ? objectsOfPage(instance.view, handle) : []) {
    const heading = byContent.get(api.FPDFPageObj_GetMarkedContentID(object));
    if (!heading || api.FPDFPageObj_GetType(object) !== TEXT_OBJECT) continue;
    api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const box = transformBox(toDisplay, instance.float(0), instance.float(1), instance.float(2), instance.float(3));
    // A space has no ink, and may stand on a line of its own.
    if (box.bottom > box.top && box.right > box.left) heading.box = union(heading.box ?? box, box);
  }
  return [...new Set(byContent.values())].filter((heading: Heading): heading is TaggedHeading => !!heading.box);
}

/** The heading that each marked-content identifier of the page belongs to. */
function findHeadingContent(instance: Instance, tree: Pointer): Map<number, Heading> {
  const { api } = instance;
  const byContent = new Map<number, Heading>();
  const pending: { element: Pointer; within?: Heading }[] = [];
  for (let index = api.FPDF_StructTree_CountChildren(tree) - 1; index >= 0; index--) {
    const element = api.FPDF_StructTree_GetChildAtIndex(tree, index);
    if (element) pending.push({ element });
  }
  for (let visited = 0, next = pending.pop(); next && visited < MOST_ELEMENTS; visited++, next = pending.pop()) {
    instance.checkpoint();
    const { element } = next;
    const type = instance.readUtf16((buffer: Pointer, size: number): number =>
      api.FPDF_StructElement_GetType(element, buffer, size),
    );
    if (!next.within && LEAVES.has(type)) continue;
    const match = HEADING.exec(type);
    const within = next.within ?? (match ? { level: Number(match[1] ?? 1) } : undefined);
    for (let index = api.FPDF_StructElement_CountChildren(element) - 1; index >= 0; index--) {
      const child = api.FPDF_StructElement_GetChildAtIndex(element, index);
      if (child) pending.push({ element: child, within });
      else if (within) byContent.set(api.FPDF_StructElement_GetChildMarkedContentID(element, index), within);
    }
  }
  byContent.delete(-1);
  return byContent;
}
