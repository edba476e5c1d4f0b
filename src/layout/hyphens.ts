import type { Block, Inline, Span } from "../core/blocks.ts";
import type { Checkpoint } from "../core/deadline.ts";
import { fromSpans } from "./inline.ts";
import { applyVerdicts, judgeHyphens } from "./text/hyphens.ts";
import { BREAK_MARK } from "./text/line-ends.ts";

/** Decides, in place, each line-end hyphen that `toInline` left open. */
export function settleHyphens(pages: readonly (readonly Block[])[], checkpoint: Checkpoint): void {
  // A table's own text repeats that of its cells. It is settled with them, and is evidence only once.
  const blocks = pages.flat();
  const inlines = blocks.flatMap((block: Block): Inline[] => (block.type === "table" ? block.rows.flat() : [block]));
  const verdicts = judgeHyphens(inlines.map(wholeText), checkpoint);
  const byInline = new Map<Inline, (typeof verdicts)[number]>();
  for (const [index, list] of verdicts.entries()) if (list.length > 0) byInline.set(inlines[index], list);
  for (const block of blocks) {
    if (block.type !== "table" || !wholeText(block).includes(BREAK_MARK)) continue;
    byInline.set(
      block,
      block.rows.flat().flatMap((cell: Inline) => byInline.get(cell) ?? []),
    );
  }
  for (const [inline, list] of byInline) {
    const next = list.values();
    const spans = inline.spans.map((span: Span): Span => ({ ...span, text: applyVerdicts(span.text, next) }));
    Object.assign(inline, fromSpans(spans));
  }
}

function wholeText({ spans }: Inline): string {
  return spans.length === 1 ? spans[0].text : spans.map((span: Span): string => span.text).join("");
}
