import type { Steps } from "../../core/steps.ts";
import type { Change, ChangeSide, Edit } from "../../model/comparison.ts";
import { pagesOf } from "../regions.ts";
import type { Gap, Track } from "./anchors.ts";
import { describeSide, type Range, regionOfPart } from "./describe.ts";
import type { Hunk } from "./hunks.ts";
import { startsUnit, type Token } from "./tokens.ts";

const earlier = ({ a0, a1 }: Gap): Range => [a0, a1];
const later = ({ b0, b1 }: Gap): Range => [b0, b1];

/** A change, and the token of the later version at which it is listed. */
export interface Placed {
  change: Change;
  at: Token | undefined;
}

/** One change for each paragraph or cell that has edits, and for each passage that came or went. */
export function* listChanges(track: Track, hunks: readonly Hunk[]): Steps<Placed[]> {
  const placed: Placed[] = [];
  for (let index = 0; index < hunks.length; ) {
    yield;
    const first = hunks[index++];
    const group = [first];
    const context = { ...first };
    if (!first.whole) {
      widenLeft(track, context, hunks[index - 2]);
      while (widenRight(track, context, group[group.length - 1], hunks[index])) group.push(hunks[index++]);
    }
    const change = first.whole ? wholeChange(track, first) : editedChange(track, context, group, "changed");
    placed.push({ change, at: track.after[first.b0] });
  }
  return placed;
}

function startsSegment(tokens: readonly Token[], index: number): boolean {
  return startsUnit(tokens, index) || tokens[index].part.column !== tokens[index - 1].part.column;
}

/** Whether an edge of a hunk is that of a paragraph or a cell. A side without words cannot tell. */
function isClosed({ before, after }: Track, { a0, a1, b0, b1 }: Gap, a: number, b: number): boolean {
  return (a0 === a1 || startsSegment(before, a)) && (b0 === b1 || startsSegment(after, b));
}

function widenLeft(track: Track, context: Gap, last: Gap | undefined): void {
  if (isClosed(track, context, context.a0, context.b0)) return;
  while (context.a0 > (last?.a1 ?? 0) && context.b0 > (last?.b1 ?? 0)) {
    [context.a0, context.b0] = [context.a0 - 1, context.b0 - 1];
    if (startsSegment(track.before, context.a0) || startsSegment(track.after, context.b0)) return;
  }
}

/** Widens the context to the end of its paragraph, or over the `next` hunk if that comes first. Says which. */
function widenRight(track: Track, context: Gap, hunk: Gap, next: Hunk | undefined): boolean {
  if (isClosed(track, hunk, hunk.a1, hunk.b1)) return false;
  const { before, after } = track;
  // Each side goes at its own pace, since a word that a line's end parted is two tokens on one of them.
  const reach = (tokens: readonly Token[], from: number, limit: number): number => {
    let at = Math.min(from + 1, limit);
    while (at < limit && !startsSegment(tokens, at)) at++;
    return at;
  };
  const [a, b] = [reach(before, hunk.a1, next?.a0 ?? before.length), reach(after, hunk.b1, next?.b0 ?? after.length)];
  const goesOn = next?.whole === false && a === next.a0 && b === next.b0 && !isClosed(track, next, a, b);
  [context.a1, context.b1] = goesOn ? [next.a1, next.b1] : [a, b];
  return goesOn;
}

function editsOf(before: ChangeSide | undefined, after: ChangeSide | undefined): Edit[] {
  const words = (side: ChangeSide | undefined, index: number): string => side?.text.slice(...side.ranges[index]) ?? "";
  return ((before ?? after)?.ranges ?? []).map(
    (_: Range, index: number): Edit => ({ removed: words(before, index), added: words(after, index) }),
  );
}

export function toChange(
  subject: Change["subject"],
  before: ChangeSide | undefined,
  after: ChangeSide | undefined,
): Change {
  const kind = before && after ? "changed" : before ? "removed" : "added";
  return { kind, subject, ...(before && { before }), ...(after && { after }), edits: editsOf(before, after) };
}

function wholeChange(track: Track, hunk: Gap): Change {
  const isAdded = hunk.a0 === hunk.a1;
  const [tokens, range] = isAdded ? [track.after, later(hunk)] : [track.before, earlier(hunk)];
  const side = describeSide(tokens, range, [range]);
  const { row } = tokens[range[0]].unit;
  const change = toChange(row ? "table" : "text", isAdded ? undefined : side, isAdded ? side : undefined);
  const [others, place] = isAdded ? [track.before, earlier(hunk)] : [track.after, later(hunk)];
  const [counterpart] = describeSide(others, place, [place]).regions;
  return { ...change, ...(counterpart && { counterpart }), ...(row && { table: { row: row.name } }) };
}

export function editedChange(track: Track, context: Gap, hunks: readonly Gap[], kind: "changed" | "moved"): Change {
  const before = describeSide(track.before, earlier(context), hunks.map(earlier), kind === "moved");
  const after = describeSide(track.after, later(context), hunks.map(later), kind === "moved");
  const { unit, part } = context.b0 < context.b1 ? track.after[context.b0] : track.before[context.a0];
  const change: Change = { ...toChange(unit.row ? "table" : "text", before, after), kind };
  if (!unit.row) return change;
  if (kind === "moved") return { ...change, table: { row: unit.row.name } };
  const column = part.column ?? 0;
  if (context.a0 === context.a1) markEmptyCell(before, track.before, context.a0, column);
  if (context.b0 === context.b1) markEmptyCell(after, track.after, context.b0, column);
  return { ...change, table: { row: unit.row.name, column: unit.row.headers[column] ?? `${column + 1}` } };
}

/** An empty cell has no token, so its row is that of the tokens before or after it. */
function markEmptyCell(side: ChangeSide, tokens: readonly Token[], index: number, column: number): void {
  const last = tokens[index - 1] as Token | undefined;
  const cell = ((last?.part.column ?? Infinity) < column ? last : tokens[index])?.unit.row?.cells[column];
  if (cell?.inline.text !== "") return;
  side.regions = [regionOfPart(cell)];
  side.pages = pagesOf(side.regions);
}
