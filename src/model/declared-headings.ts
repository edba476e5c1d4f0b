import type { Box } from "../core/geometry.ts";

export interface TaggedHeading {
  /** From 1. */
  level: number;
  box: Box;
}

/** What the file itself says are a page's headings. It is believed only where the page agrees. */
export interface DeclaredHeadings {
  /** The text in these boxes that the structure tree tags as headings. To look up all text would cost far more. */
  taggedIn(boxes: readonly Box[]): TaggedHeading[];
  /** The bookmarks that lead to the page. */
  bookmarks: { level: number; title: string }[];
}
