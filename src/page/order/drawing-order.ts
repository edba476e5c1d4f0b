import { sortBy } from "../../core/sort.ts";
import { type Line, type Phrase, phrasesOf } from "../text/lines.ts";
import { count } from "../text/numbers.ts";
import type { Split } from "./gutters.ts";

/** For each line, whether all above it was drawn before all from it on: the file finished one part before the next. */
export function freshStarts(lines: readonly Line[]): boolean[] {
  const earliestFrom = new Array<number>(lines.length + 1).fill(Infinity);
  for (let index = lines.length - 1; index >= 0; index--) {
    let earliest = earliestFrom[index + 1];
    for (const { order } of lines[index].phrases) earliest = Math.min(earliest, order);
    earliestFrom[index] = earliest;
  }
  let latest = -Infinity;
  return lines.map(({ phrases }: Line, index: number): boolean => {
    const isFresh = latest <= earliestFrom[index];
    for (const { order } of phrases) latest = Math.max(latest, order);
    return isFresh;
  });
}

/** The parts of a split, of several lines each, that were drawn one after the other. */
export function drawnSections(lines: readonly Line[], { first, last, x }: Split): Split[] {
  const fresh = freshStarts(lines.slice(first, last + 1));
  const sections: Split[] = [];
  for (let start = 0, end = 1; start < fresh.length; start = end++) {
    while (end < fresh.length && !fresh[end]) end++;
    if (end - start > 1) sections.push({ first: first + start, last: first + end - 1, x });
  }
  return sections;
}

export function inDrawingOrder(lines: readonly Line[]): Phrase[] {
  return sortBy(phrasesOf(lines), orderOf);
}

function orderOf({ order }: Phrase): number {
  return order;
}

/** Whether the drawing stayed on one side for several lines, rather than crossing the gutter on each. */
export function isDrawnInColumns(lines: readonly Line[], { first, last, x }: Split): boolean {
  const crossings = count(
    inDrawingOrder(lines.slice(first, last + 1)),
    (phrase: Phrase, index: number, all: readonly Phrase[]): boolean =>
      index > 0 && phrase.left < x !== all[index - 1].left < x,
  );
  return crossings > 0 && crossings <= Math.max(2, (last - first + 1) / 2);
}
