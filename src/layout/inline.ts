import type { Inline } from "../core/blocks.ts";
import type { Word } from "./words.ts";

const BROKEN_WORD = /^\p{L}+-$/u;
const LOWER_CASE_START = /^\p{Ll}/u;

/** The text of a paragraph or a cell, in logical order, from its lines. Each line's words are given left to right. */
export function toInline(lines: readonly (readonly Word[])[]): Inline {
  const parts: string[] = [];
  for (const line of lines) {
    for (const [place, word] of line.entries()) {
      const before = parts.at(-1) ?? "";
      if (place > 0 || !/.-$/.test(before)) parts.push(word.text);
      else if (BROKEN_WORD.test(before) && LOWER_CASE_START.test(word.text)) {
        parts[parts.length - 1] = before.slice(0, -1) + word.text;
      } else parts[parts.length - 1] += word.text;
    }
  }
  const text = parts.join(" ");
  return { text, spans: [{ text }] };
}

/** One text from two that a column or page break has parted. */
export function joinInlines(first: Inline, second: Inline): Inline {
  return { text: `${first.text} ${second.text}`, spans: [...first.spans, { text: " " }, ...second.spans] };
}

/** Whether these words, of a line, a table or a page, are mostly in a right-to-left script. */
export function isRightToLeft(words: readonly Word[]): boolean {
  let balance = 0;
  for (const { direction, glyphs } of words) {
    if (direction !== "neutral") balance += direction === "rtl" ? glyphs : -glyphs;
  }
  return balance > 0;
}
