import type { Checkpoint } from "../core/deadline.ts";
import { areaOf, type Box, heightOf, widthOf } from "../core/geometry.ts";
import { findBlobs } from "./blobs.ts";
import { padded, scaled } from "./boxes.ts";
import { blank, erase, type Grey, WHITE, within } from "./grey.ts";

/** A fill that is darker than this takes white letters. */
const DARK = 160;
/** Shades by which a fill may be lighter in places. */
const GRAIN = 20;
/** Inches: the squares in which dark fills are looked for, and the least width and height of one. */
const PANEL = { square: 0.03, width: 0.3, height: 0.1 };
/** Shares of dark pixels: of a square, of a panel's edge, of a panel with letters on it, and of a bar without. */
const SHARE = { square: 0.5, edge: 0.85, lettered: 0.6, solid: 0.985 };
/** A bar that blacks out words is at most this many inches high, and darker than this. */
const BAR = { height: 0.4, shade: 80 };

export interface Panels {
  /** Dark fills whose white letters are now black on white. */
  lettered: Box[];
  /** Black bars, now erased. */
  bars: Box[];
}

/** Makes an image that is mostly dark, as some slides and screens are, dark on light. */
export function invertIfDark(image: Grey): void {
  const { width, height, pixels } = image;
  let dark = 0;
  for (let at = 0; at < pixels.length; at += 7) if (pixels[at] < WHITE / 2) dark += 7;
  if (dark > SHARE.edge * pixels.length) invert(image, { left: 0, top: 0, right: width, bottom: height }, 0);
}

/** Finds the dark rectangles of a deskewed image: a table's header, or a bar over words. */
export function clearPanels(image: Grey, dpi: number, checkpoint: Checkpoint): Panels {
  const side = Math.max(2, Math.round(PANEL.square * dpi));
  const map = blank(Math.floor(image.width / side), Math.floor(image.height / side));
  for (let row = 0; row < map.height; row++) {
    checkpoint();
    for (let column = 0; column < map.width; column++) {
      const [left, top] = [column * side, row * side];
      if (image.pixels[top * image.width + left] >= DARK) continue;
      const share = darkShare(image, { left, top, right: left + side, bottom: top + side });
      if (share >= SHARE.square) map.pixels[row * map.width + column] = 0;
    }
  }
  const panels: Panels = { lettered: [], bars: [] };
  const shortestRun = Math.floor((PANEL.width * dpi) / side);
  for (const blob of findBlobs(map, { threshold: WHITE, shortestRun }, checkpoint)) {
    checkpoint();
    const box = fit(image, within(image, padded(scaled(blob, side), side)), 3 * side);
    if (!box || heightOf(box) < PANEL.height * dpi || widthOf(box) < PANEL.width * dpi) continue;
    const share = darkShare(image, padded(box, -2));
    const shade = image.pixels[(box.top + 2) * image.width + ((box.left + box.right) >> 1)];
    if (share >= SHARE.solid && shade < BAR.shade && heightOf(box) <= BAR.height * dpi && isSolid(image, box)) {
      erase(image, padded(box, 2));
      panels.bars.push(box);
    } else if (share >= SHARE.lettered && share < 1) {
      invert(image, within(image, padded(box, 2)), Math.min(shade + GRAIN, DARK));
      clearDividers(image, box);
      clearEdge(image, box);
      panels.lettered.push(box);
    }
  }
  return panels;
}

function darkShare({ width, pixels }: Grey, box: Box): number {
  let dark = 0;
  for (let y = box.top; y < box.bottom; y++) {
    for (let at = y * width + box.left, end = y * width + box.right; at < end; at++) if (pixels[at] < DARK) dark++;
  }
  return dark / areaOf(box);
}

/** A long header with one short word on it is nearly all dark too. */
function isSolid(image: Grey, box: Box): boolean {
  const inner = padded(box, -2);
  const side = heightOf(inner);
  for (let left = inner.left; left + side <= inner.right; left += side) {
    if (darkShare(image, { ...inner, left, right: left + side }) < SHARE.edge + (1 - SHARE.edge) / 2) return false;
  }
  return true;
}

/** Draws each side in, by at most `reach`, until it is dark. A picture has no four such sides. */
function fit(image: Grey, loose: Box, reach: number): Box | undefined {
  const box = { ...loose };
  const inner = padded(loose, -Math.min(reach, Math.floor(heightOf(loose) / 3), Math.floor(widthOf(loose) / 3)));
  const strips = {
    top: (): Box => ({ ...inner, top: box.top, bottom: box.top + 1 }),
    bottom: (): Box => ({ ...inner, top: box.bottom - 1, bottom: box.bottom }),
    left: (): Box => ({ ...inner, left: box.left, right: box.left + 1 }),
    right: (): Box => ({ ...inner, left: box.right - 1, right: box.right }),
  };
  for (const side of ["top", "bottom", "left", "right"] as const) {
    while (darkShare(image, strips[side]()) < SHARE.edge) {
      if (box[side] === inner[side]) return undefined;
      box[side] += Math.sign(inner[side] - box[side]);
    }
  }
  return box;
}

/** The fill's shade becomes white, and white becomes black. */
function invert({ width, pixels }: Grey, { left, top, right, bottom }: Box, fill: number): void {
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      pixels[at] = Math.min(WHITE, ((WHITE - pixels[at]) * WHITE) / (WHITE - fill));
    }
  }
}

/** The blurred edge of a fill is grey either way round. */
function clearEdge(image: Grey, box: Box): void {
  const [outer, inner] = [padded(box, 4), padded(box, -3)];
  erase(image, { ...outer, bottom: inner.top });
  erase(image, { ...outer, top: inner.bottom });
  erase(image, { ...outer, right: inner.left });
  erase(image, { ...outer, left: inner.right });
}

/** The light lines between a header's cells are now black, and too short to be removed as rules. */
function clearDividers(image: Grey, box: Box): void {
  const inner = padded(box, -2);
  const dividers: Box[] = [];
  for (let left = box.left; left < box.right; left++) {
    const column = { ...inner, left, right: left + 1 };
    if (darkShare(image, column) >= SHARE.solid) dividers.push(column);
  }
  for (const divider of dividers) erase(image, padded(divider, 2));
}
