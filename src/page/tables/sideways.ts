import { changeWord, type TurnedLine, type Word } from "../text/word.ts";
import type { Cell, Table } from "./table.ts";

/** Degrees clockwise of text that reads down the page, and up it. */
const DOWNWARDS = 90;
const UPWARDS = 270;

/** For each sideways line, an upright word that takes its place while cells are found. */
export function standIns(turned: readonly TurnedLine[]): Map<Word, TurnedLine> {
  const lines = new Map<Word, TurnedLine>();
  for (const line of turned) {
    if (line.angle !== DOWNWARDS && line.angle !== UPWARDS) continue;
    const { left, top, right, bottom, words } = line;
    lines.set(changeWord(words[0], { left, top, right, bottom, baseline: (top + bottom) / 2 }), line);
  }
  return lines;
}

/** Puts the sideways lines into the cells that hold their stand-ins, and returns those that it placed. */
export function placeSideways(tables: readonly Table[], lines: ReadonlyMap<Word, TurnedLine>): Set<TurnedLine> {
  const placed = new Set<TurnedLine>();
  if (lines.size === 0) return placed;
  const isUpright = (word: Word): boolean => !lines.has(word);
  for (const cell of tables.flatMap(({ rows }: Table): Cell[] => rows.flat())) {
    const own = cell.words.flatMap((word: Word): TurnedLine | [] => lines.get(word) ?? []);
    if (own.length === 0) continue;
    const onwards = own[0].angle === UPWARDS ? 1 : -1;
    own.sort((a: TurnedLine, b: TurnedLine): number => onwards * (a.left - b.left));
    const sideways = own.map((line: TurnedLine): Word[] => line.words);
    const upright = cell.lines.map((line: Word[]): Word[] => line.filter(isUpright));
    cell.words = cell.words.filter(isUpright).concat(sideways.flat());
    cell.lines = sideways.concat(upright.filter((line: Word[]): boolean => line.length > 0));
    for (const line of own) placed.add(line);
  }
  return placed;
}
