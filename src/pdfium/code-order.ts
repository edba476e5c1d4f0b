// A subset often keeps its font's glyph numbers and drops its tables. Those numbers run in the order of ASCII.
import { SPACE } from "./letter.ts";

const ZERO = 0x30;
const DIGITS = 10;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/** Letters that must be in their places. A subset that numbers its glyphs as they are met has a few there by chance. */
const LEAST_LETTERS = 8;

/**
 * What takes a character code to ASCII, where the file's map has the space, letters and a digit in ASCII's order.
 * With both ends in place, no glyph between them was left out, and the digit shows that they count from 0.
 */
export function findAsciiOffset(unicodeOf: (charCode: number) => readonly number[]): number | undefined {
  for (let offset = 0; offset < SPACE; offset++) {
    const isInPlace = (code: number): boolean => unicodeOf(code - offset)[0] === code;
    if (!isInPlace(SPACE)) continue;
    const letters = Array.from(LETTERS).filter((letter: string): boolean => isInPlace(letter.charCodeAt(0)));
    const digits = Array.from({ length: DIGITS }, (_: unknown, digit: number): number => ZERO + digit);
    return letters.length >= LEAST_LETTERS && digits.some(isInPlace) ? offset : undefined;
  }
  return undefined;
}

/** The digit whose place the code has, or the `claimed` character if that is in its place, or else 0. */
export function characterByOrder(charCode: number, offset: number, claimed: number): number {
  const code = charCode + offset;
  return code === claimed || (code >= ZERO && code < ZERO + DIGITS) ? code : 0;
}
