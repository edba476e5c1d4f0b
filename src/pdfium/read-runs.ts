import { keepBlank, Resident } from "../core/resident.ts";
import type { TextRun } from "../model/page-content.ts";
import { ActualTexts } from "./actual-text.ts";
import type { Pointer } from "./bindings.ts";
import { weighClaims } from "./claims.ts";
import type { DrawnText } from "./drawn-text.ts";
import { type Letter, SEVERAL, SPACE } from "./letter.ts";
import { append, type Matrix } from "./matrix.ts";
import { glyphLimit, type LoadedPage } from "./page.ts";
import {
  charCodesOf,
  countCharCodes,
  fillOf,
  fontOf,
  fontSizeOf,
  kerningsOf,
  positionsOf,
  renderModeOf,
  textMatrixOf,
} from "./page-object.ts";
import type { PageObjects } from "./read-objects.ts";
import { Typeface } from "./typeface.ts";
import { isJoiner } from "./visual-order.ts";

/** So many text objects back, an object is compared with those that it may be a second print of. */
const REPEAT_REACH = 5;
/** A second print lies within this share of its first letter's advance, so that a double letter is not one. */
const REPEAT_ALONG = 0.6;
/** Ems across the line within which a second print lies, and within which it makes bold and not a shadow. */
const REPEAT_ACROSS = 0.3;
const BOLD_SHIFT = 0.1;
/** The size in points given to text of no size, so that such text is found to be microscopic, and is not lost. */
const SPECK = 0.01;
const OBJECTS_PER_CHECKPOINT = 256;

export interface DrawnTexts {
  /** In paint order, without second prints. */
  texts: DrawnText[];
  /** No fewer than the characters that they stand for. */
  characters: number;
  /** Replacement text that was not believed, and says something else than its glyphs. */
  unshown: string[];
}

export function readRuns(page: LoadedPage, objects: PageObjects): DrawnTexts {
  return page.instance.withCString("ActualText", readAll.bind(undefined, page, objects));
}

function readAll(page: LoadedPage, objects: PageObjects, key: Pointer): DrawnTexts {
  const reader = new RunReader(page, new ActualTexts(page.instance, key));
  for (let index = 0; index < objects.textOrders.length; index++) {
    const order = objects.textOrders[index];
    if (index % OBJECTS_PER_CHECKPOINT === OBJECTS_PER_CHECKPOINT - 1) page.instance.checkpoint();
    reader.read(objects.handles[order], objects.containers[order].toDisplay, order);
  }
  reader.verifyFonts();
  const { texts, characters } = reader;
  return { texts, characters, unshown: weighClaims(texts, page.instance.checkpoint) };
}

function isBlank({ code }: Letter): boolean {
  return code === SPACE;
}

function areSame(some: readonly Letter[], others: readonly Letter[]): boolean {
  return some.every((letter: Letter, place: number): boolean => letter === others[place]);
}

class RunReader extends Resident {
  static {
    keepBlank(RunReader);
  }

  readonly texts: DrawnText[] = [];
  characters = 0;
  readonly #page: LoadedPage;
  readonly #actualTexts: ActualTexts;
  readonly #typefaces = new Map<Pointer, Typeface>();
  #last: Typeface | undefined;
  /** Of the last object whose letters were read. */
  #single = true;

  constructor(page: LoadedPage, actualTexts: ActualTexts) {
    super();
    this.#page = page;
    this.#actualTexts = actualTexts;
  }

  read(object: Pointer, toDisplay: Matrix, order: number): void {
    const { instance } = this.#page;
    const count = countCharCodes(instance.view, object);
    const font = fontOf(instance.view, object);
    if (count === 0 || font === 0) return;
    const typeface = this.#typeface(font);
    const matrix = append(textMatrixOf(instance.view, object), toDisplay);
    const stated = fontSizeOf(instance.view, object);
    const sizeless = stated === 0;
    const fontSize = sizeless ? 1 : stated;
    if (sizeless || matrix.a * matrix.d === matrix.b * matrix.c) {
      Object.assign(matrix, { a: SPECK / fontSize, b: 0, c: 0, d: -SPECK / fontSize });
    }

    // The font size is often 1, with the real size in the matrix; a negative one turns the text over.
    const { a, b, c, d, e, f } = matrix;
    const size = Math.abs((fontSize * (a * d - b * c)) / Math.sqrt(a * a + b * b));
    if (!(size > 0) || !Number.isFinite(size + e + f)) return;
    const mirrored = fontSize > 0 && a < -Math.abs(b) && d < 0;
    const turn = b === 0 && a > 0 ? 0 : Math.round((Math.atan2(b, a) * 180) / Math.PI);

    const letters = this.#letters(typeface, charCodesOf(instance.view, object), count);
    const blank = letters.every(isBlank);
    const marked = this.#actualTexts.of(object);
    // Where nothing is drawn, a person reads nothing. A non-joiner shows in the shapes of its neighbours.
    const actualText = blank && !marked?.every(isJoiner) ? null : marked;
    if (actualText && actualText !== this.texts.at(-1)?.actualText) this.#count(actualText.length);
    const { view } = instance;
    const run: TextRun = {
      font: typeface.font,
      size,
      angle: (turn + (fontSize < 0 || mirrored ? 180 : 0) + 360) % 360,
      renderMode: renderModeOf(view, object),
      fill: fillOf(view, object),
      unmapped: letters[0].unmapped && !actualText,
      order,
      doubled: false,
      link: undefined,
    };
    const text = {
      run,
      typeface,
      matrix,
      fontSize,
      sizeless,
      letters,
      positions: positionsOf(view, object),
      kernings: kerningsOf(view, object),
      blank,
      single: this.#single,
      actualText,
      mirrored,
    };
    if (!this.#repeats(text)) this.texts.push(text);
  }

  verifyFonts(): void {
    const mended = new Map([...this.#typefaces.values()].flatMap((typeface: Typeface) => typeface.verify()));
    if (mended.size === 0) return;
    for (const text of this.texts) {
      text.letters = text.letters.map((letter: Letter): Letter => mended.get(letter) ?? letter);
      text.blank &&= text.letters.every(isBlank);
    }
  }

  #typeface(handle: Pointer): Typeface {
    if (this.#last?.handle === handle) return this.#last;
    this.#last = this.#typefaces.get(handle) ?? new Typeface(this.#page.instance, handle);
    this.#typefaces.set(handle, this.#last);
    return this.#last;
  }

  #letters(typeface: Typeface, charCodes: Pointer, count: number): Letter[] {
    const { instance } = this.#page;
    this.#count(count);
    const letters: Letter[] = new Array(count);
    let more = 0;
    let single = true;
    for (let at = typeface.fillKnown(letters, 0, instance.view, charCodes); at < count; ) {
      const charCode = instance.view.getUint32(charCodes + 4 * at, true);
      const letter = typeface.letterOf(charCode) ?? typeface.read(charCode);
      letters[at] = letter;
      single &&= letter.code !== SEVERAL;
      more += letter.codes.length - 1;
      at = typeface.fillKnown(letters, at + 1, instance.view, charCodes);
    }
    this.#single = single;
    this.#count(more);
    return letters;
  }

  #count(characters: number): void {
    this.characters += characters;
    if (this.characters > this.#page.limits.maxGlyphsPerPage) throw glyphLimit(this.#page);
  }

  /** Shadows and outlines are drawn by printing a text again. So is bold, for which the first print is marked. */
  #repeats(text: DrawnText): boolean {
    const { texts } = this;
    const { run, matrix, letters } = text;
    for (let at = texts.length - 1; at >= Math.max(0, texts.length - REPEAT_REACH); at--) {
      const first = texts[at];
      if (first.letters[0] !== letters[0] || first.letters.length !== letters.length) continue;
      if (first.run.size !== run.size || first.run.angle !== run.angle) continue;
      const dx = matrix.e - first.matrix.e;
      const dy = matrix.f - first.matrix.f;
      const scale = Math.sqrt(matrix.a * matrix.a + matrix.b * matrix.b);
      const along = Math.abs(dx * matrix.a + dy * matrix.b) / scale;
      const across = Math.abs(dy * matrix.a - dx * matrix.b) / scale;
      const advance = letters[0].advance * Math.abs(text.fontSize) * scale;
      if (along > REPEAT_ALONG * advance || across > REPEAT_ACROSS * run.size) continue;
      if (!areSame(letters, first.letters)) continue;
      const shift = Math.hypot(dx, dy);
      // In another colour and on the very spot, it replaces the first print, and may wipe it out.
      if (shift < BOLD_SHIFT * run.size && first.run.fill !== run.fill) return false;
      if (shift > 0 && shift < BOLD_SHIFT * run.size) first.run.doubled = true;
      return true;
    }
    return false;
  }
}
