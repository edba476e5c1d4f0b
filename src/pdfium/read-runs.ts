import type { Font, TextRun } from "../core/page-content.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";
import { compose, scratchMatrix } from "./matrix.ts";
import type { LoadedPage } from "./page.ts";
import { readFillColor } from "./read-color.ts";

const FIXED_PITCH = 1;
const ITALIC = 1 << 6;
const FORCE_BOLD = 1 << 18;
const BOLD_NAME = /bold|black|heavy|demi/i;
const ITALIC_NAME = /italic|oblique/i;
const SUBSET_PREFIX = /^[A-Z]{6}\+/;

/** Reads each text object and each font of a page once. */
export class RunTable {
  readonly runs: TextRun[] = [];
  readonly #page: LoadedPage;
  readonly #paintOrder: ReadonlyMap<Pointer, number>;
  readonly #indexes = new Map<Pointer, number>();
  readonly #fonts = new Map<Pointer, Font>();

  constructor(page: LoadedPage, paintOrder: ReadonlyMap<Pointer, number>) {
    this.#page = page;
    this.#paintOrder = paintOrder;
  }

  /** The run of a text object, given one of its characters in the text page. */
  indexOf(object: Pointer, text: Pointer, char: number): number {
    let index = this.#indexes.get(object);
    if (index === undefined) {
      index = this.runs.push(this.#read(object, text, char)) - 1;
      this.#indexes.set(object, index);
    }
    return index;
  }

  #read(object: Pointer, text: Pointer, char: number): TextRun {
    const { instance, toDisplay } = this.#page;
    const { api } = instance;
    api.FPDFText_GetMatrix(text, char, instance.scratch);
    const { a, b, c, d } = compose(scratchMatrix(instance), toDisplay);
    // The font size is often 1, with the real size in the matrix; a negative one turns the text over.
    const fontSize = api.FPDFText_GetFontSize(text, char);
    const height = Math.abs(a * d - b * c) / (Math.sqrt(a * a + b * b) || 1);
    const angle = Math.round((Math.atan2(b, a) * 180) / Math.PI) + (fontSize < 0 ? 180 : 0);
    return {
      font: this.#font(api.FPDFTextObj_GetFont(object)),
      size: Math.abs(fontSize) * height,
      angle: (angle + 360) % 360,
      renderMode: api.FPDFTextObj_GetTextRenderMode(object),
      fill: readFillColor(instance, object),
      order: this.#paintOrder.get(object) ?? 0,
    };
  }

  #font(handle: Pointer): Font {
    let font = this.#fonts.get(handle);
    if (!font) {
      font = readFont(this.#page.instance, handle);
      this.#fonts.set(handle, font);
    }
    return font;
  }
}

function readFont(instance: Instance, handle: Pointer): Font {
  const { api } = instance;
  const name = instance
    .readUtf8((buffer: Pointer, size: number): number => api.FPDFFont_GetBaseFontName(handle, buffer, size))
    .replace(SUBSET_PREFIX, "");
  const flags = Math.max(0, api.FPDFFont_GetFlags(handle));
  return {
    name,
    bold: BOLD_NAME.test(name) || (flags & FORCE_BOLD) !== 0,
    italic: ITALIC_NAME.test(name) || (flags & ITALIC) !== 0,
    monospace: (flags & FIXED_PITCH) !== 0,
    embedded: api.FPDFFont_GetIsEmbedded(handle) === 1,
  };
}
