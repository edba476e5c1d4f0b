import type { Checkpoint } from "../../core/deadline.ts";
import { areaOf, type Box } from "../../core/geometry.ts";
import { firstIndex } from "../../core/sort.ts";
import { slotOf } from "../text/numbers.ts";
import { BRIDGE, type Rule, type Rules } from "./rules.ts";
import type { Area } from "./table.ts";

/** Ems within which parallel rules are one border: no text fits between them. */
const DOUBLE_RULE = 0.5;
/** The share of a cell's side that a rule must cover to close it. */
const CLOSED = 0.5;
/** Pairs of rules tried on a page. A table of 500 rows and 100 columns takes a twentieth of it; a map takes more. */
const MOST_CROSSINGS = 1_000_000;

/** Rules that meet. */
export interface Lattice extends Box, Rules {}

/** `xs` and `ys` hold the outer edges too. `regions` are the closed areas, and `owners` has one for each square. */
export interface Grid {
  xs: number[];
  ys: number[];
  regions: Area[];
  owners: Int32Array;
  /** The share of its area in regions that lie open to a neighbour: the odd shapes of a drawing or a form. */
  open: number;
}

/** The lattices that enclose more than one box. */
export function findLattices({ horizontal, vertical }: Rules, em: number, checkpoint: Checkpoint): Lattice[] {
  const reach = BRIDGE * em;
  const parents = new Int32Array(horizontal.length + vertical.length);
  for (let index = 0; index < parents.length; index++) parents[index] = index;
  const rootOf = (start: number): number => {
    let node = start;
    while (parents[node] !== node) node = parents[node] = parents[parents[node]];
    return node;
  };
  let tried = 0;
  for (const [index, { at, from, to }] of vertical.entries()) {
    if (index % 256 === 255) checkpoint();
    let other = firstIndex(horizontal, (rule: Rule): boolean => rule.at < from - reach);
    for (; other < horizontal.length && horizontal[other].at <= to + reach; other++, tried++) {
      if (horizontal[other].from - reach <= at && at <= horizontal[other].to + reach) {
        parents[rootOf(horizontal.length + index)] = rootOf(other);
      }
    }
    if (tried > MOST_CROSSINGS) return [];
  }
  const lattices = new Map<number, Lattice>();
  for (const [index, rule] of horizontal.entries()) {
    const root = rootOf(index);
    const lattice = lattices.get(root) ?? {
      left: rule.from,
      top: rule.at,
      right: rule.to,
      bottom: rule.at,
      horizontal: [],
      vertical: [],
    };
    lattices.set(root, lattice);
    lattice.horizontal.push(rule);
    grow(lattice, rule.from, rule.at, rule.to, rule.at);
  }
  for (const [index, rule] of vertical.entries()) {
    const lattice = lattices.get(rootOf(horizontal.length + index));
    lattice?.vertical.push(rule);
    if (lattice) grow(lattice, rule.at, rule.from, rule.at, rule.to);
  }
  return [...lattices.values()].filter(
    (lattice: Lattice): boolean => lattice.vertical.length > 0 && hasInnerRule(lattice, em),
  );
}

function grow(box: Box, left: number, top: number, right: number, bottom: number): void {
  box.left = Math.min(box.left, left);
  box.top = Math.min(box.top, top);
  box.right = Math.max(box.right, right);
  box.bottom = Math.max(box.bottom, bottom);
}

function hasInnerRule({ horizontal, top, bottom }: Lattice, em: number): boolean {
  return horizontal.some(({ at }: Rule): boolean => at > top + DOUBLE_RULE * em && at < bottom - DOUBLE_RULE * em);
}

/** Undefined when the grid would have more than `mostSquares` squares. An open side counts as closed. */
export function toGrid(lattice: Lattice, em: number, mostSquares: number): Grid | undefined {
  const xs = edgesOf(lattice.vertical, lattice.left, lattice.right, em);
  const ys = edgesOf(lattice.horizontal, lattice.top, lattice.bottom, em);
  const [width, height] = [xs.length - 1, ys.length - 1];
  if (width < 1 || height < 1 || width * height > mostSquares) return undefined;
  const leftWalls = wallsOf(lattice.vertical, xs, ys);
  const topWalls = wallsOf(lattice.horizontal, ys, xs);
  const owners = new Int32Array(width * height).fill(-1);
  const regions: Area[] = [];
  const opensUp = (row: number, first: number, last: number): boolean => {
    for (let column = first; column <= last; column++) {
      if (topWalls[row * width + column] || (column > first && leftWalls[column * height + row])) return false;
    }
    return true;
  };
  for (let firstRow = 0; firstRow < height; firstRow++) {
    for (let firstColumn = 0; firstColumn < width; firstColumn++) {
      if (owners[firstRow * width + firstColumn] >= 0) continue;
      let [lastRow, end] = [firstRow, firstColumn + 1];
      while (end < width && !leftWalls[end * height + firstRow] && owners[firstRow * width + end] < 0) end++;
      while (lastRow + 1 < height && opensUp(lastRow + 1, firstColumn, end - 1)) lastRow++;
      for (let row = firstRow; row <= lastRow; row++) {
        owners.fill(regions.length, row * width + firstColumn, row * width + end);
      }
      regions.push({ firstRow, lastRow, firstColumn, lastColumn: end - 1 });
    }
  }
  return {
    xs,
    ys,
    regions,
    owners,
    open: openArea({ xs, ys, regions, owners }, leftWalls, topWalls) / areaOf(lattice),
  };
}

/** The area of the regions that have no wall towards some neighbour. */
function openArea(
  { xs, ys, regions, owners }: Omit<Grid, "open">,
  leftWalls: Uint8Array,
  topWalls: Uint8Array,
): number {
  const [width, height] = [xs.length - 1, ys.length - 1];
  const isOpen = (square: number, other: number, wall: number): boolean => !wall && owners[square] !== owners[other];
  const leaking = new Set<number>();
  for (let square = 0; square < owners.length; square++) {
    const row = Math.floor(square / width);
    const column = square % width;
    if (column > 0 && isOpen(square, square - 1, leftWalls[column * height + row])) {
      leaking.add(owners[square]).add(owners[square - 1]);
    }
    if (row > 0 && isOpen(square, square - width, topWalls[square])) {
      leaking.add(owners[square]).add(owners[square - width]);
    }
  }
  let open = 0;
  for (const index of leaking) {
    const { firstRow, lastRow, firstColumn, lastColumn } = regions[index];
    open += (xs[lastColumn + 1] - xs[firstColumn]) * (ys[lastRow + 1] - ys[firstRow]);
  }
  return open;
}

function edgesOf(rules: readonly Rule[], start: number, end: number, em: number): number[] {
  const edges = [start];
  for (const { at } of rules) if (at - edges[edges.length - 1] > DOUBLE_RULE * em) edges.push(at);
  if (end - edges[edges.length - 1] > DOUBLE_RULE * em) edges.push(end);

  return edges;
}

/** For each of `edges` in turn, whether it is ruled along each side between the `across` edges. */
function wallsOf(rules: readonly Rule[], edges: readonly number[], across: readonly number[]): Uint8Array {
  const sides = across.length - 1;
  const walls = new Uint8Array(edges.length * sides);
  for (const { at, from, to } of rules) {
    const edge = slotOf(edges, at) - 1;
    for (let side = Math.max(0, slotOf(across, from) - 1); side < sides && across[side] < to; side++) {
      const covered = Math.min(to, across[side + 1]) - Math.max(from, across[side]);
      if (covered >= CLOSED * (across[side + 1] - across[side])) walls[edge * sides + side] = 1;
    }
  }
  return walls;
}
