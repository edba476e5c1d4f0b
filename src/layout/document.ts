import type { Block } from "../core/blocks.ts";
import type { Checkpoint } from "../core/deadline.ts";
import { bodyTypeOf } from "./flow/body-type.ts";
import type { Draft, TextDraft } from "./flow/draft.ts";
import { findHeadings } from "./flow/headings.ts";
import { joinParagraphs } from "./flow/joins.ts";
import { ListNesting } from "./flow/lists.ts";
import { type Edge, findRunning } from "./flow/running.ts";
import type { PageLayout } from "./page.ts";

/** The document stage: the blocks of each page, in the order given. Running text stands first and last. */
export function layoutDocument(pages: readonly PageLayout[], checkpoint: Checkpoint): Block[][] {
  const body = bodyTypeOf(pages.flatMap((page: PageLayout): Draft[] => page.drafts));
  const running = findRunning(pages, body, checkpoint);
  const bodies = pages.map(({ drafts }: PageLayout): Draft[] =>
    joinParagraphs(drafts.filter((draft: Draft): boolean => !running.has(draft))),
  );
  const levels = findHeadings(bodies, body);
  const lists = new ListNesting();
  return pages.map(({ number, drafts }: PageLayout, index: number): Block[] => {
    checkpoint();
    const atEdge = (type: Edge): Block[] =>
      drafts
        .filter((draft: Draft): draft is TextDraft => running.get(draft) === type)
        .map(({ box, text, spans }: TextDraft): Block => ({ type, page: number, box, text, spans }));
    const blocks = bodies[index].map((draft: Draft): Block => toBlock(draft, number, levels.get(draft), lists));
    return atEdge("header").concat(blocks, atEdge("footer"));
  });
}

function toBlock(draft: Draft, page: number, level: number | undefined, lists: ListNesting): Block {
  if (draft.kind === "table") return draft.block;
  const { box, text, spans } = draft;
  if (level !== undefined) {
    lists.close();
    return { type: "heading", level, page, box, text, spans };
  }
  if (draft.kind === "text") {
    if (draft.marker) return { type: "list_item", depth: lists.depthOf(draft), page, box, text, spans };
    lists.interrupt(draft);
  }
  return { type: "paragraph", page, box, text, spans };
}
