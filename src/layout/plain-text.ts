import { removeUnseen } from "../core/characters.ts";
import type { Checkpoint } from "../core/deadline.ts";
import { pattern } from "../core/pattern.ts";
import { applyVerdicts, judgeHyphens } from "./text/hyphens.ts";
import { BREAK_MARK } from "./text/line-ends.ts";

/** PDFium joins a line that ends in a letter and a hyphen to the next, with one of the first two marks between. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: U+0002 is PDFium's mark
const HYPHEN = /[\u0002\ufffe\u00ad]|[-\u2010]\r\n/g;
const BETWEEN_LETTERS = pattern`^[\p{L}\p{M}]\p{L}$`;
const IN_IDENTIFIER = pattern`^[\p{L}\p{N}]{2}$`;

/** PDFium's text with ordinary line ends and no unseen characters. Its line-end hyphens await `settlePlainHyphens`. */
export function cleanPlainText(raw: string): string {
  const marked = raw.replace(HYPHEN, (found: string, at: number): string => {
    const around = raw.charAt(at - 1) + raw.charAt(at + found.length);
    if (BETWEEN_LETTERS.test(around)) return BREAK_MARK;
    return found.length === 1 || IN_IDENTIFIER.test(around) ? "-" : found;
  });
  return removeUnseen(marked);
}

export function settlePlainHyphens(pages: readonly string[], checkpoint: Checkpoint): string[] {
  const verdicts = judgeHyphens(pages, checkpoint);
  return pages.map((text: string, index: number): string => applyVerdicts(text, verdicts[index].values()));
}
