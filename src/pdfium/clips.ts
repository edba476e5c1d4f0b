import { type Box, boundsOfPoints, union } from "../core/geometry.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";
import type { Matrix } from "./matrix.ts";
import { flatten, readSubpaths } from "./read-path.ts";

/** A clip with more points than this is left to the pixels. */
const MOST_POINTS = 2000;
const NOWHERE = boundsOfPoints([]);

/** One path of a clip, on the displayed page. */
export interface ClipPath {
  bounds: Box;
  /** Its closed outlines, as x and y in turn. Absent when it is just the rectangle of its bounds. */
  outlines?: number[][];
}

export function readClipPath(instance: Instance, clip: Pointer, path: number, toDisplay: Matrix): ClipPath {
  const { api } = instance;
  const read = { bounds: NOWHERE, outlines: [] };
  const first = api.FPDFClipPath_GetPathSegment(clip, path, 0);
  const count = api.FPDFClipPath_CountPathSegments(clip, path);
  readSubpaths(instance.view, first, count, toDisplay, addOutline, read);
  const { bounds, outlines } = read;
  return { bounds, outlines: outlines.length === 1 && isRectangle(outlines[0]) ? undefined : outlines };
}

function addOutline(points: number[], curves: readonly number[], clip: Required<ClipPath>): void {
  const bounds = boundsOfPoints(points);
  clip.bounds = clip.bounds === NOWHERE ? bounds : union(clip.bounds, bounds);
  clip.outlines.push(flatten(points, curves));
}

function isRectangle(points: readonly number[]): boolean {
  if (points.length !== 8 && points.length !== 10) return false;
  for (let at = 0, last = points.length - 2; at < points.length; last = at, at += 2) {
    if (Math.min(Math.abs(points[at] - points[last]), Math.abs(points[at + 1] - points[last + 1])) > 0.01) return false;
  }
  return true;
}

/** Whether all of the box is inside, by either fill rule: PDFium does not say which one a clip has. */
export function surrounds(outlines: readonly number[][], { left, top, right, bottom }: Box): boolean {
  let [winding, seen] = [0, 0];
  for (const points of outlines) {
    seen += points.length / 2;
    if (seen > MOST_POINTS) return false;
    for (let at = 0, last = points.length - 2; at < points.length; last = at, at += 2) {
      const [x0, y0, x1, y1] = [points[last], points[last + 1], points[at], points[at + 1]];
      if (Math.max(y0, y1) < top || Math.min(y0, y1) > bottom) continue;
      if (Math.max(x0, x1) >= left && Math.min(x0, x1) <= right) return false;
      if (x0 > right && y0 <= top !== y1 <= top) winding += y1 > y0 ? 1 : -1;
    }
  }
  return winding % 2 !== 0;
}
