import { areaOf, type Box, heightOf, widthOf } from "../core/geometry.ts";
import type { InkBlob } from "./blobs.ts";
import { padded } from "./boxes.ts";
import { erase, type Grey, within } from "./grey.ts";

/** Inches between which a box's side lies, and the factor by which its two sides may differ. */
const SIDE = { least: 0.07, most: 0.25, aspect: 1.15 };
/** In sides: how thick its frame may be, and the clear paper left and right of it, which a square letter lacks. */
const FRAME = 0.17;
const CLEAR = 0.25;
/** Shares of ink: along each side of a box, and within it when it is ticked. A solid square is a bullet. */
const INK = { side: 0.9, ticked: 0.08, solid: 0.9 };

export interface Tick extends Box {
  ticked: boolean;
}

/** Finds the tick boxes and erases them. An engine reads an empty one as brackets, and a ticked one as nothing. */
export function removeTicks(image: Grey, blobs: readonly InkBlob[], dpi: number, threshold: number): Tick[] {
  const inkIn = (area: Box): number => {
    const { left, top, right, bottom } = within(image, area);
    let ink = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) if (image.pixels[y * image.width + x] < threshold) ink++;
    }
    return ink;
  };
  const ticks = blobs.flatMap((blob: InkBlob): Tick[] => {
    const { left, top, right, bottom } = blob;
    const [width, height] = [widthOf(blob), heightOf(blob)];
    if (height < SIDE.least * dpi || height > SIDE.most * dpi) return [];
    if (Math.max(width / height, height / width) > SIDE.aspect) return [];
    // A side may waver by a pixel or two, but has no gap and no round corner.
    const depth = Math.max(2, Math.round((FRAME * height) / 2));
    const sides = [
      countWhere(left, right, (x: number): Box => ({ left: x, right: x + 1, top, bottom: top + depth })),
      countWhere(left, right, (x: number): Box => ({ left: x, right: x + 1, top: bottom - depth, bottom })),
      countWhere(top, bottom, (y: number): Box => ({ top: y, bottom: y + 1, left, right: left + depth })),
      countWhere(top, bottom, (y: number): Box => ({ top: y, bottom: y + 1, left: right - depth, right })),
    ];
    if (Math.min(...sides) < INK.side * Math.min(width, height)) return [];
    const reach = CLEAR * height;
    if (inkIn({ left: left - reach, top, right: right + reach, bottom }) > inkIn(blob)) return [];
    const inside = within(image, padded(blob, -Math.ceil(FRAME * height) - 1));
    const share = inkIn(inside) / areaOf(inside);
    return share < INK.solid ? [{ left, top, right, bottom, ticked: share >= INK.ticked }] : [];
  });
  for (const tick of ticks) erase(image, padded(tick, 2));
  return ticks;

  function countWhere(from: number, to: number, strip: (at: number) => Box): number {
    let count = 0;
    for (let at = from; at < to; at++) if (inkIn(strip(at)) > 0) count++;
    return count;
  }
}
