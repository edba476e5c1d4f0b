import { pattern } from "../../core/pattern.ts";

const LOWER_CASE_START = pattern`^\p{Ll}`;
const CASELESS_START = pattern`^\p{Lo}`;
const SENTENCE_END = pattern`[\p{STerm}:;：；؛…][\p{Pe}\p{Pf}"'\p{No}]*$`;
/** Enough of a text's end to hold a full stop, closing quotes and a footnote mark. */
const TAIL = 6;
const FULL_STOP = 0x2e;
const PAGE_NUMBER = pattern`^(?:\p{Nd}{1,4}|[ivxlc]{1,7}|[IVXLC]{1,7})$`;

export function startsLowerCase(text: string): boolean {
  const code = text.charCodeAt(0);
  return code < 0x80 ? code >= 0x61 && code <= 0x7a : LOWER_CASE_START.test(text);
}

/** Starts with a letter of a script without capitals, where the letter cannot tell whether a sentence starts. */
export function startsCaseless(text: string): boolean {
  return text.charCodeAt(0) >= 0x80 && CASELESS_START.test(text);
}

/** A colon or a semicolon counts too: a paragraph may end on one. */
export function endsSentence(text: string): boolean {
  const code = text.charCodeAt(text.length - 1);
  if (code === FULL_STOP) return true;
  return !(code >= 0x61 && code <= 0x7a) && SENTENCE_END.test(text.slice(-TAIL));
}

export function endsWithColon(text: string): boolean {
  return text.endsWith(":") || text.endsWith("：");
}

export function isPageNumber(text: string): boolean {
  return PAGE_NUMBER.test(text);
}
