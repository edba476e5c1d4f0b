import { type Box, heightOf, leftOf, topOf, widthOf } from "../../core/geometry.ts";
import { keepBlank, Resident } from "../../core/resident.ts";
import { firstIndex, sortBy } from "../../core/sort.ts";
import type { Shape } from "../../model/page-content.ts";

/** Points up to which a shape is a stroke. */
const THICKEST = 2;
/** Strokes that are looked at in one place. It keeps the time linear. */
const MOST_NEAR = 64;

/** The page's thin shapes, where they decide what a word is. They are sorted only if a word asks. */
export class Strokes extends Resident {
  static {
    keepBlank(Strokes);
  }

  readonly exist: boolean;
  readonly #shapes: readonly Shape[];
  #horizontal: Shape[] | undefined;
  #vertical: Shape[] | undefined;

  constructor(shapes: readonly Shape[]) {
    super();
    this.exist = shapes.length > 0;
    this.#shapes = shapes;
  }

  /** Whether a vertical stroke between `left` and `right` passes the height `y`. */
  hasWall(left: number, right: number, y: number): boolean {
    this.#vertical ??= sortBy(this.#shapes.filter(isVertical), leftOf);
    const from = firstIndex(this.#vertical, (shape: Shape): boolean => shape.left < left);
    return this.#vertical
      .slice(from, from + MOST_NEAR)
      .some((shape: Shape): boolean => shape.left < right && shape.top < y && shape.bottom > y);
  }

  /** Whether a horizontal stroke lies wholly in the box, and passes its middle. */
  hasBar({ left, top, right, bottom }: Box): boolean {
    this.#horizontal ??= sortBy(this.#shapes.filter(isHorizontal), topOf);
    const from = firstIndex(this.#horizontal, (shape: Shape): boolean => shape.top < top);
    const middle = (left + right) / 2;
    return this.#horizontal
      .slice(from, from + MOST_NEAR)
      .some(
        (bar: Shape): boolean =>
          bar.bottom < bottom && bar.left > left && bar.left < middle && bar.right > middle && bar.right < right,
      );
  }
}

function isVertical(shape: Shape): boolean {
  return widthOf(shape) <= THICKEST && heightOf(shape) > THICKEST;
}

function isHorizontal(shape: Shape): boolean {
  return heightOf(shape) <= THICKEST;
}
