import type { Bitmap } from "../../core/bitmap.ts";
import { areaOf, contains, grown } from "../../core/geometry.ts";
import type { Patch } from "../visibility/paint.ts";
import { toPixels } from "../visibility/pixels.ts";
import type { Scene } from "../visibility/sightings.ts";
import { blotsOf, covariance, type Dots, dotsOf } from "./dots.ts";
import { isColoured } from "./icons.ts";
import { isOneInk, isStampRed } from "./inks.ts";
import { isAtHead, LINE_ASPECT } from "./logos.ts";
import { showsSeal } from "./seals.ts";
import { isAmount, isCapitals } from "./word-shapes.ts";

/** Pixels to the point and in all, and the pixels of a picture that is not worth decoding for this. */
const THUMBNAIL = { scale: 2, pixels: 30_000, source: 4_000_000 };
/** Shares of its bounds that ink may cover. A logo is mostly solid, and a pen leaves little. */
const COVER = { print: 0.55, pen: 0.13 };
/** A frame leaves no more of its outline open, and is this many times as wide as high, unlike a round emblem. */
const FRAME = { open: 0.03, aspect: 1.3 };
/** A stamp leans between these degrees, and is this many times as long as wide. */
const TILT = { least: 7, most: 60, aspect: 2.2 };
/** A line of text has more separate letters than a name, and no more of its ink is in colour. */
const LINE = { letters: 12, coloured: 0.1 };
/** A word is this many times as wide as high, and even in bold capitals covers no more of its bounds. */
const WORD = { aspect: 2, cover: 0.7 };

/** A `chop` is a seal that no crest looks like, being red or a long oval. */
type Look = "stamp" | "chop" | "seal" | "print" | "red capitals" | "handwriting" | "logo";

/** A letterhead has these too: a crest, a name in red and a name in script. */
const LIKE_LETTERHEAD: readonly Look[] = ["seal", "red capitals", "handwriting"];

/** A logo that is on every page has one thumbnail, and is judged once. */
const looks = new WeakMap<Bitmap, Look>();

/** Whether a picture in a logo's place looks like something that was stamped, typed or written there. */
export function isImprint(scene: Scene, photo: Patch): boolean {
  return wasAdded(lookAt(scene, photo), scene, photo);
}

/** The same, for a seal alone. */
export function isSealImprint(scene: Scene, photo: Patch): boolean {
  const look = lookAt(scene, photo);
  return (look === "seal" || look === "chop") && wasAdded(look, scene, photo);
}

function wasAdded(look: Look, { text }: Scene, photo: Patch): boolean {
  return LIKE_LETTERHEAD.includes(look) ? !isAtHead(text.page, photo) : look !== "logo";
}

function lookAt({ text, probe }: Scene, photo: Patch): Look {
  // What runs to the edge of the paper was printed with it.
  if (!contains(grown(text.page, -1), photo) || probe.pixelsOf(photo.order) > THUMBNAIL.source) return "logo";
  text.checkpoint();
  const scale = Math.min(THUMBNAIL.scale, Math.sqrt(THUMBNAIL.pixels / areaOf(photo)));
  const pixels = toPixels(photo, scale);
  const thumbnail = probe.renderAlone(photo.order, pixels, scale);
  const look = looks.get(thumbnail) ?? lookOf(dotsOf(thumbnail));
  looks.set(thumbnail, look);
  return look;
}

function lookOf(dots: Dots): Look {
  const [rows, columns] = [spansOf(dots.ys, dots.xs), spansOf(dots.xs, dots.ys)];
  const [width, height] = [extentOf(columns), extentOf(rows)];
  const count = dots.xs.length;
  if (count === 0) return "logo";
  const isOpen = count <= COVER.print * width * height;
  const isFramed = isOpen && isEnclosed(rows, columns);
  const isStamp = isFramed && width >= FRAME.aspect * height && count <= COVER.print * areaWithin(rows);
  if (isOpen && showsSeal(dots, width, height))
    return isStamp || isTilted(dots) || isStampRed(dots.colors) ? "chop" : "seal";
  if (isFramed) return isStamp ? "stamp" : "logo";
  if (isOpen && width >= LINE_ASPECT * height && isPrint(dots, columns)) return "print";
  if (isOpen && width < LINE_ASPECT * height && isTilted(dots)) return "stamp";
  if (width >= WORD.aspect * height && count <= WORD.cover * width * height && isOneInk(dots.colors)) {
    const blots = blotsOf(dots);
    if (isAmount(blots)) return "print";
    if (isCapitals(blots) && isStampRed(dots.colors)) return "red capitals";
  }
  return width < LINE_ASPECT * height && count <= COVER.pen * width * height ? "handwriting" : "logo";
}

function isPrint({ colors }: Dots, columns: Spans): boolean {
  const letters = [...columns.keys()].filter((x: number): boolean => !columns.has(x - 1)).length;
  return letters >= LINE.letters && colors.filter(isColoured).length <= LINE.coloured * colors.length;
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
