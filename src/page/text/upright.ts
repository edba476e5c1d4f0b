import { allocate } from "../../core/scratch.ts";
import { allocateGlyphs, type Glyphs, type PageContent, type TextRun } from "../../model/page-content.ts";
import { Class, classifyAll } from "./classes.ts";
import { findCurves } from "./curves.ts";
import { Frame } from "./frame.ts";
import { findStacks } from "./vertical.ts";
import type { DroppedGlyphs } from "./word.ts";

/** Degrees within which text counts as running one way, so that the lines of a skewed scan stay in the body. */
const SAME_ANGLE = 3;
/** A page is not taken to be skewed by more degrees than this: beyond it, the text is a stamp or a watermark. */
const MAX_SKEW = 10;
/** Ems of a glyph's box above its baseline and below it, where the real box is of no use. */
const ASCENT = 0.85;
const DESCENT = 0.2;
/** Keeps a font of size 0 from making every gap infinite. */
const MIN_SIZE = 0.01;

/** The page's glyphs, each in the frame in which it runs left to right. `code` and `flags` are copies, free to change. */
export interface UprightGlyphs extends Glyphs {
  runs: readonly TextRun[];
  size: Float32Array;
  /** `Class` bits. */
  kind: Uint16Array;
  /** That of the glyph's frame, on the displayed page. */
  angle: Uint16Array;
  /** 1 where the glyph was printed twice. */
  doubled: Uint8Array;
  dropped: DroppedGlyphs;
  /** The frame of most of the text. */
  frame: Frame;
  frameAt(angle: number): Frame;
}

export function toUpright({ glyphs, runs, width, height }: PageContent): UprightGlyphs {
  const { count, run } = glyphs;
  const { buffer, offset } = allocate(count * 14);
  const size = new Float32Array(buffer, offset, count);
  const code = new Uint32Array(buffer, offset + 4 * count, count);
  const kind = new Uint16Array(buffer, offset + 8 * count, count);
  const angle = new Uint16Array(buffer, offset + 10 * count, count);
  const flags = new Uint8Array(buffer, offset + 12 * count, count);
  const doubled = new Uint8Array(buffer, offset + 13 * count, count);
  code.set(glyphs.code.subarray(0, count));
  flags.set(glyphs.flags.subarray(0, count));
  const kinds = classifyAll(code, kind);
  let angles = 0;
  for (let index = 0; index < count; ) {
    const current = run[index];
    const em = Math.max(runs[current].size, MIN_SIZE);
    const degrees = runs[current].angle;
    const from = index;
    angles |= degrees;
    for (; index < count && run[index] === current; index++) size[index] = em;
    if (degrees !== 0) angle.fill(degrees, from, index);
  }
  const stacked = kinds & (Class.UNSPACED | Class.HANGUL) ? findStacks(glyphs, size, kind, angle) : undefined;
  const frames: Frame[] = [];
  const frameAt = (degrees: number): Frame => {
    frames[degrees] ??= new Frame(degrees, width, height);
    return frames[degrees];
  };
  const horizontal = angles === 0 && !stacked;
  const curves = horizontal ? [] : findCurves(glyphs, size, angle);
  const frame = frameAt(horizontal ? 0 : groupAngles(angle));
  const { left, top, right, bottom, x, y } = horizontal ? glyphs : allocateGlyphs(count);
  const dropped = { overprinted: 0, blank: 0 };
  const page = {
    count,
    code,
    left,
    top,
    right,
    bottom,
    x,
    y,
    run,
    flags,
    runs,
    size,
    kind,
    angle,
    doubled,
    dropped,
    frame,
    frameAt,
  };
  if (!horizontal) for (let index = 0; index < count; index++) turnGlyph(glyphs, page, index, stacked?.[index]);
  for (const [first, end] of curves) straighten(glyphs, page, first, end);
  return page;
}

/** Gives angles that are nearly the same one value, and returns the right angle that most glyphs have. */
function groupAngles(angle: Uint16Array): number {
  const counts = new Uint32Array(360);
  for (const degrees of angle) counts[degrees]++;
  const used = [...counts.keys()].filter((degrees: number): boolean => counts[degrees] > 0);
  used.sort((a: number, b: number): number => counts[b] - counts[a] || a - b);
  const near = (a: number, b: number, within: number): boolean => Math.abs(((a - b + 540) % 360) - 180) <= within;
  const groups = new Uint16Array(360);
  const totals = [0, 0, 0, 0];
  for (const degrees of used) {
    const quarter = Math.round(degrees / 90) % 4;
    const skewed = near(used[0], quarter * 90, MAX_SKEW) && near(degrees, used[0], SAME_ANGLE);
    const square = skewed || near(degrees, quarter * 90, SAME_ANGLE);
    groups[degrees] = square ? quarter * 90 : degrees;
    if (square) totals[quarter] += counts[degrees];
  }
  for (let index = 0; index < angle.length; index++) angle[index] = groups[angle[index]];
  return totals.indexOf(Math.max(...totals)) * 90;
}

/** `axis` is where the middle of the column lies, for a glyph that stands upright in vertical text. */
function turnGlyph(from: Glyphs, page: UprightGlyphs, index: number, axis = Number.NaN): void {
  const frame = page.frameAt(page.angle[index]);
  const size = page.size[index];
  let x = frame.x(from.x[index], from.y[index]);
  let y = frame.y(from.x[index], from.y[index]);
  const x0 = frame.x(from.left[index], from.top[index]);
  const x1 = frame.x(from.right[index], from.bottom[index]);
  if (frame.angle % 90 === 0 && Number.isNaN(axis)) {
    const y0 = frame.y(from.left[index], from.top[index]);
    const y1 = frame.y(from.right[index], from.bottom[index]);
    page.left[index] = Math.min(x0, x1);
    page.right[index] = Math.max(x0, x1);
    page.top[index] = Math.min(y0, y1);
    page.bottom[index] = Math.max(y0, y1);
  } else {
    if (!Number.isNaN(axis)) {
      x -= ASCENT * size;
      y = frame.y(axis, 0) + (ASCENT - 0.5) * size;
    }
    page.left[index] = x;
    // The bounds of a slanted box are too wide, but have the same middle.
    page.right[index] = Number.isNaN(axis) ? Math.max(x, x0 + x1 - x) : x + size;
    page.top[index] = y - ASCENT * size;
    page.bottom[index] = y + DESCENT * size;
  }
  page.x[index] = x;
  page.y[index] = y;
}

/** Lays the glyphs of a curve along a straight line through its middle, at an angle that keeps it out of the body. */
function straighten(from: Glyphs, page: UprightGlyphs, first: number, end: number): void {
  const middle = (first + end) >> 1;
  const angle = (page.runs[from.run[middle]].angle | 1) % 360;
  const frame = page.frameAt(angle);
  const pitch = (index: number): number =>
    index === first ? 0 : Math.hypot(from.x[index] - from.x[index - 1], from.y[index] - from.y[index - 1]);
  const y = frame.y(from.x[middle], from.y[middle]);
  let x = frame.x(from.x[middle], from.y[middle]);
  for (let index = first; index <= middle; index++) x -= pitch(index);
  for (let index = first; index < end; index++) {
    const advance = page.right[index] - page.x[index];
    x += pitch(index);
    page.angle[index] = angle;
    page.x[index] = page.left[index] = x;
    page.right[index] = x + advance;
    page.y[index] = y;
    page.top[index] = y - ASCENT * page.size[index];
    page.bottom[index] = y + DESCENT * page.size[index];
  }
}
