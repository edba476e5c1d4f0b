// The fields of page objects, read in place. Through the C API, a dozen calls for each object cost more than its glyphs.
// As in `internals.ts`, these layouts are the pinned binary's.
import type { Color } from "../model/page-content.ts";
import type { Pointer } from "./bindings.ts";
import type { Matrix } from "./matrix.ts";

/** Byte offsets in `CPDF_PageObject`. Each is a pointer to a state that objects share, or 0. */
const State = { CLIP: 4, LINE: 8, COLORS: 12, TEXT: 16, GENERAL: 20, MARKS: 80 } as const;
/** Byte offsets in those states. */
const LineState = { WIDTH: 16 } as const;
const Colors = { FILL: 8, STROKE: 12, FILL_KIND: 28 } as const;
const TextState = { FONT: 8, SIZE: 16, RENDER_MODE: 28, A: 32, C: 36, B: 40, D: 44 } as const;
const GeneralState = { STROKE_ALPHA: 44, FILL_ALPHA: 48 } as const;
/** Byte offsets in the subclasses. A vector is a pointer to its first item, then one past its last. */
const TextObject = { X: 96, Y: 100, CHAR_CODES: 104, KERNINGS: 116, POSITIONS: 128 } as const;
const PathObject = { STROKED: 96, FILL_RULE: 97, PATH: 100, MATRIX: 104 } as const;
const FormObject = { FORM: 96, MATRIX: 100 } as const;
/** Byte offsets in `CPDF_PageObjectHolder`, which keeps its objects in blocks, and of the holder in a page. */
const Holder = { BLOCKS: 84, FIRST: 96, COUNT: 100, IN_PAGE: 8 } as const;
const OBJECTS_PER_BLOCK = 1024;
/** The byte offset of the vector of points in a path. */
const PATH_POINTS = 8;
/** Byte offsets in one of those points, and its size. */
export const PathPoint = { X: 0, Y: 4, TYPE: 8, BYTES: 12 } as const;

/** The kind of a colour that is a pattern, and the fill that stands for a shading pattern. */
const PATTERN = { kind: 2, shading: 0xffffffff };
/** What PDF paints with until a colour is set. */
const BLACK: Color = 0x000000ff;

function word(view: DataView, address: Pointer): number {
  return view.getInt32(address, true);
}

function float(view: DataView, address: Pointer): number {
  return view.getFloat32(address, true);
}

export function objectsOfPage(view: DataView, page: Pointer): Pointer[] {
  return objectsIn(view, page + Holder.IN_PAGE);
}

export function objectsOfForm(view: DataView, form: Pointer): Pointer[] {
  return objectsIn(view, word(view, form + FormObject.FORM));
}

function objectsIn(view: DataView, holder: Pointer): Pointer[] {
  const objects: Pointer[] = [];
  const blocks = word(view, holder + Holder.BLOCKS);
  const first = word(view, holder + Holder.FIRST);
  for (let at = first, end = first + word(view, holder + Holder.COUNT); at < end; at++) {
    const block = word(view, blocks + 4 * Math.floor(at / OBJECTS_PER_BLOCK));
    objects.push(word(view, block + 4 * (at % OBJECTS_PER_BLOCK)));
  }
  return objects;
}

/** Objects in a row mostly have the same marks, clip and transparency. Then they share the data too. */
export function haveSameEffects(view: DataView, one: Pointer, other: Pointer): boolean {
  return (
    word(view, one) === word(view, other) &&
    word(view, one + State.CLIP) === word(view, other + State.CLIP) &&
    word(view, one + State.GENERAL) === word(view, other + State.GENERAL) &&
    marksOf(view, one) === marksOf(view, other)
  );
}

/** Names the object's list of marked-content sequences. */
export function marksOf(view: DataView, object: Pointer): Pointer {
  return word(view, object + State.MARKS);
}

export function fillOf(view: DataView, object: Pointer): Color {
  return colorOf(view, object, Colors.FILL, GeneralState.FILL_ALPHA);
}

export function strokeOf(view: DataView, object: Pointer): Color {
  return colorOf(view, object, Colors.STROKE, GeneralState.STROKE_ALPHA);
}

function colorOf(view: DataView, object: Pointer, color: number, opacity: number): Color {
  const colors = word(view, object + State.COLORS);
  if (colors === 0) return BLACK;
  const general = word(view, object + State.GENERAL);
  const alpha = general === 0 ? 0xff : Math.fround(Math.fround(float(view, general + opacity) * 0xff) + 0.5);
  // Red is stored first.
  return ((view.getInt32(colors + color) & ~0xff) | alpha) >>> 0;
}

/** Whether the object is filled with a tiling pattern. */
export function isTiled(view: DataView, object: Pointer): boolean {
  const colors = word(view, object + State.COLORS);
  if (colors === 0 || view.getUint8(colors + Colors.FILL_KIND) !== PATTERN.kind) return false;
  return view.getUint32(colors + Colors.FILL, true) !== PATTERN.shading;
}

export function fontOf(view: DataView, text: Pointer): Pointer {
  return word(view, word(view, text + State.TEXT) + TextState.FONT);
}

export function fontSizeOf(view: DataView, text: Pointer): number {
  return float(view, word(view, text + State.TEXT) + TextState.SIZE);
}

export function renderModeOf(view: DataView, text: Pointer): number {
  return word(view, word(view, text + State.TEXT) + TextState.RENDER_MODE);
}

export function countCharCodes(view: DataView, text: Pointer): number {
  return (word(view, text + TextObject.CHAR_CODES + 4) - charCodesOf(view, text)) >>> 2;
}

/** Unsigned words, in the font's own encoding. */
export function charCodesOf(view: DataView, text: Pointer): Pointer {
  return word(view, text + TextObject.CHAR_CODES);
}

/** Floats: how far along the line each character starts, in text space. */
export function positionsOf(view: DataView, text: Pointer): Pointer {
  return word(view, text + TextObject.POSITIONS);
}

/** Floats: by how many thousandths of an em each character pulls the next one back. */
export function kerningsOf(view: DataView, text: Pointer): Pointer {
  return word(view, text + TextObject.KERNINGS);
}

export function textMatrixOf(view: DataView, text: Pointer): Matrix {
  const state = word(view, text + State.TEXT);
  return {
    a: float(view, state + TextState.A),
    b: float(view, state + TextState.B),
    c: float(view, state + TextState.C),
    d: float(view, state + TextState.D),
    e: float(view, text + TextObject.X),
    f: float(view, text + TextObject.Y),
  };
}

export function pathMatrixOf(view: DataView, path: Pointer): Matrix {
  return matrixAt(view, path + PathObject.MATRIX);
}

export function formMatrixOf(view: DataView, form: Pointer): Matrix {
  return matrixAt(view, form + FormObject.MATRIX);
}

function matrixAt(view: DataView, address: Pointer): Matrix {
  return {
    a: float(view, address),
    b: float(view, address + 4),
    c: float(view, address + 8),
    d: float(view, address + 12),
    e: float(view, address + 16),
    f: float(view, address + 20),
  };
}

export function isFilled(view: DataView, path: Pointer): boolean {
  return view.getUint8(path + PathObject.FILL_RULE) !== 0;
}

export function isStroked(view: DataView, path: Pointer): boolean {
  return view.getUint8(path + PathObject.STROKED) !== 0;
}

export function strokeWidthOf(view: DataView, path: Pointer): number {
  const line = word(view, path + State.LINE);
  return line === 0 ? 1 : float(view, line + LineState.WIDTH);
}

export function firstPointOf(view: DataView, path: Pointer): Pointer {
  return word(view, word(view, path + PathObject.PATH) + PATH_POINTS);
}

export function countPoints(view: DataView, path: Pointer): number {
  const end = word(view, word(view, path + PathObject.PATH) + PATH_POINTS + 4);
  return (end - firstPointOf(view, path)) / PathPoint.BYTES;
}
