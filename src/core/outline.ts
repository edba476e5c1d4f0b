import type { Box } from "./geometry.ts";

/** What the file itself says are a page's headings. It is believed only where the page agrees. */
export interface PageOutline {
  /** The text that the structure tree tags as headings. Levels count from 1. */
  tagged: { level: number; box: Box }[];
  /** The bookmarks that lead to the page. */
  bookmarks: { level: number; title: string }[];
}
