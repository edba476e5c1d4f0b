import type { Checkpoint } from "../core/deadline.ts";
import { type Box, heightOf, widthOf } from "../core/geometry.ts";
import { findBlobs, type InkBlob, transpose } from "./blobs.ts";
import { type Grey, WHITE } from "./grey.ts";

/** A rule may be fainter than print. A long run of such pixels is no accident. */
const FAINT = 225;
/** Inches: the shortest rule, the shortest vertical one between two horizontal ones and by itself, and the thickest. */
const RULE = { shortest: 0.35, between: 0.12, alone: 0.8, thickest: 0.045 };
/** A rule is at least this many letters' heights long, so that the strokes of large type are none. */
const LETTER_HEIGHTS = 4;
/** Inches within which a rule meets another. */
const MEETS = 0.02;
/** Share of its length along which a rule has paper on one side at least. The feet of a bold word have less. */
const CLEAR = 0.6;

export interface Rules {
  horizontal: Box[];
  vertical: Box[];
}

/** Finds the ruled lines of a deskewed image and takes them out: an engine reads them as letters, or skips what they touch. */
export function removeRules(image: Grey, dpi: number, letterHeight: number, checkpoint: Checkpoint): Rules {
  const shortest = Math.round(Math.max(RULE.shortest * dpi, LETTER_HEIGHTS * letterHeight));
  const find = (shortestRun: number, transposed: boolean): InkBlob[] =>
    findBlobs(image, { threshold: FAINT, shortestRun, transposed }, checkpoint).filter(
      (blob: InkBlob): boolean => thicknessOf(blob) <= RULE.thickest * dpi,
    );
  const horizontal = find(shortest, false).filter((rule: InkBlob): boolean => isClear(image, rule));
  const meets = (x: number, y: number): boolean => {
    const reach = MEETS * dpi;
    return horizontal.some(
      ({ left, top, right, bottom }: Box): boolean =>
        x > left - reach && x < right + reach && y > top - reach && y < bottom + reach,
    );
  };
  const vertical = find(horizontal.length > 1 ? Math.round(RULE.between * dpi) : shortest, true).filter(
    (rule: InkBlob): boolean => {
      checkpoint();
      const ends = Number(meets(rule.top, rule.left)) + Number(meets(rule.top, rule.right));
      return ends === 2 || widthOf(rule) >= (ends === 1 ? shortest : Math.max(shortest, RULE.alone * dpi));
    },
  );
  for (const rule of horizontal) eraseRule(image, rule, false);
  for (const rule of vertical) eraseRule(image, rule, true);
  // Where two rules cross, neither was thin.
  for (const rule of horizontal) eraseRule(image, rule, false);
  return { horizontal: horizontal.map(middleOf), vertical: vertical.map(middleOf).map(transpose) };
}

function thicknessOf(rule: InkBlob): number {
  return rule.ink / widthOf(rule);
}

function middleOf(rule: InkBlob): Box {
  const [middle, half] = [(rule.top + rule.bottom) / 2, Math.min(heightOf(rule), thicknessOf(rule)) / 2];
  return { left: rule.left, top: middle - half, right: rule.right, bottom: middle + half };
}

function isClear({ width, height, pixels }: Grey, { left, top, right, bottom }: Box): boolean {
  const [above, below] = [Math.max(0, top - 2) * width, Math.min(height - 1, bottom + 1) * width];
  let clear = 0;
  for (let x = left; x < right; x++) if (pixels[above + x] >= FAINT || pixels[below + x] >= FAINT) clear++;
  return clear >= CLEAR * (right - left) || right - left > width / 4;
}

/** Erases a rule where it is no thicker than elsewhere, which leaves the letters that cross it whole. */
function eraseRule({ width, height, pixels }: Grey, rule: InkBlob, transposed: boolean): void {
  const [step, lineStep, length, lines] = transposed ? [width, 1, height, width] : [1, width, width, height];
  const thickest = 1.5 * thicknessOf(rule) + 2;
  for (let x = Math.max(0, rule.left - 1); x < Math.min(length, rule.right + 1); x++) {
    const isInk = (y: number): boolean => y >= 0 && y < lines && pixels[x * step + y * lineStep] < FAINT;
    for (let y = rule.top - 1; y <= rule.bottom; y++) {
      if (!isInk(y)) continue;
      let start = y;
      while (isInk(start - 1) && y - start <= thickest) start--;
      while (isInk(y) && y <= rule.bottom + thickest) y++;
      if (y - start > thickest) continue;
      for (let at = start; at < y; at++) pixels[x * step + at * lineStep] = WHITE;
    }
  }
}
