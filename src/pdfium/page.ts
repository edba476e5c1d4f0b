import { PdfFormatError, PdfLimitError } from "../core/errors.ts";
import type { Box } from "../core/geometry.ts";
import type { Limits } from "../core/limits.ts";
import type { Pointer } from "./bindings.ts";
import type { FontSupply } from "./fonts.ts";
import type { Instance } from "./instance.ts";
import type { Matrix } from "./matrix.ts";

export type Rotation = 0 | 90 | 180 | 270;

/** The page as displayed, in points: after its crop box and its rotation. */
export interface PageGeometry {
  width: number;
  height: number;
  rotation: Rotation;
}

/** A loaded page. It is valid only inside the callback that receives it. */
export interface LoadedPage extends PageGeometry {
  instance: Instance;
  limits: Limits;
  document: Pointer;
  /** The form environment, or 0 when the document has no form. */
  form: Pointer;
  fonts: FontSupply;
  handle: Pointer;
  number: number;
  /** From PDF user space to the coordinates of `Box`. */
  toDisplay: Matrix;
  mayHaveFormLayers(): boolean;
}

export function readFrame(instance: Instance, page: Pointer): PageGeometry & { toDisplay: Matrix } {
  const turns = instance.api.FPDFPage_GetRotation(page) & 3;
  instance.api.FPDF_GetPageBoundingBox(page, instance.scratch);
  const [left, top, right, bottom] = [instance.float(0), instance.float(1), instance.float(2), instance.float(3)];
  const toDisplay = [
    { a: 1, b: 0, c: 0, d: -1, e: -left, f: top },
    { a: 0, b: 1, c: 1, d: 0, e: -bottom, f: -left },
    { a: -1, b: 0, c: 0, d: 1, e: right, f: -bottom },
    { a: 0, b: -1, c: -1, d: 0, e: top, f: right },
  ][turns];
  const [across, down] = [Math.fround(right - left), Math.fround(top - bottom)];
  const [width, height] = turns % 2 === 0 ? [across, down] : [down, across];
  return { width, height, rotation: (turns * 90) as Rotation, toDisplay };
}

export function damagedPage(number: number, cause?: unknown): PdfFormatError {
  return new PdfFormatError(`Page ${number} is damaged and cannot be read.`, { cause });
}

export function glyphLimit({ number, limits }: LoadedPage): PdfLimitError {
  const message = `Page ${number} has more than ${limits.maxGlyphsPerPage} glyphs. Raise maxGlyphsPerPage to read it.`;
  return new PdfLimitError("glyph_limit", message);
}

/** Loads the page's text, within the glyph limit. */
export function withTextPage<T>(page: LoadedPage, use: (text: Pointer, count: number) => T): T {
  const { api } = page.instance;
  const text = api.FPDFText_LoadPage(page.handle);
  if (text === 0) throw damagedPage(page.number);
  const count = api.FPDFText_CountChars(text);
  if (count > page.limits.maxGlyphsPerPage) throw glyphLimit(page);
  const result = use(text, count);
  api.FPDFText_ClosePage(text);
  return result;
}

/** The page's displayed area, without parsing its content. A missing page has none. */
export function readPageBox(instance: Instance, document: Pointer, number: number): Box {
  const found = instance.api.FPDF_GetPageSizeByIndexF(document, number - 1, instance.scratch);
  return { left: 0, top: 0, right: found ? instance.float(0) : 0, bottom: found ? instance.float(1) : 0 };
}
