import type { Box } from "../core/geometry.ts";
import { type Font, GlyphFlag, type PageContent } from "../core/page-content.ts";

const SEPARATED = GlyphFlag.SPACE_BEFORE | GlyphFlag.GAP_BEFORE | GlyphFlag.BREAK_BEFORE;

export interface Word extends Box {
  text: string;
  baseline: number;
  /** The em, in points. */
  size: number;
  font: Font;
}

/** The page's words, in drawing order. */
export function findWords({ glyphs, runs }: PageContent): Word[] {
  const words: Word[] = [];
  let word: Word | undefined;
  for (let index = 0; index < glyphs.count; index++) {
    const text = String.fromCodePoint(glyphs.code[index]);
    const [left, top, right, bottom] = [
      glyphs.left[index],
      glyphs.top[index],
      glyphs.right[index],
      glyphs.bottom[index],
    ];
    if (!word || glyphs.flags[index] & SEPARATED || top >= word.bottom) {
      const { size, font } = runs[glyphs.run[index]];
      word = { text, left, top, right, bottom, baseline: glyphs.y[index], size, font };
      words.push(word);
    } else {
      word.text += text;
      word.left = Math.min(word.left, left);
      word.right = Math.max(word.right, right);
    }
  }
  return words;
}
