import { type Box, boundsOfPoints, grown, heightOf, widthOf } from "../../core/geometry.ts";
import { flatten } from "../../core/lists.ts";
import type { Color } from "../../model/page-content.ts";
import { contrast, lightness } from "../visibility/color.ts";
import type { Camera, Shot } from "../visibility/pixels.ts";

/** Pixels across an icon, as it is rendered and as it is sampled. */
const SIDE = 28;
/** The change, of 255, by which a pixel is ink: against the paper, and against what fills a box. */
const INK = { outer: 32, inner: 64 };
/** A mark on a pale patch, as in a box that is greyed out, differs from it by this share of the patch's strength. */
const KNOCKED_OUT = 0.4;
/** A box that is filled with a lighter colour than this is tinted, and not filled in. */
const TINT = 190;
/** Shares of its side by which a frame's line may lie off its box, and that the line and its corners take. */
const FRAME = { slack: 0.1, line: 0.17 };
/** Share of a box's inside that the least mark takes, and from which the box is filled in, and solid. */
const MARKED = { least: 0.04, filled: 0.6, solid: 0.95 };

/**
 * A `box` is empty, and a `ticked` one has a tick, a cross or a dot. A `filled` box is solid or scribbled in, which
 * only an empty one beside it shows to be an answer. A `swatch` is filled with a colour, as in a legend.
 * A `refusal` is a cross that can only mean no.
 */
export type Icon = "box" | "ticked" | "filled" | "swatch" | "tick" | "cross" | "refusal" | "other" | "unseen";

/** Across and down, each from 0 to 1. */
type Point = readonly [number, number];

/** Where an icon is sampled. */
let grid: readonly Point[] | undefined;

/** What a small piece of ink shows. `frame` is its largest part, which a tick may overshoot. */
export function readIcon(camera: Camera, whole: Box, frame: Box): Icon {
  const area = grown(whole, 2);
  const shot = camera.shoot({ area, scale: SIDE / Math.max(widthOf(frame), heightOf(frame)) }, { text: true });
  if (!shot) return "other";
  const ground = shot.colorIn({ ...area, right: area.left });
  const ink = sample(shot, whole, ground, INK.outer);
  if (ink.length === 0) return "unseen";
  const isRed = ink.filter((point: Point): boolean => isReddish(colorAt(shot, whole, point))).length > ink.length / 3;
  const outline = outlineOf(shot, frame, ground);
  if (!outline) {
    const mark = markOf(ink);
    return mark === "cross" && isRed ? "refusal" : mark === "dot" ? "other" : mark;
  }

  const inside = grown(frame, -FRAME.line * widthOf(frame), -FRAME.line * heightOf(frame));
  const inShape = ([u, v]: Point): boolean => outline === "square" || Math.hypot(u - 0.5, v - 0.5) < 0.5;
  const fill = shot.colorIn(inside);
  const isTinted = lightness(fill) > TINT || contrast(fill, ground) < INK.outer;
  const marks = sample(shot, inside, isTinted ? fill : ground, isTinted ? INK.inner : INK.outer).filter(inShape);
  const share = marks.length / SIDE ** 2;
  // A patch of colour has no line round it.
  const isSolid = contrast(fill, ground) >= INK.outer && !outlineOf(shot, frame, fill, true);
  if (isSolid) {
    const least = Math.min(INK.inner, KNOCKED_OUT * contrast(fill, ground));
    const mark = markOf(sample(shot, inside, fill, least).filter(inShape));
    if (mark !== "other") return mark === "cross" && (isRed || outline === "round") ? "refusal" : "ticked";
    if (isTinted) return "other";
    return isColoured(fill) ? "swatch" : "filled";
  }
  if (share < MARKED.least) return "box";
  if (share > MARKED.solid && isColoured(fill)) return "swatch";
  const mark = markOf(marks);
  if (mark === "cross" && isRed && outline === "round") return "refusal";
  if (mark !== "other") return "ticked";
  return outline === "square" || share > MARKED.filled ? "filled" : "other";
}

function colorAt(shot: Shot, box: Box, point: Point): Color {
  return shot.colorAt(box.left + point[0] * widthOf(box), box.top + point[1] * heightOf(box));
}

function isReddish(color: Color): boolean {
  return (color >>> 24) - Math.max((color >>> 16) & 0xff, (color >>> 8) & 0xff) > INK.inner;
}

export function isColoured(color: Color): boolean {
  const red = color >>> 24;
  const green = (color >>> 16) & 0xff;
  const blue = (color >>> 8) & 0xff;
  return Math.max(red, green, blue) - Math.min(red, green, blue) > INK.inner;
}

/** The points of the box that differ from `ground`. */
function sample(shot: Shot, box: Box, ground: Color, least: number): Point[] {
  grid ??= Array.from({ length: SIDE * SIDE }, pointAt);
  const points: Point[] = [];
  for (const point of grid) if (contrast(colorAt(shot, box, point), ground) >= least) points.push(point);
  return points;
}

function pointAt(_: unknown, at: number): Point {
  return [((at % SIDE) + 0.5) / SIDE, (Math.floor(at / SIDE) + 0.5) / SIDE];
}

/** Whether something other than `ground` runs all round the box. `within` looks only on the inner side of its edge. */
function outlineOf(shot: Shot, box: Box, ground: Color, within = false): "square" | "round" | undefined {
  const isInked = (across: number, down: number): boolean => {
    const [from, to] = within ? [0.62, 0.94] : [1 - 2 * FRAME.slack, 1 + FRAME.slack];
    for (let reach = from; reach <= to; reach += 1 / SIDE) {
      const point: Point = [0.5 + (across * reach) / 2, 0.5 + (down * reach) / 2];
      if (contrast(colorAt(shot, box, point), ground) >= INK.outer) return true;
    }
    return false;
  };
  const sides = (along: number): boolean =>
    isInked(along, -1) && isInked(along, 1) && isInked(-1, along) && isInked(1, along);
  if ([-0.8, -0.4, 0, 0.4, 0.8].every(sides)) return "square";
  const turns = Array.from({ length: 16 }, (_: unknown, at: number): number => (at * Math.PI) / 8);
  return turns.every((turn: number): boolean => isInked(Math.cos(turn), Math.sin(turn))) ? "round" : undefined;
}

/** `u`, `v` and `reach` are shares of `bounds`. */
function hasPointNear(points: readonly Point[], bounds: Box, u: number, v: number, reach: number): boolean {
  for (const point of points) {
    const across = (point[0] - bounds.left) / widthOf(bounds);
    const down = (point[1] - bounds.top) / heightOf(bounds);
    if (Math.abs(across - u) <= reach && Math.abs(down - v) <= reach) return true;
  }
  return false;
}

/** Tells a mark by where its ink lies within its own bounds. */
function markOf(ink: readonly Point[]): "tick" | "cross" | "dot" | "other" {
  const bounds = boundsOfPoints(flatten(ink));
  const [width, height] = [widthOf(bounds), heightOf(bounds)];
  if (!(Math.min(width, height) > 0.2) || Math.max(width, height) > 2 * Math.min(width, height)) return "other";
  const inks = hasPointNear.bind(undefined, ink, bounds);
  const corners = inks(0, 0, 0.25) && inks(1, 0, 0.25) && inks(0, 1, 0.25) && inks(1, 1, 0.25);
  const edges = inks(0.5, 0, 0.07) || inks(0.5, 1, 0.07) || inks(0, 0.5, 0.07) || inks(1, 0.5, 0.07);
  if (corners && !edges && inks(0.5, 0.5, 0.12)) return "cross";
  const arms = inks(1, 0, 0.2) && inks(0, 0.55, 0.25) && inks(0.35, 1, 0.18) && inks(0.68, 0.5, 0.14);
  if (arms && !inks(0.15, 0, 0.15) && !inks(1, 1, 0.28) && !inks(0.35, 0.15, 0.08)) return "tick";
  return ink.length > 0.68 * (width * SIDE + 1) * (height * SIDE + 1) ? "dot" : "other";
}
