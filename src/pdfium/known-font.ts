import { keepBlank, Resident } from "../core/resident.ts";
import { keepListYoung, keepYoung } from "../core/young.ts";
import type { Font } from "../model/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { PdfObject } from "./dictionary.ts";
import type { Instance } from "./instance.ts";
import { FontInternals } from "./internals.ts";
import { type Letter, onlyCode, toCodePoints } from "./letter.ts";
import { isType3, readFont } from "./read-font.ts";
import { type Respeller, respellerFor } from "./symbol-fonts.ts";

/** Ems from the top of a glyph in vertical writing down to its baseline: PDF's default. */
const VERTICAL_ASCENT = 0.88;
/** Fonts that are remembered from page to page, and letters of each. Some producers embed them anew for every page. */
const MOST_KEPT = { fonts: 64, letters: 4096 };

/** A letter as the file gives it. It is `claimed` unless we have respelled it. */
export interface Reading {
  letter: Letter;
  claimed: boolean;
}

/** By their dictionaries, which last as long as the document. */
const known = new WeakMap<Instance, Map<Pointer, KnownFont>>();

/** What PDFium says of a font, which is the same on every page. */
export class KnownFont extends Resident {
  static {
    keepBlank(KnownFont);
  }

  readonly font: Font;
  readonly type3: boolean;
  readonly respell: Respeller;
  readonly internals: FontInternals;
  /** The codes that an earlier page has shown to be mapped right. */
  readonly cleared = new Set<number>();
  readonly #handle: Pointer;
  readonly #readings = new Map<number, Reading>();

  constructor(instance: Instance, handle: Pointer) {
    super();
    this.font = readFont(instance, handle);
    this.type3 = isType3(instance, handle);
    this.respell = respellerFor(this.font.name);
    this.internals = new FontInternals(instance, handle);
    this.#handle = handle;
  }

  static of(instance: Instance, handle: Pointer): KnownFont {
    const fonts = known.get(instance) ?? new Map<Pointer, KnownFont>();
    const { pointer } = PdfObject.of(instance, "font", handle);
    const kept = fonts.get(pointer);
    if (kept && kept.#handle === handle) return kept;
    if (fonts.size >= MOST_KEPT.fonts) fonts.clear();
    const font = new KnownFont(instance, handle);
    known.set(instance, fonts.set(pointer, font));
    return font;
  }

  readingOf(charCode: number): Reading {
    const kept = this.#readings.get(charCode);
    if (kept) return kept;
    const reading = this.#read(charCode);
    // A Type 3 glyph may draw on the resources of its page.
    if (!this.type3 && this.#readings.size < MOST_KEPT.letters) this.#readings.set(charCode, reading);
    return reading;
  }

  #read(charCode: number): Reading {
    const { ascent, descent, vertical } = this.internals;
    const units = this.internals.unicodeOf(charCode);
    const advance = this.internals.advanceOf(charCode);
    const claimed = units.length > 0 ? units : [charCode];
    const sign = claimed.length === 1 ? this.respell(claimed[0], advance) : claimed[0];
    const codes = toCodePoints(sign === claimed[0] ? claimed : [sign]);
    const ink = this.internals.inkOf(charCode);
    // A Type 3 font states no ascent or descent, which leaves the ink.
    const measured = ascent !== descent;
    const letter = {
      codes: keepListYoung(codes),
      code: onlyCode(codes),
      unmapped: units.length === 0 && sign === charCode,
      advance,
      left: Math.min(ink.left, 0),
      top: vertical ? VERTICAL_ASCENT : Math.max(ink.top, ink.bottom, measured ? ascent : -Infinity),
      right: Math.max(ink.right, advance),
      bottom: vertical ? VERTICAL_ASCENT - 1 : Math.min(ink.top, ink.bottom, measured ? descent : Infinity),
      inkTop: Math.max(ink.top, ink.bottom),
      inkBottom: Math.min(ink.top, ink.bottom),
      shiftX: vertical ? -advance / 2 : 0,
      shiftY: vertical ? -VERTICAL_ASCENT : 0,
    };
    return keepYoung({ letter: keepYoung(letter), claimed: sign === claimed[0] });
  }
}
