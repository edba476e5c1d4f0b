import type { Block } from "../core/blocks.ts";
import type { Checkpoint } from "../core/deadline.ts";
import { type Box, union } from "../core/geometry.ts";
import type { PageContent } from "../core/page-content.ts";
import { toInline } from "./inline.ts";
import { findWords, type Word } from "./words.ts";

/** Ems by which baselines may differ within a line, so that a superscript does not start a new one. */
const SAME_LINE = 0.6;
/** Ems between baselines beyond which a new paragraph starts. */
const PARAGRAPH_GAP = 1.7;

/** What the page stage keeps of a page. Plain data, so that it can cross threads. */
export interface PageLayout {
  blocks: Block[];
}

export function layoutPage(content: PageContent, checkpoint: Checkpoint): PageLayout {
  const paragraphs: Word[][][] = [];
  let last: Word | undefined;
  for (const word of findWords(content, checkpoint).words) {
    const drop = last ? (word.baseline - last.baseline) / Math.max(word.size, last.size) : Infinity;
    if (drop > PARAGRAPH_GAP || drop < -SAME_LINE) paragraphs.push([[word]]);
    else if (drop > SAME_LINE) paragraphs.at(-1)?.push([word]);
    else paragraphs.at(-1)?.at(-1)?.push(word);
    last = word;
  }
  checkpoint();
  const toBlock = (lines: Word[][]): Block => ({
    type: "paragraph",
    page: content.number,
    box: lines.flat().reduce<Box>(union, lines[0][0]),
    ...toInline(lines),
  });
  return { blocks: paragraphs.map(toBlock) };
}
