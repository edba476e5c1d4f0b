import type { Block } from "../core/blocks.ts";
import type { Checkpoint } from "../core/deadline.ts";
import type { PageLayout } from "./page.ts";

/** The document stage: the blocks of each page, in the order given. */
export function layoutDocument(pages: readonly PageLayout[], checkpoint: Checkpoint): Block[][] {
  checkpoint();
  return pages.map((page: PageLayout): Block[] => page.blocks);
}
