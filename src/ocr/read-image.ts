import type { Checkpoint } from "../core/deadline.ts";
import { areaOf, type Box, intersection } from "../core/geometry.ts";
import type { Steps } from "../core/steps.ts";
import { findBlobs, type InkBlob } from "./blobs.ts";
import { padded } from "./boxes.ts";
import { findLetters } from "./chains.ts";
import { type Direction, findDirection } from "./direction.ts";
import { type Grey, turn } from "./grey.ts";
import { findFigures, uncovered } from "./leftovers.ts";
import { findLegible, isSure, markHandwriting, symbolLine } from "./legible.ts";
import { areAbreast, closeSpaces, type Line, settleSizes, toLines, wordsOf } from "./lines.ts";
import { inReadingOrder, settleBaselines } from "./order.ts";
import { clearPanels, invertIfDark } from "./panels.ts";
import { darken, inkThreshold, soften, whitenPaper } from "./paper.ts";
import { mendRomanLabels } from "./roman-labels.ts";
import { removeRules } from "./rules.ts";
import { mendStrokes } from "./spelling.ts";
import { markBold, markStruck } from "./styles.ts";
import { removeTicks, type Tick } from "./ticks.ts";
import { confidenceOf, countLetters, type Word } from "./word.ts";

/** With fewer letters in words, a picture holds no text that is worth an engine's start. */
const FEWEST_LETTERS = 3;
/** Until its letters are found, an image is taken to have a usual resolution, however it is stretched or shrunk. */
const FIRST_DPI = { least: 150, most: 300 };
/** Inches between which the usual letter of print is high. A file may give its scan any size, so the letters overrule it. */
const LETTER_HEIGHT = { least: 0.045, most: 0.14 };
/** Within a figure's box, a short word of this confidence is print if it stands on the baseline of other print. */
const ON_LINE = { confidence: 0.7, ems: 0.3 };
/** Lines of this many letters that are left out, with this many in all, are more than a signature or a stamp. */
const DOUBT = { line: 6, letters: 24 };

/** An image to be read. */
export interface Scan {
  image: Grey;
  dpi: number;
  /** It is a whole page, and not a picture on one. */
  isPage: boolean;
}

/** A deskewed image without its rules, and its ink. */
export interface CleanScan extends Scan {
  threshold: number;
  blobs: InkBlob[];
}

/** The built-in engine, or the host's. */
export interface Reader {
  /** It is asked even where no ink looks like print: it may read handwriting, or words in a photograph. */
  readsAnything?: boolean;
  /** The right angle at which the text runs. */
  findAngle(source: Scan, letters: readonly InkBlob[], direction: Direction): Steps<number>;
  /** The words of the scan that is turned by that angle, in reading order. */
  read(scan: CleanScan): Steps<Word[]>;
}

/** In the pixels of the image as it was turned by `angle` and `skew`, about its middle. */
export interface Recognition {
  angle: number;
  skew: number;
  width: number;
  height: number;
  /** Empty when the image reads as gibberish. */
  lines: Line[];
  rules: Box[];
  /** Dark areas that have white letters. */
  fills: Box[];
  /** Ink that the lines and rules do not explain. */
  figures: Box[];
  /** Much of the ink stands in rows as letters do, and could not be read. */
  doubtful: boolean;
}

/** Changes the image. Returns nothing where it has ink, but no letters at all. */
export function* readImage(
  source: Scan,
  reader: Reader,
  checkpoint: Checkpoint,
): Steps<Recognition | "blank" | undefined> {
  const given = { ...source, dpi: Math.min(Math.max(source.dpi, FIRST_DPI.least), FIRST_DPI.most) };
  const { letters, direction } = yield* clean(given, checkpoint);
  if (!reader.readsAnything && direction.letters < FEWEST_LETTERS) {
    return given.isPage && isBlank(given, checkpoint) ? "blank" : undefined;
  }
  const { skew, height } = direction;
  const dpi = height
    ? Math.min(Math.max(given.dpi, height / LETTER_HEIGHT.most), height / LETTER_HEIGHT.least)
    : given.dpi;
  const angle = yield* reader.findAngle({ ...given, dpi }, letters, direction);
  yield;
  const image = angle + skew === 0 ? given.image : turn(given.image, angle + skew, checkpoint);
  yield;
  const { lettered: fills, bars } = clearPanels(image, dpi, checkpoint);
  const { horizontal, vertical } = removeRules(image, dpi, height, checkpoint);
  yield;
  const threshold = inkThreshold(image);
  const blobs = findBlobs(image, { threshold }, checkpoint);
  const ticks = removeTicks(image, blobs, dpi, threshold);
  const scan = {
    ...given,
    image,
    dpi,
    threshold,
    blobs: ticks.length > 0 ? uncovered(blobs, ticks, image, dpi) : blobs,
  };
  yield;
  const { lines, figures, doubtful } = splitPrintFromFigures(scan, toLines(yield* reader.read(scan)), checkpoint);
  settleSizes(lines);
  settleBaselines(lines);
  lines.forEach(markHandwriting);
  lines.forEach(mendStrokes);
  markBold(lines, image, threshold);
  closeSpaces(lines);
  const rules = markStruck(lines, horizontal).concat(vertical);
  const symbols = [
    ...bars.map((bar: Box): Line => symbolLine(bar, "[redacted]", lines)),
    ...ticks.map((tick: Tick): Line => symbolLine(tick, tick.ticked ? "[x]" : "[ ]", lines)),
  ];
  const ordered = inReadingOrder(lines.length > 0 ? lines.concat(symbols) : []);
  mendRomanLabels(wordsOf(ordered));
  return { angle, skew, width: image.width, height: image.height, lines: ordered, rules, fills, figures, doubtful };
}

/** Makes the image black print on white paper, and finds how its lines run. */
function* clean({ image, dpi }: Scan, checkpoint: Checkpoint): Steps<{ letters: InkBlob[]; direction: Direction }> {
  invertIfDark(image);
  soften(image, checkpoint);
  yield;
  whitenPaper(image, dpi, checkpoint);
  yield;
  const letters = findLetters(findBlobs(image, { threshold: inkThreshold(image) }, checkpoint), dpi);
  darken(image, letters);
  yield;
  return { letters, direction: findDirection(letters, dpi) };
}

/** A page with no more on it than specks and ruled lines. */
function isBlank({ image, dpi }: Scan, checkpoint: Checkpoint): boolean {
  removeRules(image, dpi, 0, checkpoint);
  const blobs = findBlobs(image, { threshold: inkThreshold(image) }, checkpoint);
  return findFigures(blobs, image, dpi, true, checkpoint).length === 0;
}

function splitPrintFromFigures(
  scan: CleanScan,
  read: readonly Line[],
  checkpoint: Checkpoint,
): Pick<Recognition, "lines" | "figures" | "doubtful"> {
  const { image, blobs, dpi, isPage } = scan;
  const legible = findLegible(read);
  const figures = findFigures(uncovered(blobs, legible, image, dpi), image, dpi, isPage, checkpoint);
  // A piece of a signature or a picture may pass for a letter or two.
  const isInFigure = (line: Line): boolean =>
    figures.some(
      (figure: Box): boolean => areaOf(intersection(padded(figure, line.size / 2), line)) > areaOf(line) / 2,
    );
  const isOnLine = (line: Line): boolean =>
    confidenceOf(line.words) >= ON_LINE.confidence &&
    legible.some((other: Line): boolean => areAbreast(other, line, ON_LINE.ems) && other.words.some(isSure));
  const lines = legible.filter((line: Line): boolean => line.words.some(isSure) || isOnLine(line) || !isInFigure(line));
  const kept = new Set(lines);
  const lost = read.filter((line: Line): boolean => !kept.has(line) && countLetters(line.words) >= DOUBT.line);
  return { lines, figures, doubtful: countLetters(wordsOf(lost)) >= DOUBT.letters || lines.length === 0 };
}
