import type { Checkpoint } from "../core/deadline.ts";
import { flatten, mapList } from "../core/lists.ts";
import type { Block, TextBlock } from "../model/blocks.ts";
import type { PageLayout } from "../page/layout.ts";
import { type BodyType, bodyTypeOf } from "../page/order/body-type.ts";
import type { Draft, DraftPage } from "../page/order/draft.ts";
import { alignClauseTitles, alignLevels, openingsOf } from "./clause-headings.ts";
import { findNumbering } from "./clauses/index.ts";
import { markTitle } from "./cover.ts";
import { markHeadings, markLikeHeadings } from "./headings.ts";
import { joinParagraphs, mendPageBreak } from "./joins.ts";
import { assignLevels } from "./levels.ts";
import { ListNesting, unmarkLoneStars } from "./lists.ts";
import { addOldPagination } from "./old-pagination.ts";
import { addStamps, findRunning, type Running } from "./running.ts";
import { markStanding } from "./standing.ts";
import { continueTables } from "./tables/continue.ts";

/** The document stage: the blocks of each page, in the order given. Running text stands first and last. */
export function layoutDocument(pages: readonly PageLayout[], checkpoint: Checkpoint): Block[][] {
  const all = draftsOf(pages);
  const body = bodyTypeOf(all);
  const running = findRunning(pages, body, checkpoint);
  addOldPagination(all, running, body);
  addStamps(pages, running);
  for (const draft of all) if (draft.kind === "line_numbers") running.set(draft, { edge: "header", key: "#" });
  const bodies = mapList(pages, ({ number, height, drafts, body: own }: PageLayout): DraftPage => {
    checkpoint();
    return { number, height, drafts: markHeadings(joinParagraphs(drafts, running), height, own, body) };
  });
  for (const { drafts } of bodies) unmarkLoneStars(drafts);
  markLikeHeadings(bodies, body);
  const continuing = new Set<Draft | undefined>();
  for (let index = 1; index < bodies.length; index++) {
    const [before, after] = [bodies[index - 1], bodies[index]];
    if (before.number + 1 !== after.number) continue;
    continuing.add(mendPageBreak(before.drafts, after.drafts, continuing.has(before.drafts[0])));
  }
  const blocks = toBlocks(bodies, settleHeadings(bodies, continuing, body, checkpoint), continuing);
  continueTables(blocks, checkpoint);
  return withRunning(blocks, pages, running);
}

function draftsOf(pages: readonly DraftPage[]): Draft[] {
  return flatten(pages.map(({ drafts }: DraftPage): Draft[] => drafts));
}

/** Brings the headings that their type has shown into line with the numbering, and returns their levels. */
function settleHeadings(
  pages: readonly DraftPage[],
  continuing: ReadonlySet<Draft | undefined>,
  body: BodyType,
  checkpoint: Checkpoint,
): Map<Draft, number> {
  const title = markTitle(pages, body);
  const drafts = draftsOf(pages);
  const { clauses, mentions } = findNumbering(
    flatten(toBlocks(pages, assignLevels(pages), continuing)),
    false,
    checkpoint,
  );
  for (const index of mentions) {
    const draft = drafts[index];
    if (draft.kind === "heading" && draft.declaredLevel === 0) draft.kind = "text";
  }
  const openings = openingsOf(clauses, drafts);
  alignClauseTitles(pages, openings, body);
  const levels = assignLevels(pages);
  // The title stands on the cover, and often again over the text.
  for (const draft of drafts)
    if (
      draft.kind === "heading" &&
      draft.declaredLevel === 0 &&
      (draft === title || (draft.text === title?.text && !pages[0].drafts.includes(draft)))
    )
      levels.set(draft, 1);
  alignLevels(levels, openings);
  return levels;
}

function toBlocks(
  pages: readonly DraftPage[],
  levels: ReadonlyMap<Draft, number>,
  continuing: ReadonlySet<Draft | undefined>,
): Block[][] {
  const lists = new ListNesting();
  return mapList(pages, ({ number: page, drafts }: DraftPage): Block[] =>
    mapList(drafts, (draft: Draft): Block => {
      if (draft.kind === "table") return draft.block;
      const { box, text, spans, lines } = draft;
      const level = levels.get(draft);
      if (level !== undefined) {
        lists.close();
        return { type: "heading", level, page, box, text, spans, lines };
      }
      if (continuing.has(draft)) return { type: "paragraph", page, box, text, spans, lines, continues: true };
      if (draft.kind === "code") return { type: "paragraph", page, box, text, spans, lines, code: true };
      if (draft.kind === "text") {
        if (draft.marker) return { type: "list_item", depth: lists.depthOf(draft), page, box, text, spans, lines };
        lists.interrupt(draft);
      }
      return { type: "paragraph", page, box, text, spans, lines };
    }),
  );
}

function withRunning(bodies: Block[][], pages: readonly DraftPage[], running: ReadonlyMap<Draft, Running>): Block[][] {
  const keys = new Map<TextBlock, string>();
  const whole = mapList(pages, ({ number: page, drafts }: DraftPage, index: number): Block[] => {
    const edges: Record<Running["edge"], Block[]> = { header: [], footer: [] };
    for (const draft of drafts) {
      const found = running.get(draft);
      if (!found || draft.kind === "table") continue;
      const block = {
        type: found.edge,
        page,
        box: draft.box,
        text: draft.text,
        spans: draft.spans,
        lines: draft.lines,
      };
      edges[found.edge].push(block);
      if (!found.isRead) keys.set(block, found.key);
    }
    return edges.header.concat(bodies[index], edges.footer);
  });
  markStanding(whole, keys);
  return whole;
}
