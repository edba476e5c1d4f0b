import {
  areaOf,
  type Box,
  grown,
  heightOf,
  holdsPoint,
  intersection,
  overlaps,
  union,
  widthOf,
} from "../../core/geometry.ts";
import type { Stroke } from "../../model/annotations.ts";
import type { Shape } from "../../model/page-content.ts";
import { enclosedArea } from "../figures/outlines.ts";
import { glyphsOf, isAlphanumeric, movedTo, type PageText, type Stretch } from "./page-text.ts";

/** In points: the least length of a stroke, and the greatest width of a pen. */
const PEN = { shortest: 6, widest: 4 };
/** Ems above the baseline: where a stroke is on the letters, and where it runs through them. A wavy underline is lower. */
const BAND = { foot: -0.05, head: 0.8, lowest: 0.2, highest: 0.5 };
/** Shares of a word's letters that a stroke must be on, and of the stroke's reach that its words must take. */
const FIT = { word: 0.6, stroke: 0.55 };
/** Ems by which a stroke through words may rise. A steeper one belongs to a drawing. */
const STEEPEST = 2.5;
/** The strokes of an X share this much of their boxes, which hold this share of text and this many letters. */
const CROSS = { shared: 0.6, text: 0.15, letters: 20, straight: 1.1, overhang: 0.15 };
/** Strokes and diagonals that are tried on one page. With more, it holds a drawing. */
const MOST = { strokes: 2000, diagonals: 100 };
/** Points beyond a stroke within which the rest of a word is sought. */
const WORD_REACH = 24;

/** Strokes that cancel some glyphs, and a place where they must show. */
export interface PenStrike {
  strokes: (Shape | Stroke)[];
  glyphs: number[];
  stretch: Stretch;
}

type Polyline = (Shape | Stroke) & { outline: readonly number[] };

/** Slanting and wavy strokes through words, strokes through tilted text, and an X over a passage. */
export function findPenStrikes(text: PageText, shown: readonly Stretch[], pen: readonly Stroke[]): PenStrike[] {
  const { shapes } = text.content;
  const strokes = [...shapes.filter(isPenStroke), ...pen].filter(
    (stroke: Shape | Stroke): stroke is Polyline => Math.max(widthOf(stroke), heightOf(stroke)) >= PEN.shortest,
  );
  if (strokes.length === 0 || strokes.length > MOST.strokes) return [];
  const index = text.indexOf(shown);
  const wordsNear = (box: Box, share: number): Stretch[] => {
    const area = grown(box, share * widthOf(box), share * heightOf(box));
    if (index.near(box).length === 0) return [];
    // The rest of a word may be drawn apart from the letters that the stroke touches.
    const words = text.wordsOf(index.near(grown(area, WORD_REACH)));
    return words.filter((word: Stretch): boolean => overlaps(word, area));
  };
  const crosses = findCrosses(strokes).flatMap((pair: Polyline[]): PenStrike[] =>
    crossOut(pair, wordsNear(union(pair[0], pair[1]), CROSS.overhang)),
  );
  const strikes = strokes.flatMap((stroke: Polyline, at: number): PenStrike[] => {
    text.checkpoint();
    const isPlotted = meet(strokes[at - 1], stroke) || meet(stroke, strokes[at + 1]);
    return isPlotted ? [] : strikeThrough(text, stroke, wordsNear(stroke, 0));
  });
  return crosses.concat(strikes);
}

/** A line, or the filled outline of one, as tablets and some editors write it. */
function isPenStroke(shape: Shape): boolean {
  const { outline, fill, rounded, strokeWidth } = shape;
  if (!outline || rounded) return false;
  if (fill === undefined) return strokeWidth <= PEN.widest;
  const reach = Math.hypot(widthOf(shape), heightOf(shape));
  return reach > 2 * PEN.shortest && enclosedArea(outline) < Math.min(PEN.widest / 2, reach / 10) * reach;
}

/** A chart draws its line piece by piece. */
function meet(a: Polyline | undefined, b: Polyline | undefined): boolean {
  if (!a || !b || !("order" in a)) return false;
  return Math.hypot((a.outline.at(-2) ?? 0) - b.outline[0], (a.outline.at(-1) ?? 0) - b.outline[1]) < 0.1;
}

function strikeThrough(text: PageText, stroke: Polyline, words: readonly Stretch[]): PenStrike[] {
  const glyphs: number[] = [];
  let [length, reach] = [0, 0];
  let sample: Stretch | undefined;
  const { x, y } = text.glyphs;
  const frames = new Map<number, StrokeFrame>();
  for (const word of words) {
    const { from, to, run, em } = word;
    const frame = frames.get(run.angle) ?? turned(stroke, run.angle);
    frames.set(run.angle, frame);
    const { cos, sin, along, down } = frame;
    if (frame.rise > STEEPEST * em) continue;
    const middleOf = (at: number): number => {
      const { left, top, right, bottom } = text.box(at);
      return ((left + right) * cos + (top + bottom) * sin) / 2;
    };
    const own = glyphsOf(word);
    const heightsAt = (at: number): number[] =>
      crossings(along, down, middleOf(at)).map((place: number): number => (y[at] * cos - x[at] * sin - place) / em);
    if (!runsThrough(own.map(heightsAt))) continue;
    glyphs.push(...own);
    length += 2 * (middleOf(from) - x[from] * cos - y[from] * sin) + middleOf(to - 1) - middleOf(from);
    reach = frame.reach;
    sample ??= movedTo(grown(text.box((from + to) >> 1), em / 2), word);
  }
  // A slash through one sign negates it.
  const letters = glyphs.filter((at: number): boolean => isAlphanumeric(text.glyphs.code[at])).length;
  return sample && letters > 1 && length >= FIT.stroke * reach ? [{ strokes: [stroke], glyphs, stretch: sample }] : [];
}

/** A stroke's points along and across text at some angle, and how far it reaches each way. */
interface StrokeFrame {
  cos: number;
  sin: number;
  along: number[];
  down: number[];
  reach: number;
  rise: number;
}

function turned({ outline }: Polyline, angle: number): StrokeFrame {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const [along, down]: number[][] = [[], []];
  for (let at = 0; at < outline.length; at += 2) {
    along.push(outline[at] * cos + outline[at + 1] * sin);
    down.push(outline[at + 1] * cos - outline[at] * sin);
  }
  const [reach, rise] = [along, down].map((places: number[]): number => Math.max(...places) - Math.min(...places));
  return { cos, sin, along, down, reach, rise };
}

/** Where the stroke passes a place along the line. */
function crossings(along: readonly number[], down: readonly number[], place: number): number[] {
  const found: number[] = [];
  for (let at = 1; at < along.length; at++) {
    if (along[at - 1] < place === along[at] < place) continue;
    found.push(down[at - 1] + ((place - along[at - 1]) / (along[at] - along[at - 1])) * (down[at] - down[at - 1]));
  }
  return found;
}

/** `heights` are where the stroke passes each glyph of a word. A tight ring passes above and below, and not between. */
function runsThrough(heights: readonly number[][]): boolean {
  const on = heights.flatMap((passes: number[]): number[] => {
    const inside = passes.filter((height: number): boolean => height > BAND.foot && height < BAND.head);
    const isRinged = passes.length === 2 && Math.abs(passes[0] - passes[1]) > BAND.highest;
    return inside.length === 0 || isRinged ? [] : [inside.reduce((a: number, b: number) => a + b) / inside.length];
  });
  const mean = on.reduce((sum: number, height: number): number => sum + height, 0) / on.length;
  return on.length >= FIT.word * heights.length && mean >= BAND.lowest && mean <= BAND.highest;
}

function findCrosses(strokes: readonly Polyline[]): Polyline[][] {
  const diagonals = strokes.filter((stroke: Polyline): boolean => {
    const { outline } = stroke;
    let length = 0;
    for (let at = 2; at < outline.length; at += 2) {
      length += Math.hypot(outline[at] - outline[at - 2], outline[at + 1] - outline[at - 1]);
    }
    const isStraight = length < CROSS.straight * Math.hypot(widthOf(stroke), heightOf(stroke));
    return isStraight && Math.min(widthOf(stroke), heightOf(stroke)) > PEN.shortest;
  });
  if (diagonals.length > MOST.diagonals) return [];
  const falls = ({ outline }: Polyline): boolean =>
    ((outline.at(-2) ?? 0) - outline[0]) * ((outline.at(-1) ?? 0) - outline[1]) > 0;
  const rising = diagonals.filter((stroke: Polyline): boolean => !falls(stroke));
  return diagonals.filter(falls).flatMap((one: Polyline): Polyline[][] => {
    const other = rising.find(
      (each: Polyline): boolean => areaOf(intersection(one, each)) > CROSS.shared * Math.max(areaOf(one), areaOf(each)),
    );
    return other ? [[one, other]] : [];
  });
}

/** An X cancels each word whose middle it spans, and the ends of lines that stick out a little. */
function crossOut(strokes: Polyline[], near: readonly Stretch[]): PenStrike[] {
  const [a, b] = strokes;
  const span = union(a, b);
  const covered = near.reduce((sum: number, stretch: Stretch): number => sum + areaOf(intersection(stretch, span)), 0);
  const glyphs = near.flatMap((word: Stretch): number[] => {
    const level = word.run.angle % 180 === 0;
    const area = grown(span, level ? CROSS.overhang * widthOf(span) : 0, level ? 0 : CROSS.overhang * heightOf(span));
    return holdsPoint(area, (word.left + word.right) / 2, (word.top + word.bottom) / 2) ? glyphsOf(word) : [];
  });
  if (glyphs.length < CROSS.letters || covered < CROSS.text * areaOf(span)) return [];
  const [x, y] = [(a.left + a.right) / 2, (a.top + a.bottom) / 2];
  const stretch = movedTo(grown({ left: x, top: y, right: x, bottom: y }, 2 * near[0].em), near[0]);
  return [{ strokes, glyphs, stretch }];
}
