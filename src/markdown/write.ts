import type { Block } from "../core/blocks.ts";
import type { HiddenTextPolicy } from "../core/extraction.ts";

const INLINE_MARKUP = /[\\`*]|<(?=[a-z/!?])|\](?=[(:[])|~(?=~)|&(?=#?\w+;)/gi;
const BLOCK_MARKUP = /^(?=#{1,6}(?: |$)|[>|])/;

export function pageMarker(page: number): string {
  return `<!-- page ${page} -->`;
}

/** One page's blocks as Markdown, without the page marker. */
export function writeMarkdown(blocks: readonly Block[], _hiddenText: HiddenTextPolicy): string {
  return blocks
    .map((block: Block): string => block.text.replace(INLINE_MARKUP, "\\$&").replace(BLOCK_MARKUP, "\\"))
    .join("\n\n");
}
