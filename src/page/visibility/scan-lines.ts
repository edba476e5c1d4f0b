import type { Raster } from "./pixels.ts";
import { partOf, type Strip, toneAt } from "./scan-strip.ts";

/** Samples to the em: enough to part the letters of bold print. All lengths below are in samples. */
const FINE_GRAIN = 28;
/** The rows that are read, and the one that is the baseline. */
const ROWS = 36;
const BASELINE = 9;
/** Heights above the baseline between which a line's ends lie, and its middle. */
const THROUGH = { lowest: 0, highest: 19, middleLowest: 3, middleHighest: 15 };
/** How far a pen's line may climb and bow, for each column and in all. */
const STRAY = { climb: 0.25, bow: 0.03, mostBow: 4 };
/** Columns at each end of a word that a line need not reach: the layer's words stand only roughly in their places. */
const SLACK = 3;
/** A pen wanders, so a long word is searched in pieces of so many ems. One of more pieces is no word. */
const PIECE = { ems: 6, most: 10 };
/** Tones, of 255, between paper and ink below which nothing can be made out, and the share of pixels that set each. */
const CONTRAST = { least: 60, paper: 0.25, ink: 0.03 };
/** A line's faintest column, as a share of the ink's darkness and of the line's own: to be a line at all, and an even one. */
const UNBROKEN = { ofInk: 0.22, ofLine: 0.45 };
const EVEN = { ofInk: 0.42, ofLine: 0.75 };
/** A line is no thicker than this, and shows by itself in this share of its columns. Print that has run together does not. */
const THIN = { thickest: 7, bare: 0.12 };
/**
 * Letters stand out this far from a line, on both sides, in this share of its columns. An underline has them on one
 * side, unless it strays into their feet, and so have the tops of heavy letters: both lie outside these heights.
 */
const CROSSED = { reach: 2, share: 0.09, balance: 0.35, lowest: 5, highest: 13 };
/** Ems of bare line, beyond the last letter, that make it a rule. Each column with a letter takes back so many bare ones. */
const RULE = { overhang: 1.5, letter: 8 };
/**
 * So many lines between these heights are shading: a double strike between a cell's borders makes four.
 * Each is inked in this share of its columns, which a row of serifs is not.
 */
const HATCH = { lines: 5, lowest: -24, highest: 38, inked: 0.9 };
/** A line is followed for so many ems, across gaps where a thin one fades, and by this share of each sideways step. */
const FOLLOW = { ems: 200, gap: 10, pull: 0.25 };

/** The darkness of a strip, column after column, from 0 for its paper to 1 for its ink. */
interface Ink {
  columns: number;
  darkness: Float32Array;
  paper: number;
  contrast: number;
}

/** The row of a line in each column, and the darkness of its faintest one. */
interface Path {
  rows: number[];
  faintest: number;
}

/** How many rows the ink goes on for, above and below a place on a line. */
interface Reach {
  up: number;
  down: number;
}

/** A thin, unbroken line along a strip. */
export interface ScanLine {
  /** Letters stand out on both sides of it. */
  crosses: boolean;
  /** It is as dark between the letters as anywhere, which the joints of letters that touch are not. */
  even: boolean;
  /** The longest part of it that touches no letter, in ems. */
  bare: number;
  /** It is a table's or a form's, or one of the lines of a shading. To tell costs as much as the line is long. */
  isRule(): boolean;
}

/** The line that runs along the strip. */
export function findLine(raster: Raster, strip: Strip): ScanLine | undefined {
  const count = Math.ceil(strip.length / (PIECE.ems * strip.em));
  if (count > PIECE.most) return undefined;
  const lines: ScanLine[] = [];
  for (let at = 0; at < count; at++) {
    const line = findPiece(raster, partOf(strip, (at * strip.length) / count, ((at + 1) * strip.length) / count));
    if (!line) return undefined;
    lines.push(line);
  }
  return {
    crosses: 2 * lines.filter(({ crosses }: ScanLine): boolean => crosses).length >= count,
    even: lines.every(({ even }: ScanLine): boolean => even),
    bare: Math.max(...lines.map(({ bare }: ScanLine): number => bare)),
    isRule: (): boolean => lines.some((line: ScanLine): boolean => line.isRule()),
  };
}

function findPiece(raster: Raster, strip: Strip): ScanLine | undefined {
  const ink = readInk(raster, strip);
  const path = ink && findPath(ink);
  if (!ink || !path) return undefined;
  const { columns, darkness } = ink;
  const { rows, faintest } = path;
  const on = rows.map((row: number, column: number): number => darkness[column * ROWS + row]);
  const least = quantile(on, THIN.bare) / 2;
  const reaches = rows.map((row: number, column: number): Reach => reachOf(ink, column, row, least));
  const thickness = quantile(reaches.map(thicknessOf), THIN.bare);
  const isBare = (_: unknown, column: number): boolean => thicknessOf(reaches[column]) <= thickness + 1;
  const usual = quantile(on.filter(isBare), 0.5);
  if (thickness > THIN.thickest || faintest < UNBROKEN.ofLine * usual) return undefined;
  const slope = (rows[columns - 1] - rows[0]) / columns;
  const pen = { level: ink.paper - (ink.contrast * usual) / 2, thickness, slope };
  const [over, under] = (["up", "down"] as const).map((side: keyof Reach): number => {
    const extents = reaches.map((reach: Reach): number => reach[side]);
    const beyond = quantile(extents.filter(isBare), 0.5) + CROSSED.reach;
    return extents.filter((extent: number): boolean => extent > beyond).length / columns;
  });
  const height = quantile(rows, 0.5) - BASELINE;
  const isMidway = height >= CROSSED.lowest && height <= CROSSED.highest;
  return {
    crosses: isMidway && Math.min(over, under) >= Math.max(CROSSED.share, CROSSED.balance * Math.max(over, under)),
    even: faintest >= Math.max(EVEN.ofInk, EVEN.ofLine * usual),
    bare: longestRun(reaches.map(isBare)) / FINE_GRAIN,
    isRule: (): boolean =>
      isHatched(raster, strip, pen, columns) ||
      runsOn(raster, strip, pen, 0, rows[0], -1) ||
      runsOn(raster, strip, pen, columns - 1, rows[columns - 1], 1),
  };
}

function longestRun(flags: readonly boolean[]): number {
  let [longest, run] = [0, 0];
  for (const flag of flags) {
    run = flag ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

function toneIn(raster: Raster, strip: Strip, column: number, row: number): number {
  const step = strip.em / FINE_GRAIN;
  return toneAt(raster, strip, (SLACK + column + 0.5) * step, (row - BASELINE) * step);
}

function readInk(raster: Raster, strip: Strip): Ink | undefined {
  const columns = Math.round((strip.length / strip.em) * FINE_GRAIN) - 2 * SLACK;
  if (columns <= 0) return undefined;
  const tones = new Uint8Array(columns * ROWS);
  for (let at = 0; at < tones.length; at++) tones[at] = toneIn(raster, strip, Math.floor(at / ROWS), at % ROWS);
  const sorted = tones.toSorted();
  const paper = sorted[Math.floor((1 - CONTRAST.paper) * tones.length)];
  const contrast = paper - sorted[Math.floor(CONTRAST.ink * tones.length)];
  if (contrast < CONTRAST.least) return undefined;
  const darkness = new Float32Array(tones.length);
  for (let at = 0; at < tones.length; at++) darkness[at] = Math.min(1, (paper - tones[at]) / contrast);
  return { columns, darkness, paper, contrast };
}

/** Of the straight and slightly bowed lines across the strip, the one whose faintest column is darkest. */
function findPath({ columns, darkness }: Ink): Path | undefined {
  const climb = Math.floor(STRAY.climb * columns);
  const mostBow = Math.min(STRAY.mostBow, Math.floor(STRAY.bow * columns));
  let best: Path | undefined;
  let bestTotal = 0;
  for (let start = THROUGH.lowest; start <= THROUGH.highest; start++) {
    for (let end = Math.max(THROUGH.lowest, start - climb); end <= Math.min(THROUGH.highest, start + climb); end++) {
      for (let bow = -mostBow; bow <= mostBow; bow++) {
        const middle = (start + end) / 2 + bow;
        if (middle < THROUGH.middleLowest || middle > THROUGH.middleHighest) continue;
        const least = best?.faintest ?? UNBROKEN.ofInk;
        const rows: number[] = [];
        let faintest = 1;
        let total = 0;
        for (let column = 0; column < columns && faintest >= least; column++) {
          const part = column / columns;
          const exact = BASELINE + start + (end - start) * part + 4 * bow * part * (1 - part);
          // A thin line that slants lies now on one row and now on the next.
          const lower = column * ROWS + Math.floor(exact);
          const at = darkness[lower + 1] > darkness[lower] ? lower + 1 : lower;
          faintest = Math.min(faintest, darkness[at]);
          total += darkness[at];
          rows.push(at - column * ROWS);
        }
        if (faintest < least || (faintest === least && total <= bestTotal)) continue;
        best = { rows, faintest };
        bestTotal = total;
      }
    }
  }
  return best;
}

function reachOf({ darkness }: Ink, column: number, row: number, least: number): Reach {
  const at = column * ROWS + row;
  let [up, down] = [0, 0];
  while (row + up + 1 < ROWS && darkness[at + up + 1] >= least) up++;
  while (row - down > 0 && darkness[at - down - 1] >= least) down++;
  return { up, down };
}

function thicknessOf({ up, down }: Reach): number {
  return up + down + 1;
}

function quantile(values: readonly number[], share: number): number {
  return Float32Array.from(values).sort()[Math.floor(share * values.length)];
}

/** A line as it looks where it is bare: darker than the tone `level`. */
interface Pen {
  level: number;
  thickness: number;
  slope: number;
}

function isHatched(raster: Raster, strip: Strip, { level, slope }: Pen, columns: number): boolean {
  let lines = 0;
  for (let row = BASELINE + HATCH.lowest, wasLine = false; row <= BASELINE + HATCH.highest; row++) {
    let inked = 0;
    for (let column = 0; column < columns; column++) {
      const toneAbove = (rise: number): number => toneIn(raster, strip, column, row + slope * column + rise);
      if (Math.min(toneAbove(0), toneAbove(1)) < level) inked++;
    }
    const isLine = inked >= HATCH.inked * columns;
    if (isLine && !wasLine) lines++;
    wasLine = isLine;
  }
  return lines >= HATCH.lines;
}

/** Follows a line from one end of a word, and says whether it ends far beyond the text, as a table's or a form's does. */
function runsOn(
  raster: Raster,
  strip: Strip,
  { level, thickness, slope }: Pen,
  from: number,
  row: number,
  way: number,
): boolean {
  let height = row;
  let [bare, lost] = [0, 0];
  for (let steps = 1; steps < FOLLOW.ems * FINE_GRAIN; steps++) {
    const isInk = (offset: number): boolean => toneIn(raster, strip, from + way * steps, height + offset) < level;
    const found = [0, 1, -1, 2, -2].find(isInk);
    lost = found === undefined ? lost + 1 : 0;
    if (lost > FOLLOW.gap) break;
    if (found === undefined) continue;
    let [top, bottom] = [found, found];
    while (top - bottom <= thickness + 1 && isInk(top + 1)) top++;
    while (top - bottom <= thickness + 1 && isInk(bottom - 1)) bottom--;
    const isBare = top - bottom <= thickness + 1;
    bare = isBare ? bare + 1 : Math.max(0, bare - RULE.letter);
    height += isBare ? (FOLLOW.pull * (top + bottom)) / 2 : way * slope;
  }
  return bare >= RULE.overhang * FINE_GRAIN;
}
