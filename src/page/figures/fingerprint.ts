import type { Box } from "../../core/geometry.ts";
import { mix, SEED } from "../../core/hash.ts";
import type { Picture, Shape } from "../../model/page-content.ts";
import type { Scene } from "../visibility/sightings.ts";

/** Places count in half points. The shift keeps round coordinates clear of where rounding errors would tip them. */
const GRID = { steps: 2, shift: 0.137 };
/** Pictures of one figure whose data is read. PDFium copies the whole image to give it. */
const MOST_DIGESTS = 64;

/** A hash of the ink as it lies within its box, and of the letters that it marks. */
export function fingerprintOf(
  { probe }: Scene,
  box: Box,
  ink: readonly (Box | Shape | Picture)[],
  letters: readonly number[] = [],
): string {
  let hash = letters.reduce(mix, SEED);
  let digests = 0;
  const { left, top } = box;
  hash = mixPlace(hash, box.right - left, box.bottom - top);
  for (const part of ink) {
    hash = mixPlace(mixPlace(hash, part.left - left, part.top - top), part.right - left, part.bottom - top);
    if (!("kind" in part)) continue;
    if ("strokeWidth" in part) {
      hash = mixOutline(mix(mix(hash, part.fill ?? 0), part.stroke ?? 0), part.outline ?? [], left, top);
    } else if (part.kind === "image" && digests++ < MOST_DIGESTS) hash = mix(hash, probe.digestOf(part.order));
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function mixOutline(start: number, outline: readonly number[], left: number, top: number): number {
  let hash = start;
  for (let at = 0; at < outline.length; at += 2) hash = mixPlace(hash, outline[at] - left, outline[at + 1] - top);
  return hash;
}

function mixPlace(hash: number, x: number, y: number): number {
  return mix(mix(hash, Math.round(x * GRID.steps + GRID.shift)), Math.round(y * GRID.steps + GRID.shift));
}
