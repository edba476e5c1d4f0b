import type { Checkpoint } from "../../core/deadline.ts";
import type { Box } from "../../core/geometry.ts";
import type { Block } from "../../model/blocks.ts";
import type { DeclaredHeadings, TaggedHeading } from "../../model/declared-headings.ts";
import { type SeenPage, seePage } from "../../page/visibility/page.ts";
import { type Appearances, withAppearances } from "../../pdfium/appearances.ts";
import type { EngineDocument, OpenDocument } from "../../pdfium/document.ts";
import type { LoadedPage } from "../../pdfium/page.ts";
import { Probe } from "../../pdfium/probe.ts";
import { readAnnotations } from "../../pdfium/read-annotations.ts";
import { listAttachments } from "../../pdfium/read-attachments.ts";
import { bookmarksOf } from "../../pdfium/read-bookmarks.ts";
import { readContent } from "../../pdfium/read-content.ts";
import { readLabel } from "../../pdfium/read-label.ts";
import { readObjects } from "../../pdfium/read-objects.ts";
import { findTaggedHeadings, readPageTags } from "../../pdfium/read-tags.ts";
import type { ExtractSettings } from "./settings.ts";

/** A portfolio's cover names this many of its files; the warning counts them all. */
const MOST_NAMED_ATTACHMENTS = 1000;

export type PageSettings = Pick<ExtractSettings, "format" | "hiddenText" | "blocks">;

/** All that needs the open page. None of it refers to the page, which is closed before anything else is done. */
export interface ClosedPage extends SeenPage {
  label?: string;
  declared?: DeclaredHeadings;
  /** Blocks that open the page, and are not printed on it. */
  preface: Block[];
}

export function readAndClose(
  document: EngineDocument,
  number: number,
  { format, hiddenText, blocks }: PageSettings,
  checkpoint: Checkpoint,
): ClosedPage {
  return document.withPage(number, checkpoint, (page: LoadedPage): ClosedPage => {
    const seen = withAppearances(page, (appearances: Appearances): SeenPage => {
      const objects = readObjects(page);
      const content = readContent(page, objects);
      const probe = new Probe(page, objects, content.runs);
      // A link parts words, so the Markdown would differ with and without blocks if only those had links.
      const annotations = readAnnotations(page, objects, appearances, format !== "text");
      return seePage({ content, probe, annotations, fingerprints: blocks }, hiddenText, checkpoint);
    });
    return Object.assign(seen, {
      label: readLabel(page),
      declared: format === "text" ? undefined : declaredHeadings(document, page, checkpoint),
      preface: nameAttachments(page),
    });
  });
}

function declaredHeadings(document: EngineDocument, page: LoadedPage, checkpoint: Checkpoint): DeclaredHeadings {
  const tags = readPageTags(page);
  const taggedIn = (boxes: readonly Box[]): TaggedHeading[] => {
    if (!tags) return [];
    const find = (opened: OpenDocument): TaggedHeading[] => findTaggedHeadings(opened, tags, boxes);
    return document.withRoom((): TaggedHeading[] => document.withDocument(checkpoint, find));
  };
  return { taggedIn, bookmarks: bookmarksOf(page) };
}

/** The first page opens with the names of the document's attachments. */
function nameAttachments({ instance, document, number }: LoadedPage): Block[] {
  if (number !== 1) return [];
  return listAttachments(instance, document, MOST_NAMED_ATTACHMENTS).map(({ name }): Block => {
    const text = `[Attached file: ${name}]`;
    const box = { left: 0, top: 0, right: 0, bottom: 0 };
    return { type: "paragraph", page: number, box, text, spans: [{ text, symbol: true }], lines: [] };
  });
}
