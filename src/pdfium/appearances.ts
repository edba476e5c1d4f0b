import { heightOf, widthOf } from "../core/geometry.ts";
import { type Annotation, eachAnnotation, Subtype } from "./annotation.ts";
import type { Pointer } from "./bindings.ts";
import type { PdfObject } from "./dictionary.ts";
import { transformBox } from "./matrix.ts";
import type { LoadedPage } from "./page.ts";

/** These draw only an icon or a frame of the viewer's own. */
const ICONS: readonly number[] = [Subtype.TEXT, Subtype.LINK, Subtype.CARET, Subtype.POPUP, Subtype.FILE];

/** What became of an annotation's appearance. */
export interface Drawn {
  /** The form object that now draws it on the page. */
  object: Pointer;
  /** PDFium made the appearance from the stored value, with fonts that may lack its letters. */
  generated: boolean;
}

/** By the annotation's index. */
export type Appearances = ReadonlyMap<number, Drawn>;

/**
 * Puts the appearances of the annotations on the loaded page as its last objects, where they are read and judged
 * as all others are. The annotations are hidden meanwhile, so that a trial render draws nothing twice.
 */
export function withAppearances<T>(page: LoadedPage, use: (appearances: Appearances) => T): T {
  const { api } = page.instance;
  const appearances = new Map<number, Drawn>();
  // Viewers draw markup over the fields.
  const [fields, markup]: Pointer[][] = [[], []];
  eachAnnotation(page, (annotation: Annotation, index: number): void => {
    if (ICONS.includes(annotation.subtype) || annotation.isHidden()) return;
    const stream = appearanceOf(annotation);
    const isField = annotation.subtype === Subtype.WIDGET;
    const generated = stream.objectNumber > page.lastObject;
    if (!stream.isStream || (generated && !isField)) return;
    const object = toFormObject(annotation, stream);
    (isField ? fields : markup).push(object);
    appearances.set(index, { object, generated });
  });
  if (appearances.size === 0) return use(appearances);
  for (const object of fields.concat(markup)) api.FPDFPage_InsertObject(page.handle, object);
  const toggle = (annotation: Annotation, index: number): void => {
    if (appearances.has(index)) annotation.toggleHidden();
  };
  eachAnnotation(page, toggle);
  // After a throw the instance is discarded, with its flags.
  const result = use(appearances);
  eachAnnotation(page, toggle);
  return result;
}

/** PDFium draws widgets only for a form, which a merged or split file often lacks. This lends them to the page. */
export function withWidgets(page: LoadedPage, draw: () => void): void {
  const { api, checkpoint } = page.instance;
  const objects: Pointer[] = [];
  eachAnnotation(page, (annotation: Annotation): void => {
    if (annotation.subtype !== Subtype.WIDGET || annotation.isHidden()) return;
    const stream = appearanceOf(annotation);
    if (stream.isStream) objects.push(toFormObject(annotation, stream));
  });
  for (const object of objects) api.FPDFPage_InsertObject(page.handle, object);
  draw();
  for (const object of objects) {
    checkpoint();
    api.FPDFPage_RemoveObject(page.handle, object);
    api.FPDFPageObj_Destroy(object);
  }
}

/** The normal appearance, in the annotation's present state. */
export function appearanceOf({ dictionary }: Annotation): PdfObject {
  const normal = dictionary.get("AP").get("N");
  return normal.isStream ? normal : normal.get(dictionary.get("AS").name());
}

/** The stream's box, after its own matrix, is fitted to the annotation's rectangle. */
function toFormObject({ page: { instance, document }, handle }: Annotation, stream: PdfObject): Pointer {
  const { api, scratch } = instance;
  const [a, b, c, d, e, f] = stream.get("Matrix").numbers(6) ?? [1, 0, 0, 1, 0, 0];
  const [x0, y0, x1, y1] = stream.get("BBox").numbers(4) ?? [0, 0, 0, 0];
  const from = transformBox({ a, b, c, d, e, f }, x0, y0, x1, y1);
  api.FPDFAnnot_GetRect(handle, scratch);
  const [left, top, right, bottom] = [instance.float(0), instance.float(1), instance.float(2), instance.float(3)];
  const across = widthOf(from) > 0 ? Math.abs(right - left) / widthOf(from) : 1;
  const down = heightOf(from) > 0 ? Math.abs(bottom - top) / heightOf(from) : 1;
  const shift = [Math.min(left, right) - from.left * across, Math.min(top, bottom) - from.top * down];

  // An `XObjectContext` is a document and a stream.
  new Uint32Array(api.memory.buffer, scratch, 2).set([document, stream.pointer]);
  const object = api.FPDF_NewFormObjectFromXObject(scratch);
  new Float32Array(api.memory.buffer, scratch, 6).set([across, 0, 0, down, ...shift]);
  api.FPDFPageObj_SetMatrix(object, scratch);
  return object;
}
