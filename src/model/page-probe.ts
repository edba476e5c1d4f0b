import type { Bitmap } from "../core/bitmap.ts";
import type { Box } from "../core/geometry.ts";
import type { Color } from "./page-content.ts";

/** What acts on a page object besides its own colour. */
export interface Effects {
  /** The bounds of its clipping path. */
  clip?: Box;
  /** The clip is no rectangle, so it may leave out what lies within its bounds. */
  shaped?: boolean;
  /** It is painted with a blend mode, a soft mask or transparency. */
  blended: boolean;
  /** The colour and opacity that its form is painted with, which PDFium does not pass down to it. */
  formFill?: Color;
  /** Names the innermost layer or form that may be switched off or masked. PDFium tells only by not drawing it. */
  group?: number;
}

/** What a trial render leaves out. */
export interface Omissions {
  /** Objects, by their place in the paint order. */
  objects?: readonly number[];
  /** Text that was skipped as a repeat of earlier text. It shows the same words, so it goes out with them. */
  repeats?: boolean;
  text?: boolean;
}

/** Answers the questions about a loaded page that are too costly to settle for every object beforehand. */
export interface PageProbe {
  /** What one render costs, counted in page objects. */
  readonly weight: number;
  effectsOf(order: number): Effects;
  /** Whether the shape of the object's clip may leave out some of the box. */
  mayCut(order: number, box: Box): boolean;
  /** The resolution of an image, as its number of pixels. */
  pixelsOf(order: number): number;
  /** The size of an image as the file stores it, or 0 if it is not compressed. */
  compressedBytesOf(order: number): number;
  /** A hash of an image's samples. For a JPEG, a fax or a very large image, it is of the bytes that the file stores. */
  digestOf(order: number): number;
  /** Whether an image is compressed as scans are, and as see-through overlays seldom are. */
  isScanFormat(order: number): boolean;
  /** Whether the font of this text object has a shape for the character. */
  canDraw(order: number, code: number): boolean;
  /** A `render` with only this picture on the page. One that recurs, as a background does, is drawn once for all pages. */
  renderAlone(order: number, area: Box, scale: number): Bitmap;
  /** The same for a few rows of a JPEG, which cost less than all. Absent for another picture, and for one that recurs. */
  renderRows(order: number, area: Box, scale: number): Bitmap | undefined;
  /** `scale` is in pixels per point, and `area` is in those pixels. */
  render(area: Box, scale: number, omissions: Omissions): Bitmap;
}
