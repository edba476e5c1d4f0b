import type { Checkpoint } from "../core/deadline.ts";
import { flatten } from "../core/lists.ts";
import { keepListYoung, keepYoung } from "../core/young.ts";
import type { DeclaredHeadings } from "../model/declared-headings.ts";
import type { PageContent } from "../model/page-content.ts";
import { placeAsides } from "./order/asides.ts";
import { type BodyType, bodyTypeOf } from "./order/body-type.ts";
import { markDeclared } from "./order/declared.ts";
import { draftLineNumbers, draftRegions } from "./order/describe.ts";
import type { DraftPage } from "./order/draft.ts";
import { withoutLineNumbers } from "./order/line-numbers.ts";
import { isMarkerOf } from "./order/markers.ts";
import { orderRegions } from "./order/order.ts";
import { addDrawnBullets, attachDropCaps, dropTypedUnderlines, markUnderlined } from "./order/ornaments.ts";
import { countFillers, findTables, toTablePhrase } from "./tables/index.ts";
import type { Table } from "./tables/table.ts";
import { isRightToLeft } from "./text/inline.ts";
import { placeLines } from "./text/line-regions.ts";
import { findLines, groupLines, joinPhrases, type Line, mirror, phrasesOf } from "./text/lines.ts";
import type { DroppedGlyphs } from "./text/word.ts";
import { findWords, type UprightPage } from "./text/words.ts";

/** What the page stage keeps of a page. Plain data, so that it can cross threads. */
export interface PageLayout extends DraftPage {
  body: BodyType;
  /**
   * How many glyphs are in no draft, by reason. `underlines` are rows of dashes typed under a line,
   * and `fillers` the dot leaders and typed rules of tables.
   */
  dropped: DroppedGlyphs & { underlines: number; fillers: number };
}

/** The page stage: words, lines, tables, reading order and paragraphs. */
export function layoutPage(content: PageContent, checkpoint: Checkpoint, declared?: DeclaredHeadings): PageLayout {
  const page = findWords(content, checkpoint);
  const rightToLeft = isRightToLeft(page.words);
  const { numbers, parts } = withoutLineNumbers(findLines(attachDropCaps(page.words)));
  const dropped = { overprinted: page.dropped.overprinted, blank: page.dropped.blank, underlines: 0, fillers: 0 };
  let { turned } = page;
  const regions = parts.flatMap((part: Line[]): Line[][] => {
    const found = findTables(part, { shapes: page.shapes, turned }, rightToLeft, checkpoint);
    const { lines, underlines } = dropTypedUnderlines(linesToOrder(found.rest, found.tables, page, rightToLeft));
    turned = found.turned;
    dropped.underlines += underlines;
    dropped.fillers += countFillers(found.tables);
    return orderRegions(lines, page.height, checkpoint);
  });
  const flow = flatten([numbers.map(draftLineNumbers), draftRegions(regions, checkpoint)]);
  const body = bodyTypeOf(flow);
  markUnderlined(flow, page.shapes);
  page.turned = turned;
  const drafts = placeAsides(flow, page, body.size);
  for (const draft of drafts) {
    if (draft.kind === "table") continue;
    draft.box = page.toDisplay(draft.box);
    placeLines(draft.lines, page);
  }
  if (declared) markDeclared(drafts, declared);
  return keepYoung({ number: content.number, height: page.height, drafts: keepListYoung(drafts), body, dropped });
}

/** The text that no table took, with each table as one phrase. On a right-to-left page the phrases are mirrored. */
function linesToOrder(text: Line[], tables: readonly Table[], page: UprightPage, rightToLeft: boolean): Line[] {
  const phrases = phrasesOf(text);
  const hasBullets = addDrawnBullets(phrases, page.shapes, rightToLeft);
  for (const table of tables) phrases.push(toTablePhrase(table, page));
  const isChanged = hasBullets || rightToLeft || tables.length > 0;
  const lines = isChanged ? groupLines(rightToLeft ? phrases.map(mirror) : phrases) : text;
  for (const line of lines) joinPhrases(line, isMarkerOf);
  return lines;
}
