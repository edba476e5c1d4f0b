import type { Box } from "../../core/geometry.ts";
import { type Font, GlyphFlag, type TextRun } from "../../model/page-content.ts";

/** The flags that change what text means. A word ends where they do. */
export const MEANING = GlyphFlag.STRUCK | GlyphFlag.HIDDEN | GlyphFlag.SYMBOL;

/** The rendering mode of an OCR layer, whose sizes and baselines are guesses. */
export const INVISIBLE = 3;

/** That of a word's letters. Figures and punctuation have none. */
export type Direction = "ltr" | "rtl" | "neutral";

/** Glyphs that stand together on one baseline. A word ends where its flags or its link change. */
export interface Word extends Box {
  /** In logical order, never empty, and without white space. */
  text: string;
  /** The characters as they stand, left to right, where that may differ from `text`. */
  visual?: string;
  baseline: number;
  /** The em, in points. */
  size: number;
  font: Font;
  /** That of its first letter or figure. */
  run: TextRun;
  /** Its place in drawing order: the index of its first glyph. */
  order: number;
  /** How many of the page's glyphs it holds. */
  glyphs: number;
  /** By its font, or because it is stroked or printed twice. */
  bold: boolean;
  direction: Direction;
  /** Small and raised. Its `baseline` is that of the word it belongs to, so that it falls in the same line. */
  superscript: boolean;
  /** How a superscript is written, where that is not its `text`: `²`, `^4.5`. */
  raised?: string;
  /** No space parts it from the word on its left: a footnote mark, or the comma after a struck word. */
  attached: boolean;
  /** `GlyphFlag` bits: STRUCK, HIDDEN and SYMBOL, and SPACE_BEFORE when the file has a space before it. */
  flags: number;
}

/** A copy with these changes. Spread, it would have a layout of its own, which slows every loop over words. */
export function changeWord(word: Word, changes: Partial<Word>): Word {
  const { left, top, right, bottom, text, visual, baseline, size, font, run, order, glyphs } = word;
  const { bold, direction, superscript, raised, attached, flags } = word;
  // biome-ignore format: the fields in the order in which words are made
  const copy: Word = {
    left, top, right, bottom, text, visual, baseline, size, font, run, order, glyphs,
    bold, direction, superscript, raised, attached, flags,
  };
  return Object.assign(copy, changes);
}

/** A line at an angle to the rest of the page: a watermark, a margin note, a sideways table header. */
export interface TurnedLine extends Box {
  /** Degrees clockwise from the upright frame, above 0 and under 360. */
  angle: number;
  /** Left to right as seen with the line upright, ready for `toInline`. Their boxes are in the page's upright frame. */
  words: Word[];
}

/** How many glyphs are in no word, by reason. */
export interface DroppedGlyphs {
  /** Printed again over the same character. */
  overprinted: number;
  /** Characters that show nothing, such as bidi controls, and the underscores under a typed value. */
  blank: number;
}
