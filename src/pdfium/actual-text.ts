import { everywhere } from "../core/pattern.ts";
import { keepBlank, Resident } from "../core/resident.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";
import { toCodePoints } from "./letter.ts";
import { marksOf } from "./page-object.ts";
import { decodeTextString } from "./text-strings.ts";

/** Drawn glyphs and marks that stand for nothing, such as dot leaders, are given these. */
const NO_TEXT = everywhere`[\0\ufeff\ufffd]|[^\P{Cc}\t\n\r]`;

/** The characters that a marked stretch of content stands for. The objects of one stretch share one such array. */
export type ActualText = readonly number[];

/** Finds the `ActualText` by which producers spell out ligatures, shaped scripts and non-joiners. */
export class ActualTexts extends Resident {
  static {
    keepBlank(ActualTexts);
  }

  readonly #instance: Instance;
  readonly #key: Pointer;
  readonly #byMark = new Map<Pointer, ActualText | null>();
  #lastMarks: Pointer = 0;
  #lastText: ActualText | null = null;

  /** `key` is the C string `ActualText`. */
  constructor(instance: Instance, key: Pointer) {
    super();
    this.#instance = instance;
    this.#key = key;
  }

  of(object: Pointer): ActualText | null {
    const marks = marksOf(this.#instance.view, object);
    if (marks !== this.#lastMarks) this.#lastText = this.#innermost(object);
    this.#lastMarks = marks;
    return this.#lastText;
  }

  #innermost(object: Pointer): ActualText | null {
    const { api } = this.#instance;
    for (let index = api.FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
      const mark = api.FPDFPageObj_GetMark(object, index);
      let text = this.#byMark.get(mark);
      if (text === undefined) {
        text = this.#read(mark);
        this.#byMark.set(mark, text);
      }
      if (text) return text;
    }
    return null;
  }

  #read(mark: Pointer): ActualText | null {
    const instance = this.#instance;
    const { api, scratch } = instance;
    const size = api.FPDFPageObjMark_GetParamBlobValue(mark, this.#key, 0, 0, scratch) ? instance.int(0) : 0;
    if (size === 0) return null;
    const buffer = instance.allocate(size);
    api.FPDFPageObjMark_GetParamBlobValue(mark, this.#key, buffer, size, scratch);
    const text = decodeTextString(instance.bytes.subarray(buffer, buffer + size));
    api.free(buffer);
    if (text === "") return null;
    return toCodePoints(
      Array.from(text.replace(NO_TEXT.regExp, ""), (character) => character.codePointAt(0) as number),
    );
  }
}
