import type { Box } from "../../core/geometry.ts";
import { keepLine, type LineRegion, NUMBERS_PER_WORD } from "../../model/lines.ts";

/** From the frame in which a page was laid out to the page as it is displayed. */
export interface Placing {
  page: number;
  /** Degrees by which the frame is turned. */
  angle: number;
  toDisplay(box: Box): Box;
}

/** `countOf` gives a word's characters, as `countCharacters` counts them. Its page is set by `placeLines`. */
export function toLineRegion<T extends Box>(words: readonly T[], countOf: (word: T, at: number) => number): LineRegion {
  const first = words[0];
  const last = words[words.length - 1];
  const vertical = Math.abs(last.top - first.top) > Math.abs(last.left - first.left) + (first.right - first.left) / 2;
  let { left, top, right, bottom } = first;
  const packed = new Array<number>(NUMBERS_PER_WORD * words.length);
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (word.left < left) left = word.left;
    if (word.top < top) top = word.top;
    if (word.right > right) right = word.right;
    if (word.bottom > bottom) bottom = word.bottom;
    packed[NUMBERS_PER_WORD * at] = countOf(word, at);
    // `| 0` keeps the array one of small integers, which crosses threads and turns into JSON at half the cost.
    packed[NUMBERS_PER_WORD * at + 1] = Math.floor(vertical ? word.top : word.left) | 0;
    packed[NUMBERS_PER_WORD * at + 2] = Math.ceil(vertical ? word.bottom : word.right) | 0;
  }
  const box = { left: tenths(left), top: tenths(top), right: tenths(right), bottom: tenths(bottom) };
  return keepLine(0, box, vertical, packed);
}

export function placeLines(lines: LineRegion[], { page, angle, toDisplay }: Placing): void {
  for (let index = 0; index < lines.length; index++) {
    if (angle !== 0) lines[index] = turn(lines[index], toDisplay);
    lines[index].page = page;
  }
}

function turn({ box, vertical, words }: LineRegion, toDisplay: Placing["toDisplay"]): LineRegion {
  const boxes: Box[] = [];
  for (let at = 0; at < words.length; at += NUMBERS_PER_WORD) {
    const [start, end] = [words[at + 1], words[at + 2]];
    boxes.push(toDisplay(vertical ? { ...box, top: start, bottom: end } : { ...box, left: start, right: end }));
  }
  return toLineRegion(boxes, (_: Box, at: number): number => words[at * NUMBERS_PER_WORD]);
}

function tenths(points: number): number {
  return Math.round(points * 10) / 10 + 0;
}
