import { areaOf, type Box, contains, grown, heightOf, widthOf } from "../../core/geometry.ts";
import type { Color, Shape, TextRun } from "../../model/page-content.ts";
import { PAPER } from "../visibility/color.ts";
import { blotsOf, type Dots } from "./dots.ts";
import { bodyOf, glyphsIn, holdsMiddle, type InkScene, isInked, isTint } from "./figure.ts";
import { isOneInk, isSameInk, isStampRed } from "./inks.ts";
import { isAtHead, isLogo } from "./logos.ts";
import { enclosedArea, isFrame, isRound } from "./outlines.ts";
import { isEllipse, rimOf } from "./rims.ts";

/** In points: a smaller ring is an icon, and a larger one part of a diagram. A longer oval is drawn round words. */
const SIZE = { least: 32, most: 200, aspect: 2 };
/** Share of the ring's inside that ink may cover. An emblem is mostly solid. */
const COVER = 0.45;
/** Lettering has more pieces than a monogram. None is longer than this share of the ring, or lies farther out than this. */
const LETTERING = { pieces: 4, longest: 0.4, radius: 0.87 };
/** Share of a disc that the hole in a ring takes. */
const HOLE = 0.7;
/** Rings that are looked at on one page. With more it holds a drawing. */
const MOST_RINGS = 12;

export function isSealSized(box: Box): boolean {
  const short = Math.min(widthOf(box), heightOf(box));
  const long = Math.max(widthOf(box), heightOf(box));
  return short >= SIZE.least && long <= SIZE.most && long <= SIZE.aspect * short;
}

/** Whether a thumbnail, whose ink has this width and height, shows a ring with lettering in it, in one ink. */
export function showsSeal(dots: Dots, width: number, height: number): boolean {
  if (Math.max(width, height) > SIZE.aspect * Math.min(width, height) || !isOneInk(dots.colors)) return false;
  const rim = rimOf(dots);
  if (!rim || dots.xs.length > COVER * rim.area) return false;
  const isLetter = (blot: Box): boolean =>
    isLetterSized(blot, Math.max(width, height)) &&
    rim.radiusAt((blot.left + blot.right) / 2, (blot.top + blot.bottom) / 2) <= LETTERING.radius;
  return blotsOf(dots).filter(isLetter).length >= LETTERING.pieces;
}

/** The seals that are drawn as shapes. Their lettering is outlines, or text in the same ink. */
export function findSeals(scene: InkScene, shapes: readonly Shape[]): Box[] {
  const seals: Box[] = [];
  for (let at = 0, examined = 0; at < shapes.length && examined < MOST_RINGS; at++) {
    const shape = shapes[at];
    if (shape.kind !== "other" || !isSealSized(shape) || !isRing(shape, shapes[at + 1], shapes[at - 1])) continue;
    examined++;
    if (isSeal(scene, shape, shapes)) seals.push(grown(shape, shape.strokeWidth / 2));
  }
  return seals;
}

/** An outline, or a disc with a hole that is cut out of it or painted on it. */
function isRing(shape: Shape, next: Shape | undefined, before: Shape | undefined): boolean {
  const isHole = (other: Shape | undefined): boolean =>
    other !== undefined &&
    (other.order === shape.order || !isInked(other)) &&
    contains(shape, other) &&
    areaOf(other) >= HOLE * areaOf(shape);
  const isOpen = isTint(shape.fill) || isHole(next) || isHole(before);
  return isOpen && isInked(shape) && isRound(shape) && !isFrame(shape) && isEllipse(shape.outline ?? []);
}

function isSeal(scene: InkScene, ring: Shape, shapes: readonly Shape[]): boolean {
  const { content, glyphs, page } = scene.text;
  const inside = shapes.filter((shape: Shape): boolean => contains(ring, shape) && isInked(shape));
  const across = Math.max(widthOf(ring), heightOf(ring));
  const outlines = inside.filter(
    (shape: Shape, at: number): boolean =>
      !isTint(shape.fill) && isLetterSized(shape, across) && !isCounter(shape, inside[at - 1]),
  );
  const runs = glyphsIn(scene, ring).map((at: number): TextRun => content.runs[glyphs.run[at]]);
  // In the body, level words in a ring are circled, or the label of a diagram.
  const inBody = holdsMiddle(bodyOf(page), ring);
  const letters = runs.filter(
    ({ angle, fill }: TextRun): boolean => (!inBody || angle % 90 !== 0) && isSameInk(inkOf(ring), fill),
  );
  if (outlines.length + letters.length < LETTERING.pieces) return false;
  const colors = inside.map(inkOf);
  if (isAtHead(page, ring) && !isStampRed(colors) && isLogo(scene, ring)) return false;
  return colors.every((color: Color): boolean => isSameInk(inkOf(ring), color)) && !isSolid(ring, inside);
}

function isLetterSized(box: Box, across: number): boolean {
  return Math.max(widthOf(box), heightOf(box)) <= LETTERING.longest * across;
}

/** A hole in the shape before it, as in an `o`. */
function isCounter(shape: Shape, before: Shape | undefined): boolean {
  return before?.order === shape.order && contains(before, shape);
}

function inkOf({ fill, stroke }: Shape): Color {
  return (isTint(fill) ? stroke : fill) ?? PAPER;
}

function isSolid(ring: Shape, inside: readonly Shape[]): boolean {
  let covered = 0;
  for (const [at, shape] of inside.entries()) {
    if (shape === ring || isTint(shape.fill) || isCounter(shape, inside[at - 1])) continue;
    if (!isRing(shape, inside[at + 1], inside[at - 1]))
      covered += shape.outline ? enclosedArea(shape.outline) : areaOf(shape);
  }
  return covered > (COVER * areaOf(ring) * Math.PI) / 4;
}
