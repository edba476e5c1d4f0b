import { keepBlank, Resident } from "../../core/resident.ts";
import { allocate } from "../../core/scratch.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { placeAccents } from "./accents.ts";
import { toLogical } from "./bidi.ts";
import type { Room } from "./blanks.ts";
import { ALPHANUMERIC, Class } from "./classes.ts";
import { Gap, GapFinder } from "./gaps.ts";
import { isLowered, isRaised, markScripts } from "./scripts.ts";
import type { Segment } from "./segments.ts";
import { respell } from "./spelling.ts";
import type { Strokes } from "./strokes.ts";
import type { UprightGlyphs } from "./upright.ts";
import { INVISIBLE, MEANING, type Word } from "./word.ts";

/** Ems by which a letter runs under the next beyond any kerning, and by which text is set in from a cell's edge. */
const OVERRUN = 0.3;
/** A soft hyphen narrower than this many ems is not drawn. */
const DRAWN_HYPHEN = 0.1;
const SOFT_HYPHEN = 0xad;
const FILL_AND_STROKE = 2;
const IRREGULAR = Class.RESPELLED | Class.MARK | Class.RIGHT_TO_LEFT;
const UTF_16 = new TextDecoder("utf-16le", { ignoreBOM: true });

/** Cuts segments into words. */
export class WordBuilder extends Resident {
  static {
    keepBlank(WordBuilder);
  }

  readonly #page: UprightGlyphs;
  readonly #gaps: GapFinder;
  readonly #strokes: Strokes;
  readonly #room: Room;
  /** One UTF-16 unit for each glyph, so that places agree. Words with wider codes are spelled by themselves. */
  readonly #text: string;

  constructor(page: UprightGlyphs, strokes: Strokes, room: Room, longestSegment: number) {
    super();
    this.#room = room;
    const { buffer, offset } = allocate(2 * page.count);
    const units = new Uint16Array(buffer, offset, page.count);
    units.set(page.code);
    this.#text = UTF_16.decode(units);
    this.#strokes = strokes;
    this.#page = page;
    this.#gaps = new GapFinder(page, longestSegment);
  }

  /** Adds the words of a segment to `words`, left to right. */
  build(segment: Segment, words: Word[]): void {
    const glyphs = this.#prepare(segment);
    const count = this.#gaps.find(glyphs);
    const { gaps, breaks } = this.#gaps;
    const first = words.length;
    let start = 0;
    for (let next = 0; next <= count; next++) {
      const at = next < count ? breaks[next] : glyphs.length;
      if (next < count && gaps[at] === Gap.NONE && !this.#endsWord(glyphs, at)) continue;
      words[words.length] = this.#word(glyphs, start, at, gaps[start] !== Gap.SPACE);
      start = at;
    }
    markScripts(words, first);
  }

  /** For a glyph with no gap before it. A cell's wall becomes a space. */
  #endsWord(glyphs: readonly number[], at: number): boolean {
    const { kind, flags, run, y } = this.#page;
    const index = glyphs[at];
    if (kind[index] & Class.MARK) return false;
    let base = at - 1;
    while (base > 0 && kind[glyphs[base]] & Class.MARK) base--;
    const last = glyphs[base];
    const alike = ((flags[index] ^ flags[last]) & MEANING) === 0;
    if (alike && run[index] === run[last] && y[index] === y[last]) return false;
    if (this.#strokes.exist && run[index] !== run[last] && this.#crossesWall(last, index)) {
      this.#gaps.gaps[at] = Gap.SPACE;
      return true;
    }
    return !alike || this.#parts(last, index);
  }

  #prepare({ glyphs, kinds }: Segment): number[] {
    const { code, x, right, size, dropped } = this.#page;
    if (kinds & Class.ACCENT) placeAccents(this.#page, glyphs);
    if (!(kinds & Class.RESPELLED)) return glyphs;
    const drawn = glyphs.filter((index: number, at: number): boolean => {
      if (code[index] !== SOFT_HYPHEN || at === glyphs.length - 1) return true;
      return Math.min(right[index], x[glyphs[at + 1]]) - x[index] >= DRAWN_HYPHEN * size[index];
    });
    dropped.blank += glyphs.length - drawn.length;
    return drawn;
  }

  /** Whether two glyphs that touch belong to different words all the same. */
  #parts(last: number, index: number): boolean {
    const { y, size, kind, run, runs } = this.#page;
    if (runs[run[last]].link !== runs[run[index]].link) return true;
    if (runs[run[index]].renderMode === INVISIBLE) return false;
    const rise = y[last] - y[index];
    if (rise === 0) return false;
    if (isRaised(size[index], rise, size[last]) || isRaised(size[last], -rise, size[index])) return true;
    return (kind[last] & kind[index] & Class.DIGIT) !== 0 && isLowered(size[index], -rise, size[last]);
  }

  /** Text that a spreadsheet cuts off at its cell's edge touches the next cell's, or runs under it. */
  #crossesWall(last: number, index: number): boolean {
    const { x, y, right, size, kind, angle, frame } = this.#page;
    const overlaps = right[last] - x[index] > OVERRUN * size[index];
    if (!overlaps && !((kind[last] ^ kind[index]) & Class.LETTER)) return false;
    if (!(kind[last] & ALPHANUMERIC) || angle[index] !== frame.angle) return false;
    return this.#strokes.hasWall(x[index] - OVERRUN * size[index], x[index] + 1, y[index] - size[index] / 3);
  }

  #word(glyphs: readonly number[], start: number, end: number, attached: boolean): Word {
    const page = this.#page;
    const { kind, left: lefts, top: tops, right: rights, bottom: bottoms } = page;
    const first = glyphs[start];
    let left = lefts[first];
    let top = tops[first];
    let right = rights[first];
    let bottom = bottoms[first];
    // Glyphs that were not drawn one after the other are spelled one by one too.
    let kinds = kind[first];
    // A bracket or a quotation mark is often in another font than the word, so the first letter or figure speaks for it.
    let main = first;
    for (let at = start + 1; at < end; at++) {
      const index = glyphs[at];
      if (!(kinds & ALPHANUMERIC) && kind[index] & ALPHANUMERIC) main = index;
      kinds |= index - first === at - start ? kind[index] : kind[index] | Class.RESPELLED;
      if (lefts[index] < left) left = lefts[index];
      if (tops[index] < top) top = tops[index];
      if (rights[index] > right) right = rights[index];
      if (bottoms[index] > bottom) bottom = bottoms[index];
    }
    let baseline = page.y[main];
    for (let at = start; at < end && this.#room.size > 0; at++) {
      const room = this.#room.get(glyphs[at]);
      if (room) [left, right, baseline] = [Math.min(left, room.left), Math.max(right, room.right), room.baseline];
    }
    const run = page.runs[page.run[main]];
    const rtl = (kinds & Class.RIGHT_TO_LEFT) !== 0;
    const regular = !(kinds & IRREGULAR);
    const shown = regular ? this.#text.slice(first, first + end - start) : this.#spell(glyphs.slice(start, end), rtl);
    return {
      left,
      top,
      right,
      bottom,
      text: rtl ? toLogical(shown, true) : shown,
      visual: shown,
      baseline,
      size: page.size[main],
      font: run.font,
      run,
      order: first,
      glyphs: end - start,
      bold: run.font.bold || run.renderMode === FILL_AND_STROKE || run.doubled === true || page.doubled[main] === 1,
      direction: rtl ? "rtl" : kinds & Class.LETTER ? "ltr" : "neutral",
      superscript: false,
      raised: undefined,
      attached,
      flags: page.flags[first] & (MEANING | GlyphFlag.SPACE_BEFORE),
    };
  }

  #spell(glyphs: readonly number[], rtl: boolean): string {
    const { code } = this.#page;
    const parts = glyphs.map((index: number): string => {
      const spelled = respell(code[index]);
      return rtl && spelled.length > 1 ? [...spelled].reverse().join("") : spelled;
    });
    return rtl ? parts.join("") : parts.join("").normalize("NFC");
  }
}
