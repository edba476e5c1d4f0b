import { areaOf, type Box, contains, grown, heightOf, intersection, widthOf } from "../../core/geometry.ts";
import type { Color, Picture, Shape } from "../../model/page-content.ts";
import type { PageProbe } from "../../model/page-probe.ts";
import { alphaOf } from "./color.ts";
import type { PageText } from "./page-text.ts";

/** Anything thinner, in points, is a rule: it neither hides text nor serves as its background. */
const THINNEST = 2.5;
/** Paint more see-through than this hides nothing. */
const COVERING_ALPHA = 230;
/** An image with fewer pixels to the square point, about 16 dpi, is a patch of colour and shows nothing. */
const LEAST_DENSITY = 0.05;
/** Or with fewer pixels than this in all. */
const LEAST_PIXELS = 64;

/** Something painted that text may lie on or under. */
export interface Patch extends Box {
  /** Annotations lie over everything. */
  order: number;
  /** A `block` is an opaque rectangle, and a `blob` any other opaque shape without a hole. A `photo` shows something. */
  kind: "block" | "blob" | "photo" | "other";
  /** Absent for pictures and annotations. */
  color?: Color;
}

export function canCover({ color }: Patch): boolean {
  return color === undefined || alphaOf(color) >= COVERING_ALPHA;
}

export function isPhoto({ kind }: Patch): boolean {
  return kind === "photo";
}

export function isBlock({ kind }: Patch): boolean {
  return kind === "block";
}

export function findPatches({ content, page }: PageText, annotations: readonly Box[], probe: PageProbe): Patch[] {
  const patches: Patch[] = [];
  const add = ({ left, top, right, bottom }: Box, order: number, kind: Patch["kind"], color?: Color): void => {
    patches.push({ left, top, right, bottom, order, kind, color });
  };
  const { shapes } = content;
  for (let at = 0; at < shapes.length; at++) {
    const shape = shapes[at];
    const { fill, stroke, strokeWidth, order } = shape;
    if (stroke !== undefined && strokeWidth >= THINNEST) {
      for (const side of sidesOf(shape)) add(grown(side, strokeWidth / 2), order, "other", stroke);
    }
    if (fill === undefined || alphaOf(fill) === 0 || Math.min(widthOf(shape), heightOf(shape)) < THINNEST) continue;
    const nested = nestedWith(shape, shapes[at - 1]) ?? nestedWith(shape, shapes[at + 1]);
    if (nested && isBorder(shape, nested)) continue;
    add(shape, order, nested || alphaOf(fill) < 0xff ? "other" : shape.kind === "rectangle" ? "block" : "blob", fill);
  }
  for (const picture of content.pictures) {
    const shown = intersection(intersection(picture, page), probe.effectsOf(picture.order).clip ?? page);
    if (areaOf(shown) > 0) add(shown, picture.order, hasPixels(picture, probe) ? "photo" : "other");
  }
  for (const box of annotations) add(box, Infinity, "other");
  return patches;
}

/** A frame leaves its inside bare. */
function sidesOf(shape: Shape): Box[] {
  if (shape.kind !== "rectangle") return [shape];
  const { left, top, right, bottom } = shape;
  return [
    { left, top, right, bottom: top },
    { left, top: bottom, right, bottom },
    { left, top, right: left, bottom },
    { left: right, top, right, bottom },
  ];
}

/** One outline within another, in the same path, usually leaves a hole. */
function nestedWith(shape: Shape, other: Shape | undefined): Shape | undefined {
  return other?.order === shape.order && (contains(shape, other) || contains(other, shape)) ? other : undefined;
}

/** Browsers draw a border as the space between two outlines. */
function isBorder(a: Shape, b: Shape): boolean {
  const [across, down] = [Math.abs(widthOf(a) - widthOf(b)), Math.abs(heightOf(a) - heightOf(b))];
  return across + down > 0 && Math.max(across, down) < 2 * THINNEST;
}

function hasPixels(picture: Picture, probe: PageProbe): boolean {
  return (
    picture.kind === "image" && probe.pixelsOf(picture.order) >= Math.max(LEAST_PIXELS, areaOf(picture) * LEAST_DENSITY)
  );
}
