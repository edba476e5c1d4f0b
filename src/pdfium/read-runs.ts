import type { Font, TextRun } from "../core/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { compose, scratchMatrix } from "./matrix.ts";
import type { LoadedPage } from "./page.ts";
import { readFillColor } from "./read-color.ts";
import { isType3, readFont } from "./read-font.ts";

/** Share of its width by which a second print may differ, and ems by which it may be moved before it is a shadow. */
const SAME_WIDTH = 0.01;
const BOLD_SHIFT = 0.1;
const RUNS_PER_CHECKPOINT = 4096;

/** Reads each text object and each font of a page once. */
export class RunTable {
  readonly runs: TextRun[] = [];
  readonly type3 = new Set<Font>();
  /** Runs that are level but drawn from right to left, as OCR programs draw Arabic and Hebrew. */
  readonly mirrored = new Set<number>();
  readonly #page: LoadedPage;
  readonly #paintOrder: ReadonlyMap<Pointer, number>;
  readonly #indexes = new Map<Pointer, number>();
  /** For each run, its first character in the text page. */
  readonly #firstChars: number[] = [];
  readonly #fonts = new Map<Pointer, Font>();

  constructor(page: LoadedPage, paintOrder: ReadonlyMap<Pointer, number>) {
    this.#page = page;
    this.#paintOrder = paintOrder;
  }

  /** The index that a text object's run has once `read` is called, given one of its characters in the text page. */
  indexOf(object: Pointer, char: number): number {
    let index = this.#indexes.get(object);
    if (index === undefined) {
      index = this.#firstChars.push(char) - 1;
      this.#indexes.set(object, index);
    }
    return index;
  }

  /** Reads the runs that were asked for. */
  read(text: Pointer): void {
    for (const object of this.#indexes.keys()) {
      if (this.runs.length % RUNS_PER_CHECKPOINT === RUNS_PER_CHECKPOINT - 1) this.#page.instance.checkpoint();
      this.runs.push(this.#readRun(object, text, this.#firstChars[this.runs.length]));
    }
  }

  /** The text objects that gave no glyph, each with the run that is painted after it. */
  skipped(): { object: Pointer; next: number }[] {
    const skipped: { object: Pointer; next: number }[] = [];
    let next: number | undefined;
    for (const object of [...this.#paintOrder.keys()].reverse()) {
      if (this.#indexes.has(object)) next = this.#indexes.get(object);
      else if (next !== undefined) skipped.push({ object, next });
    }
    return skipped;
  }

  /** PDFium leaves out a text object that repeats the one before it. Marks the runs that look bold because of one. */
  findDoubled(): void {
    if (this.#indexes.size === this.#paintOrder.size) return;
    const { instance } = this.#page;
    const boundsOf = (object: Pointer): [left: number, bottom: number, right: number] => {
      const { api, scratch } = instance;
      api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
      return [instance.float(0), instance.float(1), instance.float(2)];
    };
    let original = 0;
    for (const object of this.#paintOrder.keys()) {
      if (this.#indexes.has(object)) original = object;
      if (original === 0 || original === object) continue;
      const [left, bottom, right] = boundsOf(object);
      if (left === right) continue;
      const first = boundsOf(original);
      const run = this.runs[this.#indexes.get(original) as number];
      const shift = Math.hypot(left - first[0], bottom - first[1]);
      const alike = Math.abs(right - left - (first[2] - first[0])) < SAME_WIDTH * (right - left);
      if (alike && shift > 0 && shift < BOLD_SHIFT * run.size && readFillColor(instance, object) === run.fill) {
        run.doubled = true;
      }
    }
  }

  #readRun(object: Pointer, text: Pointer, char: number): TextRun {
    const { instance, toDisplay } = this.#page;
    const { api } = instance;
    api.FPDFText_GetMatrix(text, char, instance.scratch);
    const { a, b, c, d } = compose(scratchMatrix(instance), toDisplay);
    // The font size is often 1, with the real size in the matrix; a negative one turns the text over.
    const fontSize = api.FPDFText_GetFontSize(text, char);
    const height = Math.abs(a * d - b * c) / (Math.sqrt(a * a + b * b) || 1);
    const mirrored = fontSize > 0 && a < -Math.abs(b) && d < 0;
    if (mirrored) this.mirrored.add(this.runs.length);
    const angle = Math.round((Math.atan2(b, a) * 180) / Math.PI) + (fontSize < 0 || mirrored ? 180 : 0);
    return {
      font: this.#font(api.FPDFTextObj_GetFont(object)),
      size: Math.abs(fontSize) * height,
      angle: (angle + 360) % 360,
      renderMode: api.FPDFTextObj_GetTextRenderMode(object),
      fill: readFillColor(instance, object),
      unmapped: api.FPDFText_HasUnicodeMapError(text, char) === 1,
      order: this.#paintOrder.get(object) ?? 0,
    };
  }

  #font(handle: Pointer): Font {
    let font = this.#fonts.get(handle);
    if (!font) {
      font = readFont(this.#page.instance, handle);
      this.#fonts.set(handle, font);
      if (isType3(this.#page.instance, handle)) this.type3.add(font);
    }
    return font;
  }
}
