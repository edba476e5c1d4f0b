import { widthOf } from "../../core/geometry.ts";
import type { Line, Phrase } from "../text/lines.ts";
import { FILLED, MOSTLY } from "../text/measures.ts";
import { count } from "../text/numbers.ts";
import { endsWithColon, startsLowerCase } from "./characters.ts";
import { drawnSections, isDrawnInColumns } from "./drawing-order.ts";
import { type Gutter, neighboursOf, type Split, splitAlong } from "./gutters.ts";
import { isLoneMarker } from "./markers.ts";

/** Ems of width below which a side holds numbers or labels, not a column of its own. */
const NARROW = 5;
/** Ems of width that the narrowest column of sentences has: the notes in a textbook's margin. */
const NARROWEST_NOTES = 9;
/** Ems of width below which a strip may be a river: spaces that fall under each other by chance. */
const RIVER = 2;
/** Lines through which a river hardly ever runs. */
const LONGER_THAN_RIVER = 6;

/** What lies next to a gutter on one side. */
interface Side {
  phrases: Phrase[];
  width: number;
}

interface Sides {
  left: Side;
  right: Side;
  /** Lines with text on both sides. */
  shared: number;
  /** Lines whose two sides open with the same word, as the blocks of two signatories do. */
  twins: number;
  /** Lines with nothing but a bullet or a number next to the gutter, before text. */
  markers: number;
}

/** Where the gutter parts columns. None where the text reads across it, as from a label to its value. */
export function splitsAt(lines: readonly Line[], gutter: Gutter, em: number): Split[] {
  const { first, last } = gutter;
  const whole = splitAlong(gutter);
  const sides = measureSides(lines, whole);
  if (sides.left.phrases.length === 0 || sides.right.phrases.length === 0) return [];
  if (pairsUp(sides, em)) return [];
  const sections = drawnSections(lines, whole).filter((part: Split): boolean => isDrawnInColumns(lines, part));
  const covered = sections.reduce((sum: number, part: Split): number => sum + part.last - part.first + 1, 0);
  const isSound = sections.every((part: Split): boolean => part.first === first || !runsOnAt(lines[part.first]));
  if (covered * 2 > last - first && isSound) return sections;
  const isRiver = gutter.right - gutter.left < RIVER * em && sides.shared < LONGER_THAN_RIVER;
  if (!isRiver && (sides.twins >= 2 || (isProse(sides.left, em) && isProse(sides.right, em)))) return [whole];
  return sections;
}

function runsOnAt(line: Line): boolean {
  return line.phrases.some((phrase: Phrase): boolean => startsLowerCase(opening(phrase)));
}

function measureSides(lines: readonly Line[], split: Split): Sides {
  let [shared, twins, markers] = [0, 0, 0];
  const [left, right] = neighboursOf(lines, split, ({ phrases }: Line, before: Phrase, after: Phrase): void => {
    shared++;
    if (isLoneMarker(before)) markers++;
    if (opening(phrases[0]) === opening(after) && endsWithColon(opening(after))) twins++;
  });
  return { left: toSide(left), right: toSide(right), shared, twins, markers };
}

function opening(phrase: Phrase): string {
  return phrase.words[0]?.text ?? "";
}

function toSide(phrases: Phrase[]): Side {
  let left = Infinity;
  let right = -Infinity;
  for (const phrase of phrases) {
    left = Math.min(left, phrase.left);
    right = Math.max(right, phrase.right);
  }
  return { phrases, width: right - left };
}

function mostly({ phrases }: Side, holds: (phrase: Phrase) => boolean): boolean {
  return count(phrases, holds) >= MOSTLY * phrases.length;
}

/** Labels and their values, or titles and their page numbers, in whatever order they were drawn. */
function pairsUp({ left, right, shared, twins, markers }: Sides, em: number): boolean {
  if (markers > 0 && markers >= MOSTLY * shared) return true;
  const isAligned = (side: Side): boolean => shared >= MOSTLY * side.phrases.length;
  if (left.width < NARROW * em && isAligned(left)) return true;
  if (right.width < NARROW * em && isAligned(right)) return true;
  const isLabel = (phrase: Phrase): boolean => endsWithColon(phrase.words.at(-1)?.text ?? "");
  return twins === 0 && isAligned(right) && mostly(left, isLabel) && !mostly(right, isLabel);
}

/** Most lines are about as long as the longer ones, and those are long enough for sentences. */
function isProse(side: Side, em: number): boolean {
  if (side.phrases.length < 3) return false;
  const widths = Float32Array.from(side.phrases, widthOf).sort();
  const full = widths[Math.floor(widths.length * 0.8)];
  return full >= NARROWEST_NOTES * em && widths[Math.floor(widths.length * (1 - MOSTLY))] > FILLED * full;
}
