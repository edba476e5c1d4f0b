import { keepListYoung } from "../core/young.ts";
import type { Inline, Span } from "./blocks.ts";
import { countCharacters, type LineRegion, sliceLines } from "./lines.ts";

export type Marks = Omit<Span, "text">;

/** An empty span of each mix of marks that has been made. Without one, V8 would forget that layout and the code for it. */
const samples: Span[] = [];

/** A span with these marks, and no field for those that it lacks. */
export function toSpan(text: string, marks: Marks): Span {
  const { struck, hidden, symbol, link, bold, italic } = marks;
  const rare = (struck ? 1 : 0) | (hidden ? 2 : 0) | (symbol ? 4 : 0) | (link === undefined ? 0 : 8);
  if (rare === 0 && !(bold && italic)) return bold ? { text, bold } : italic ? { text, italic } : { text };
  samples[rare | (bold ? 16 : 0) | (italic ? 32 : 0)] ??= addMarks({ text: "" }, marks, link && "");
  return addMarks({ text }, marks, link);
}

function addMarks(span: Span, { struck, hidden, symbol, bold, italic }: Marks, link?: string): Span {
  if (struck) span.struck = true;
  if (hidden) span.hidden = true;
  if (symbol) span.symbol = true;
  if (link !== undefined) span.link = link;
  if (bold) span.bold = true;
  if (italic) span.italic = true;
  return span;
}

export function fromSpans(spans: Span[], lines: LineRegion[]): Inline {
  if (spans.length === 1 && !spans[0].struck && !spans[0].hidden) return { text: spans[0].text, spans, lines };
  const standing = spans.map(({ text, struck, hidden }: Span): string => (struck || hidden ? "" : text));
  return { text: standing.join("").replace(/ {2,}/g, " ").trim(), spans, lines };
}

/** With its struck and hidden words. */
export function wholeText({ spans }: Pick<Inline, "spans">): string {
  return spans.length === 1 ? spans[0].text : spans.map(textOf).join("");
}

function textOf({ text }: { text: string }): string {
  return text;
}

/** A part of the `wholeText`, with its styles and its place. */
export function sliceInline(inline: Inline, from: number, to: number = Infinity): Inline {
  const spans: Span[] = [];
  let passed = 0;
  for (const span of inline.spans) {
    const text = span.text.slice(Math.max(0, from - passed), Math.max(0, to - passed));
    if (text !== "") spans.push(toSpan(text, span));
    passed += span.text.length;
  }
  const start = countCharacters(wholeText(inline), 0, Math.min(from, passed));
  return fromSpans(spans, sliceLines(inline.lines, start, start + countCharacters(wholeText({ spans }))));
}

/** A table's own text has a tab between cells and a line for each row. */
export function joinCells(rows: readonly (readonly Inline[])[]): Inline {
  const spans: Span[] = [];
  const lines: LineRegion[] = [];
  for (const [index, row] of rows.entries()) {
    if (index > 0) spans.push({ text: "\n" });
    for (const [place, cell] of row.entries()) {
      if (place > 0) spans.push({ text: "\t" });
      for (const span of cell.spans) spans.push(span);
      for (const line of cell.lines) lines.push(line);
    }
  }
  const texts = rows.map((row: readonly Inline[]): string => row.map(textOf).join("\t"));
  return { text: texts.join("\n"), spans: keepListYoung(spans), lines: keepListYoung(lines) };
}
