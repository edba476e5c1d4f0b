import type { Box } from "../core/geometry.ts";
import { keepListYoung, keepYoung } from "../core/young.ts";

/** A place in the document. */
export interface Region {
  page: number;
  box: Box;
}

/** Where one line of a block or a cell stands, and each of its words. */
export interface LineRegion extends Region {
  /** The words follow each other down or up the page. */
  vertical?: true;
  /**
   * Three numbers for each word, in reading order: its characters other than white space and hyphens, and where
   * it starts and ends along the line, in whole points. An object for each word would take ten times the memory.
   */
  words: number[];
}

export const NUMBERS_PER_WORD = 3;

/** A line that is kept for its document, with copies of the box and the words. */
export function keepLine(page: number, place: Box, vertical: boolean, numbers: readonly number[]): LineRegion {
  const box = keepYoung(place);
  const words = keepListYoung(numbers);
  return keepYoung(vertical ? { page, box, vertical, words } : { page, box, words });
}

/** White space and hyphens do not count, since joining lines adds and removes them. */
export function countCharacters(text: string, from: number = 0, to: number = text.length): number {
  let count = 0;
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x20 && code !== 0x2d && code !== 0xad && code !== 0x2010) count++;
  }
  return count;
}

/** The lines, cut down to the words that hold the characters from `from` to `to`, as `countCharacters` counts them. */
export function sliceLines(lines: readonly LineRegion[], from: number, to: number): LineRegion[] {
  const sliced: LineRegion[] = [];
  let passed = 0;
  for (const line of lines) {
    if (passed >= to) break;
    const words: number[] = [];
    for (let at = 0; at < line.words.length; at += NUMBERS_PER_WORD) {
      const [start, end] = [passed, passed + line.words[at]];
      if (end > from && start < to) {
        words.push(Math.min(end, to) - Math.max(start, from), line.words[at + 1], line.words[at + 2]);
      }
      passed = end;
    }
    if (words.length > 0) sliced.push({ ...line, box: boxAround(words, line), words });
  }
  return sliced;
}

function boxAround(words: readonly number[], { box, vertical }: LineRegion): Box {
  let [start, end] = [Infinity, -Infinity];
  for (let at = 0; at < words.length; at += NUMBERS_PER_WORD) {
    start = Math.min(start, words[at + 1]);
    end = Math.max(end, words[at + 2]);
  }
  return vertical
    ? { ...box, top: Math.max(box.top, start), bottom: Math.min(box.bottom, end) }
    : { ...box, left: Math.max(box.left, start), right: Math.min(box.right, end) };
}
