import type { Inline } from "../core/blocks.ts";
import type { Word } from "./words.ts";

const BROKEN_WORD = /^\p{L}+-$/u;
const LOWER_CASE_START = /^\p{Ll}/u;

/** The text of a paragraph or a cell, from its lines of words. */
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
