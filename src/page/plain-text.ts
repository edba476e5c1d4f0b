import { removeUnseen } from "../core/characters.ts";
import type { Checkpoint } from "../core/deadline.ts";
import type { Block, Span } from "../model/blocks.ts";
import type { HiddenTextPolicy } from "../model/document.ts";
import type { PageContent } from "../model/page-content.ts";
import { applyVerdicts, judgeHyphens } from "./text/hyphens.ts";
import { spansOf } from "./text/inline.ts";
import { closeLine } from "./text/line-ends.ts";
import { sharesLine } from "./text/lines.ts";
import type { Word } from "./text/word.ts";
import { findWords } from "./text/words.ts";

const LINES_PER_CHECKPOINT = 256;
const HYPHENS = "-\u2010";

/** The page's lines in drawing order, then its turned text. Line-end hyphens await `settlePlainHyphens`. */
export function writePlainText(content: PageContent, policy: HiddenTextPolicy, checkpoint: Checkpoint): string {
  const { words, turned } = findWords(content, checkpoint);
  const lines = toLines(words)
    .concat(turned.map((line): Word[] => line.words))
    .map((line: Word[], index: number): string => {
      if (index % LINES_PER_CHECKPOINT === 0) checkpoint();
      return writeSpans(spansOf(line), policy);
    });
  return removeUnseen(lines.map((line: string, index: number): string => endLine(line, lines[index + 1])).join(""));
}

/** The page's text between the blocks that are not printed on it. */
export function withNotes(text: string, preface: Block[], comments: Block[], policy: HiddenTextPolicy): string {
  const write = ({ spans }: Block): string => removeUnseen(writeSpans(spans, policy)).replace(/\s+/g, " ");
  const note = ({ spans }: Block): string => {
    const words = removeUnseen(spans.map((span: Span): string => span.text).join(""));
    return labelled(spans[0].hidden && policy === "mark" ? "hidden comment" : "comment", words);
  };
  return [...preface.map(write), text, ...comments.map(note)].filter(Boolean).join("\n");
}

export function settlePlainHyphens(pages: readonly string[], checkpoint: Checkpoint): string[] {
  const verdicts = judgeHyphens(pages, checkpoint);
  return pages.map((text: string, index: number): string => applyVerdicts(text, verdicts[index].values()));
}

function toLines(words: readonly Word[]): Word[][] {
  const lines: Word[][] = [];
  let start = 0;
  for (let at = 1; at <= words.length; at++) {
    if (at < words.length && sharesLine(words[at - 1], words[at])) continue;
    lines.push(words.slice(start, at));
    start = at;
  }
  return lines;
}

/** Only a word that is broken at a hyphen joins two lines. */
function endLine(line: string, next: string | undefined): string {
  if (next === undefined) return line;
  return (HYPHENS.includes(line.slice(-1)) && closeLine(line, next)) || `${line}\n`;
}

/** Struck words are named as such: bare, they would read as in force, and left out, the change would be lost. */
function writeSpans(spans: readonly Span[], policy: HiddenTextPolicy): string {
  if (spans.length === 1 && !spans[0].struck && !spans[0].hidden) return spans[0].text;
  const parts: { label: string; text: string }[] = [];
  for (const { text, struck, hidden } of spans) {
    const label = hidden && policy === "mark" ? "hidden" : struck ? "struck" : "";
    const last = parts.at(-1);
    if (last && (last.label === label || text === " ")) last.text += text;
    else parts.push({ label, text });
  }
  return parts.map(({ label, text }): string => (label ? labelled(label, text) : text)).join("");
}

function labelled(label: string, text: string): string {
  const words = text.trim();
  return words ? text.replace(words, (): string => `[${label}: ${withoutBrackets(words)}]`) : text;
}

/** Marked words cannot end their own mark and go on as if they were ordinary text. */
function withoutBrackets(text: string): string {
  return text.replaceAll("[", "(").replaceAll("]", ")");
}
