import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";

// The layout of `CPDF_TextPage` and its `CharInfo` in the pinned binary, in 32-bit words. A test holds it to the getters.
const LIST = 4;
const RECORD = 20;
const TYPE = 0;
const UNICODE = 1;
const ORIGIN = 3;
const LOOSE_BOX = 9;
const OBJECT = 19;
const GENERATED = 1;

/**
 * A text page's characters, read where PDFium keeps them: its getters take four calls for each, at several times the
 * cost. This is a view of memory, so it is good only until a call into the engine that allocates.
 */
export class CharList {
  readonly count: number;
  readonly #words: Int32Array;
  readonly #floats: Float32Array;

  constructor({ view }: Instance, text: Pointer, count: number) {
    const start = view.getUint32(text + 4 * LIST, true);
    this.count = count;
    this.#words = new Int32Array(view.buffer, start, RECORD * count);
    this.#floats = new Float32Array(view.buffer, start, RECORD * count);
  }

  /** 0 past the end. */
  unicode(char: number): number {
    return char < this.count ? this.#words[RECORD * char + UNICODE] : 0;
  }

  /** PDFium put it there, as a word gap or a line break. */
  isGenerated(char: number): boolean {
    return (this.#words[RECORD * char + TYPE] & 0xff) === GENERATED;
  }

  object(char: number): Pointer {
    return this.#words[RECORD * char + OBJECT];
  }

  /** In PDF user space: x for axis 0, y for 1. */
  origin(char: number, axis: number): number {
    return this.#floats[RECORD * char + ORIGIN + axis];
  }

  /** The advance by the font's ascent and descent. Its sides are left, bottom, right and top, from 0. */
  box(char: number, side: number): number {
    return this.#floats[RECORD * char + LOOSE_BOX + side];
  }
}
