import { boundsOfPoints } from "../core/geometry.ts";
import type { Shape } from "../model/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { append, type Matrix } from "./matrix.ts";
import {
  countPoints,
  fillOf,
  firstPointOf,
  isFilled,
  isStroked,
  isTiled,
  PathPoint,
  pathMatrixOf,
  strokeOf,
  strokeWidthOf,
} from "./page-object.ts";

const CURVE_TO = 1;
const MOVE_TO = 2;
/** Points by which an edge may lean and still count as level or upright: producers round their coordinates. */
const LEAN = 0.5;
/** The share of a rounded rectangle's outline that runs along its box. A circle's control points give 0.56. */
const STRAIGHT = 0.8;
/** Coordinates that a rounded rectangle takes at the most: a start, four sides and four or eight curves. */
const LONGEST_ROUNDED = 64;
/** Coordinates that are kept of one outline: enough for a scribble, and a bound on memory for a map. */
const LONGEST_OUTLINE = 2048;
const NO_CURVES: readonly number[] = [];

/** How a path is painted, and the list that its shapes go to. */
interface Paint extends Pick<Shape, "fill" | "stroke" | "strokeWidth" | "order" | "tiled"> {
  shapes: Shape[];
}

/**
 * `points` are x and y in turn, and `curves` the place there of each point of a curve.
 * Those come in threes: two controls and the end.
 */
type UseSubpath<T> = (points: number[], curves: readonly number[], context: T) => void;

/** Adds the subpaths of a path object to `shapes`. */
export function readPath(view: DataView, path: Pointer, parent: Matrix, order: number, shapes: Shape[]): void {
  const filled = isFilled(view, path);
  const stroked = isStroked(view, path);
  if (!filled && !stroked) return;
  const matrix = append(pathMatrixOf(view, path), parent);
  const { a, b, c, d } = matrix;
  const paint = {
    strokeWidth: stroked ? strokeWidthOf(view, path) * Math.sqrt(Math.abs(a * d - b * c)) : 0,
    fill: filled ? fillOf(view, path) : undefined,
    stroke: stroked ? strokeOf(view, path) : undefined,
    order,
    tiled: filled && isTiled(view, path),
    shapes,
  };
  readSubpaths(view, firstPointOf(view, path), countPoints(view, path), matrix, addShapes, paint);
}

export function readSubpaths<T>(
  view: DataView,
  first: Pointer,
  count: number,
  { a, b, c, d, e, f }: Matrix,
  use: UseSubpath<T>,
  context: T,
): void {
  const end = first + count * PathPoint.BYTES;
  for (let start = first, next = first; start < end; start = next) {
    do next += PathPoint.BYTES;
    while (next < end && view.getUint8(next + PathPoint.TYPE) !== MOVE_TO);
    const points = new Array<number>((2 * (next - start)) / PathPoint.BYTES);
    let curves: number[] | undefined;
    for (let point = start, at = 0; point < next; point += PathPoint.BYTES, at += 2) {
      const x = view.getFloat32(point + PathPoint.X, true);
      const y = view.getFloat32(point + PathPoint.Y, true);
      if (view.getUint8(point + PathPoint.TYPE) === CURVE_TO) {
        curves ??= [];
        curves.push(at);
      }
      points[at] = a * x + c * y + e;
      points[at + 1] = b * x + d * y + f;
    }
    use(points, curves ?? NO_CURVES, context);
  }
}

function addShapes(points: number[], curves: readonly number[], paint: Paint): void {
  if (points.length < 4) return;
  const { shapes } = paint;
  const curved = curves.length > 0;
  const whole = shapeAround("other", points, 0, points.length, paint);
  if (curved || !isRectilinear(points)) {
    if (curved && isRounded(points, curves, whole)) whole.rounded = true;
    if (points.length <= LONGEST_OUTLINE) whole.outline = flatten(points, curves);
    shapes.push(whole);
  } else if (isRectangle(points, whole, paint.fill !== undefined)) {
    whole.kind = "rectangle";
    shapes.push(whole);
  } else if (paint.fill !== undefined && points.length > 4) {
    if (points.length <= LONGEST_OUTLINE) whole.outline = points;
    shapes.push(whole);
  } else {
    for (let at = 0; at + 4 <= points.length; at += 2) shapes.push(shapeAround("line", points, at, at + 4, paint));
  }
}

/** Moves the control points of each curve onto it, a third and two thirds of the way along. */
export function flatten(points: number[], curves: readonly number[]): number[] {
  for (let next = 0; next + 2 < curves.length; next += 3) {
    for (let at = Math.max(2, curves[next]), end = at + 2; at < end; at++) {
      const from = points[at - 2];
      const first = points[at];
      const second = points[at + 2];
      const to = points[at + 4];
      points[at] = (8 * from + 12 * first + 6 * second + to) / 27;
      points[at + 2] = (from + 6 * first + 12 * second + 8 * to) / 27;
    }
  }
  return points;
}

function isRectilinear(points: readonly number[]): boolean {
  for (let at = 2; at < points.length; at += 2) {
    if (Math.abs(points[at] - points[at - 2]) > LEAN && Math.abs(points[at + 1] - points[at - 1]) > LEAN) return false;
  }
  return true;
}

/** Four corners of its box and nothing else. A fill closes the outline by itself; a stroke must come back. */
function isRectangle(points: readonly number[], box: Shape, filled: boolean): boolean {
  if (points.length < (filled ? 8 : 10)) return false;
  for (let at = 0; at < points.length; at += 2) {
    const offSide = Math.min(points[at] - box.left, box.right - points[at]);
    const offEnd = Math.min(points[at + 1] - box.top, box.bottom - points[at + 1]);
    if (offSide > LEAN || offEnd > LEAN) return false;
  }
  return true;
}

/** Every point lies on the box, as a round corner's control points do, and most of the way runs along its sides. */
function isRounded(points: readonly number[], curves: readonly number[], box: Shape): boolean {
  if (points.length > LONGEST_ROUNDED) return false;
  let straight = 0;
  for (let at = 2; at < points.length; at += 2) {
    const offSide = Math.min(points[at] - box.left, box.right - points[at]);
    const offEnd = Math.min(points[at + 1] - box.top, box.bottom - points[at + 1]);
    if (offSide > LEAN && offEnd > LEAN) return false;
    const across = Math.abs(points[at] - points[at - 2]);
    const down = Math.abs(points[at + 1] - points[at - 1]);
    // The two controls of a half oval lie level, and the curve between them is not straight for that.
    if (Math.min(across, down) <= LEAN && curves.indexOf(at) % 3 !== 1) straight += across + down;
  }
  // A fill need not draw its last side.
  const sides = 2 * (box.right - box.left + box.bottom - box.top);
  const closing = Math.abs(points[0] - points[points.length - 2]) + Math.abs(points[1] - points[points.length - 1]);
  return straight + closing >= STRAIGHT * sides;
}

function shapeAround(kind: Shape["kind"], points: readonly number[], from: number, to: number, paint: Paint): Shape {
  const { left, top, right, bottom } = boundsOfPoints(points, from, to);
  const { fill, stroke, strokeWidth, order, tiled } = paint;
  return {
    left,
    top,
    right,
    bottom,
    kind,
    rounded: false,
    outline: undefined,
    tiled,
    fill,
    stroke,
    strokeWidth,
    order,
  };
}
