import type { Checkpoint } from "../core/deadline.ts";
import { flatten, mapList } from "../core/lists.ts";
import type { Block, Inline, Span } from "../model/blocks.ts";
import { fromSpans, joinCells, toSpan, wholeText } from "../model/inline.ts";
import { applyVerdicts, judgeHyphens } from "../page/text/hyphens.ts";
import { BREAK_MARK } from "../page/text/line-ends.ts";

/** Decides, in place, each line-end hyphen that `toInline` left open. */
export function settleHyphens(pages: readonly (readonly Block[])[], checkpoint: Checkpoint): void {
  const blocks = flatten(pages);
  const inlines = flatten(mapList(blocks, inlinesOf));
  const verdicts = judgeHyphens(mapList(inlines, wholeText), checkpoint);
  for (const [index, inline] of inlines.entries()) {
    if (verdicts[index].length === 0) continue;
    const next = verdicts[index].values();
    const spans = mapList(inline.spans, (span: Span): Span => toSpan(applyVerdicts(span.text, next), span));
    Object.assign(inline, fromSpans(spans, inline.lines));
  }
  for (const block of blocks) {
    if (block.type !== "table" || !wholeText(block).includes(BREAK_MARK)) continue;
    Object.assign(block, joinCells(block.rows));
  }
}

function inlinesOf(block: Block): Inline[] {
  return block.type === "table" ? flatten(block.rows) : [block];
}
