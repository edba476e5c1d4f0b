import { type Box, grown, heightOf, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../model/page-content.ts";
import { isAlphanumeric } from "../visibility/page-text.ts";
import { bodyOf, glyphsIn, holdsMiddle, type InkScene, isInked, textShare } from "./figure.ts";
import { isFrame, isHollow, isRound } from "./outlines.ts";

/** In points: a smaller shape holds no letter. */
const SMALLEST = 7;
/** Share of its box that a ring's words take at the least. A larger outline with a label in it is part of a diagram. */
const RINGED = 0.08;
/** A stroke must span this many points each way, over this share of text, to be drawn across a passage. */
const ACROSS = { size: 20, text: 0.2 };
/** Shapes that are looked at on one page. With more curves than this it holds a drawing. */
const MOST_SHAPES = 500;

/** The shapes that are drawn on the text: a ring round some words, or a stroke across a passage. */
export function findMarks(scene: InkScene, shapes: readonly Shape[]): Shape[] {
  const { left, top, right, bottom } = bodyOf(scene.text.page);
  const area = { left, top: top / 2, right, bottom: (bottom + scene.text.page.bottom) / 2 };
  const marks: Shape[] = [];
  let examined = 0;
  for (const [at, shape] of shapes.entries()) {
    if (shape.kind !== "other" || Math.min(widthOf(shape), heightOf(shape)) < SMALLEST) continue;
    if (!holdsMiddle(area, shape) || !isInked(shape) || !isHollow(shape, shapes[at + 1]) || isFrame(shape)) continue;
    if (++examined > MOST_SHAPES) break;
    if (isRound(shape) ? ringsWords(scene, shape) : crossesPassage(scene, shape)) marks.push(shape);
  }
  return marks;
}

function ringsWords(scene: InkScene, ring: Box): boolean {
  const { code } = scene.text.glyphs;
  const isLetter = (at: number): boolean => isAlphanumeric(code[at]);
  return textShare(scene, ring) >= RINGED && glyphsIn(scene, grown(ring, -1)).some(isLetter);
}

function crossesPassage(scene: InkScene, stroke: Shape): boolean {
  if (stroke.fill !== undefined || Math.min(widthOf(stroke), heightOf(stroke)) < ACROSS.size) return false;
  // The diagonal of a table's corner cell has a label on each side, and little else.
  return textShare(scene, stroke) >= ACROSS.text && glyphsIn(scene, stroke).length > ACROSS.size;
}
