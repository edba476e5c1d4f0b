import { keepBlank, Resident } from "../core/resident.ts";
import { allocateGlyphs, type Font, GlyphFlag, type Glyphs, type TextRun } from "../model/page-content.ts";
import type { ActualText } from "./actual-text.ts";
import type { DrawnText } from "./drawn-text.ts";
import { type Letter, onlyCode, SPACE } from "./letter.ts";
import { type Matrix, transformBox } from "./matrix.ts";
import { isRightToLeftCode, type Point, toVisualOrder } from "./visual-order.ts";

/** Ems between one glyph's advance and the next glyph that may be a space: about half of a usual one. */
const LIKELY_GAP = 0.12;
/** Ems of room that a space needs when it is a text object of its own: producers strew them inside words too. */
const LEAST_ROOM = 0.1;
/** The same gap as a kerning, which is in thousandths of an em, and pulls back. */
const GAP_KERNING = LIKELY_GAP * -1000;

/** Letters, with the indexes in `floats` at which their positions and their kernings start. */
interface PlacedLetters {
  letters: readonly Letter[];
  floats: Float32Array;
  positions: number;
  kernings: number;
}

/** Turns lines of text objects into placed glyphs. */
export class GlyphWriter extends Resident {
  static {
    keepBlank(GlyphWriter);
  }

  readonly glyphs: Glyphs;
  readonly runs: TextRun[] = [];
  readonly type3 = new Set<Font>();
  readonly #memory: Float32Array;
  readonly #spelled = new Set<ActualText>();
  /** For the next glyph. */
  #flags = 0;
  #afterBlank = false;
  /** The middles of the spaces in a right-to-left line. */
  #spaces: Point[] | undefined;
  /** Where the advance of the line's last glyph ended. */
  readonly #pen: Point = { x: Number.NaN, y: Number.NaN };

  /** `memory` is the engine's, which must not grow while glyphs are written. */
  constructor(memory: Float32Array, capacity: number) {
    super();
    this.#memory = memory;
    this.glyphs = allocateGlyphs(capacity);
  }

  writeLine(line: readonly DrawnText[]): void {
    const { glyphs, runs } = this;
    const first = glyphs.count;
    this.#flags = first > 0 ? GlyphFlag.BREAK_BEFORE : 0;
    this.#spaces = line.some(isRightToLeft) ? [] : undefined;
    this.#pen.x = Number.NaN;
    for (let at = 0; at < line.length; at++) {
      const text = line[at];
      const { actualText, letters, positions, kernings } = text;
      const start = glyphs.count;
      if (!actualText && !this.#spaces && isLevel(text) && text.single) {
        this.#writeLevel(text);
      } else if (!actualText) {
        this.#write(text, { letters, floats: this.#memory, positions: positions >>> 2, kernings: kernings >>> 2 });
      } else if (!this.#spelled.has(actualText)) {
        this.#spelled.add(actualText);
        this.#write(text, spellOut(actualText, line, at, this.#memory));
      }
      if (glyphs.count === start) continue;
      const run = runs.push(text.run) - 1;
      for (let index = start, end = glyphs.count, runOf = glyphs.run; index < end; index++) runOf[index] = run;
      if (text.typeface.type3) this.type3.add(text.run.font);
      // A mirrored glyph has its origin on its right.
      if (text.mirrored) glyphs.x.set(glyphs.left.subarray(start, glyphs.count), start);
    }
    if (this.#spaces && glyphs.count > first) toVisualOrder(glyphs, first, glyphs.count, runs, this.#spaces);
  }

  #write(
    { matrix, fontSize, typeface, blank }: DrawnText,
    { letters, floats, positions, kernings }: PlacedLetters,
  ): void {
    const { glyphs } = this;
    const stepX = typeface.vertical ? matrix.c : matrix.a;
    const stepY = typeface.vertical ? matrix.d : matrix.b;
    // From a letter's ems to the displayed page; its origin changes with each letter.
    const em = scaled(matrix, fontSize);
    const start = glyphs.count;
    for (let at = 0; at < letters.length; at++) {
      const letter = letters[at];
      const position = floats[positions + at];
      em.e = matrix.e + stepX * position + em.a * letter.shiftX + em.c * letter.shiftY;
      em.f = matrix.f + stepY * position + em.b * letter.shiftX + em.d * letter.shiftY;
      for (let part = 0; part < letter.codes.length; part++) {
        const code = letter.codes[part];
        if (code === SPACE) {
          this.#addSpace(em, letter, blank);
          continue;
        }
        // Within an object only kerning opens a gap: its other spacing is the same between all letters.
        if (glyphs.count === start) this.#flagRoom(em.a, em.b, em.e, em.f);
        else if (part === 0 && floats[kernings + at - 1] < GAP_KERNING) this.#flagGap();
        if (part > 0) this.#flags |= GlyphFlag.LIGATURE;
        this.#addGlyph(code, em, letter);
      }
    }
  }

  /** The same as `#write`, for nearly all text: level, left to right, and one character to a letter. */
  #writeLevel(text: DrawnText): void {
    const { matrix, fontSize, blank, letters } = text;
    if (blank) {
      this.#afterBlank = true;
      return;
    }
    let first = 0;
    while (first < letters.length && letters[first].code === SPACE) first++;
    if (first > 0) this.#flags |= GlyphFlag.SPACE_BEFORE;
    if (first === letters.length) return;
    const origin = matrix.e + matrix.a * this.#memory[(text.positions >>> 2) + first];
    this.#flagRoom(matrix.a * fontSize, 0, origin, matrix.f);
    this.#addLevelGlyphs(text, first);
  }

  /** A call in this loop would make V8 check each array again at each turn. */
  #addLevelGlyphs({ matrix, fontSize, letters, positions, kernings }: DrawnText, first: number): void {
    const { left, top, right, bottom, x, y, code, flags } = this.glyphs;
    const { SPACE_BEFORE, GAP_BEFORE } = GlyphFlag;
    const floats = this.#memory;
    const { a, d, e, f: baseline } = matrix;
    const across = a * fontSize;
    const down = d * fontSize;
    let index = this.glyphs.count;
    let pending = this.#flags;
    let last = first;
    for (let at = first; at < letters.length; at++) {
      const letter = letters[at];
      if (letter.code === SPACE) {
        pending = SPACE_BEFORE;
        continue;
      }
      if (pending === 0 && at > first && floats[(kernings >>> 2) + at - 1] < GAP_KERNING) pending = GAP_BEFORE;
      const origin = e + a * floats[(positions >>> 2) + at];
      left[index] = origin + across * letter.left;
      top[index] = baseline + down * letter.top;
      right[index] = origin + across * letter.right;
      bottom[index] = baseline + down * letter.bottom;
      code[index] = letter.code;
      x[index] = origin;
      y[index] = baseline;
      flags[index++] = pending;
      pending = 0;
      last = at;
    }
    this.#flags = pending;
    this.glyphs.count = index;
    this.#pen.x = e + a * floats[(positions >>> 2) + last] + across * letters[last].advance;
    this.#pen.y = baseline;
  }

  #addSpace({ a, b, e, f }: Matrix, { advance }: Letter, alone: boolean): void {
    if (alone) this.#afterBlank = true;
    else this.#flags |= GlyphFlag.SPACE_BEFORE;
    this.#spaces?.push({ x: e + (a * advance) / 2, y: f + (b * advance) / 2 });
  }

  #flagRoom(a: number, b: number, e: number, f: number): void {
    const room = ((e - this.#pen.x) * a + (f - this.#pen.y) * b) / (a * a + b * b);
    if (this.#afterBlank && room > LEAST_ROOM) this.#flags |= GlyphFlag.SPACE_BEFORE;
    else if (room > LIKELY_GAP) this.#flagGap();
    this.#afterBlank = false;
  }

  #flagGap(): void {
    this.#flags ||= GlyphFlag.GAP_BEFORE;
  }

  #addGlyph(code: number, em: Matrix, letter: Letter): void {
    const { glyphs } = this;
    const { a, b, c, d, e, f } = em;
    const index = glyphs.count++;
    if (b === 0 && c === 0 && a > 0 && d < 0) {
      glyphs.left[index] = e + a * letter.left;
      glyphs.top[index] = f + d * letter.top;
      glyphs.right[index] = e + a * letter.right;
      glyphs.bottom[index] = f + d * letter.bottom;
    } else {
      const box = transformBox(em, letter.left, letter.top, letter.right, letter.bottom);
      glyphs.left[index] = box.left;
      glyphs.top[index] = box.top;
      glyphs.right[index] = box.right;
      glyphs.bottom[index] = box.bottom;
    }
    glyphs.code[index] = code;
    glyphs.x[index] = e;
    glyphs.y[index] = f;
    glyphs.flags[index] = this.#flags;
    this.#flags = 0;
    this.#pen.x = e + a * letter.advance;
    this.#pen.y = f + b * letter.advance;
  }
}

function isLevel({ matrix: { a, b, c, d }, fontSize, typeface }: DrawnText): boolean {
  return b === 0 && c === 0 && a * fontSize > 0 && d * fontSize < 0 && !typeface.vertical;
}

function scaled({ a, b, c, d, e, f }: Matrix, factor: number): Matrix {
  return { a: a * factor, b: b * factor, c: c * factor, d: d * factor, e, f };
}

function isRightToLeft({ letters, actualText, typeface }: DrawnText): boolean {
  if (actualText) return actualText.some(isRightToLeftCode);
  return typeface.hasRightToLeft && letters.some((letter: Letter): boolean => letter.codes.some(isRightToLeftCode));
}

/** The characters as letters that share the room of the objects, from `start` on, that stand for them. */
function spellOut(
  actualText: ActualText,
  line: readonly DrawnText[],
  start: number,
  memory: Float32Array,
): PlacedLetters {
  const text = line[start];
  const { a, b, e, f } = text.matrix;
  let [from, to, top, bottom] = [Infinity, -Infinity, -Infinity, Infinity];
  for (let at = start; line[at]?.actualText === actualText; at++) {
    const { matrix, letters, positions, fontSize } = line[at];
    const offset = ((matrix.e - e) * a + (matrix.f - f) * b) / (a * a + b * b);
    for (const [place, letter] of letters.entries()) {
      const position = offset + memory[(positions >>> 2) + place];
      from = Math.min(from, position);
      to = Math.max(to, position + letter.advance * fontSize);
      top = Math.max(top, letter.top);
      bottom = Math.min(bottom, letter.bottom);
    }
  }
  // Without spaces it is one cluster, like a ligature.
  const parts = actualText.includes(SPACE) ? actualText.map((code: number): number[] => [code]) : [[...actualText]];
  if (actualText.some(isRightToLeftCode)) parts.reverse();
  const step = (to - from) / parts.length;
  const advance = step / text.fontSize;
  const { unmapped, inkTop, inkBottom, shiftX, shiftY } = text.letters[0];
  const toLetter = (codes: number[]): Letter => {
    return {
      codes,
      code: onlyCode(codes),
      unmapped,
      advance,
      left: 0,
      top,
      right: advance,
      bottom,
      inkTop,
      inkBottom,
      shiftX,
      shiftY,
    };
  };
  const floats = new Float32Array(2 * parts.length);
  for (let place = 0; place < parts.length; place++) floats[place] = from + place * step;
  return { letters: parts.map(toLetter), floats, positions: 0, kernings: parts.length };
}
