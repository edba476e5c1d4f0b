import type { Checkpoint } from "../../core/deadline.ts";
import { leftOf } from "../../core/geometry.ts";
import { sortBy } from "../../core/sort.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { Class } from "./classes.ts";
import { baselineOf } from "./lines.ts";
import { SAME_BASELINE } from "./measures.ts";
import { dropIfAmong, dropIfOverprint } from "./overprints.ts";
import type { UprightGlyphs } from "./upright.ts";

/** Ems by which the baseline may move within a segment: enough for a superscript, too little for the next line. */
const MAX_SHIFT = 0.6;
/** Ems by which a glyph may step back, as a letter does under its accent. */
const MAX_BACKSTEP = 0.35;
/** Ems of space beyond which nothing is one word, however widely it is spaced. */
const MAX_GAP = 1.5;
/** Ems within which one segment carries on from another. */
const TOUCHING = 0.1;
export const GLYPHS_PER_CHECKPOINT = 4096;
const SOURCE = GlyphFlag.HIDDEN | GlyphFlag.SYMBOL;
const NO_GLYPHS: number[] = [];

/** Glyphs that follow one another on a baseline. */
export interface Segment {
  /** Indexes into the page's glyphs, left to right. */
  glyphs: number[];
  /** The `Class` bits of all its glyphs. */
  kinds: number;
  left: number;
  right: number;
  baseline: number;
  size: number;
  angle: number;
}

/** The segments of a page in drawing order, with those that were drawn in parts put together. */
export function findSegments(page: UprightGlyphs, checkpoint: Checkpoint): Segment[] {
  const segments = followDrawing(page, checkpoint);
  const sorted = sortBy(segments.slice(), baselineOf);
  sortBy(sorted, angleOf);
  let start = 0;
  for (let end = 1; end <= sorted.length; end++) {
    const { angle, baseline, size } = sorted[start];
    const next = sorted.at(end);
    if (next?.angle === angle && next.baseline - baseline <= SAME_BASELINE * Math.min(size, next.size)) continue;
    if (end - start > 1) mergeTouching(page, sorted.slice(start, end), checkpoint);
    start = end;
  }
  return segments.filter((segment: Segment): boolean => segment.glyphs.length > 0);
}

function angleOf({ angle }: Segment): number {
  return angle;
}

function followDrawing(page: UprightGlyphs, checkpoint: Checkpoint): Segment[] {
  const segments: Segment[] = [];
  for (let index = 0, due = 0; index < page.count; ) {
    if (index >= due) {
      checkpoint();
      due = index + GLYPHS_PER_CHECKPOINT;
    }
    if (page.kind[index] & Class.BLANK) dropBlank(page, index++);
    else index = addSegment(page, index, segments);
  }
  return segments;
}

/** Adds the segment that begins at `first`, and returns the glyph after it. */
function addSegment(page: UprightGlyphs, first: number, segments: Segment[]): number {
  const { count, x, y, right, size, angle, kind, code } = page;
  const reach = Math.max(x[first], right[first]);
  const segment: Segment = {
    glyphs: NO_GLYPHS,
    kinds: kind[first],
    left: x[first],
    right: reach,
    baseline: y[first],
    size: size[first],
    angle: angle[first],
  };
  let dropped: Set<number> | undefined;
  let last = followLine(page, first, segment);
  let index = last + 1;
  for (; index < count; index++) {
    if (kind[index] & Class.BLANK) dropBlank(page, index);
    else if (!carriesOn(page, last, index, segment.right)) break;
    else if (code[index] !== code[last] || !dropIfOverprint(page, last, index)) {
      segment.kinds |= kind[index];
      if (right[index] > segment.right) segment.right = right[index];
      if (size[index] > segment.size) {
        segment.size = size[index];
        segment.baseline = y[index];
      }
      last = index = followLine(page, index, segment);
      continue;
    }
    dropped = (dropped ?? new Set()).add(index);
  }
  const glyphs = new Array<number>(index - first - (dropped?.size ?? 0));
  for (let at = 0, glyph = first; glyph < index; glyph++) if (!dropped?.has(glyph)) glyphs[at++] = glyph;
  segment.glyphs = glyphs;
  segments.push(segment);
  return index;
}

/** Takes in the glyphs that plainly follow `first` in its type and on its baseline, as most do. Returns the last. */
function followLine(page: UprightGlyphs, first: number, segment: Segment): number {
  const { count, x, y, right, size, angle, kind } = page;
  const { BLANK } = Class;
  const baseline = y[first];
  const em = size[first];
  const degrees = angle[first];
  let { right: reach, kinds } = segment;
  let origin = x[first];
  let end = right[first];
  let index = first + 1;
  for (; index < count; index++) {
    const next = x[index];
    const bits = kind[index];
    if (y[index] !== baseline || size[index] !== em || angle[index] !== degrees || bits & BLANK) break;
    // One that starts before the middle of the last may be a second print of it.
    if (!(next > origin && 2 * next > origin + end && next - reach < em)) break;
    kinds |= bits;
    origin = next;
    end = right[index];
    if (end > reach) reach = end;
  }
  segment.right = reach;
  segment.kinds = kinds;
  return index - 1;
}

function carriesOn({ x, y, size, angle, kind }: UprightGlyphs, last: number, index: number, reach: number): boolean {
  const em = Math.max(size[index], size[last]);
  // Marks and accents sit above their letters, and their origins may be anywhere about them.
  const slack = kind[index] & Class.MARK || kind[last] & (Class.MARK | Class.ACCENT) ? em / 2 : 0;
  if (angle[index] !== angle[last] || Math.abs(y[index] - y[last]) > MAX_SHIFT * em + slack / 2) return false;
  return x[index] >= x[last] - MAX_BACKSTEP * em - slack && x[index] <= reach + MAX_GAP * em;
}

function dropBlank({ count, flags, dropped }: UprightGlyphs, index: number): void {
  dropped.blank++;
  if (index + 1 < count) flags[index + 1] |= flags[index] & GlyphFlag.SPACE_BEFORE;
}

function mergeTouching(page: UprightGlyphs, row: Segment[], checkpoint: Checkpoint): void {
  sortBy(row, leftOf);
  let start = 0;
  let reach = row[0].right;
  for (let end = 1; end <= row.length; end++) {
    const next = row.at(end);
    if (!next || next.left > reach + TOUCHING * next.size) {
      if (end - start > 1) {
        checkpoint();
        interleave(page, row.slice(start, end));
      }
      start = end;
    }
    if (next) reach = Math.max(reach, next.right);
  }
}

/** Makes one segment, the first drawn, of several that touch or overlap. Second prints go in any case. */
function interleave(page: UprightGlyphs, segments: Segment[]): void {
  const { x, right, kind, size, flags } = page;
  const places = new Map<number, number>();
  for (const { glyphs } of segments) {
    // Glyphs keep their order within a segment, so that a mark stays by its letter.
    let place = -Infinity;
    for (const index of glyphs) {
      if (!(kind[index] & Class.MARK) || place === -Infinity) place = Math.max(place, x[index]);
      places.set(index, place);
    }
  }
  const sorted = [...places.keys()].sort(
    (a: number, b: number): number => Number(places.get(a)) - Number(places.get(b)),
  );
  const kept: number[] = [];
  let collides = false;
  for (const index of sorted) {
    if (dropIfAmong(page, kept, index)) {
      places.delete(index);
      continue;
    }
    const last = kept.at(-1);
    if (last !== undefined && page.run[last] !== page.run[index]) {
      const over = Math.min(right[last], right[index]) - x[index];
      const covers = over > Math.min(right[last] - x[last], right[index] - x[index], size[index]) / 2;
      collides ||=
        (covers && !((kind[last] | kind[index]) & (Class.MARK | Class.ACCENT))) ||
        ((flags[last] ^ flags[index]) & SOURCE) !== 0;
    }
    kept.push(index);
  }
  // Two texts, one over the other, are not shuffled together.
  if (collides) {
    for (const segment of segments)
      segment.glyphs = segment.glyphs.filter((index: number): boolean => places.has(index));
    return;
  }
  const first = segments.reduce((a: Segment, b: Segment): Segment => (b.glyphs[0] < a.glyphs[0] ? b : a));
  for (const segment of segments) {
    segment.glyphs = [];
    first.kinds |= segment.kinds;
  }
  first.glyphs = kept;
  // What was inferred from the drawing order says nothing about glyphs that have new neighbours.
  for (let at = 1; at < kept.length; at++) {
    if (kept[at] !== kept[at - 1] + 1)
      flags[kept[at]] &= ~(GlyphFlag.GAP_BEFORE | GlyphFlag.BREAK_BEFORE | GlyphFlag.SPACE_BEFORE);
  }
}
