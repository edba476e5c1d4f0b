import type { Bitmap } from "../../core/bitmap.ts";
import { areaOf, contains, grown } from "../../core/geometry.ts";
import { strength } from "../visibility/color.ts";
import type { Patch } from "../visibility/paint.ts";
import { toPixels } from "../visibility/pixels.ts";
import type { Scene } from "../visibility/sightings.ts";
import { isColoured } from "./icons.ts";
import { LINE_ASPECT } from "./logos.ts";

/** Pixels to the point and in all, and the pixels of a picture that is not worth decoding for this. */
const THUMBNAIL = { scale: 2, pixels: 30_000, source: 4_000_000 };
/** The change to the paper, of 255, from which a pixel is ink. */
const INK = 64;
/** Shares of its bounds that ink may cover. A logo is mostly solid, and a pen leaves little. */
const COVER = { print: 0.55, pen: 0.13 };
/** A frame leaves no more of its outline open, and is this many times as wide as high, unlike a round emblem. */
const FRAME = { open: 0.03, aspect: 1.3 };
/** A stamp leans between these degrees, and is this many times as long as wide. */
const TILT = { least: 7, most: 60, aspect: 2.2 };
/** A line of text has more separate letters than a name, and no more of its ink is in colour. */
const LINE = { letters: 12, coloured: 0.1 };

/** The inked pixels of a thumbnail. */
interface Dots {
  xs: number[];
  ys: number[];
  coloured: number;
}

type Look = "stamp" | "print" | "handwriting" | "logo";

/** A logo that is on every page has one thumbnail, and is judged once. */
const looks = new WeakMap<Bitmap, Look>();

/** Whether a picture in a logo's place looks like a rubber stamp, a line of print or, below the head of the page, handwriting. */
export function isImprint({ text, probe }: Scene, photo: Patch): boolean {
  // What runs to the edge of the paper was printed with it.
  if (!contains(grown(text.page, -1), photo) || probe.pixelsOf(photo.order) > THUMBNAIL.source) return false;
  text.checkpoint();
  const scale = Math.min(THUMBNAIL.scale, Math.sqrt(THUMBNAIL.pixels / areaOf(photo)));
  const pixels = toPixels(photo, scale);
  const thumbnail = probe.renderAlone(photo.order, pixels, scale);
  const look = looks.get(thumbnail) ?? lookOf(dotsOf(thumbnail));
  looks.set(thumbnail, look);
  return look === "handwriting" ? photo.top > text.page.bottom / 4 : look !== "logo";
}

function lookOf(dots: Dots): Look {
  const [rows, columns] = [spansOf(dots.ys, dots.xs), spansOf(dots.xs, dots.ys)];
  const [width, height] = [extentOf(columns), extentOf(rows)];
  const count = dots.xs.length;
  if (count === 0 || count > COVER.print * width * height) return "logo";
  if (isEnclosed(rows, columns)) {
    return width >= FRAME.aspect * height && count <= COVER.print * areaWithin(rows) ? "stamp" : "logo";
  }
  if (width >= LINE_ASPECT * height) {
    const letters = [...columns.keys()].filter((x: number): boolean => !columns.has(x - 1)).length;
    return letters >= LINE.letters && dots.coloured <= LINE.coloured * count ? "print" : "logo";
  }
  if (isTilted(dots)) return "stamp";
  return count <= COVER.pen * width * height ? "handwriting" : "logo";
}

function dotsOf({ width, height, rgba }: Bitmap): Dots {
  const dots: Dots = { xs: [], ys: [], coloured: 0 };
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (strength(0xff - rgba[at], 0xff - rgba[at + 1], 0xff - rgba[at + 2]) < INK) continue;
      dots.xs.push(x);
      dots.ys.push(y);
      if (isColoured((rgba[at] << 24) | (rgba[at + 1] << 16) | (rgba[at + 2] << 8) | 0xff)) dots.coloured++;
    }
  }
  return dots;
}

/** The first and last inked pixel of each row, or of each column. */
type Spans = Map<number, [number, number]>;

function spansOf(lines: readonly number[], places: readonly number[]): Spans {
  const spans: Spans = new Map();
  for (let at = 0; at < lines.length; at++) {
    const span = spans.get(lines[at]);
    if (span) span[1] = places[at];
    else spans.set(lines[at], [places[at], places[at]]);
  }
  return spans;
}

function extentOf(spans: Spans): number {
  const lines = Int32Array.from(spans.keys()).sort();
  return lines[lines.length - 1] - lines[0] + 1;
}

function areaWithin(spans: Spans): number {
  return [...spans.values()].reduce((sum: number, [from, to]): number => sum + to - from + 1, 0);
}

/** Within a frame, at any tilt, what has ink to its left and right also has ink above and below. */
function isEnclosed(rows: Spans, columns: Spans): boolean {
  let both = 0;
  for (const [y, [from, to]] of rows) {
    for (let x = from; x <= to; x++) {
      const column = columns.get(x);
      if (column && y >= column[0] && y <= column[1]) both++;
    }
  }
  return both >= (1 - FRAME.open) * Math.max(areaWithin(rows), areaWithin(columns));
}

/** By the principal axes of the ink. */
function isTilted({ xs, ys }: Dots): boolean {
  const [xx, yy, xy] = [covariance(xs, xs), covariance(ys, ys), covariance(xs, ys)];
  const spread = Math.hypot(xx - yy, 2 * xy);
  const degrees = (Math.abs(Math.atan2(2 * xy, xx - yy)) * 90) / Math.PI;
  return degrees >= TILT.least && degrees <= TILT.most && xx + yy + spread >= TILT.aspect ** 2 * (xx + yy - spread);
}

function covariance(a: readonly number[], b: readonly number[]): number {
  let [ofA, ofB, ofBoth] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    ofA += a[at];
    ofB += b[at];
    ofBoth += a[at] * b[at];
  }
  return ofBoth / a.length - (ofA / a.length) * (ofB / a.length);
}
