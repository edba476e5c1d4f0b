import type { Box } from "../core/geometry.ts";
import { keepBlank, Resident } from "../core/resident.ts";
import type { Stroke } from "../model/annotations.ts";
import type { Pointer } from "./bindings.ts";
import { PdfObject } from "./dictionary.ts";
import { transformBox } from "./matrix.ts";
import type { LoadedPage } from "./page.ts";

export const Subtype = {
  TEXT: 1,
  LINK: 2,
  FREE_TEXT: 3,
  LINE: 4,
  SQUARE: 5,
  CIRCLE: 6,
  POLYGON: 7,
  POLYLINE: 8,
  HIGHLIGHT: 9,
  STRIKE_OUT: 12,
  STAMP: 13,
  CARET: 14,
  INK: 15,
  POPUP: 16,
  FILE: 17,
  WIDGET: 20,
  REDACT: 28,
} as const;

const HIDDEN = 2;
/** The Hidden and NoView flags. */
const OFF_SCREEN = HIDDEN | 32;
/** Where a key's name is written in the scratch space, clear of the results. */
const KEY_OFFSET = 128;
const MOST_STROKE_POINTS = 1024;
/** Far deeper than any tree of fields. It ends a chain of parents that runs in a circle. */
const DEEPEST = 64;
const ANNOTATIONS_PER_CHECKPOINT = 64;

/** One annotation's dictionary. Valid only inside the callback that receives it. */
export class Annotation extends Resident {
  static {
    keepBlank(Annotation);
  }

  readonly page: LoadedPage;
  readonly handle: Pointer;
  readonly subtype: number;

  constructor(page: LoadedPage, handle: Pointer) {
    super();
    this.page = page;
    this.handle = handle;
    this.subtype = page.instance.api.FPDFAnnot_GetSubtype(handle);
  }

  get dictionary(): PdfObject {
    return PdfObject.of(this.page.instance, "annotation", this.handle);
  }

  /** The entry of a field, or else that of its nearest ancestor. */
  inherited(key: string): PdfObject {
    let field = this.dictionary;
    for (let depth = 0; depth < DEEPEST && field.exists && !field.get(key).exists; depth++) field = field.get("Parent");
    return field.get(key);
  }

  has(key: string): boolean {
    return this.page.instance.api.FPDFAnnot_HasKey(this.handle, this.#key(key)) !== 0;
  }

  /** A string, a name or a text stream; empty when there is none. */
  text(key: string): string {
    const { instance } = this.page;
    return instance.readUtf16((buffer: Pointer, size: number): number =>
      instance.api.FPDFAnnot_GetStringValue(this.handle, this.#key(key), buffer, size),
    );
  }

  number(key: string): number | undefined {
    const { instance } = this.page;
    const found = instance.api.FPDFAnnot_GetNumberValue(this.handle, this.#key(key), instance.scratch);
    return found ? instance.float(0) : undefined;
  }

  isHidden(): boolean {
    return (this.page.instance.api.FPDFAnnot_GetFlags(this.handle) & OFF_SCREEN) !== 0;
  }

  /** In the open document only. */
  toggleHidden(): void {
    const { api } = this.page.instance;
    api.FPDFAnnot_SetFlags(this.handle, api.FPDFAnnot_GetFlags(this.handle) ^ HIDDEN);
  }

  box(): Box {
    const { api, scratch } = this.page.instance;
    api.FPDFAnnot_GetRect(this.handle, scratch);
    return this.#around(scratch, 2);
  }

  /** The lines of text that it marks. */
  quads(): Box[] {
    const { api, scratch } = this.page.instance;
    return Array.from({ length: api.FPDFAnnot_CountAttachmentPoints(this.handle) }, (_: unknown, at: number): Box => {
      api.FPDFAnnot_GetAttachmentPoints(this.handle, at, scratch);
      return this.#around(scratch, 4);
    });
  }

  /** Each stroke of a line or of handwriting. */
  strokes(): Stroke[] {
    const { instance } = this.page;
    const { api, scratch } = instance;
    if (api.FPDFAnnot_GetLine(this.handle, scratch, scratch + 8)) return [this.#stroke(scratch, 2)];
    const strokes: Stroke[] = [];
    for (let index = api.FPDFAnnot_GetInkListCount(this.handle) - 1; index >= 0; index--) {
      const count = api.FPDFAnnot_GetInkListPath(this.handle, index, 0, 0);
      if (count < 2) continue;
      const points = instance.allocate(count * 8);
      api.FPDFAnnot_GetInkListPath(this.handle, index, points, count);
      strokes.push(this.#stroke(points, count));
      api.free(points);
    }
    return strokes;
  }

  /** A long stroke is thinned out. */
  #stroke(points: Pointer, count: number): Stroke {
    const outline: number[] = [];
    for (let at = 0; at < count; at += Math.ceil(count / MOST_STROKE_POINTS)) {
      const { left, top } = this.#around(points + 8 * at, 1);
      outline.push(left, top);
    }
    return { ...this.#around(points, count), outline };
  }

  #around(points: Pointer, count: number): Box {
    const { view } = this.page.instance;
    let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = points; at < points + count * 8; at += 8) {
      const [x, y] = [view.getFloat32(at, true), view.getFloat32(at + 4, true)];
      [x0, y0, x1, y1] = [Math.min(x0, x), Math.min(y0, y), Math.max(x1, x), Math.max(y1, y)];
    }
    return transformBox(this.page.toDisplay, x0, y0, x1, y1);
  }

  #key(key: string): Pointer {
    const { bytes, scratch } = this.page.instance;
    const pointer = scratch + KEY_OFFSET;
    for (let at = 0; at < key.length; at++) bytes[pointer + at] = key.charCodeAt(at);
    bytes[pointer + key.length] = 0;
    return pointer;
  }
}

export function eachAnnotation(page: LoadedPage, use: (annotation: Annotation, index: number) => void): void {
  const { instance } = page;
  const count = instance.api.FPDFPage_GetAnnotCount(page.handle);
  for (let index = 0; index < count; index++) {
    if (index % ANNOTATIONS_PER_CHECKPOINT === 0) instance.checkpoint();
    const handle = instance.api.FPDFPage_GetAnnot(page.handle, index);
    if (handle === 0) continue;
    use(new Annotation(page, handle), index);
    instance.api.FPDFPage_CloseAnnot(handle);
  }
}
