import { type Box, heightOf, topOf, widthOf } from "../../core/geometry.ts";
import { median } from "../text/numbers.ts";

/** Letters of a stamped word. Fewer are a monogram. */
const LETTERS = { least: 4, most: 16 };
/** Shares of their height by which capitals and digits may miss their line, and that a point or a comma takes. */
const LINE = { miss: 0.1, point: 0.5 };
/** Digits are no wider than this share of their height, unlike the capitals of `.COM`, and so even in their steps. */
const DIGITS = { widest: 0.9, uneven: 0.12 };
/** A step this many times as long as that between two digits holds a space. */
const SPACE = 1.3;

/** The height that most of the letters span. */
interface Line {
  top: number;
  bottom: number;
}

/** Whether these pieces of ink are one level row of capitals, with no emblem beside them. */
export function isCapitals(blots: readonly Box[]): boolean {
  if (blots.length < LETTERS.least || blots.length > LETTERS.most) return false;
  const line = lineOf(blots);
  return blots.every((blot: Box): boolean => spans(blot, line));
}

/** Whether they end as an amount does: a digit, a point or a comma, and two or three more digits. */
export function isAmount(blots: readonly Box[]): boolean {
  if (blots.length < LETTERS.least || blots.length > LETTERS.most) return false;
  const line = lineOf(blots);
  const height = line.bottom - line.top;
  const row = blots.toSorted((a: Box, b: Box): number => a.left - b.left);
  const isDigit = (blot: Box): boolean => spans(blot, line) && widthOf(blot) <= DIGITS.widest * height;
  const isPoint = (blot: Box): boolean =>
    heightOf(blot) <= LINE.point * height && blot.top < line.bottom && blot.bottom >= line.bottom - LINE.miss * height;
  const point = row.findLastIndex(isPoint);
  if (point < 1) return false;
  // A currency may follow, after a space.
  const space = row.findIndex(
    (_: Box, at: number): boolean => at > point + 1 && stepTo(at) > SPACE * stepTo(point + 2),
  );
  const digits = row.slice(point + 1, space < 0 ? undefined : space);
  if (digits.length < 2 || digits.length > 3 || ![row[point - 1], ...digits].every(isDigit)) return false;
  return digits.length === 2 || Math.abs(stepTo(point + 3) - stepTo(point + 2)) <= DIGITS.uneven * height;

  function stepTo(at: number): number {
    return (row[at].left + row[at].right - row[at - 1].left - row[at - 1].right) / 2;
  }
}

function lineOf(blots: readonly Box[]): Line {
  return { top: median(blots.map(topOf)), bottom: median(blots.map(({ bottom }: Box): number => bottom)) };
}

function spans(blot: Box, { top, bottom }: Line): boolean {
  return Math.max(Math.abs(blot.top - top), Math.abs(blot.bottom - bottom)) <= LINE.miss * (bottom - top);
}
