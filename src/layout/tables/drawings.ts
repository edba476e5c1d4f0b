import { areaOf, type Box, heightOf, intersection, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../core/page-content.ts";

/** Ems that a curve or a slanted line must measure to be more than a tick, a bullet or a rounded corner. */
const SMALLEST_DRAWING = 2;
/** How many of a page's drawings are looked at. */
const MOST_DRAWINGS = 2000;

/** The curves and slanted lines of a page, by which a chart's labels are told from a table. */
export class Drawings {
  readonly #shapes: Shape[];

  constructor(shapes: readonly Shape[], em: number) {
    const isDrawing = (shape: Shape): boolean =>
      shape.kind === "other" &&
      Math.max(widthOf(shape), heightOf(shape)) > SMALLEST_DRAWING * em &&
      Math.min(widthOf(shape), heightOf(shape)) > 0.35 * em;
    this.#shapes = shapes.filter(isDrawing).slice(0, MOST_DRAWINGS);
  }

  isChart(box: Box): boolean {
    let drawn = 0;
    for (const shape of this.#shapes) {
      const area = areaOf(shape);
      if (area < 0.8 * areaOf(box) && areaOf(intersection(shape, box)) > 0.9 * area) drawn += area;
    }
    return drawn > 0.15 * areaOf(box);
  }
}
