import type { Glyphs } from "../../model/page-content.ts";
import { contrast } from "./color.ts";
import { glyphsOf, isAlphanumeric, type PageText, type Stretch, upright } from "./page-text.ts";

/** Other letters that must lie on one, by their width, for it to be lost. One line over another can be made out. */
const DEPTH = { lost: 1.6, touched: 0.5 };
/** Ems within which baselines are on one line, and the ratio of sizes within which letters blot each other. */
const SAME = { line: 0.4, size: 1.6 };
/** Inks that differ by more, of 255, can be told apart. */
const SAME_INK = 100;
/** A letter goes when, of so many on each side of it, enough are lost. Fewer make a composed sign or a formula. */
const AROUND = 8;
const LEAST_LOST = 4;
/** The coarse count that rules out nearly every page: cells in points, their number, the most that one glyph adds, and the layers that make one suspect. */
const GRID = { along: 32, across: 4, columns: 32, rows: 256, widest: 12, layers: 1.9 };
/** Pairs of glyphs that may be compared on one page. */
const ALLOWANCE = 4_000_000;

const ink = new Float32Array((GRID.columns + 4) * GRID.rows);

/** The words that are printed on so many others that they make a blot. `shown` is the text that is itself painted. */
export function findPiled(text: PageText, shown: readonly Stretch[], verdicts: Uint8Array): number[] {
  const crowded = findCrowded(text, shown);
  if (crowded.size === 0) return [];
  const depths = new Map<number, number>();
  let allowance = ALLOWANCE;
  for (const stretch of crowded) {
    const others = text.near(stretch).filter((other: Stretch): boolean => crowded.has(other) && blots(other, stretch));
    allowance -= (stretch.to - stretch.from) * others.reduce((sum, { from, to }: Stretch) => sum + to - from, 0);
    if (allowance < 0) {
      text.giveUp();
      break;
    }
    for (const at of glyphsOf(stretch)) if (!verdicts[at]) depths.set(at, depthAt(text, at, stretch, others, verdicts));
  }
  // Letters over the spaces of the other lines, and at the ragged end of a blot, go with their neighbours.
  const isLost = (at: number): boolean => (depths.get(at) ?? 0) >= DEPTH.lost;
  if ([...depths.keys()].filter(isLost).length < LEAST_LOST) return [];
  const lostAround = (at: number): number => glyphsOf({ from: at - AROUND, to: at + AROUND + 1 }).filter(isLost).length;
  return [...depths].flatMap(([at, depth]: [number, number]): number[] =>
    lostAround(at) >= (depth >= DEPTH.touched ? LEAST_LOST : AROUND) ? [at] : [],
  );
}

/** Adds up the width of the glyphs in each cell of the page, with its neighbour above. */
function findCrowded({ glyphs }: PageText, shown: readonly Stretch[]): Set<Stretch> {
  const { left, top, right, bottom, x, y } = glyphs;
  let isAnyFull = false;
  ink.fill(0);
  for (const { from, to, run } of shown) {
    const level = run.angle === 0 || run.angle === 180;
    if (!level && run.angle % 90 !== 0) continue;
    const along = level ? x : y;
    const across = level ? y : x;
    const starts = level ? left : top;
    const ends = level ? right : bottom;
    for (let at = from; at < to; ) {
      const cell = cellOf(along[at], across[at]);
      const line = across[at];
      const column = (along[at] / GRID.along) | 0;
      let width = 0;
      do {
        const own = ends[at] - starts[at];
        if (own > GRID.widest) width += GRID.widest;
        else width += own;
      } while (++at < to && across[at] === line && ((along[at] / GRID.along) | 0) === column);
      ink[cell] += width;
      isAnyFull ||= isFull(cell);
    }
  }
  return new Set(isAnyFull ? shown.filter(isCrowded.bind(undefined, glyphs)) : []);
}

function isCrowded({ x, y }: Glyphs, { from, to, run }: Stretch): boolean {
  for (let at = from; at < to && run.angle % 90 === 0; at++) {
    const cell = run.angle % 180 === 0 ? cellOf(x[at], y[at]) : cellOf(y[at], x[at]);
    if (isFull(cell) || isFull(cell - GRID.rows) || isFull(cell + GRID.rows)) return true;
  }
  return false;
}

/** A large page wraps around. The array has two columns to spare at each end, for the neighbours of a cell. */
function cellOf(along: number, across: number): number {
  return (
    (2 + (((along / GRID.along) | 0) & (GRID.columns - 1))) * GRID.rows +
    (((across / GRID.across) | 0) & (GRID.rows - 1))
  );
}

function isFull(cell: number): boolean {
  return ink[cell] + Math.max(ink[cell - 1], ink[cell + 1]) > GRID.layers * GRID.along;
}

function blots(other: Stretch, { run, em }: Stretch): boolean {
  const isLike = other.em < SAME.size * em && em < SAME.size * other.em;
  return isLike && other.run.angle === run.angle && contrast(other.run.fill, run.fill) < SAME_INK;
}

/** How many times over other letters cover this one. Its own copies make it bold, and marks belong on it. */
function depthAt(text: PageText, at: number, stretch: Stretch, others: Stretch[], verdicts: Uint8Array): number {
  const { code, x, y } = text.glyphs;
  const { angle } = stretch.run;
  const own = upright(text.box(at), angle);
  const printOf = (glyph: number): number =>
    code[glyph] + 0x200000 * Math.round((2 * (x[glyph] - x[at] + y[glyph] - y[at])) / stretch.em);
  const counted = new Set([printOf(at)]);
  let covered = 0;
  for (const { from, to } of others) {
    for (let other = from; other < to; other++) {
      if (Math.abs(x[other] - x[at]) + Math.abs(y[other] - y[at]) > 2 * stretch.em) continue;
      if (verdicts[other] || counted.has(printOf(other))) continue;
      if (Math.abs(text.baseline(other, angle) - text.baseline(at, angle)) > SAME.line * stretch.em) continue;
      // The letters of a ligature or of a cluster share one box.
      if (x[other] === x[at] && y[other] === y[at] && text.glyphs.run[other] === text.glyphs.run[at]) continue;
      const box = upright(text.box(other), angle);
      const shared = Math.min(own.right, box.right) - Math.max(own.left, box.left);
      if (shared <= 0 || !isAlphanumeric(code[other])) continue;
      counted.add(printOf(other));
      covered += shared;
    }
  }
  return covered / (own.right - own.left);
}
