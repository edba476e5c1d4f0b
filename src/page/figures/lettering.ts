import { areaOf, grown, heightOf, intersection, overlaps, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../model/page-content.ts";
import { type Cluster, cluster } from "./clusters.ts";
import { bodyOf, type InkScene, type Region, regionOf, textShare } from "./figure.ts";
import { isLogo } from "./logos.ts";
import { isFrame } from "./outlines.ts";
import { hasDetail } from "./pictures.ts";

/** Outlines in a row that make a word or an amount, and a line of text, which no logo has. */
export const LETTERS = { word: 5, line: 24 };
/** The size of a letter in points, and the room between the words and lines of one passage. */
const OUTLINE = { smallest: 2, largest: 48, gap: 14 };
/** In points: a smaller patch of pattern is a rule, a swatch or an icon. */
const LEAST_PATTERN = { short: 8, long: 40 };
/** A pattern with this share of it under text is a background. */
const BACKGROUND = 0.02;
const MOST_PATTERNS = 8;

/** Passages of letters that are drawn as shapes. */
export function findOutlinedText(scene: InkScene): Cluster<Shape>[] {
  const { content, page, checkpoint } = scene.text;
  if (content.shapes.length < LETTERS.word) return [];
  const body = bodyOf(page);
  const letters: Shape[] = [];
  let last: Shape | undefined;
  for (const shape of content.shapes) {
    if (shape.kind !== "other" || shape.fill === undefined || !overlaps(shape, body)) continue;
    const size = Math.max(widthOf(shape), heightOf(shape));
    if (size < OUTLINE.smallest || size > OUTLINE.largest) continue;
    // The counter of a letter, such as the hole in an `o`.
    if (last?.order === shape.order && areaOf(intersection(last, shape)) >= areaOf(shape)) continue;
    if (last && follows(last, shape, size)) {
      if (letters.at(-1) !== last) letters.push(last);
      letters.push(shape);
    }
    last = shape;
  }
  return cluster(letters, OUTLINE.gap, checkpoint).filter(
    (passage: Cluster<Shape>): boolean =>
      passage.members.length >= (isLogo(scene, passage) ? LETTERS.line : LETTERS.word) &&
      !passage.members.every(isFrame),
  );
}

/** Whether one outline stands right after another, as letters do. Marks of one size are a chart's. */
function follows(a: Shape, b: Shape, size: number): boolean {
  if (a.fill !== b.fill || Math.abs(widthOf(a) - widthOf(b)) + Math.abs(heightOf(a) - heightOf(b)) < size / 100)
    return false;
  const near = (one: number, other: number): boolean => Math.abs(one - other) < size / 20;
  const apart = (gap: number): boolean => gap > -size / 10 && gap < size;
  const inRow = (near(a.bottom, b.bottom) || near(a.top, b.top)) && apart(Math.max(b.left - a.right, a.left - b.right));
  return (
    inRow || ((near(a.left, b.left) || near(a.right, b.right)) && apart(Math.max(b.top - a.bottom, a.top - b.bottom)))
  );
}

/** The tile of a pattern may hold text or a picture, which is no object of the page. */
export function findPatterns(scene: InkScene): Region[] {
  const { content, page, checkpoint } = scene.text;
  const tiled = content.shapes.filter((shape: Shape): boolean => shape.tiled === true && overlaps(shape, page));
  return cluster(tiled, 0, checkpoint)
    .map((group: Cluster<Shape>): Region => regionOf("lettering", intersection(group, page)))
    .filter((area: Region): boolean => {
      const [short, long] = [Math.min(widthOf(area), heightOf(area)), Math.max(widthOf(area), heightOf(area))];
      if (short < LEAST_PATTERN.short || long < LEAST_PATTERN.long) return false;
      return textShare(scene, area) < BACKGROUND && !isLogo(scene, area);
    })
    .filter((area: Region, at: number): boolean => at >= MOST_PATTERNS || hasDetail(scene, grown(area, -2)));
}
