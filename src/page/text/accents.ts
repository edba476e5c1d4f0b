import { GlyphFlag, SEPARATED } from "../../model/page-content.ts";
import { Class, classOf } from "./classes.ts";
import type { UprightGlyphs } from "./upright.ts";

const SPACING = "`´^ˆ~˜¯˘˙¨˚˝ˇ¸˛";
const COMBINING = [
  0x300, 0x301, 0x302, 0x302, 0x303, 0x303, 0x304, 0x306, 0x307, 0x308, 0x30a, 0x30b, 0x30c, 0x327, 0x328,
];
const DOTLESS_I = 0x131;

/** Turns each accent that is printed over a letter into a combining mark after that letter. */
export function placeAccents(page: UprightGlyphs, glyphs: number[]): void {
  const { code, kind, flags, left, right } = page;
  for (let at = 0; at < glyphs.length; at++) {
    const accent = glyphs[at];
    if (!(kind[accent] & Class.ACCENT)) continue;
    const middle = (left[accent] + right[accent]) / 2;
    const distance = (letter: number | undefined): number =>
      letter !== undefined && kind[letter] & Class.LETTER && left[letter] < middle && middle < right[letter]
        ? Math.abs((left[letter] + right[letter]) / 2 - middle)
        : Infinity;
    const [before, after] = [distance(glyphs[at - 1]), distance(glyphs[at + 1])];
    if (before === Infinity && after === Infinity) continue;
    const letter = glyphs[after < before ? at + 1 : at - 1];
    code[accent] = COMBINING[SPACING.indexOf(String.fromCharCode(code[accent]))];
    kind[accent] = classOf(code[accent]);
    if (code[letter] === DOTLESS_I) code[letter] = "i".charCodeAt(0);
    if (after < before) {
      flags[letter] = (flags[letter] & ~SEPARATED) | (flags[accent] & GlyphFlag.SPACE_BEFORE);
      [glyphs[at], glyphs[at + 1]] = [letter, accent];
      at++;
    }
    // The next gap was measured from the accent.
    if (at + 1 < glyphs.length) flags[glyphs[at + 1]] &= ~(GlyphFlag.GAP_BEFORE | GlyphFlag.BREAK_BEFORE);
  }
}
