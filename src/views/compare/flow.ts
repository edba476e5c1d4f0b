import { heightOf } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import { createStepCounter, type Steps } from "../../core/steps.ts";
import type { Block, TableBlock } from "../../model/blocks.ts";
import { wholeText } from "../../model/inline.ts";
import type { LineRegion } from "../../model/lines.ts";
import { RowReader } from "./rows.ts";
import type { Scopes } from "./scopes.ts";
import { type Keys, type Part, type Row, type Token, tokenize, type Unit } from "./tokens.ts";

const LABEL = pattern`^(?:\(?\d{1,3}(?:\.\d{1,3}){0,5}[.)]?|\(?(?:\p{L}|[a-z]{2}|[ivxlc]{2,7}|[IVXLC]{2,7})(?:[.)]|\.\d{1,3}\.?))(?=\s|$)`;
/** `Article IV`: the label follows a word. */
const NAMED_LABEL = pattern`^((?:\p{L}{2,12}\.?|§)\s)(\d{1,3}(?:\.\d{1,3}){0,5}|[IVXLC]{1,7}|\p{Lu})(?![\p{L}\p{N}])`;
/** Characters within which a label ends. */
const LABEL_REACH = 40;
const NOTE_MARK = pattern`^(?:\p{N}{1,3}|[*†‡])`;
/** Share of the body's line height under which a numbered paragraph that ends a page is a footnote. */
const NOTE_SIZE = 0.93;

/** The body of one version as a stream of tokens, in which a page's end leaves no trace. Footnotes come last. */
export function* readFlow(
  blocks: readonly Block[],
  isRunning: (block: Block) => boolean,
  scopes: Scopes,
  keys: Keys,
): Steps<Token[]> {
  const isBody = (block: Block): boolean => block.type !== "comment" && !isRunning(block) && wholeText(block) !== "";
  const notes = findNotes(blocks.filter(isBody));
  const [body, floats]: Token[][] = [[], []];
  const rows = new RowReader();
  const isStep = createStepCounter();
  let open: Unit | undefined;
  for (const [index, block] of blocks.entries()) {
    if (!isBody(block)) continue;
    const isNote = notes.has(block);
    const tokens =
      block.type === "table"
        ? readTable(block, rows.read(block), index, scopes, keys)
        : readText(block, index, scopes, keys, block.continues ? open : undefined, isNote);
    for (const token of tokens) {
      (isNote ? floats : body).push(token);
      if (!isNote && !token.unit.row) open = token.unit;
      if (isStep(token.text.length)) yield;
    }
  }
  return body.concat(floats);
}

function readText(
  block: Block,
  index: number,
  scopes: Scopes,
  keys: Keys,
  continued: Unit | undefined,
  floats: boolean,
): Iterable<Token> {
  let unit = continued;
  let named: { offset: number; length: number } | undefined;
  let opened = -1;
  const unitAt = (offset: number): Unit => {
    const opens = offset > opened && scopes.opening(index, offset) !== undefined;
    if (opens) opened = offset;
    if (!unit || opens) unit = { scope: scopes.at(index, offset), words: 0, ...(floats && { floats }) };
    return unit;
  };
  const labelAt = (offset: number): number => {
    if (offset === named?.offset) return named.length;
    if (!scopes.opening(index, offset)?.ref && !(offset === 0 && block.type === "list_item")) return 0;
    const start = block.text.slice(offset, offset + LABEL_REACH);
    const label = LABEL.exec(start);
    const [, word, numeral] = (!label && NAMED_LABEL.exec(start)) || [];
    if (word) named = { offset: offset + word.length, length: numeral.length };
    return label?.[0].length ?? 0;
  };
  return tokenize({ inline: block, block }, keys, unitAt, labelAt);
}

function* readTable(
  block: TableBlock,
  rows: Iterable<Row>,
  index: number,
  scopes: Scopes,
  keys: Keys,
): Iterable<Token> {
  const counts = countsRows(block);
  for (const row of rows) {
    const unit: Unit = { scope: scopes.at(index, 0), words: 0, row };
    for (const cell of row.cells) {
      if (!cell) continue;
      const labelAt = (offset: number): number => (counts && offset === 0 ? serialLength(cell) : 0);
      yield* tokenize(cell, keys, (): Unit => unit, labelAt);
    }
  }
}

/** The first column numbers the rows: each number is one more than that above it. */
function countsRows({ rows }: TableBlock): boolean {
  const numbers = rows.slice(1).map((row): number => Number(row[0]?.text || Number.NaN));
  return numbers.length > 2 && numbers.every((value: number, at: number): boolean => value === numbers[0] + at);
}

function serialLength({ column, inline: { text } }: Part): number {
  return column === 0 && /^\d{1,3}\.?$/.test(text) ? text.length : 0;
}

/** Small paragraphs at the end of a page, from the first that starts with a note's mark. */
function findNotes(blocks: readonly Block[]): Set<Block> {
  const heights = blocks.flatMap(({ lines }: Block): number[] =>
    lines.map(({ box }: LineRegion): number => heightOf(box)),
  );
  const usual = Float32Array.from(heights).sort()[heights.length >> 1];
  const notes = new Set<Block>();
  let small: Block[] = [];
  for (const [index, block] of blocks.entries()) {
    const isText = block.type === "paragraph" || block.type === "list_item";
    const isSmall = isText && block.lines.every(({ box }: LineRegion): boolean => heightOf(box) < NOTE_SIZE * usual);
    if (!isSmall) small = [];
    else if (small.length > 0 || NOTE_MARK.test(block.text)) small.push(block);
    // Footnotes stand ahead of a paragraph that runs on to the next page, though they are printed below it.
    const next = blocks[index + 1];
    if (next?.page === block.page && next.box.top >= block.box.top) continue;
    for (const note of small.splice(0)) notes.add(note);
  }
  return notes;
}
