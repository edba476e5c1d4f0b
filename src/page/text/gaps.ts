import { keepBlank, Resident } from "../../core/resident.ts";
import { allocate } from "../../core/scratch.ts";
import { GlyphFlag, SEPARATED } from "../../model/page-content.ts";
import { Class } from "./classes.ts";
import { MOSTLY } from "./measures.ts";
import type { UprightGlyphs } from "./upright.ts";
import { INVISIBLE, MEANING } from "./word.ts";

/** What stands between a glyph and the one on its left. */
export const Gap = {
  NONE: 0,
  /** Room enough for a cell's edge, but not a space: Chinese and Japanese are spread out to fill a line. */
  SEAM: 1,
  SPACE: 2,
} as const;

/** Ems of gap that make a space. The tightest justified lines have a little more, and kerning has less. */
const WORD_GAP = 0.15;
/** Less is enough where the advances leave room for a space too: boxes include overhanging ink. */
const HINTED_GAP = 0.1;
/** The most that an `f` or an italic letter overhangs, in ems. */
const OVERHANG = 0.12;
/** A space character that moves the next letter less than this many ems shows no space. */
const NO_ROOM = 0.02;
/** Ems of gap that make a space beside Chinese or Japanese, where a quarter em is set around Latin text. */
const UNSPACED_GAP = 0.55;
/** Ems between letters from which text is letter-spaced, and beyond which they are cells or labels. */
const MIN_TRACKING = 0.07;
const MAX_TRACKING = 0.7;
/** So many wide gaps in a row are letter-spacing; fewer may be short words. Typed spaces need more proof. */
const TRACKED_GAPS = 3;
const TYPED_GAPS = 5;
/** Glyphs that words have on average, at the least. Between fewer, space characters part cells or letters. */
const SHORTEST_WORDS = 3;
/** Ems beyond its letter at which a mark is no longer on it. */
const MARK_REACH = 0.2;
const WESTERN_LETTER = Class.LETTER | Class.UNSPACED | Class.HANGUL | Class.RIGHT_TO_LEFT;
const LETTER_F = 0x66;
const HINTED = GlyphFlag.GAP_BEFORE | GlyphFlag.BREAK_BEFORE;

/** Judges the gaps of one segment after another, in arrays that it keeps. */
export class GapFinder extends Resident {
  static {
    keepBlank(GapFinder);
  }

  readonly #page: UprightGlyphs;
  /** In ems, by place in the segment. */
  readonly #widths: Float32Array;
  /** The same by break, and not rounded: producers space letters by just as much as a threshold. */
  readonly #exact: Float64Array;
  /** The `Gap` before each glyph of the segment. */
  readonly gaps: Uint8Array;
  /** The places where a word may end: there is a gap, or the text object, the baseline or the meaning changes. */
  readonly breaks: Uint32Array;
  /** For each break, the place of the glyph before it, or of the letter under that if it is a mark. */
  readonly #lasts: Uint32Array;

  constructor(page: UprightGlyphs, longestSegment: number) {
    super();
    this.#page = page;
    const { buffer, offset } = allocate(21 * longestSegment);
    this.#exact = new Float64Array(buffer, offset, longestSegment);
    this.#widths = new Float32Array(buffer, offset + 8 * longestSegment, longestSegment);
    this.breaks = new Uint32Array(buffer, offset + 12 * longestSegment, longestSegment);
    this.#lasts = new Uint32Array(buffer, offset + 16 * longestSegment, longestSegment);
    this.gaps = new Uint8Array(buffer, offset + 20 * longestSegment, longestSegment);
  }

  /** Fills `gaps` and `breaks`, and returns the number of breaks. */
  find(glyphs: readonly number[]): number {
    const { gaps, breaks } = this;
    const widths = this.#widths;
    const count = this.#measure(glyphs);
    let wide = 0;
    let lastWide = -1;
    let tracked = false;
    for (let next = 0; next < count; next++) {
      const at = breaks[next];
      if (gaps[at] === Gap.NONE) continue;
      const last = this.#lasts[next];
      const width = this.#exact[next];
      gaps[at] = this.#judge(glyphs[last], glyphs[at], width, widths[at - 1]);
      if (width < MIN_TRACKING) continue;
      wide = last === lastWide ? wide + 1 : 1;
      lastWide = at;
      if (wide >= TRACKED_GAPS) tracked = true;
    }
    if (tracked) this.#closeTracking(glyphs);
    return count;
  }

  /** Fills `widths` and `breaks`. Each gap that is to be judged is a `SPACE` so far. */
  #measure(glyphs: readonly number[]): number {
    const { x, y, right, size, kind, flags, run } = this.#page;
    const { gaps, breaks } = this;
    const { MARK } = Class;
    const { NONE, SPACE } = Gap;
    const widths = this.#widths;
    const exact = this.#exact;
    const lasts = this.#lasts;
    const first = glyphs[0];
    let last = 0;
    let lastX = x[first];
    let lastY = y[first];
    let lastSize = size[first];
    let lastRun = run[first];
    let lastFlags = flags[first];
    let lastMark = kind[first] & MARK;
    let edge = lastMark ? lastX : right[first];
    let count = 0;
    gaps[0] = SPACE;
    widths[0] = 0;
    for (let at = 1; at < glyphs.length; at++) {
      const index = glyphs[at];
      const origin = x[index];
      const em = size[index];
      const end = right[index];
      const mark = kind[index] & MARK;
      if (mark && origin - edge < MARK_REACH * em) {
        widths[at] = 0;
        gaps[at] = NONE;
        if (end > edge) edge = end;
        continue;
      }
      const own = flags[index];
      const width = (origin - edge) / Math.max(em, lastSize);
      const touches = width < MIN_TRACKING && (own & SEPARATED) === 0;
      widths[at] = width;
      gaps[at] = touches ? NONE : SPACE;
      if (!touches || ((own ^ lastFlags) & MEANING) | lastMark || run[index] !== lastRun || y[index] !== lastY) {
        exact[count] = width;
        lasts[count] = last;
        breaks[count++] = at;
        lastRun = run[index];
        lastY = y[index];
      }
      if (origin !== lastX || end > edge) edge = end;
      last = at;
      lastX = origin;
      lastSize = em;
      lastFlags = own;
      lastMark = mark;
    }
    return count;
  }

  #judge(last: number, index: number, width: number, widthBefore: number): number {
    const { kind, flags, code, run, runs } = this.#page;
    const { font, renderMode } = runs[run[last]];
    const overhangs = font.italic || code[last] === LETTER_F;
    if (flags[index] & GlyphFlag.SPACE_BEFORE) {
      // Where letters overlap, touching is a space. The boxes of an OCR layer are guesses, so its spaces are believed.
      const exact = run[last] === run[index] && widthBefore > -NO_ROOM && !overhangs && renderMode !== INVISIBLE;
      const spurious = exact && Math.abs(width) < NO_ROOM;
      return spurious && kind[last] & kind[index] & Class.LETTER ? Gap.NONE : Gap.SPACE;
    }
    if ((kind[last] | kind[index]) & Class.UNSPACED) {
      return width > UNSPACED_GAP ? Gap.SPACE : width > WORD_GAP ? Gap.SEAM : Gap.NONE;
    }
    const needed = flags[index] & HINTED ? HINTED_GAP - (overhangs ? OVERHANG : 0) : WORD_GAP;
    return width > needed ? Gap.SPACE : Gap.NONE;
  }

  /** Finds the letter-spaced text. A ligature or a kerned pair does not end one. */
  #closeTracking(glyphs: readonly number[]): void {
    const isWide = (at: number): boolean => at < glyphs.length && this.#widths[at] >= MIN_TRACKING;
    for (let start = 1; start < glyphs.length; start++) {
      if (!isWide(start)) continue;
      let end = start + 1;
      while (isWide(end) || (end - start > 1 && isWide(end - 1) && isWide(end + 1) && isWide(end + 2))) end++;
      if (end - start >= TRACKED_GAPS) this.#closeSpaced(glyphs, start, end);
      start = end;
    }
  }

  /** In letter-spaced text, a space is a gap that is wider than the usual one. */
  #closeSpaced(glyphs: readonly number[], from: number, to: number): void {
    const { kind, flags, code, run, runs } = this.#page;
    const widths = this.#widths.slice(from, to).sort();
    const tracking = widths[(widths.length - 1) >> 1];
    if (tracking > MAX_TRACKING) return;
    // Where letters are a space apart, the ordinary words on either side lend it their nearest letters.
    const loose = tracking > WORD_GAP;
    const start = loose && from > 1 && this.gaps[from - 1] === Gap.NONE ? from + 1 : from;
    const end = loose && to < glyphs.length ? to - 1 : to;
    const members = glyphs.slice(start - 1, end);
    const letters = members.filter((index: number): boolean => (kind[index] & WESTERN_LETTER) === Class.LETTER);
    // Spaced figures may be cells, unless space characters part them into words, as in `I N V O I C E  2 0 2 6`.
    const spaces = members.filter(
      (index: number, at: number): boolean => at > 0 && (flags[index] & GlyphFlag.SPACE_BEFORE) !== 0,
    );
    const isWorded = spaces.length > 0 && members.length >= SHORTEST_WORDS * (spaces.length + 1);
    const isLettered = letters.length >= MOSTLY * members.length;
    if (members.length === 0 || !(isLettered || isWorded)) return;
    const spelt = isLettered ? letters : members;
    // A formula has single letters too, among signs and in several fonts.
    const { font } = runs[run[spelt[0]]];
    if (members.some((index: number): boolean => runs[run[index]].font !== font || (kind[index] & Class.SIGN) !== 0))
      return;
    if (loose && !isWordLike(spelt.map((index: number): number => code[index]))) return;

    const widest = tracking + Math.max(WORD_GAP, tracking / 3);
    const usual: number[] = [];
    for (let at = start; at < end; at++) if (this.#widths[at] < widest) usual.push(at);
    const isTyped = (at: number): boolean => (flags[glyphs[at]] & GlyphFlag.SPACE_BEFORE) !== 0;
    const typed = usual.filter(isTyped).length > usual.length / 2;
    if (usual.length < (typed ? TYPED_GAPS : TRACKED_GAPS)) return;
    for (const at of usual) {
      if (typed ? kind[glyphs[at - 1]] & Class.UPPER_CASE : !isTyped(at)) this.gaps[at] = Gap.NONE;
    }
  }
}

/** Not a row of ticks such as `X X X X`, nor of labels such as `A B C D`. */
function isWordLike(codes: readonly number[]): boolean {
  const counting = codes.every((code: number, at: number): boolean => at === 0 || code === codes[at - 1] + 1);
  return !counting && new Set(codes).size > 2;
}
