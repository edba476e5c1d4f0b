import { type Pattern, pattern } from "../../core/pattern.ts";

/** What the layout needs to know of a character, as bits. */
export const Class = {
  LETTER: 1,
  DIGIT: 2,
  RIGHT_TO_LEFT: 4,
  /** Of a script that is written without spaces on a square grid: Chinese and Japanese, with their punctuation. */
  UNSPACED: 8,
  /** A combining mark: it belongs to the letter before it. Right-to-left marks come with their letter's box instead. */
  MARK: 16,
  /** An accent with a width of its own, which some producers print over a letter. */
  ACCENT: 32,
  /** Shows nothing. */
  BLANK: 64,
  /** May be written as other characters: ligatures, presentation forms, private use. */
  RESPELLED: 128,
  UPPER_CASE: 256,
  HANGUL: 512,
  /** Mathematical. */
  SIGN: 1024,
} as const;

export const ALPHANUMERIC = Class.LETTER | Class.DIGIT;

const KNOWN = 1 << 15;

const PATTERNS: readonly [number, Pattern][] = [
  [Class.LETTER, pattern`(?![\u02c6\u02c7])\p{L}`],
  [Class.DIGIT, pattern`\p{Nd}`],
  [Class.RIGHT_TO_LEFT, pattern`(?=[\p{L}\p{M}])[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`],
  [
    Class.UNSPACED,
    pattern`[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe10-\ufe1f\ufe30-\ufe4f\uff01-\uff9f\u{20000}-\u{3ffff}]`,
  ],
  [Class.MARK, pattern`(?![\u0590-\u08ff])[\p{M}\p{Join_Control}]`],
  [Class.ACCENT, pattern`[\x60^~\u00a8\u00af\u00b4\u00b8\u02c6\u02c7\u02d8-\u02dd]`],
  [Class.BLANK, pattern`(?![\p{Join_Control}\p{VS}\u00ad])[\p{DI}\s\uf020]`],
  [
    Class.RESPELLED,
    pattern`[\u00ad\u2e80-\u2fdf\ue000-\uf8ff\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc\u{10000}-\u{10ffff}]`,
  ],
  [Class.UPPER_CASE, pattern`\p{Lu}`],
  [Class.HANGUL, pattern`\p{Script=Hangul}`],
  [Class.SIGN, pattern`\p{Sm}`],
];

/** Filled as characters are met, so that the patterns run once for each. It covers the planes that hold scripts. */
const table = new Uint16Array(0x30000);

export function classOf(code: number): number {
  return (code < 0x30000 && table[code]) || classify(code);
}

/** Writes the class of each code, and returns the bits of them all. */
export function classifyAll(codes: Uint32Array, classes: Uint16Array): number {
  const known = table;
  let all = 0;
  for (let at = 0; at < codes.length; at++) {
    // With no call in it, this loop is three times as fast.
    for (; at < codes.length; at++) {
      const bits = codes[at] < known.length ? known[codes[at]] : 0;
      if (bits === 0) break;
      classes[at] = bits;
      all |= bits;
    }
    if (at < codes.length) all |= classes[at] = classify(codes[at]);
  }
  return all;
}

function classify(code: number): number {
  const bits = KNOWN | (code < 0x80 ? classOfAscii(code) : classByPatterns(code));
  if (code < table.length) table[code] = bits;
  return bits;
}

export function classByPatterns(code: number): number {
  const character = String.fromCodePoint(code);
  let bits = 0;
  for (const [bit, members] of PATTERNS) if (members.test(character)) bits |= bit;
  return bits;
}

/** The same, so that no pattern need be built for a document that is all ASCII. */
export function classOfAscii(code: number): number {
  const character = String.fromCharCode(code);
  if (character >= "A" && character <= "Z") return Class.LETTER | Class.UPPER_CASE;
  if (character >= "a" && character <= "z") return Class.LETTER;
  if (character >= "0" && character <= "9") return Class.DIGIT;
  if (character.trim() === "") return Class.BLANK;
  return ("`^~".includes(character) ? Class.ACCENT : 0) | ("+<=>|~".includes(character) ? Class.SIGN : 0);
}

/** The class of a text's first character, or 0 when it has none. */
export function firstClass(text: string): number {
  return text === "" ? 0 : classOf(text.codePointAt(0) as number);
}

export function lastClass(text: string): number {
  const pair = text.length > 1 ? (text.codePointAt(text.length - 2) as number) : 0;
  return pair > 0xffff ? classOf(pair) : firstClass(text.slice(-1));
}
