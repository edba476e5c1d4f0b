import { UNDERSCORE } from "../../core/characters.ts";
import type { Checkpoint } from "../../core/deadline.ts";
import { firstIndex, sortBy } from "../../core/sort.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { ALPHANUMERIC, Class } from "./classes.ts";
import { GLYPHS_PER_CHECKPOINT } from "./segments.ts";
import type { UprightGlyphs } from "./upright.ts";

/** Ems above a blank's baseline at which a value is typed on it, and below. The line before is further up. */
const ABOVE = 0.6;
const BELOW = 0.2;
/** Blanks of one line that are looked at. It keeps the time linear. */
const MOST_IN_LINE = 32;

/** For each glyph of a value, where it stands once the value has taken its blank's place, line and width alike. */
export type Room = Map<number, { left: number; right: number; baseline: number }>;

/** A row of underscores. */
interface Blank {
  glyphs: number[];
  left: number;
  right: number;
  baseline: number;
  angle: number;
  /** The letters and digits on it. */
  value: number[];
}

/** A blank that has a value typed on it is only the value's underline: its underscores count as showing nothing. */
export function dropFilledBlanks(page: UprightGlyphs, checkpoint: Checkpoint): Room {
  const room: Room = new Map();
  if (!page.code.includes(UNDERSCORE)) return room;
  const { count, code, x, y, right, size, angle, flags, kind } = page;
  const blanks = findBlanks(page);
  let near: Blank[] = [];
  for (let index = 0; index < count; index++) {
    if (index === 0 || y[index] !== y[index - 1]) {
      const from = firstIndex(blanks, (blank: Blank): boolean => blank.baseline < y[index] - BELOW * size[index]);
      const to = firstIndex(blanks, (blank: Blank): boolean => blank.baseline < y[index] + ABOVE * size[index]);
      near = blanks.slice(from, Math.min(to, from + MOST_IN_LINE));
    }
    if (index % GLYPHS_PER_CHECKPOINT === 0) checkpoint();
    if (near.length === 0 || code[index] === UNDERSCORE || flags[index] & GlyphFlag.HIDDEN) continue;
    if (!(kind[index] & ALPHANUMERIC)) continue;
    const middle = (x[index] + right[index]) / 2;
    for (const blank of near) {
      if (middle > blank.left && middle < blank.right && blank.angle === angle[index]) blank.value.push(index);
    }
  }
  for (const blank of blanks) {
    if (blank.value.length === 0) continue;
    for (const index of blank.glyphs) kind[index] = Class.BLANK;
    const value = sortBy(blank.value, (index: number): number => x[index]);
    for (const [at, index] of value.entries()) {
      const [left, end] = [at === 0 ? blank.left : x[index], at === value.length - 1 ? blank.right : right[index]];
      room.set(index, { left, right: end, baseline: blank.baseline });
    }
  }
  return room;
}

/** From the top. The letters of a value may be drawn between the underscores. */
function findBlanks({ count, code, x, y, right, size, angle }: UprightGlyphs): Blank[] {
  const blanks: Blank[] = [];
  let open: Blank | undefined;
  for (let index = code.indexOf(UNDERSCORE); index >= 0 && index < count; index = code.indexOf(UNDERSCORE, index + 1)) {
    if (open?.baseline !== y[index] || Math.abs(x[index] - open.right) > BELOW * size[index]) {
      open = { glyphs: [], left: x[index], right: 0, baseline: y[index], angle: angle[index], value: [] };
      blanks.push(open);
    }
    open.glyphs.push(index);
    open.right = right[index];
  }
  // One underscore is a character of a name, whatever stands near it.
  return sortBy(
    blanks.filter(({ glyphs }: Blank): boolean => glyphs.length > 1),
    ({ baseline }: Blank): number => baseline,
  );
}
