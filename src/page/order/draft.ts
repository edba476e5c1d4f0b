import type { Box } from "../../core/geometry.ts";
import { keepYoung } from "../../core/young.ts";
import type { Inline, TableBlock } from "../../model/blocks.ts";

/** Where a block stands in the page's upright frame. */
interface Place {
  top: number;
  bottom: number;
  /** The em of most of its text, in points. */
  size: number;
  /** Points of white above and below it in its column; infinite at the column's ends. */
  spaceAbove: number;
  spaceBelow: number;
}

/** A paragraph, with what the document stage needs to tell what kind of block it is. */
export interface TextDraft extends Place, Inline {
  /** A `caption` stands by a picture or a table, a `note` at the foot of a column, and `turned` text at an angle. */
  kind: "text" | "heading" | "caption" | "note" | "code" | "turned" | "line_numbers";
  /** Place in the drawing order. */
  order: number;
  /** On the page as it is displayed. */
  box: Box;
  /** Where its first line starts, in the direction of reading. */
  start: number;
  font: string;
  color: number;
  bold: boolean;
  italic: boolean;
  /** One short line with a rule under all of it. */
  underlined: boolean;
  centred: boolean;
  /** Its bullet or number, or the empty string. */
  marker: string;
  /** A tab parts one of its lines, as in a form, a formula or a table of contents. */
  tabbed: boolean;
  /** Its last line is full, so it may go on in the next column. */
  endsFull: boolean;
  /** From 1, where the file's tags or bookmarks call it a heading; otherwise 0. */
  declaredLevel: number;
}

export interface TableDraft extends Place {
  kind: "table";
  block: TableBlock;
}

export type Draft = TextDraft | TableDraft;

/** The drafts of one page, in reading order. */
export interface DraftPage {
  number: number;
  /** Of the upright frame. */
  height: number;
  drafts: Draft[];
}

/** A copy with these changes, in the layout of every other draft. */
export function changeDraft(draft: TextDraft, changes: Partial<TextDraft>): TextDraft {
  return Object.assign(keepYoung(draft), changes);
}
