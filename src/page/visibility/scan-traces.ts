import type { Raster } from "./pixels.ts";
import { type Strip, toneOf } from "./scan-strip.ts";

/** A strip is sampled this many times to the em, which is the grain of the scan's first render. */
const GRAIN = 9;
/** Rows that are read, from one and a half below the baseline. A line may lie on one or between two: those are its levels. */
const ROWS = 9;
const LEVELS = 2 * ROWS - 1;
const FIRST_ROW = -1.5;
/** The levels between which a line's ends lie, and its middle. Others are of underlines and of the tops of letters. */
const THROUGH = { lowest: 4, highest: 13, middleLowest: 5, middleHighest: 12 };
/** The lowest level for a line across a space. An OCR program may take an underline for the baseline. */
const BRIDGE = 7;
/** Levels that a line may climb: in all, and for each column. */
const CLIMB = { most: 6, perColumn: 0.4 };
/** Levels between a line and the ink that it is compared with. */
const BESIDE = 3;
/** Sixteenths of the darker and of the lighter ink beside a line that a letter would put on the line's own level. */
const LETTER = { darker: 5, lighter: 4 };
/** The lesser of the inks above and below a line, as a share of the greater and of the line's. Serifs have ink on one side. */
const BALANCE = { sides: 0.6, line: 0.15 };
/** What a line's mean lead over the ink beside it counts for, beside its faintest column. */
const LEAD = 0.7;
/** Ems of a word that are looked at. A shorter trace counts for less, since a few letters line up by chance. */
const TRACED_EMS = 6;

/** Places are whole numbers, of which so many bits are the fraction of a pixel. */
const FRACTION = 10;
const ONE = 1 << FRACTION;
const ALL_THROUGH = (2 << THROUGH.highest) - (1 << THROUGH.lowest);
const MOST_COLUMNS = TRACED_EMS * GRAIN;
const darkness = new Int32Array(MOST_COLUMNS * LEVELS);
/** For each column, the levels that a line may be on, as bits. */
const open = new Int32Array(MOST_COLUMNS);

/**
 * How plainly a straight line seems to run through the middle of the strip, from 0 for no sign of one to about 255.
 * The render is too coarse to settle it: heavy print gives up to about 40. `least` is the darkness that a long
 * line must add in every column.
 */
export function traceOf(raster: Raster, strip: Strip, paper: number, least: number): number {
  const columns = Math.min(MOST_COLUMNS, Math.round((strip.length / strip.em) * GRAIN));
  const weight = Math.sqrt(columns / MOST_COLUMNS);
  if (columns <= 0 || !readColumns(raster, strip, columns, paper, (least / weight) | 0)) return 0;
  const climb = Math.min(CLIMB.most, Math.floor(CLIMB.perColumn * columns));
  let best = 0;
  for (let rise = -climb; rise <= climb; rise++) {
    const slope = rise / columns;
    let starts = open[0];
    for (let column = 1; starts !== 0 && column < columns; column++) {
      starts &= (open[column] << CLIMB.most) >> (CLIMB.most + climbed(slope, column));
    }
    for (let start = THROUGH.lowest; starts >> start !== 0; start++) {
      const middle = start + rise / 2;
      if (!((starts >> start) & 1) || middle < THROUGH.middleLowest || middle > THROUGH.middleHighest) continue;
      best = Math.max(best, strengthOf(start, slope, columns));
    }
  }
  return best * weight;
}

/** Whether the middle of the strip has ink at a strike's height, well clear of an underline's. */
export function isBridged(raster: Raster, strip: Strip, paper: number, least: number): boolean {
  return readColumns(raster, strip, 1, paper, least) && open[0] >> BRIDGE !== 0;
}

/** Stops, with false, at the first column that no line can reach. */
function readColumns(raster: Raster, strip: Strip, columns: number, paper: number, least: number): boolean {
  const { cos, sin } = strip;
  const step = strip.em / GRAIN;
  const first = (strip.length - (columns - 1) * step) / 2;
  const unit = raster.scale * ONE;
  const x = ((strip.x + first * cos + FIRST_ROW * step * sin) * unit - raster.left * ONE) | 0;
  const y = ((strip.y + first * sin - FIRST_ROW * step * cos) * unit - raster.top * ONE) | 0;
  const stepX = (step * cos * unit) | 0;
  const stepY = (step * sin * unit) | 0;
  // Every word of a scan enters this loop. It uses signs in place of branches, which print makes unpredictable.
  const gain = ((0xff << 8) / paper) | 0;
  let reached = ALL_THROUGH;
  for (let column = 0; column < columns; column++) {
    // A line climbs a level in two columns at the most.
    const near = column % 2 === 0 ? reached : (reached | (reached << 1) | (reached >> 1)) & ALL_THROUGH;
    const lowest = (levelOf(near & -near) - BESIDE) >> 1;
    const highest = (levelOf(near) + BESIDE + 1) >> 1;
    const base = column * LEVELS;
    const footX = x + column * stepX;
    const footY = y + column * stepY;
    for (let row = lowest, last = 0; row <= highest; row++) {
      const below = paper - toneOf(raster, (footX + row * stepY) >> FRACTION, (footY - row * stepX) >> FRACTION);
      const dark = ((below & ~(below >> 31)) * gain) >> 8;
      darkness[base + 2 * row] = dark;
      if (row > lowest) darkness[base + 2 * row - 1] = (dark + last) >> 1;
      last = dark;
    }
    reached = 0;
    for (let left = near; left !== 0; left &= left - 1) {
      const bit = left & -left;
      reached |= bit & ((least - 1 - surplusAt(base + levelOf(bit))) >> 31);
    }
    if (reached === 0) return false;
    open[column] = reached;
  }
  return true;
}

/** The highest of the levels. */
function levelOf(bits: number): number {
  return 31 - Math.clz32(bits);
}

/** Levels gained by a column. They change only in odd columns, as `readColumns` expects. */
function climbed(slope: number, column: number): number {
  return ((slope * ((column + 1) & ~1) + CLIMB.most + 0.5) | 0) - CLIMB.most;
}

/** The darkness that the letter does not account for. */
function surplusAt(at: number): number {
  const over = darkness[at + BESIDE];
  const under = darkness[at - BESIDE];
  const lighter = under + ((over - under) & ((over - under) >> 31));
  return darkness[at] - ((LETTER.darker * (over + under - lighter) + LETTER.lighter * lighter) >> 4);
}

function strengthOf(start: number, slope: number, columns: number): number {
  let faintest = Infinity;
  let line = 0;
  let over = 0;
  let under = 0;
  let lead = 0;
  for (let column = 0; column < columns; column++) {
    const at = column * LEVELS + start + climbed(slope, column);
    faintest = Math.min(faintest, surplusAt(at));
    line += darkness[at];
    over += darkness[at + BESIDE];
    under += darkness[at - BESIDE];
    lead += darkness[at] - Math.max(darkness[at + BESIDE], darkness[at - BESIDE]);
  }
  const lesser = Math.min(over, under);
  if (lesser < BALANCE.sides * Math.max(over, under) || lesser < BALANCE.line * line) return 1;
  return Math.max(1, faintest + (LEAD * lead) / columns);
}
