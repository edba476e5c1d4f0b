import { areaOf, type Box, grown, heightOf, holdsPoint, intersection, widthOf } from "../../core/geometry.ts";
import type { FigureKind } from "../../model/blocks.ts";
import type { Color, Shape } from "../../model/page-content.ts";
import { contrast, PAPER } from "../visibility/color.ts";
import type { Stretch } from "../visibility/page-text.ts";
import type { Scene } from "../visibility/sightings.ts";

/** Shares of the page's width and height, on each side, where logos, letterheads and stamps go. */
const MARGIN = { across: 0.04, down: 0.12 };
/** Paint that moves the paper by no more than this, of 255, is a tint and draws nothing. */
const TINT = 20;

/** Ink that the text does not explain. Plain data, so that it can cross threads. */
export interface Figure extends Box {
  kind: FigureKind;
  fingerprint: string;
}

/** A page whose text has been judged. */
export interface InkScene extends Scene {
  /** The stretches that are themselves painted, and show. */
  shown: readonly Stretch[];
  verdicts: Uint8Array;
  /** Figures get their fingerprints. Only blocks show those, and a picture must be unpacked for one. */
  fingerprints: boolean;
}

/** Where a figure is, before those that touch are joined. */
export interface Region extends Box {
  kind: FigureKind;
}

export function regionOf(kind: FigureKind, { left, top, right, bottom }: Box): Region {
  return { kind, left, top, right, bottom };
}

export function bodyOf(page: Box): Box {
  return grown(page, -MARGIN.across * widthOf(page), -MARGIN.down * heightOf(page));
}

export function holdsMiddle(outer: Box, { left, top, right, bottom }: Box): boolean {
  return holdsPoint(outer, (left + right) / 2, (top + bottom) / 2);
}

export function isInked({ fill, stroke }: Shape): boolean {
  return !isTint(fill) || !isTint(stroke);
}

export function isTint(paint: Color | undefined): boolean {
  return contrast(paint ?? PAPER, PAPER) <= TINT;
}

/** The share of the area that lies under text. */
export function textShare({ text, verdicts }: InkScene, area: Box): number {
  let covered = 0;
  for (const stretch of text.near(area)) {
    if (!verdicts[stretch.from] && stretch.run.angle % 90 === 0) covered += areaOf(intersection(stretch, area));
  }
  return covered / areaOf(area);
}

/** The glyphs that show with their middle in the area. */
export function glyphsIn({ text, verdicts }: InkScene, area: Box): number[] {
  return text.within(area).filter((at: number): boolean => verdicts[at] === 0);
}
