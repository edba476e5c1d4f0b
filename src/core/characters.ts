import { everywhere, pattern } from "./pattern.ts";

/**
 * Characters that show nothing, yet can reorder or smuggle words: controls, bidi controls, zero-width
 * spaces, tag characters, and variation selectors after the first. The joiners stay: Persian and Indic need them.
 */
const UNSEEN = everywhere`[\0-\b\v-\x1f\x7f-\x9f]|[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb\ufffe\uffff\u{e0000}-\u{e007f}]|(?<=\p{VS})\p{VS}`;

export function removeUnseen(text: string): string {
  return text.replace(UNSEEN.regExp, "");
}

export const UNDERSCORE = 0x5f;
export const LETTER = pattern`\p{L}`;
export const TWO_LETTERS = pattern`\p{L}{2}`;
export const LETTER_OR_DIGIT = pattern`[\p{L}\p{N}]`;

/** A letter beyond the Latin alphabet, which is all that PDFium's built-in fonts are sure to have. */
export function mayLackShape(code: number): boolean {
  return code >= 0x370 && (code < 0xfb00 || code > 0xfb06) && LETTER.test(String.fromCodePoint(code));
}

/** At most `length` code units, and never half of a surrogate pair, which some providers reject. */
export function startOf(text: string, length: number): string {
  return text.slice(0, Math.max(0, length)).replace(/[\ud800-\udbff]$/, "");
}

/** Whether the code is of an ASCII letter or digit. */
export function isAsciiWord(code: number): boolean {
  return (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
}
