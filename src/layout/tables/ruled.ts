import type { Checkpoint } from "../../core/deadline.ts";
import { areaOf } from "../../core/geometry.ts";
import type { Shape } from "../../core/page-content.ts";
import type { Word } from "../words.ts";
import { Drawings } from "./drawings.ts";
import { draftGrid, middleOf } from "./grid-cells.ts";
import { findNets, type Net, toGrid } from "./grids.ts";
import { count } from "./numbers.ts";
import { findRules, type Rule, typicalSize } from "./rules.ts";
import { compact, type Draft, type Entry, type Table, toTable } from "./table.ts";

/** Squares that a grid may have for each of its words, and at the least: more is graph paper. */
const SQUARES_PER_WORD = 20;
const SQUARES_ALLOWED = 400;
/** The largest nets of a page that are tried, since each costs a pass over the words. */
const MOST_NETS = 100;

/** The tables whose cells are closed by rules or shading. */
export function ruledTables(words: readonly Word[], shapes: readonly Shape[], checkpoint: Checkpoint): Table[] {
  if (shapes.length < 3 || words.length < 2) return [];
  const em = typicalSize(words);
  const nets = findNets(findRules(shapes, em, checkpoint), em, checkpoint);
  nets.sort((a: Net, b: Net): number => areaOf(b) - areaOf(a));
  const drawings = new Drawings(shapes, em);
  const tables: Table[] = [];
  let free = words;
  for (const net of nets.slice(0, MOST_NETS)) {
    checkpoint();
    const inside = free.filter((word: Word): boolean => isInside(word, net));
    const grid = inside.length > 1 && toGrid(net, em, SQUARES_ALLOWED + SQUARES_PER_WORD * inside.length);
    if (!grid) continue;
    const whole = compact(draftGrid(grid, inside));
    const draft = withoutCaptions(whole);
    if (!draft || !isTable(draft, net) || drawings.isChart(net)) continue;
    tables.push(toTable(draft));
    free = free.filter((word: Word): boolean => !isInside(word, net));
  }
  return tables;
}

function isInside(word: Word, net: Net): boolean {
  const [x, y] = [(word.left + word.right) / 2, middleOf(word)];
  return y > net.top && y < net.bottom && x > net.left && x < net.right;
}

/** Leaves out a title or notes that share the table's frame. */
function withoutCaptions(draft: Draft): Draft | undefined {
  const [width, height] = [draft.xs.length - 1, draft.ys.length - 1];
  if (width === 1) return draft;
  const captions = new Set<number>();
  for (const { firstRow, firstColumn, lastColumn, phrases } of draft.entries) {
    const words = phrases.reduce((sum, phrase) => sum + phrase.words.length, 0);
    if (firstColumn === 0 && lastColumn === width - 1 && words > 7) captions.add(firstRow);
  }
  let [top, bottom] = [0, height - 1];
  while (captions.has(top)) top++;
  while (captions.has(bottom)) bottom--;
  if (top === 0 && bottom === height - 1) return draft;
  const entries = draft.entries.filter(({ firstRow }: Entry): boolean => firstRow >= top && firstRow <= bottom);
  return entries.length > 0 ? compact({ ...draft, entries }) : undefined;
}

function isTable({ xs, ys, entries }: Draft, net: Net): boolean {
  const [width, height] = [xs.length - 1, ys.length - 1];
  if (height < 2) return false;
  if (width === 1) {
    return (
      height >= 4 &&
      net.upright.some((rule: Rule): boolean => rule.drawn) &&
      entries.every((entry: Entry): boolean => entry.phrases.length <= 2)
    );
  }
  const perRow = new Int32Array(height);
  const perColumn = new Int32Array(width);
  for (const entry of entries) {
    for (let row = entry.firstRow; row <= entry.lastRow; row++) perRow[row]++;
    for (let column = entry.firstColumn; column <= entry.lastColumn; column++) perColumn[column]++;
  }
  const blankForm = perRow[0] >= width - 1 && perColumn[0] >= height - 1 && entries.length >= 4;
  if (blankForm) return true;
  const shared = count([...perRow], (cells: number): boolean => cells > 1);
  return shared >= 2 && shared >= 0.4 * height && entries.length >= 0.25 * width * height;
}
