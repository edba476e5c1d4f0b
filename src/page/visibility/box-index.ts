import type { Box } from "../../core/geometry.ts";
import { keepBlank, Resident } from "../../core/resident.ts";

/** Up to this many boxes, looking at each is quicker than building a grid. */
const FEW = 16;
const MOST_CELLS_A_SIDE = 256;
/** A box over more cells than this goes in a list that every query reads, so that filing it stays cheap. */
const MOST_CELLS_A_BOX = 64;
/** Boxes that queries may look at, in all and for each: a pile of boxes on one spot must not take quadratic time. */
const ALLOWANCE = { start: 1_000_000, perQuery: 200 };

const NONE: readonly never[] = [];

export function overlaps(a: Box, b: Box): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom
  );
}

export function holdsPoint(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function grown(box: Box, across: number, down: number = across): Box {
  return { left: box.left - across, top: box.top - down, right: box.right + across, bottom: box.bottom + down };
}

/** Finds the boxes that touch an area. */
export class BoxIndex<T extends Box> extends Resident {
  static {
    keepBlank(BoxIndex);
  }

  /** A query went unanswered because the allowance was spent. */
  overloaded = false;
  readonly #items: readonly T[];
  readonly #width: number;
  readonly #height: number;
  readonly #side: number;
  /** Left, top, right and bottom of each item. Read from items of many kinds, they would cost several times as much. */
  readonly #edges: number[] = [];
  #cells: (number[] | undefined)[] = [];
  readonly #wide: number[] = [];
  #seenBy: number[] = [];
  #queries = 0;
  #allowance: number;

  /** `page` starts at the origin. Boxes beyond it count as lying on its edge. */
  constructor(items: readonly T[], page: Box) {
    super();
    this.#items = items;
    this.#allowance = ALLOWANCE.start;
    this.#width = page.right;
    this.#height = page.bottom;
    this.#side = items.length <= FEW ? 0 : Math.min(MOST_CELLS_A_SIDE, Math.ceil(Math.sqrt(items.length / 2)));
  }

  near({ left, top, right, bottom }: Box): readonly T[] {
    if (this.#items.length === 0) return NONE;
    this.#allowance += ALLOWANCE.perQuery;
    if (this.#allowance < 0) {
      this.overloaded = true;
      return NONE;
    }
    if (this.#queries === 0) this.#fileAll();
    const query = ++this.#queries;
    const edges = this.#edges;
    const seenBy = this.#seenBy;
    const first = this.#column(left);
    const columns = this.#column(right) - first + 1;
    const firstRow = this.#row(top);
    const cells = this.#side === 0 || columns <= 0 ? 0 : columns * (this.#row(bottom) - firstRow + 1);
    let found: T[] | undefined;
    // The wide boxes come first.
    for (let cell = -1; cell < 0 || cell < cells; cell++) {
      const row = firstRow + Math.floor(cell / columns);
      const places = cell < 0 ? this.#wide : this.#cells[row * this.#side + first + (cell % columns)];
      this.#allowance -= (places?.length ?? 0) + 1;
      for (let place = 0; places && place < places.length; place++) {
        const at = places[place];
        if (seenBy[at] === query) continue;
        seenBy[at] = query;
        const inRows = edges[4 * at + 1] <= bottom && top <= edges[4 * at + 3];
        if (!(inRows && edges[4 * at] <= right && left <= edges[4 * at + 2])) continue;
        found ??= [];
        found.push(this.#items[at]);
      }
    }
    return found ?? NONE;
  }

  /** Left until the first query, which many an index never gets. */
  #fileAll(): void {
    this.#cells = new Array(this.#side * this.#side);
    this.#seenBy = new Array(this.#items.length).fill(0);
    for (let at = 0; at < this.#items.length; at++) this.#file(at);
  }

  #file(at: number): void {
    const { left, top, right, bottom } = this.#items[at];
    this.#edges.push(left, top, right, bottom);
    const first = this.#column(left);
    const last = this.#column(right);
    const firstRow = this.#row(top);
    const lastRow = this.#row(bottom);
    if (this.#side === 0 || (last - first + 1) * (lastRow - firstRow + 1) > MOST_CELLS_A_BOX) {
      this.#wide.push(at);
      return;
    }
    for (let row = firstRow; row <= lastRow; row++) {
      for (let cell = row * this.#side + first; cell <= row * this.#side + last; cell++) {
        const places = this.#cells[cell];
        if (places) places.push(at);
        else this.#cells[cell] = [at];
      }
    }
  }

  #column(x: number): number {
    return Math.max(0, Math.min(this.#side - 1, Math.floor((x / this.#width) * this.#side)));
  }

  #row(y: number): number {
    return Math.max(0, Math.min(this.#side - 1, Math.floor((y / this.#height) * this.#side)));
  }
}
