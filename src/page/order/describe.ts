import type { Checkpoint } from "../../core/deadline.ts";
import { mapList } from "../../core/lists.ts";
import { keepYoung } from "../../core/young.ts";
import { isRightToLeft, toInline } from "../text/inline.ts";
import { type Line, type Phrase, toPhrase } from "../text/lines.ts";
import type { TurnedLine, Word } from "../text/word.ts";
import { toListing } from "./code.ts";
import { changeDraft, type Draft, type TableDraft, type TextDraft } from "./draft.ts";
import { findParagraphs, leadingOf, type Measure, MOSTLY_BOLD, measureOf, type Paragraph } from "./paragraphs.ts";
import { type TextLine, toTextLine, unmarkMinusSigns } from "./text-line.ts";

/** Ems of margin that a centred line has on each side, at least. */
const CENTRING = 2;

/** The drafts of a page's regions, with their boxes still in the upright frame. */
export function draftRegions(regions: readonly Line[][], checkpoint: Checkpoint): Draft[] {
  const columns = mapList(regions, readColumn);
  const texts = mapList(columns, (column: (TextLine | TableDraft)[]): TextLine[] => column.filter(isLine));
  for (const lines of texts) unmarkMinusSigns(lines);
  const pageLeading = leadingOf(texts);
  const drafts: Draft[] = [];
  for (const [at, column] of columns.entries()) {
    checkpoint();
    const from = drafts.length;
    const measure = measureOf(texts[at]);
    let lines: TextLine[] = [];
    const flush = (): void => {
      for (const paragraph of findParagraphs(lines, measure, pageLeading)) drafts.push(describe(paragraph, measure));
      lines = [];
    };
    for (const item of column) {
      if (isLine(item)) {
        lines.push(item);
        continue;
      }
      flush();
      drafts.push(item);
    }
    flush();
    for (let index = from + 1; index < drafts.length; index++) {
      drafts[index].spaceAbove = drafts[index - 1].spaceBelow = drafts[index].top - drafts[index - 1].bottom;
    }
  }
  return drafts;
}

function isLine(item: TextLine | TableDraft): item is TextLine {
  return "words" in item;
}

function readColumn(lines: readonly Line[]): (TextLine | TableDraft)[] {
  let balance = 0;
  for (const { phrases } of lines) balance += (isRightToLeft(phrases[0].words) ? 1 : -1) * phrases[0].words.length;
  const column: (TextLine | TableDraft)[] = [];
  for (const { phrases } of lines) {
    const text =
      phrases.length === 1 && !phrases[0].table ? phrases : phrases.filter((phrase: Phrase): boolean => !phrase.table);
    if (text.length > 0) column.push(toTextLine(text, balance > 0));
    for (const { table: block, top, bottom, size } of phrases) {
      if (block) column.push({ kind: "table", top, bottom, size, spaceAbove: Infinity, spaceBelow: Infinity, block });
    }
  }
  return column;
}

function describe(paragraph: Paragraph, column: Measure): TextDraft {
  const { lines, endsFull } = paragraph;
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const first = lines[0];
  let main = first;
  let chars = 0;
  let boldChars = 0;
  let tabbed = false;
  for (const line of lines) {
    box.left = Math.min(box.left, line.left);
    box.right = Math.max(box.right, line.right);
    box.top = Math.min(box.top, line.top);
    box.bottom = Math.max(box.bottom, line.bottom);
    chars += line.chars;
    boldChars += line.boldChars;
    tabbed ||= line.tabbed || line.isEntry;
    if (line.chars > main.chars) main = line;
  }
  const inline = paragraph.isCode ? toListing(lines) : toInline(mapList(lines, wordsOf));
  return keepYoung<TextDraft>({
    kind: paragraph.isCode ? "code" : "text",
    order: first.first.order,
    text: inline.text,
    spans: inline.spans,
    box: keepYoung(box),
    top: box.top,
    bottom: box.bottom,
    spaceAbove: Infinity,
    spaceBelow: Infinity,
    start: first.start,
    lines: inline.lines,
    size: main.size,
    font: main.font.name,
    color: main.color,
    bold: boldChars >= MOSTLY_BOLD * chars,
    italic: main.font.italic,
    underlined: false,
    centred: lines.length <= 3 && isCentred(lines[lines.length - 1], column) && !first.marker,
    marker: first.marker ? first.first.text : "",
    tabbed,
    endsFull,
    declaredLevel: 0,
  });
}

function wordsOf({ words }: TextLine): Word[] {
  return words;
}

function isCentred({ start, end, size }: TextLine, column: Measure): boolean {
  const before = start - column.start;
  const after = column.end - end;
  return Math.min(before, after) > CENTRING * size && Math.abs(before - after) < (before + after) / 4;
}

export function draftTurned({ left, top, right, bottom, words }: TurnedLine): TextDraft {
  const { size, font, bold, run, order } = words[0];
  const { text, spans, lines } = toInline([words]);
  return {
    kind: "turned",
    order,
    text,
    spans,
    box: { left, top, right, bottom },
    top,
    bottom,
    spaceAbove: Infinity,
    spaceBelow: Infinity,
    start: left,
    lines,
    size,
    font: font.name,
    color: run.fill,
    bold,
    italic: font.italic,
    underlined: false,
    centred: false,
    marker: "",
    tabbed: false,
    endsFull: false,
    declaredLevel: 0,
  };
}

export function draftLineNumbers(numbers: readonly Word[]): TextDraft {
  const lines = numbers.map((word: Word): TextLine => toTextLine([toPhrase([word])], false));
  return changeDraft(describe({ lines, endsFull: false }, measureOf(lines)), { kind: "line_numbers" });
}
