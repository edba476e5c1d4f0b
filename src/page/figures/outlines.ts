import { areaOf, boundsOf, boundsOfPoints, contains, heightOf, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../model/page-content.ts";
import { alphaOf } from "../visibility/color.ts";

/** The slope by which an edge may lean and still count as level or upright. */
const LEAN = 0.05;
/** A frame has no more points than this, and no more of its length runs aslant, at its corners. */
const FRAME = { points: 160, aslant: 0.2 };
/** The share of its box that a disc, an oval or a pill takes, as its outline is sampled. A diamond takes half. */
const ROUND = 0.66;
/** Share of its size by which a ring that is drawn by hand may miss its own start. */
const OPENING = 0.4;
/** Share of a box that a side runs along. The corners may be left to the other two. */
const SIDE = 0.7;

export function pointsOf({ outline }: Shape): number {
  return outline ? outline.length / 2 : Infinity;
}

/** It runs level and upright but for its corners: a frame, a border, or the shading of some cells. */
export function isFrame({ kind, rounded, outline }: Shape): boolean {
  if (kind !== "other" || rounded) return true;
  if (!outline || outline.length > 2 * FRAME.points) return false;
  let [all, aslant] = [0, 0];
  for (let at = 2; at < outline.length; at += 2) {
    const across = Math.abs(outline[at] - outline[at - 2]);
    const down = Math.abs(outline[at + 1] - outline[at - 1]);
    all += across + down;
    if (Math.min(across, down) > LEAN * Math.max(across, down)) aslant += across + down;
  }
  return aslant <= FRAME.aslant * all;
}

/** A browser draws a ring as the space between two outlines. */
export function isHollow(shape: Shape, next: Shape | undefined): boolean {
  if (shape.fill === undefined || alphaOf(shape.fill) === 0) return true;
  return next?.order === shape.order && contains(shape, next) && areaOf(next) > areaOf(shape) / 2;
}

/** Two of these thin shapes run across their bounds, and two down. */
export function isSidesOfBox(four: readonly Shape[]): boolean {
  const box = boundsOf(four);
  const across = four.filter((side: Shape): boolean => widthOf(side) > SIDE * widthOf(box));
  const down = four.filter((side: Shape): boolean => heightOf(side) > SIDE * heightOf(box));
  return across.length === 2 && down.length === 2;
}

/** It goes all the way round, and fills most of its box. */
export function isRound(shape: Shape): boolean {
  const { outline, fill } = shape;
  if (!outline) return false;
  const end = outline.length - 2;
  const opening = Math.hypot(outline[0] - outline[end], outline[1] - outline[end + 1]);
  if (fill === undefined && opening > OPENING * Math.max(widthOf(shape), heightOf(shape))) return false;
  // The shape's own box takes in the control points of its curves.
  const bounds = boundsOfPoints(outline);
  return enclosedArea(outline) >= ROUND * widthOf(bounds) * heightOf(bounds);
}

/** By the shoelace formula. */
export function enclosedArea(outline: readonly number[]): number {
  let twiceArea = 0;
  for (let at = 0, last = outline.length - 2; at < outline.length; last = at, at += 2) {
    twiceArea += outline[last] * outline[at + 1] - outline[at] * outline[last + 1];
  }
  return Math.abs(twiceArea) / 2;
}
