import { LETTER } from "../core/characters.ts";
import { pattern } from "../core/pattern.ts";
import { keepBlank, Resident } from "../core/resident.ts";
import type { Draft, TextDraft } from "../page/order/draft.ts";
import { markerKind, numberDepth } from "../page/order/markers.ts";

/** Ems by which items of one level may be out of line, as numbers that are aligned at their right are. */
const LEVEL_SLACK = 1;
/** Ems to the right from which a bullet stands in another column, and not a level deeper. */
const NEXT_COLUMN = 8;
/** Lists nest no deeper, whatever a page does with its indents. */
const DEEPEST = 8;
const ROMAN = /^[ivxl]+$/i;
const LABEL = pattern`[\p{L}\p{Nd}]+`;

interface Level {
  /** The marker with its label replaced by the first of its kind: `(a)`, `1.`, `i)`. */
  style: string;
  label: string;
  start: number;
}

/** A star with no other item beside it marks a footnote: as a bullet, it would lose what refers to it. */
export function unmarkLoneStars(drafts: readonly Draft[]): void {
  const isItem = (draft: Draft | undefined): boolean =>
    draft?.kind === "text" && draft.marker !== "" && markerKind(draft.marker) !== "number";
  for (const [index, draft] of drafts.entries()) {
    if (draft.kind !== "text" || draft.marker !== "*") continue;
    if (!isItem(drafts[index - 1]) && !isItem(drafts[index + 1])) draft.kind = "note";
  }
}

/** Follows the items of a document in order, and tells how deeply each is nested. */
export class ListNesting extends Resident {
  static {
    keepBlank(ListNesting);
  }

  readonly #open: Level[] = [];

  /** A heading ends every list. */
  close(): void {
    this.#open.length = 0;
  }

  /** A paragraph ends the lists that are indented further than it is. */
  interrupt({ start, size }: TextDraft): void {
    const open = this.#open;
    while (open.length > 0 && open[open.length - 1].start > start + LEVEL_SLACK * size) open.pop();
    if (open.at(-1)?.label === "" && open[open.length - 1].start > start - size / 2) open.pop();
  }

  depthOf({ marker, start, size }: TextDraft): number {
    const open = this.#open;
    const label = marker === "o" ? "" : (LABEL.exec(marker)?.[0] ?? "");
    const style = this.#styleOf(marker, label);
    const slack = LEVEL_SLACK * size;
    // A bullet may be used at several levels, and then only its indent tells which.
    let depth = open.findLastIndex(
      (level: Level): boolean =>
        level.style === style &&
        (label !== "" || Math.abs(level.start - start) < slack || start - level.start > NEXT_COLUMN * size),
    );
    if (depth < 0) {
      depth = open.length;
      while (depth > 0 && (open[depth - 1].start > start + slack || outranks(style, open[depth - 1].style))) depth--;
    }
    open.length = Math.min(depth, DEEPEST);
    return open.push({ style, label, start }) - 1;
  }

  #styleOf(marker: string, label: string): string {
    if (label === "") return marker;
    const depth = numberDepth(marker);
    if (depth > 0) return String(depth);
    if (!LETTER.test(label)) return marker.replace(label, "1");
    const isLower = label === label.toLowerCase();
    const lettered = marker.replace(label, isLower ? "a" : "A");
    // "(i)" is a letter after "(h)", and a numeral anywhere else.
    const follows = (level: Level): boolean =>
      level.style === lettered &&
      level.label.length === label.length &&
      level.label.charCodeAt(0) + 1 === label.charCodeAt(0);
    return ROMAN.test(label) && !this.#open.some(follows) ? marker.replace(label, isLower ? "i" : "I") : lettered;
  }
}

/** `7.` stands above `7.1`, and any number above a bullet, wherever they are set. */
function outranks(style: string, other: string): boolean {
  return Number(style) < Number(other) || (isCounted(style) && !isCounted(other));
}

function isCounted(style: string): boolean {
  return style !== "o" && LABEL.test(style);
}
