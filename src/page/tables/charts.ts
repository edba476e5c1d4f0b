import { areaOf, type Box, heightOf, intersection, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../model/page-content.ts";
import type { Phrase } from "../text/lines.ts";
import { MOSTLY, UNEVEN } from "../text/measures.ts";
import { textOf } from "./phrases.ts";
import { shows, THICKEST_RULE } from "./rules.ts";

/** The share of a chart that the boxes of its curves cover. */
const DRAWN_OVER = 0.15;
/** How many of a page's curves, and of its fills, are looked at. */
const MOST_SHAPES = 2000;
/** Bars of different lengths that make a chart, and evenly spaced numbers that make an axis. */
const FEWEST_BARS = 4;
const FEWEST_TICKS = 4;
/** The share of its squares that a table fills, if it is to be believed with a column that looks like an axis. */
const DENSE = 0.75;

/** Tells by the curves and bars drawn in a box whether its text labels a chart. */
export function chartFinder(shapes: readonly Shape[], em: number): (box: Box) => boolean {
  const curves: Shape[] = [];
  const fills: Shape[] = [];
  for (const shape of shapes) {
    const width = widthOf(shape);
    const height = heightOf(shape);
    if (Math.min(width, height) <= THICKEST_RULE * em || !(shows(shape.fill) || shows(shape.stroke))) continue;
    if (shape.kind === "other" && !shape.rounded) {
      if (curves.length < MOST_SHAPES) curves.push(shape);
    } else if (shows(shape.fill) && fills.length < MOST_SHAPES) fills.push(shape);
  }
  return (box: Box): boolean => hasCurves(curves, box) || hasBars(fills, box, em);
}

function liesIn(shape: Shape, box: Box): boolean {
  return shape.top < box.bottom && shape.bottom > box.top && areaOf(intersection(shape, box)) > MOSTLY * areaOf(shape);
}

function hasCurves(curves: readonly Shape[], box: Box): boolean {
  let drawn = 0;
  for (const curve of curves) {
    if (liesIn(curve, box)) drawn += areaOf(curve);
  }
  return drawn > DRAWN_OVER * areaOf(box);
}

/** Bars share a base and a thickness, and end where they like. Shaded cells end on the same few edges. */
function hasBars(fills: readonly Shape[], box: Box, em: number): boolean {
  const unit = THICKEST_RULE * em;
  const ends = new Map<number, Set<number>>();
  for (const bar of fills) {
    if (!liesIn(bar, box)) continue;
    const key = Math.round(bar.bottom / unit) * 0x10000 + Math.round(widthOf(bar) / unit);
    const seen = ends.get(key) ?? new Set();
    ends.set(key, seen.add(Math.round(bar.top / unit)));
    if (seen.size >= FEWEST_BARS) return true;
  }
  return false;
}

/** Whether the first or last column is a scale: numbers that fall by equal steps, at equal distances. */
export function hasAxis(columns: readonly Phrase[][], fill: number): boolean {
  return fill < DENSE && (isScale(columns[0]) || isScale(columns[columns.length - 1]));
}

function isScale(column: readonly Phrase[]): boolean {
  // Data labels and the foot of the other axis stand among the ticks, but seldom in line with them.
  const ticks = column.filter(
    (phrase: Phrase): boolean => phrase.figure && Math.abs(phrase.right - column[0].right) < phrase.size,
  );
  const values = ticks.map((tick: Phrase): number =>
    Number(
      textOf(tick)
        .replace(/[−–]/, "-")
        .replace(/[^\d.-]/g, ""),
    ),
  );
  let run = 2;
  for (let at = 2; at < ticks.length && run < FEWEST_TICKS; at++) {
    const [fall, space] = [values[at - 1] - values[at], ticks[at].baseline - ticks[at - 1].baseline];
    const even =
      Math.abs(values[at - 2] - values[at - 1] - fall) < UNEVEN * fall &&
      Math.abs(ticks[at - 1].baseline - ticks[at - 2].baseline - space) < UNEVEN * space;
    // Years and ranks also fall, by one.
    run = even && (fall !== 1 || values[at] < FEWEST_TICKS) ? run + 1 : 2;
  }
  return run >= FEWEST_TICKS;
}
