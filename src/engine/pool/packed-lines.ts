// The places of lines and words are most of a page's reading. Cloned object by object, they cost a tenth of reading it.
import { keepListYoung } from "../../core/young.ts";
import type { Inline } from "../../model/blocks.ts";
import { keepLine, type LineRegion } from "../../model/lines.ts";
import type { PageReading } from "../pipeline/page-stage.ts";

/** A line's page, whether it is vertical, its four edges, and the count of the numbers that follow for its words. */
const HEAD = 7;

/** Each text of the reading that has lines of its own. A table's own lines are those of its cells. */
function inlinesOf({ layout }: PageReading): Inline[] {
  const inlines: Inline[] = [];
  for (const draft of layout?.drafts ?? []) {
    if (draft.kind !== "table") inlines.push(draft);
    else for (const row of draft.block.rows) for (const cell of row) inlines.push(cell);
  }
  return inlines;
}

/** Takes the lines out of the reading. For each text there is then their count, and each line. */
export function packLines(reading: PageReading): Float64Array {
  const inlines = inlinesOf(reading);
  let size = inlines.length;
  for (const { lines } of inlines) for (const { words } of lines) size += HEAD + words.length;
  const packed = new Float64Array(size);
  let at = 0;
  for (const inline of inlines) {
    packed[at++] = inline.lines.length;
    for (const { page, vertical, box, words } of inline.lines) {
      packed[at++] = page;
      packed[at++] = vertical ? 1 : 0;
      packed[at++] = box.left;
      packed[at++] = box.top;
      packed[at++] = box.right;
      packed[at++] = box.bottom;
      packed[at++] = words.length;
      for (let index = 0; index < words.length; index++) packed[at++] = words[index];
    }
    inline.lines = [];
  }
  for (const draft of reading.layout?.drafts ?? []) if (draft.kind === "table") draft.block.lines = [];
  return packed;
}

/** Puts them back. */
export function unpackLines(reading: PageReading, packed: Float64Array): PageReading {
  let at = 0;
  for (const inline of inlinesOf(reading)) {
    const lines = new Array<LineRegion>(packed[at++]);
    for (let line = 0; line < lines.length; line++) {
      const page = packed[at] | 0;
      const vertical = packed[at + 1] === 1;
      const box = { left: packed[at + 2], top: packed[at + 3], right: packed[at + 4], bottom: packed[at + 5] };
      const words = new Array<number>(packed[at + 6] | 0);
      at += HEAD;
      for (let index = 0; index < words.length; index++) words[index] = packed[at++] | 0;
      lines[line] = keepLine(page, box, vertical, words);
    }
    inline.lines = keepListYoung(lines);
  }
  for (const draft of reading.layout?.drafts ?? []) {
    if (draft.kind !== "table") continue;
    for (const row of draft.block.rows)
      for (const { lines } of row) for (const line of lines) draft.block.lines.push(line);
  }
  return reading;
}
