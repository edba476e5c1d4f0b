import type { Checkpoint } from "../../core/deadline.ts";
import { flatten, mapList } from "../../core/lists.ts";
import { keepYoung } from "../../core/young.ts";
import type { TableBlock, TableCell } from "../../model/blocks.ts";
import { joinCells } from "../../model/inline.ts";
import { toInline } from "../text/inline.ts";
import { type Placing, placeLines } from "../text/line-regions.ts";
import { emptyPhrase, groupLines, type Line, type Phrase, phrasesOf, toPhrase, withoutWords } from "../text/lines.ts";
import type { TurnedLine, Word } from "../text/word.ts";
import type { UprightPage } from "../text/words.ts";
import { findInMirror, orderCells } from "./direction.ts";
import { Drawing } from "./drawing.ts";
import { headedTables } from "./headed.ts";
import { ruledTables } from "./ruled.ts";
import { placeSideways, standIns } from "./sideways.ts";
import { type Cell, type Table, wordsIn } from "./table.ts";
import { unruledTables } from "./unruled.ts";

/** Each word is in one cell, or still in its line. */
export interface FoundTables {
  tables: Table[];
  rest: Line[];
  turned: TurnedLine[];
}

/** First the tables that rules close, which take the sideways lines in their cells too, and then those of the rest. */
export function findTables(
  lines: Line[],
  { shapes, turned }: Pick<UprightPage, "shapes" | "turned">,
  rightToLeft: boolean,
  checkpoint: Checkpoint,
): FoundTables {
  const drawing = new Drawing(shapes, lines, rightToLeft, checkpoint);
  const run = (find: typeof ruledTables, text: Line[]): Table[] =>
    rightToLeft
      ? findInMirror(text, (mirrored: Line[]): Table[] => find(mirrored, drawing, checkpoint))
      : find(text, drawing, checkpoint);
  const sideways = standIns(turned);
  const extra = [...sideways.keys()].map((word: Word): Phrase => toPhrase([word]));
  const ruled = run(ruledTables, extra.length > 0 ? groupLines(phrasesOf(lines).concat(extra)) : lines);
  const placed = placeSideways(ruled, sideways);
  const between = outside(ruled, lines);
  const unruled = run(unruledTables, between);
  const left = outside(unruled, between);
  const headed = run(headedTables, left);
  const tables = ruled.concat(unruled, headed);
  for (const table of tables) orderCells(table, rightToLeft);
  return {
    tables,
    rest: outside(headed, left),
    turned: turned.filter((line: TurnedLine): boolean => !placed.has(line)),
  };
}

function outside(tables: readonly Table[], lines: Line[]): Line[] {
  return tables.length > 0 ? withoutWords(lines, wordsIn(tables)) : lines;
}

/** A table stands on its first line, and was drawn when its first word was. */
export function toTablePhrase(table: Table, placing: Placing): Phrase {
  const { size = 1, order = 0 } =
    flatten(table.rows).find((cell: Cell): boolean => cell.words.length > 0)?.words[0] ?? {};
  const { left, top, right, bottom } = table.box;
  const phrase = emptyPhrase({ left, top, right, bottom, baseline: top + size, size }, order);
  phrase.table = toTableBlock(table, placing);
  return phrase;
}

export function toTableBlock(table: Table, placing: Placing): TableBlock {
  const { page, toDisplay } = placing;
  const toCell = ({ box, rowSpan, colSpan, lines: words }: Cell): TableCell => {
    const { text, spans, lines } = words.length > 0 ? toInline(words) : { text: "", spans: [], lines: [] };
    placeLines(lines, placing);
    return keepYoung({ text, spans, lines, box: keepYoung(toDisplay(box)), rowSpan, colSpan });
  };
  const rows = mapList(table.rows, (row: Cell[]): TableCell[] => mapList(row, toCell));
  const { text, spans, lines } = joinCells(rows);
  return keepYoung<TableBlock>({ type: "table", page, box: toDisplay(table.box), text, spans, lines, rows });
}

/** How many of the tables' glyphs are dot leaders and typed rules, which their text leaves out. */
export function countFillers(tables: readonly Table[]): number {
  let glyphs = 0;
  for (const { rows } of tables) {
    for (const { words, lines } of flatten(rows)) {
      for (const word of words) glyphs += word.glyphs;
      for (const line of lines) for (const word of line) glyphs -= word.glyphs;
    }
  }
  return glyphs;
}
