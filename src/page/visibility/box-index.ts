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
  #edges: number[] = [];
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
    this.#queries++;
    const found: T[] = [];
    // The wide boxes come first.
    this.#collect(this.#wide, left, top, right, bottom, found);
    if (this.#side === 0) return found;
    const first = this.#column(left);
    const last = this.#column(right);
    for (let row = this.#row(top), lastRow = this.#row(bottom); row <= lastRow; row++) {
      for (let cell = row * this.#side + first; cell <= row * this.#side + last; cell++) {
        const places = this.#cells[cell];
        if (places) this.#collect(places, left, top, right, bottom, found);
        else this.#allowance--;
      }
    }
    return found;
  }

  #collect(places: readonly number[], left: number, top: number, right: number, bottom: number, found: T[]): void {
    const edges = this.#edges;
    const seenBy = this.#seenBy;
    const query = this.#queries;
    this.#allowance -= places.length + 1;
    for (let place = 0; place < places.length; place++) {
      const at = places[place];
      const inRows = edges[4 * at + 1] <= bottom && top <= edges[4 * at + 3];
      if (!(inRows && edges[4 * at] <= right && left <= edges[4 * at + 2]) || seenBy[at] === query) continue;
      seenBy[at] = query;
      found.push(this.#items[at]);
    }
  }

  /** Left until the first query, which many an index never gets. */
  #fileAll(): void {
    this.#cells = new Array(this.#side * this.#side);
    this.#edges = new Array(4 * this.#items.length);
    this.#seenBy = new Array(this.#items.length).fill(0);
    for (let at = 0; at < this.#items.length; at++) this.#file(at);
  }

  #file(at: number): void {
    const { left, top, right, bottom } = this.#items[at];
    this.#edges[4 * at] = left;
    this.#edges[4 * at + 1] = top;
    this.#edges[4 * at + 2] = right;
    this.#edges[4 * at + 3] = bottom;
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
