import type { Checkpoint } from "../core/deadline.ts";
import type { PageContent } from "../core/page-content.ts";
import { markAsides } from "./flow/asides.ts";
import { display, draftRegions, draftTurned } from "./flow/describe.ts";
import type { DraftPage } from "./flow/draft.ts";
import { orderRegions } from "./flow/order.ts";
import { byBaseline, findPieces, mendRow, mirror, type Piece, toRows } from "./flow/pieces.ts";
import { isRightToLeft } from "./inline.ts";
import { type DroppedGlyphs, findWords } from "./words.ts";

/** What the page stage keeps of a page. Plain data, so that it can cross threads. */
export interface PageLayout extends DraftPage {
  dropped: DroppedGlyphs;
}

/** The page stage: words, tables, reading order and paragraphs. */
export function layoutPage(content: PageContent, checkpoint: Checkpoint): PageLayout {
  const page = findWords(content, checkpoint);
  // Each table goes in as a `tablePiece`, and only the words outside tables go on.
  const tables: Piece[] = [];
  const pieces = findPieces(page.words).concat(tables);
  if (isRightToLeft(page.words)) pieces.forEach(mirror);
  const rows = toRows(pieces.sort(byBaseline)).map(mendRow);
  const flow = draftRegions(orderRegions(rows, page.height, checkpoint), checkpoint);
  const drafts = markAsides(flow, page, checkpoint).concat(page.turned.map(draftTurned));
  for (const draft of drafts) display(draft, page);
  return { number: content.number, height: page.height, drafts, dropped: page.dropped };
}
