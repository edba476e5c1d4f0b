import { mapList } from "../../core/lists.ts";
import { groupLines, type Line, type Phrase, type Placed, phrasesOf } from "../text/lines.ts";
import { ENOUGH_LINES, MOSTLY, NEARLY_ALL, SINGLE_SPACED } from "../text/measures.ts";
import { ascending, count, shareOf, slotOf } from "../text/numbers.ts";
import type { Word } from "../text/word.ts";
import { cutsBetween, findColumns } from "./columns.ts";
import type { Grid } from "./grids.ts";
import { isAmount, isEnumerator, startsLowerCase, textOf, toTableLine } from "./phrases.ts";
import { groupRows, hasLabel, isPaired } from "./rows.ts";
import type { Area, Entry, Plan } from "./table.ts";

/** Ems by which a phrase may run over a column's edge. */
const OVERHANG = 0.7;
/** Ems above the baseline at which the middle of a line of text lies. */
const MIDDLE = 0.3;

const NOTE_MARK = /^\(\d\)$/;

/** A closed area of the grid, and its text. */
interface Region extends Area {
  lines: Line[];
}

export function middleOf({ baseline, size }: Placed): number {
  return baseline - MIDDLE * size;
}

/** The grid's cells. Where the rules leave columns or rows unparted, the text parts them. */
export function planGrid(grid: Grid, lines: readonly Word[][]): Plan {
  const regions = fillRegions(grid, lines);
  const xs = withUnruledColumns(regions, grid.xs);
  const cuts = xs.slice(1, -1);
  for (const region of regions) {
    const [first, last] = [slotOf(cuts, grid.xs[region.firstColumn]), slotOf(xs, grid.xs[region.lastColumn + 1]) - 2];
    region.firstColumn = first;
    region.lastColumn = last;
    for (const phrase of phrasesOf(region.lines)) place(phrase, region, cuts);
  }
  const added = unruledRows(regions, grid.ys, grid.xs.length === 2 && xs.length > 2);
  const rowEdges = grid.ys.concat(added).sort(ascending);
  const tiers = tiersOfHeader(regions, rowEdges);
  const ys = rowEdges.concat(tiers.size > 0 ? [Math.max(...tiers.values())] : []).sort(ascending);
  const ruledEdges = new Set(grid.xs);
  const entries: Entry[] = [];
  for (const region of regions) {
    const [top, bottom] = [grid.ys[region.firstRow], grid.ys[region.lastRow + 1]];
    const ruledRows = region.lastRow - region.firstRow + 1;
    const isParted = tiers.has(region) || slotOf(rowEdges, bottom) - slotOf(rowEdges, top) > ruledRows;
    region.firstRow = slotOf(ys, top) - 1;
    region.lastRow = slotOf(ys, bottom) - 2;
    for (const part of isParted || ruledRows > 1 ? partRows(region, ys, isParted) : [region])
      for (const entry of partColumns(part, ruledEdges.has(xs[part.firstColumn + 1]))) entries.push(entry);
  }
  return { xs, ys, entries };
}

function fillRegions({ xs, ys, regions, owners }: Grid, lines: readonly Word[][]): Region[] {
  const held = mapList(regions, (): Word[][] => []);
  const lastLine = new Array<Word[] | undefined>(regions.length);
  const [columnCuts, rowCuts] = [xs.slice(1, -1), ys.slice(1, -1)];
  for (const line of lines) {
    for (const word of line) {
      const column = slotOf(columnCuts, (word.left + word.right) / 2);
      const owner = owners[slotOf(rowCuts, middleOf(word)) * (xs.length - 1) + column];
      if (lastLine[owner] === line) held[owner][held[owner].length - 1].push(word);
      else held[owner].push([word]);
      lastLine[owner] = line;
    }
  }
  const filled: Region[] = [];
  for (const [index, { firstRow, lastRow, firstColumn, lastColumn }] of regions.entries()) {
    if (held[index].length > 0)
      filled.push({ firstRow, lastRow, firstColumn, lastColumn, lines: mapList(held[index], toTableLine) });
  }
  return filled;
}

function place(phrase: Phrase, region: Region, cuts: readonly number[]): void {
  const slack = Math.min(OVERHANG * phrase.size, (phrase.right - phrase.left) / 3);
  const within = (x: number): number => Math.min(region.lastColumn, Math.max(region.firstColumn, slotOf(cuts, x)));
  phrase.firstColumn = within(phrase.left + slack);
  phrase.lastColumn = within(phrase.right - slack);
}

/** Not a list item, and not a figure with its note mark. */
function isTwoCells({ phrases }: Line): boolean {
  if (phrases.length !== 2) return phrases.length > 2;
  return phrases[1].figure ? !NOTE_MARK.test(textOf(phrases[1])) : !isEnumerator(phrases[0]);
}

/** The ruled edges, and cuts between the columns of text that share one ruled column. */
function withUnruledColumns(regions: readonly Region[], xs: readonly number[]): number[] {
  const byColumn = new Map<number, Line[]>();
  for (const { firstColumn, lastColumn, lines } of regions) {
    const key = firstColumn * xs.length + lastColumn;
    const alike = byColumn.get(key) ?? [];
    byColumn.set(key, alike);
    for (const line of lines) alike.push(line);
  }
  let taken = xs.slice();
  for (const lines of byColumn.values()) {
    const parted = lines.filter(isTwoCells);
    if (parted.length < Math.max(ENOUGH_LINES, lines.length / 2)) continue;
    const columns = findColumns(parted);
    // A rule that only the header has already parts these two.
    const isNew = (_: number, at: number): boolean =>
      slotOf(taken, columns[at].right) === slotOf(taken, columns[at + 1].left);
    const cuts = cutsBetween(columns).filter(isNew);
    const endsInFigure = ({ phrases }: Line): boolean => phrases[phrases.length - 1].figure;
    // The gaps in justified text line up only by chance.
    const crosses = ({ left, right }: Phrase): boolean => slotOf(cuts, left) !== slotOf(cuts, right);
    const crossed = shareOf(lines, ({ phrases }: Line): boolean => phrases.some(crosses));
    if (shareOf(parted, endsInFigure) >= MOSTLY || crossed <= 1 - NEARLY_ALL)
      taken = taken.concat(cuts).sort(ascending);
  }
  return taken;
}

/** Cuts between the rows that share one ruled band. The rules of a frame without columns only group its rows. */
function unruledRows(regions: readonly Region[], ys: readonly number[], isFrame: boolean): number[] {
  const bands: Phrase[][] = [];
  const stacked = new Set<number>();
  for (const { lines } of regions) {
    let previous = -1;
    for (const line of lines) {
      const band = slotOf(ys, middleOf(line));
      if (band === previous) stacked.add(band);
      previous = band;
      bands[band] ??= [];
      for (const phrase of line.phrases) bands[band].push(phrase);
    }
  }
  const total = count(bands, (band: Phrase[] | undefined): boolean => band !== undefined);
  const first = bands.findIndex((band: Phrase[] | undefined): boolean => band !== undefined);
  return [...stacked].flatMap((band: number): number[] => {
    const lines = groupLines(bands[band]);
    const rows = groupRows(lines, new Set());
    const isGroup = isFrame && (band !== first || bands[band].some(isAmount));
    if (!isGroup && !holdsRows(lines, rows.length, band === first, total)) return [];
    return rows.slice(1).map((row: Line[], index: number): number => {
      return (middleOf(rows[index][rows[index].length - 1]) + middleOf(row[0])) / 2;
    });
  });
}

/** The cells of the first row in which a heading stands over those of several columns, and the height between them. */
function tiersOfHeader(regions: readonly Region[], ys: readonly number[]): Map<Region, number> {
  const tiers = new Map<Region, number>();
  for (const region of regions) {
    const [above, leaves] = region.lines.slice(-2);
    if (region.firstRow !== regions[0].firstRow || !leaves || above.phrases.length > 1 || !isPaired(leaves)) continue;
    if (slotOf(ys, middleOf(above)) === slotOf(ys, middleOf(leaves)))
      tiers.set(region, (middleOf(above) + middleOf(leaves)) / 2);
  }
  return tiers;
}

/** Whether a band's lines are rows of their own, and not the wrapped lines of one row. */
function holdsRows(lines: readonly Line[], rows: number, isHeader: boolean, bands: number): boolean {
  const paired = lines.filter(isPaired);
  const records = paired.filter(isRecord);
  if (records.length >= ENOUGH_LINES) return true;
  const fresh = count(records, (line: Line): boolean => !startsLowerCase(line.phrases[0]));
  if (fresh > 1 && (!isHeader || (bands <= 2 && fresh === lines.length))) return true;
  if (isHeader || bands > ENOUGH_LINES) return false;
  const labelled = count(paired, hasLabel);
  return labelled >= ENOUGH_LINES && Math.min(labelled, rows) >= MOSTLY * lines.length;
}

/** A label with a leader, or with a figure that has its cell to itself and is no word of a justified line. */
function isRecord({ phrases }: Line): boolean {
  const isAlone = (phrase: Phrase, index: number): boolean =>
    phrases[index - 1]?.lastColumn < phrase.firstColumn && phrases[index + 1]?.firstColumn !== phrase.lastColumn;
  return (
    phrases[0].leader !== undefined ||
    phrases.some((phrase: Phrase, index: number): boolean => phrase.figure && isAlone(phrase, index))
  );
}

/** Parts a region that holds the cells of several rows. One cell that spans them stays whole. */
function partRows(region: Region, ys: readonly number[], isParted: boolean): Region[] {
  const { firstRow, lastRow, firstColumn, lastColumn, lines } = region;
  if (firstRow === lastRow) return [region];
  const parts: Region[] = [];
  for (const line of lines) {
    const row = Math.min(lastRow, Math.max(firstRow, slotOf(ys, middleOf(line)) - 1));
    const part = parts.at(-1);
    if (part?.lastRow === row) part.lines.push(line);
    else parts.push({ firstRow: row, lastRow: row, firstColumn, lastColumn, lines: [line] });
  }
  if (isParted) {
    const isGroupLabel = firstColumn === 0 && lastColumn === 0 && parts.length === 1;
    return isGroupLabel ? [region] : parts;
  }
  const figures = count(parts, (part: Region): boolean =>
    part.lines[0].phrases.some((phrase: Phrase): boolean => phrase.figure),
  );
  const fresh = count(parts, (part: Region, index: number): boolean => {
    if (index === 0) return true;
    const [above, line] = [parts[index - 1].lines[parts[index - 1].lines.length - 1], part.lines[0]];
    return (
      line.baseline - above.baseline > SINGLE_SPACED * line.size ||
      (parts.length > ENOUGH_LINES && !startsLowerCase(line.phrases[0]))
    );
  });
  return parts.length > 1 && (figures === parts.length || fresh >= NEARLY_ALL * parts.length) ? parts : [region];
}

/** Parts a region that holds the cells of several columns, at the edges that its text keeps clear of. */
function partColumns({ firstRow, lastRow, firstColumn, lastColumn, lines }: Region, isRuled: boolean): Entry[] {
  const phrases = phrasesOf(lines);
  const whole = [{ firstRow, lastRow, firstColumn, lastColumn, phrases }];
  if (firstColumn === lastColumn) return whole;
  const parts: Entry[] = [];
  for (const phrase of phrases.toSorted((a: Phrase, b: Phrase): number => a.firstColumn - b.firstColumn)) {
    const part = parts.at(-1);
    if (part && phrase.firstColumn <= part.lastColumn) {
      part.phrases.push(phrase);
      part.lastColumn = Math.max(part.lastColumn, phrase.lastColumn);
    } else {
      parts.push({
        firstRow,
        lastRow,
        firstColumn: phrase.firstColumn,
        lastColumn: phrase.lastColumn,
        phrases: [phrase],
      });
    }
  }
  const isLoneFigure = phrases.length === 1 && phrases[0].figure;
  return parts.length > 1 || (isLoneFigure && !isRuled) ? parts : whole;
}
