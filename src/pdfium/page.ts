import { PdfFormatError, PdfLimitError } from "../core/errors.ts";
import type { Limits } from "../core/limits.ts";
import { advise, raise } from "../core/message.ts";
import type { Pointer } from "./bindings.ts";
import { PdfObject } from "./dictionary.ts";
import type { FontSupply } from "./fonts.ts";
import type { Instance } from "./instance.ts";
import { append, type Matrix } from "./matrix.ts";

/** The largest `UserUnit` that Acrobat accepts. One outside the range counts as 1. */
const LARGEST_UNIT = 75_000;

export type Rotation = 0 | 90 | 180 | 270;

/** The page as displayed, in points: after its crop box, its rotation and its `UserUnit`. */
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
  /** The file's highest object number. What has a higher one is PDFium's own making. */
  lastObject: number;
  fonts: FontSupply;
  handle: Pointer;
  number: number;
  /** From PDF user space to the coordinates of `Box`. */
  toDisplay: Matrix;
  /** Points in one unit of user space. */
  unit: number;
  mayHaveFormLayers(): boolean;
}

export function readFrame(instance: Instance, page: Pointer): PageGeometry & Pick<LoadedPage, "toDisplay" | "unit"> {
  const declared = PdfObject.of(instance, "page", page).get("UserUnit").number() ?? 1;
  const unit = declared > 0 && declared <= LARGEST_UNIT ? declared : 1;
  const turns = instance.api.FPDFPage_GetRotation(page) & 3;
  instance.api.FPDF_GetPageBoundingBox(page, instance.scratch);
  const [left, top, right, bottom] = [instance.float(0), instance.float(1), instance.float(2), instance.float(3)];
  const upright = [
    { a: 1, b: 0, c: 0, d: -1, e: -left, f: top },
    { a: 0, b: 1, c: 1, d: 0, e: -bottom, f: -left },
    { a: -1, b: 0, c: 0, d: 1, e: right, f: -bottom },
    { a: 0, b: -1, c: -1, d: 0, e: top, f: right },
  ][turns];
  const toDisplay = append(upright, { a: unit, b: 0, c: 0, d: unit, e: 0, f: 0 });
  const [across, down] = [Math.fround((right - left) * unit), Math.fround((top - bottom) * unit)];
  const [width, height] = turns % 2 === 0 ? [across, down] : [down, across];
  return { width, height, rotation: (turns * 90) as Rotation, toDisplay, unit };
}

export function damagedPage(number: number, cause?: unknown): PdfFormatError {
  return new PdfFormatError(`Page ${number} is damaged and cannot be read.`, { cause });
}

export function glyphLimit({ number, limits }: LoadedPage): PdfLimitError {
  const message = advise(`Page ${number} has more than ${limits.maxGlyphsPerPage} glyphs.`, raise("maxGlyphsPerPage"));
  return new PdfLimitError("glyph_limit", message);
}
