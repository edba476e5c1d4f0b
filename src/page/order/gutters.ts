import { groupLines, type Line, PHRASE_GAP, type Phrase } from "../text/lines.ts";

/** More white strips than this side by side are a chart or a grid. It keeps the sweep linear. */
const MOST_OPEN = 48;

/** A white strip that runs down through the lines `first` to `last`, with text on both sides. */
export interface Gutter {
  left: number;
  right: number;
  first: number;
  last: number;
}

/** Lines `first` to `last`, to be read down the left of `x` and then down its right. */
export interface Split {
  first: number;
  last: number;
  x: number;
}

interface Strip extends Gutter {
  textLeft: boolean;
  textRight: boolean;
}

/** The largest white strips, tallest and then widest first, found in one sweep down the lines. */
export function findGutters(lines: readonly Line[], em: number): Gutter[] {
  const least = PHRASE_GAP * em;
  const found: Gutter[] = [];
  let open: Strip[] = [];
  for (let index = 0; index < lines.length; index++) {
    const next: Strip[] = [];
    const { phrases } = lines[index];
    let from = -Infinity;
    for (let place = 0; place <= phrases.length; place++) {
      const to = place < phrases.length ? phrases[place].left : Infinity;
      if (to - from >= least && next.length < MOST_OPEN) passThrough(open, from, to, index, least, next);
      if (place < phrases.length) from = Math.max(from, phrases[place].right);
    }
    for (const strip of open) if (strip.last < index && isGutter(strip)) found.push(strip);
    open = next;
  }
  for (const strip of open) if (isGutter(strip)) found.push(strip);
  return found.sort(
    (a: Gutter, b: Gutter): number => b.last - b.first - (a.last - a.first) || b.right - b.left - (a.right - a.left),
  );
}

function isGutter(strip: Strip): boolean {
  return strip.textLeft && strip.textRight && strip.last > strip.first;
}

/**
 * Carries the open strips through one gap of a line. `open` is oldest first within a gap, and a younger strip is
 * kept only where it is wider than the older ones: it takes over if they end.
 */
function passThrough(open: Strip[], from: number, to: number, line: number, least: number, next: Strip[]): void {
  const start = next.length;
  for (const strip of open) {
    const left = Math.max(strip.left, from);
    const right = Math.min(strip.right, to);
    if (right - left < least) continue;
    strip.last = line;
    if (next.length >= MOST_OPEN || isCovered(next, start, left, right, strip.first, least)) continue;
    const textLeft = strip.textLeft || from > -Infinity;
    const textRight = strip.textRight || to < Infinity;
    const isSame = left === strip.left && right === strip.right;
    const isAsBounded = textLeft === strip.textLeft && textRight === strip.textRight;
    next.push(isSame && isAsBounded ? strip : { left, right, first: strip.first, last: line, textLeft, textRight });
  }
  if (isCovered(next, start, from, to, line, least)) return;
  next.push({ left: from, right: to, first: line, last: line, textLeft: from > -Infinity, textRight: to < Infinity });
}

function isCovered(strips: Strip[], start: number, left: number, right: number, first: number, slack: number): boolean {
  for (let index = start; index < strips.length; index++) {
    const strip = strips[index];
    if (strip.first <= first && strip.left <= left + slack && strip.right >= right - slack) return true;
  }
  return false;
}

export function splitAlong({ first, last, left, right }: Gutter): Split {
  return { first, last, x: (left + right) / 2 };
}

/** The lines of the left side, and those of the right. */
export function sidesOf(lines: readonly Line[], { first, last, x }: Split): [Line[], Line[]] {
  const left: Phrase[] = [];
  const right: Phrase[] = [];
  for (let index = first; index <= last; index++) {
    for (const phrase of lines[index].phrases) (phrase.left < x ? left : right).push(phrase);
  }
  return [groupLines(left), groupLines(right)];
}

/** The phrases next to the gutter on its left, and on its right. `meet` is called for each line that has both. */
export function neighboursOf(
  lines: readonly Line[],
  { first, last, x }: Split,
  meet?: (line: Line, left: Phrase, right: Phrase) => void,
): [Phrase[], Phrase[]] {
  const left: Phrase[] = [];
  const right: Phrase[] = [];
  for (let index = first; index <= last; index++) {
    const { phrases } = lines[index];
    let place = 0;
    while (place < phrases.length && phrases[place].left < x) place++;
    if (place > 0) left.push(phrases[place - 1]);
    if (place < phrases.length) right.push(phrases[place]);
    if (place > 0 && place < phrases.length) meet?.(lines[index], phrases[place - 1], phrases[place]);
  }
  return [left, right];
}
