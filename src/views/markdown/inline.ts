import { LETTER_OR_DIGIT, removeUnseen } from "../../core/characters.ts";
import { everywhere, pattern } from "../../core/pattern.ts";
import type { Inline, Span } from "../../model/blocks.ts";
import { escapeHtml, escapeInline } from "./escape.ts";
import { emphasisedPart, keepWordsWhole, safeTarget, type WriteOptions } from "./style.ts";

// Control characters hold the places of our markup while the text around them is escaped: the text has none left.
const STRIKE = "\u0001";
const STRIKE_END = "\u0002";
const HIDE = "\u0003";
const HIDE_END = "\u0004";
const BOLD = "\u0005";
const BOLD_END = "\u0006";
const ITALIC = "\u0007";
const ITALIC_END = "\u0008";
const LINK = "\u000e";
const LINK_END = "\u000f";
const MARKS = everywhere`\p{Cc}`;
const HIDING = { [HIDE]: "[hidden: ", [HIDE_END]: "]" };
// biome-ignore format: each mark with its end
const MARKDOWN: Record<string, string> = {
  ...HIDING,
  [STRIKE]: "~~", [STRIKE_END]: "~~",
  [BOLD]: "**", [BOLD_END]: "**",
  [ITALIC]: "*", [ITALIC_END]: "*",
  [LINK]: "[",
};
// biome-ignore format: each mark with its end
const HTML: Record<string, string> = {
  ...HIDING,
  [STRIKE]: "<del>", [STRIKE_END]: "</del>",
  [BOLD]: "<strong>", [BOLD_END]: "</strong>",
  [ITALIC]: "<em>", [ITALIC_END]: "</em>",
  [LINK_END]: "</a>",
};

/** Anything but printable characters of the common scripts, parted by single spaces. */
const UNTIDY = /[^ -~\u00a1-\u061b\u2010-\u2027]| {2}/;
/** A parser does not see `~~` between a letter and punctuation. */
const BLIND_STRIKE = everywhere`(?<=[^ \p{P}])(?=${STRIKE}[^\p{L}\p{N}])|(?<=[^\p{L}\p{N}]${STRIKE_END})(?=[^ \p{P}])`;
/** The bracket that ends hidden text must not begin a link. */
const HIDDEN_LINK = new RegExp(`(?<=${HIDE_END})(?=\\()`, "g");
const ENDS_IN_WORD = pattern`[\p{L}\p{N}\p{M}]$`;
const LINK_TEXT = new RegExp(`!?${LINK}[^${LINK_END}]*`, "g");

/** One line of Markdown. Its start is not yet escaped. `isTitle` leaves out a style that all of it has. */
export function writeInline(inline: Inline, options: WriteOptions, isTitle: boolean = false): string {
  const only = inline.spans.length === 1 ? inline.spans[0] : undefined;
  if (only && isPlain(only) && !UNTIDY.test(only.text)) return escapeInline(only.text.trim(), "");
  const spans = shownSpans(inline, options, isTitle);
  if (spans.length === 1 && isPlain(spans[0])) return escapeInline(spans[0].text.trim(), "");
  const targets: string[] = [];
  const text = withMarks(spans, targets).replace(BLIND_STRIKE.regExp, " ").replace(HIDDEN_LINK, " ");
  const beside = (text.includes(STRIKE) ? "~" : "") + (text.includes(BOLD) || text.includes(ITALIC) ? "*" : "");
  const next = targets.values();
  return escapeInline(text, beside)
    .replace(LINK_TEXT, (link: string): string => link.replace(/^!|[[\]]/g, "\\$&"))
    .replace(
      MARKS.regExp,
      (mark: string): string => MARKDOWN[mark] ?? `](${next.next().value?.replace(/&(?=#?\w+;)/g, "\\&")})`,
    );
}

/** The content of an HTML table's cell, where Markdown has no effect. */
export function writeInlineHtml(inline: Inline, options: WriteOptions, isTitle: boolean): string {
  const targets: string[] = [];
  const text = escapeHtml(withMarks(shownSpans(inline, options, isTitle), targets));
  const next = targets.values();
  return text.replace(
    MARKS.regExp,
    (mark: string): string => HTML[mark] ?? `<a href="${escapeHtml(next.next().value ?? "")}">`,
  );
}

function isPlain({ struck, hidden, bold, italic, link }: Span): boolean {
  return !(struck || hidden || bold || italic || link);
}

/** The spans that are shown, with only the marks that are written, tidied, and merged where they are alike. */
function shownSpans({ spans }: Inline, { hiddenText, emphasis, links }: WriteOptions, isTitle: boolean): Span[] {
  const isWritten = (style: "bold" | "italic"): boolean =>
    emphasis === true &&
    !(isTitle && spans.every((span: Span): boolean => span[style] === true || span.text.trim() === ""));
  const writesBold = isWritten("bold");
  const writesItalic = isWritten("italic");
  const shown: Span[] = [];
  for (const span of spans) {
    const text = span.hidden && hiddenText === "drop" ? "" : span.text;
    if (text === "") continue;
    const struck = span.struck === true;
    const hidden = span.hidden === true && hiddenText === "mark";
    const inForce = !struck && !hidden;
    const bold = writesBold && inForce && span.bold === true;
    const italic = writesItalic && inForce && span.italic === true;
    const link = links && inForce ? safeTarget(span.link) : undefined;
    const last = shown.at(-1);
    const isAlike =
      last?.struck === struck &&
      last.hidden === hidden &&
      last.bold === bold &&
      last.italic === italic &&
      last.link === link;
    if (last && (isAlike || text === " ")) last.text += text;
    else shown.push({ text, struck, hidden, bold, italic, link });
  }
  for (const span of shown) if (UNTIDY.test(span.text)) span.text = removeUnseen(span.text).replace(/\s+/g, " ");
  if (!emphasis) return shown;
  keepWordsWhole(shown);
  return shown.filter(({ text }: Span): boolean => text !== "");
}

/** Adds the target of each link to `targets`. */
function withMarks(spans: readonly Span[], targets: string[]): string {
  let written = "";
  for (let start = 0, end = 1; start < spans.length; start = end++) {
    const { link } = spans[start];
    while (link !== undefined && spans[end]?.link === link) end++;
    let text = "";
    for (let at = start; at < end; at++) text += withStyle(spans[at], spans[at - 1], spans[at + 1]);
    if (link !== undefined && text.trim() !== "") targets.push(link);
    written += link === undefined ? text : enclose(text, LINK, LINK_END);
  }
  return written
    .replaceAll(STRIKE_END + STRIKE, "")
    .replace(/ {2,}/g, " ")
    .trim();
}

function withStyle(
  { text, struck, hidden, bold, italic }: Span,
  before: Span | undefined,
  after: Span | undefined,
): string {
  if (bold || italic) {
    const parts = emphasisedPart(text, edgeOf(before, -1), edgeOf(after, 0));
    // Marks that touch would be read as one, so only the first of two styles that touch is written.
    if (!parts || (parts[0] === "" && isStyled(before) && ENDS_IN_WORD.test(before.text.slice(-2)))) return text;
    const inner = bold ? BOLD + parts[1] + BOLD_END : parts[1];
    return parts[0] + (italic ? ITALIC + inner + ITALIC_END : inner) + parts[2];
  }
  // Hidden text cannot end its own mark and go on as if it were visible.
  const words = hidden ? text.replaceAll("[", "(").replaceAll("]", ")") : text;
  const marked = struck ? enclose(words, STRIKE, STRIKE_END) : words;
  return hidden ? enclose(marked, HIDE, HIDE_END) : marked;
}

function isStyled(span: Span | undefined): span is Span {
  return span?.bold === true || span?.italic === true;
}

/** The character of a neighbour that a mark would touch. Another mark blinds it as a letter does. */
function edgeOf(span: Span | undefined, at: 0 | -1): string {
  const edge = span?.text.at(at) ?? "";
  return edge !== " " && isStyled(span) && LETTER_OR_DIGIT.test(span.text) ? "a" : edge;
}

/** The spaces at the ends stay outside. */
function enclose(text: string, opener: string, closer: string): string {
  const words = text.trim();
  return words === ""
    ? text
    : (text.startsWith(" ") ? " " : "") + opener + words + closer + (text.endsWith(" ") ? " " : "");
}
