import type { Inline, Span } from "../../model/blocks.ts";
import type { LineRegion } from "../../model/lines.ts";
import { toInline } from "../text/inline.ts";
import { count } from "../text/numbers.ts";
import type { Word } from "../text/word.ts";
import type { TextLine } from "./text-line.ts";

/** Ems that a character of a monospaced font takes. */
const ADVANCE = 0.6;
/** Ems between baselines from which a line was left blank. */
const BLANK_LINE = 2;
/** Spaces. Tiny type far to the right cannot ask for more. */
const DEEPEST_INDENT = 40;
/** What programs and commands have, and typewritten prose has not. */
const SYNTAX = /[{}]|\w ?[-+:]?= ?\S|\w\w\((?!s\)|ies\))|[a-z]_[a-z]|^(?:#|\/\/|\$) ?[a-z]| --?[a-z]/;

function textOf({ words }: TextLine): string {
  let text = "";
  for (const word of words) text += word.attached ? word.text : ` ${word.text}`;
  return text.trimStart();
}

function isTypewritten({ words }: TextLine): boolean {
  return words.every((word: Word): boolean => word.font.monospace);
}

/** Whether lines that stand together are a listing, or more of the one that `goesOn` above them. */
export function isCode(lines: readonly TextLine[], goesOn: boolean): boolean {
  if (!lines.every(isTypewritten)) return false;
  const telling = count(lines, (line: TextLine): boolean => SYNTAX.test(textOf(line)));
  return telling >= Math.max(goesOn ? 1 : 2, lines.length / 2);
}

/** A listing keeps its lines and their indents. */
export function toListing(lines: readonly TextLine[]): Inline {
  const margin = lines.reduce((least: number, line: TextLine): number => Math.min(least, line.left), Infinity);
  const spans: Span[] = [];
  const regions: LineRegion[] = [];
  for (const [index, { words, left, size, baseline }] of lines.entries()) {
    const indent = Math.min(Math.round((left - margin) / (ADVANCE * size)) || 0, DEEPEST_INDENT);
    const isApart = index > 0 && baseline - lines[index - 1].baseline > BLANK_LINE * size;
    const lead = (index === 0 ? "" : isApart ? "\n\n" : "\n") + " ".repeat(indent);
    if (lead !== "") spans.push({ text: lead });
    const line = toInline([words]);
    for (const span of line.spans) spans.push(span);
    regions.push(line.lines[0]);
  }
  const standing = spans.map(({ text, struck, hidden }: Span): string => (struck || hidden ? "" : text));
  return { text: standing.join(""), spans, lines: regions };
}
