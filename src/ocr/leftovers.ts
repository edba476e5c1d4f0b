import type { Checkpoint } from "../core/deadline.ts";
import { areaOf, type Box, heightOf, union, widthOf } from "../core/geometry.ts";
import { findBlobs, type InkBlob } from "./blobs.ts";
import { padded, scaled } from "./boxes.ts";
import { blank, erase, WHITE, within } from "./grey.ts";

/** Inches of the squares on which cover is judged. */
const FINE = 0.02;
/** Inches within which blobs are one figure, and figures the parts of one. */
const TOGETHER = { blobs: 0.12, figures: 0.25 };
/** Inches of a square whose ink is dust. */
const SPECK = 0.015;
/** Inches: a figure has at least this side and the ink of this square, so that specks and staples are none. */
const FIGURE = { side: 0.3, ink: 0.07 };
/** Share of each side of a page where a scanner leaves shadows, and a binder holes. */
const EDGE = 0.06;

type Size = { width: number; height: number };

/** The blobs that lie mostly outside all the boxes. */
export function uncovered(
  blobs: readonly InkBlob[],
  boxes: readonly Box[],
  { width, height }: Size,
  dpi: number,
): InkBlob[] {
  const cell = FINE * dpi;
  const map = blank(Math.ceil(width / cell), Math.ceil(height / cell));
  map.pixels.fill(0);
  for (const box of boxes) erase(map, scaled(padded(box, cell), 1 / cell));
  return blobs.filter((blob: InkBlob): boolean => {
    const { left, top, right, bottom } = within(map, scaled(blob, 1 / cell));
    let covered = 0;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) covered += map.pixels[y * map.width + x];
    return covered / WHITE < ((right - left) * (bottom - top)) / 2;
  });
}

/** Gathers ink that no word explains into the figures that it makes: a signature, a stamp, a picture. */
export function findFigures(
  blobs: readonly InkBlob[],
  size: Size,
  dpi: number,
  isPage: boolean,
  checkpoint: Checkpoint,
): Box[] {
  const { width, height } = size;
  const isAtEdge = ({ left, top, right, bottom }: Box): boolean =>
    right < EDGE * width || left > (1 - EDGE) * width || bottom < EDGE * height || top > (1 - EDGE) * height;
  const isFrame = (blob: InkBlob): boolean =>
    Math.max(widthOf(blob) / width, heightOf(blob) / height) > 1 - 2 * EDGE && blob.ink < areaOf(blob) / 4;
  const kept = blobs.filter(
    (blob: InkBlob): boolean => blob.ink >= (SPECK * dpi) ** 2 && !(isPage && (isAtEdge(blob) || isFrame(blob))),
  );
  const figures = gather(kept, size, TOGETHER.blobs * dpi, checkpoint).filter(
    (group: InkBlob): boolean =>
      group.ink >= (FIGURE.ink * dpi) ** 2 && Math.max(widthOf(group), heightOf(group)) >= FIGURE.side * dpi,
  );
  return gather(figures, size, TOGETHER.figures * dpi, checkpoint);
}

/** Joins the blobs that lie in the same or in neighbouring squares. */
function gather(blobs: readonly InkBlob[], { width, height }: Size, square: number, checkpoint: Checkpoint): InkBlob[] {
  const map = blank(Math.ceil(width / square), Math.ceil(height / square));
  for (const blob of blobs) {
    const { left, top, right, bottom } = within(map, scaled(blob, 1 / square));
    for (let y = top; y < bottom; y++) map.pixels.fill(0, y * map.width + left, y * map.width + right);
  }
  return findBlobs(map, { threshold: WHITE }, checkpoint).flatMap((group: InkBlob): InkBlob[] => {
    checkpoint();
    const area = padded(scaled(group, square), 1);
    const members = blobs.filter(
      ({ left, top, right, bottom }: Box): boolean =>
        left >= area.left && right <= area.right && top >= area.top && bottom <= area.bottom,
    );
    const ink = members.reduce((sum: number, blob: InkBlob): number => sum + blob.ink, 0);
    return [{ ...members.reduce<Box>(union, members[0]), ink }];
  });
}
