import type { DeclaredHeadings } from "../model/declared-headings.ts";
import { leavesDocument } from "./actions.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";
import type { LoadedPage } from "./page.ts";

/** Bookmarks read from one document. Finding the page of one may cost a pass over the pages. */
const MOST_BOOKMARKS = 5000;

type Bookmarks = Map<number, DeclaredHeadings["bookmarks"]>;

/** An instance holds one document, so its bookmarks are read once and go when it does. */
const bookmarksByInstance = new WeakMap<Instance, Bookmarks>();

/** Those that lead to the page. */
export function bookmarksOf({ instance, document, number }: LoadedPage): DeclaredHeadings["bookmarks"] {
  const bookmarks = bookmarksByInstance.get(instance) ?? readBookmarks(instance, document);
  bookmarksByInstance.set(instance, bookmarks);
  return bookmarks.get(number) ?? [];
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
