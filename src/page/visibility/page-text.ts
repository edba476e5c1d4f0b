import { LETTER_OR_DIGIT } from "../../core/characters.ts";
import type { Checkpoint } from "../../core/deadline.ts";
import { type Box, heightOf, holdsPoint } from "../../core/geometry.ts";
import { keepBlank, Resident } from "../../core/resident.ts";
import { sortBy } from "../../core/sort.ts";
import { type Glyphs, type PageContent, SEPARATED, type TextRun } from "../../model/page-content.ts";
import { BoxIndex } from "./box-index.ts";

/** Longer runs are cut, so that a look at one stretch has a bounded cost. */
const MOST_GLYPHS = 128;
/** A box and an advance this many times off the font size show that the size is no em, as in Type 3 fonts. */
const ODD_SIZE = { box: 3, advance: 1.3 };
/** Ems above and below the baseline that hold most of any glyph's ink. */
export const WHOLE_GLYPH = { above: 0.75, below: 0.2, inset: 0 };
/** The middle of a letter: what must be covered for it to be unreadable, clear of its neighbours' edges. */
export const GLYPH_CORE = { above: 0.55, below: -0.1, inset: 0.25 };

/** Glyphs of one run that follow one another. Most decisions are made once for a stretch. */
export interface Stretch extends Box {
  from: number;
  to: number;
  run: TextRun;
  em: number;
}

/** The same glyphs, to be looked at in another place. */
export function movedTo({ left, top, right, bottom }: Box, { from, to, run, em }: Stretch): Stretch {
  return { left, top, right, bottom, from, to, run, em };
}

export function glyphsOf({ from, to }: { from: number; to: number }): number[] {
  const glyphs: number[] = [];
  for (let at = from; at < to; at++) glyphs.push(at);
  return glyphs;
}

export function isAlphanumeric(code: number): boolean {
  return LETTER_OR_DIGIT.test(String.fromCodePoint(code));
}

/** A box in the frame where text at `angle`, a multiple of 90, runs left to right. */
export function upright(box: Box, angle: number): Box {
  if (angle === 0) return box;
  const { left, top, right, bottom } = box;
  if (angle === 90) return { left: top, top: -right, right: bottom, bottom: -left };
  if (angle === 180) return { left: -right, top: -bottom, right: -left, bottom: -top };
  return angle === 270 ? { left: -bottom, top: left, right: -top, bottom: right } : box;
}

export function displayed(box: Box, angle: number): Box {
  return upright(box, (360 - angle) % 360);
}

/** A page's glyphs, with the ways to find and measure them. */
export class PageText extends Resident {
  static {
    keepBlank(PageText);
  }

  readonly content: PageContent;
  readonly glyphs: Glyphs;
  readonly page: Box;
  readonly stretches: Stretch[];
  readonly checkpoint: Checkpoint;
  readonly #indexes: BoxIndex<Box>[] = [];
  #stretchIndex: BoxIndex<Stretch> | undefined;
  #gaveUp = false;

  constructor(content: PageContent, checkpoint: Checkpoint) {
    super();
    this.content = content;
    this.glyphs = content.glyphs;
    this.page = { left: 0, top: 0, right: content.width, bottom: content.height };
    this.stretches = findStretches(content);
    this.checkpoint = checkpoint;
  }

  /** Some check was cut short, because the page is too crowded for it. */
  get unchecked(): boolean {
    return this.#gaveUp || this.#indexes.some((index: BoxIndex<Box>): boolean => index.overloaded);
  }

  giveUp(): void {
    this.#gaveUp = true;
  }

  indexOf<T extends Box>(items: readonly T[]): BoxIndex<T> {
    const index = new BoxIndex(items, this.page);
    this.#indexes.push(index);
    return index;
  }

  near(area: Box): readonly Stretch[] {
    this.checkpoint();
    this.#stretchIndex ??= this.indexOf(this.stretches);
    return this.#stretchIndex.near(area);
  }

  /** The glyphs whose middle lies in the area, in text order. */
  within(area: Box): number[] {
    const found: number[] = [];
    for (const stretch of this.near(area)) {
      for (let at = stretch.from; at < stretch.to; at++) if (this.liesIn(area, at, stretch)) found.push(at);
    }
    return sortBy(found, Number);
  }

  liesIn(area: Box, at: number, stretch: Stretch): boolean {
    const { left, top, right, bottom } = this.part(at, stretch, GLYPH_CORE);
    return holdsPoint(area, (left + right) / 2, (top + bottom) / 2);
  }

  box(at: number): Box {
    const { left, top, right, bottom } = this.glyphs;
    return { left: left[at], top: top[at], right: right[at], bottom: bottom[at] };
  }

  /** In the upright frame of `angle`. */
  baseline(at: number, angle: number): number {
    const { x, y } = this.glyphs;
    if (angle % 180 === 0) return angle === 0 ? y[at] : -y[at];
    return angle === 90 ? -x[at] : x[at];
  }

  /** A band of a glyph, measured from its baseline: its own box follows the font's ascent, which may be anything. */
  part(at: number, { run, em }: Stretch, band: typeof WHOLE_GLYPH): Box {
    if (run.angle % 90 !== 0 || em !== run.size) return this.box(at);
    const { left, right } = upright(this.box(at), run.angle);
    const baseline = this.baseline(at, run.angle);
    const inset = (right - left) * band.inset;
    const top = baseline - band.above * em;
    const bottom = baseline + band.below * em;
    return displayed({ left: left + inset, top, right: right - inset, bottom }, run.angle);
  }

  /** Whether the glyph carries on the line of the one before it. */
  continuesLine(at: number): boolean {
    if (at === 0) return false;
    const { angle } = this.content.runs[this.glyphs.run[at]];
    const [before, box] = [upright(this.box(at - 1), angle), upright(this.box(at), angle)];
    const gap = Math.max(box.left - before.right, before.left - box.right);
    const middle = (box.top + box.bottom) / 2;
    return gap < 1.5 * heightOf(box) && middle >= before.top && middle <= before.bottom;
  }

  /** The words of the stretches, each as a stretch with the run of its first glyph. Browsers draw a word in pieces. */
  wordsOf(stretches: readonly Stretch[]): Stretch[] {
    const words: Stretch[] = [];
    const { flags, left, top, right, bottom } = this.glyphs;
    let word: Stretch | undefined;
    for (const { from, to, run, em } of stretches.toSorted((a: Stretch, b: Stretch): number => a.from - b.from)) {
      for (let at = from; at < to; at++) {
        if (word?.to === at && !(flags[at] & SEPARATED) && at - word.from < MOST_GLYPHS) {
          word.left = Math.min(word.left, left[at]);
          word.top = Math.min(word.top, top[at]);
          word.right = Math.max(word.right, right[at]);
          word.bottom = Math.max(word.bottom, bottom[at]);
          word.to++;
        } else {
          word = { left: left[at], top: top[at], right: right[at], bottom: bottom[at], from: at, to: at + 1, run, em };
          words.push(word);
        }
      }
    }
    return words;
  }

  hasWords({ from, to }: { from: number; to: number }): boolean {
    return this.glyphs.code.subarray(from, to).some(isAlphanumeric);
  }

  /** A glyph that is skipped parts its neighbours, unless `joined` says that it was only a copy. */
  quote(glyphs: readonly number[], joined = false): string {
    const { code, flags } = this.glyphs;
    const spell = (at: number, place: number): string =>
      (place > 0 && (flags[at] & SEPARATED || (!joined && glyphs[place - 1] !== at - 1)) ? " " : "") +
      String.fromCodePoint(code[at]);
    return glyphs.map(spell).join("");
  }
}

function findStretches({ glyphs, runs }: PageContent): Stretch[] {
  const { count, run: runOf, left: lefts, top: tops, right: rights, bottom: bottoms } = glyphs;
  const stretches: Stretch[] = [];
  for (let from = 0, to = 0; from < count; from = to) {
    const index = runOf[from];
    const end = Math.min(count, from + MOST_GLYPHS);
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (; to < end && runOf[to] === index; to++) {
      if (lefts[to] < left) left = lefts[to];
      if (tops[to] < top) top = tops[to];
      if (rights[to] > right) right = rights[to];
      if (bottoms[to] > bottom) bottom = bottoms[to];
    }
    const run = runs[index];
    const level = run.angle % 180 === 0;
    const across = level ? bottom - top : right - left;
    const advance = level ? rights[from] - lefts[from] : bottoms[from] - tops[from];
    const isOdd =
      (across > run.size * ODD_SIZE.box && advance > run.size * ODD_SIZE.advance) || across * ODD_SIZE.box < run.size;
    const em = isOdd && run.angle % 90 === 0 ? Math.min(across, ODD_SIZE.box * advance) || run.size : run.size;
    stretches.push({ left, top, right, bottom, from, to, run, em });
  }
  return stretches;
}
