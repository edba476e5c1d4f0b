import type { Box } from "../core/geometry.ts";
import { allocate } from "../core/scratch.ts";

/** Red, green, blue and alpha, eight bits each, as 0xRRGGBBAA. */
export type Color = number;

export interface Font {
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  embedded: boolean;
  /** Its glyphs do not have the shapes of the letters that it names. */
  garbled?: boolean;
}

/** What the glyphs of one text object share. */
export interface TextRun {
  font: Font;
  /** The em as displayed, in points. */
  size: number;
  /** Direction of the baseline in degrees, clockwise from left-to-right, from 0 to under 360. */
  angle: number;
  /** The PDF text rendering mode: 0 fills, 1 strokes, 2 does both, 3 paints nothing. */
  renderMode: number;
  fill: Color;
  /** The font names no character for the first glyph, so its code is only the glyph's number. */
  unmapped?: boolean;
  /** Place in the page's paint order, which shapes and pictures share. */
  order: number;
  /** Printed again a little to one side, which makes it look bold. */
  doubled?: boolean;
  /** The target of a link on this text. */
  link?: string;
}

export const GlyphFlag = {
  /** The file has a space character before this glyph. */
  SPACE_BEFORE: 1,
  /** The room before this glyph, measured from the last one's advance, may be a space. */
  GAP_BEFORE: 2,
  /** This glyph is drawn on another line than the last. */
  BREAK_BEFORE: 4,
  STRUCK: 8,
  HIDDEN: 16,
  /** Ours, in place of something drawn: part of `[x]` or `[redacted]`. */
  SYMBOL: 32,
  /** A further letter of the ligature before it, whose place it shares. */
  LIGATURE: 128,
} as const;

/** The flags that part a glyph from the one before it. */
export const SEPARATED = GlyphFlag.SPACE_BEFORE | GlyphFlag.GAP_BEFORE | GlyphFlag.BREAK_BEFORE;

/** The page's glyphs without white space, as parallel arrays line by line in drawing order. Arrays may be longer than `count`. */
export interface Glyphs {
  count: number;
  /** Unicode code points. */
  code: Uint32Array;
  /** The box is the advance by the font's ascent and descent, so neighbours in a word touch. */
  left: Float32Array;
  top: Float32Array;
  right: Float32Array;
  bottom: Float32Array;
  /** The origin, on the baseline. */
  x: Float32Array;
  y: Float32Array;
  /** Index into the page's runs. */
  run: Uint32Array;
  flags: Uint8Array;
}

export function allocateGlyphs(capacity: number): Glyphs {
  const { buffer, offset } = allocate(capacity * 33);
  const floats = (slot: number): Float32Array => new Float32Array(buffer, offset + slot * 4 * capacity, capacity);
  return {
    count: 0,
    left: floats(0),
    top: floats(1),
    right: floats(2),
    bottom: floats(3),
    x: floats(4),
    y: floats(5),
    code: new Uint32Array(buffer, offset + 24 * capacity, capacity),
    run: new Uint32Array(buffer, offset + 28 * capacity, capacity),
    flags: new Uint8Array(buffer, offset + 32 * capacity, capacity),
  };
}

/** One subpath of a painted path. */
export interface Shape extends Box {
  /** A `line` is level or upright. A path of several such strokes gives one line for each. */
  kind: "line" | "rectangle" | "other";
  /** An `other` that is a rectangle but for its rounded corners. */
  rounded?: boolean;
  /** The course of an `other`: x and y in turn, with three points for each curve. A very long one has none. */
  outline?: readonly number[];
  /** It is filled with a tiling pattern, so `fill` is only a guess at its colour. */
  tiled?: boolean;
  /** Absent when the shape is not filled. */
  fill?: Color;
  /** Absent when the shape is not stroked. The box does not include the stroke's width. */
  stroke?: Color;
  strokeWidth: number;
  order: number;
}

/** The same paint in another box. Spread, it would have another layout than the shapes that code was compiled for. */
export function shapeIn({ left, top, right, bottom }: Box, shape: Shape): Shape {
  const { kind, rounded, outline, tiled, fill, stroke, strokeWidth, order } = shape;
  return { left, top, right, bottom, kind, rounded, outline, tiled, fill, stroke, strokeWidth, order };
}

/** An image or a shading. */
export interface Picture extends Box {
  kind: "image" | "shading";
  order: number;
}

/** All that is read from one page, as plain data in the coordinates of `Box`. */
export interface PageContent {
  number: number;
  width: number;
  height: number;
  glyphs: Glyphs;
  runs: TextRun[];
  shapes: Shape[];
  pictures: Picture[];
  /** Replacement text that says something else than the glyphs that it is given for. */
  unshown?: string[];
}
