// What PDFium's C API does not give, or gives only from a text page, which costs nearly as much as parsing the page.
// These layouts are those of the pinned binary: wasm/README.md says how to find them in a new one.
import { keepBlank, Resident } from "../core/resident.ts";
import type { Pointer } from "./bindings.ts";
import { characterByOrder, findAsciiOffset } from "./code-order.ts";
import { PdfObject } from "./dictionary.ts";
import { findCharacterMap, glyphOf } from "./font-file.ts";
import type { Instance } from "./instance.ts";

/** Byte offsets in `CPDF_Font`. Only a simple font has the encoding: 256 characters of four bytes. */
const FontField = {
  FILE: 56,
  FILE_SIZE: 60,
  ENCODING: 164,
  ASCENT: 136,
  DESCENT: 140,
  BOX_TOP: 152,
  BOX_BOTTOM: 160,
} as const;
/** Byte offsets in the virtual table of `CPDF_Font`. */
const FontMethod = { IS_VERTICAL: 28, GLYPH_OF: 48, UNICODE_OF: 52, WIDTH_OF: 64, BOX_OF: 68 } as const;
/** Byte offsets in the data of a `WideString`, whose characters take four bytes each. */
const WideString = { REFERENCES: 0, LENGTH: 4, CHARACTERS: 12 } as const;

const UNITS_PER_EM = 1000;
const ASCII_WORD = Array.from("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", (character) =>
  character.charCodeAt(0),
);

type Method = (...args: number[]) => number;

/** A font's own answers. All measures are in ems, with y upwards. */
export class FontInternals extends Resident {
  static {
    keepBlank(FontInternals);
  }

  readonly vertical: boolean;
  readonly ascent: number;
  readonly descent: number;
  readonly #instance: Instance;
  readonly #font: Pointer;
  readonly #unicodeOf: Method;
  readonly #glyphOf: Method;
  readonly #widthOf: Method;
  readonly #boxOf: Method;
  /** Sought at most once. */
  #order: { offset: number | undefined } | undefined;

  constructor(instance: Instance, font: Pointer) {
    super();
    const method = (offset: number): Method => instance.methodOf(font, offset);
    this.#instance = instance;
    this.#font = font;
    this.#unicodeOf = method(FontMethod.UNICODE_OF);
    this.#glyphOf = method(FontMethod.GLYPH_OF);
    this.#widthOf = method(FontMethod.WIDTH_OF);
    this.#boxOf = method(FontMethod.BOX_OF);
    this.vertical = method(FontMethod.IS_VERTICAL)(font) !== 0;
    // Some fonts claim more than their glyphs reach.
    const [top, bottom] = [this.#field(FontField.BOX_TOP), this.#field(FontField.BOX_BOTTOM)];
    this.ascent = Math.min(this.#field(FontField.ASCENT), top > bottom ? top : Infinity) / UNITS_PER_EM;
    this.descent = Math.max(this.#field(FontField.DESCENT), top > bottom ? bottom : -Infinity) / UNITS_PER_EM;
  }

  /** UTF-16 code units or whole code points, as the font's map has them. Empty when it has none. */
  unicodeOf(charCode: number): number[] {
    const text = this.#unicodeOf(this.#font, charCode);
    if (text === 0) return [];
    const { view, api } = this.#instance;
    const units: number[] = [];
    const length = view.getUint32(text + WideString.LENGTH, true);
    for (let at = 0; at < length; at++) units.push(view.getUint32(text + WideString.CHARACTERS + 4 * at, true));
    const references = view.getInt32(text + WideString.REFERENCES, true) - 1;
    view.setInt32(text + WideString.REFERENCES, references, true);
    if (references <= 0) api.free(text);
    return units;
  }

  /** Whether the file gives a map to Unicode, which then overrides the font's own encoding. */
  hasMap(): boolean {
    return PdfObject.of(this.#instance, "font", this.#font).get("ToUnicode").exists;
  }

  /** What the font itself takes each code for, or 0. Of a composite font, only ASCII letters and digits are known. */
  ownCharacters(charCodes: readonly number[], claimed: readonly number[]): number[] {
    const instance = this.#instance;
    const subtype = PdfObject.of(instance, "font", this.#font).get("Subtype").name();
    if (subtype === "Type1" || subtype === "TrueType") {
      return charCodes.map((charCode: number): number => this.#field(FontField.ENCODING + 4 * (charCode & 0xff)));
    }
    if (subtype !== "Type0") return charCodes.map((): number => 0);
    const glyphs: number[] = [];
    for (const charCode of charCodes) glyphs.push(this.#glyphOf(this.#font, charCode, 0));
    const file = this.#field(FontField.FILE) >>> 0;
    const map = findCharacterMap(instance.bytes.subarray(file, file + this.#field(FontField.FILE_SIZE)));
    if (!map) return this.#byOrder(charCodes, claimed);
    let characters: Map<number, number> | undefined;
    return glyphs.map((glyph: number, at: number): number => {
      if (glyph <= 0) return 0;
      if (glyphOf(map, claimed[at]) === glyph) return claimed[at];
      characters ??= new Map(ASCII_WORD.map((code: number): [number, number] => [glyphOf(map, code), code]));
      return characters.get(glyph) ?? 0;
    });
  }

  /** For a font with no table of characters. One that is not embedded is drawn as its map says. */
  #byOrder(charCodes: readonly number[], claimed: readonly number[]): number[] {
    const isEmbedded = this.#field(FontField.FILE_SIZE) > 0;
    this.#order ??= { offset: isEmbedded ? findAsciiOffset(this.unicodeOf.bind(this)) : undefined };
    const { offset } = this.#order;
    return charCodes.map((charCode: number, at: number): number =>
      offset === undefined ? 0 : characterByOrder(charCode, offset, claimed[at]),
    );
  }

  #field(offset: number): number {
    return this.#instance.view.getInt32(this.#font + offset, true);
  }

  advanceOf(charCode: number): number {
    return this.#widthOf(this.#font, charCode) / UNITS_PER_EM;
  }

  inkOf(charCode: number): { left: number; top: number; right: number; bottom: number } {
    const instance = this.#instance;
    this.#boxOf(instance.scratch, this.#font, charCode);
    return {
      left: instance.int(0) / UNITS_PER_EM,
      top: instance.int(1) / UNITS_PER_EM,
      right: instance.int(2) / UNITS_PER_EM,
      bottom: instance.int(3) / UNITS_PER_EM,
    };
  }
}
