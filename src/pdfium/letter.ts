import { isRightToLeftCode } from "./visual-order.ts";

export const SPACE = 0x20;
export const SEVERAL = -1;
const REPLACEMENT = 0xfffd;
const PRESENTATION_FORMS = 0xfb00;

/** One character code of a font. Measures are in ems from its origin, with y upwards. */
export interface Letter {
  /** Several for a ligature. All white space is `SPACE`. */
  codes: number[];
  /** The only one of those, or `SEVERAL`. */
  code: number;
  /** The font names no character for it. */
  unmapped: boolean;
  advance: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** The reach of the ink alone. */
  inkTop: number;
  inkBottom: number;
  /** From its position on the line to its origin; 0 except in vertical writing. */
  shiftX: number;
  shiftY: number;
}

export function onlyCode(codes: readonly number[]): number {
  return codes.length === 1 ? codes[0] : SEVERAL;
}

/** Joins surrogate pairs, makes all white space one code, and replaces what is no character. */
export function toCodePoints(units: readonly number[]): number[] {
  const codes: number[] = [];
  for (let at = 0; at < units.length; at++) {
    const unit = units[at];
    const paired = unit >> 10 === 0xd800 >> 10 && at + 1 < units.length && units[at + 1] >> 10 === 0xdc00 >> 10;
    if (paired) codes.push(0x10000 + ((unit & 0x3ff) << 10) + (units[++at] & 0x3ff));
    else if (unit >= PRESENTATION_FORMS && isRightToLeftCode(unit)) codes.push(...baseLetters(unit));
    else codes.push(clean(unit));
  }
  return codes;
}

/** A right-to-left ligature is taken apart here, while it is still known which of its letters comes first. */
function baseLetters(form: number): number[] {
  const letters = String.fromCharCode(form).normalize("NFKC").replaceAll(" ", "");
  return Array.from(letters, (letter: string): number => letter.charCodeAt(0));
}

function clean(code: number): number {
  if (code >= SPACE && code < 0x7f) return code;
  if (code === 0x09 || code === 0x0a || code === 0x0d || code === 0xa0 || code === 0x3000) return SPACE;
  if (code >= 0x2000 && code <= 0x200a) return SPACE;
  const isSurrogate = code >= 0xd800 && code < 0xe000;
  return code < 0xa0 || isSurrogate || code === 0xfffe || code === 0xffff || code > 0x10ffff ? REPLACEMENT : code;
}
