import type { Box } from "../../core/geometry.ts";
import { keepBlank, Resident } from "../../core/resident.ts";

/** Coordinates in which text that runs at `angle` on the displayed page runs left to right. */
export class Frame extends Resident {
  static {
    keepBlank(Frame);
  }

  readonly angle: number;
  readonly width: number;
  readonly height: number;
  readonly #cos: number;
  readonly #sin: number;
  readonly #left: number;
  readonly #top: number;

  constructor(angle: number, pageWidth: number, pageHeight: number) {
    super();
    const radians = (angle * Math.PI) / 180;
    const exact = (value: number): number => (angle % 90 === 0 ? Math.round(value) : value);
    const [cos, sin] = [exact(Math.cos(radians)), exact(Math.sin(radians))];
    this.angle = angle;
    this.#cos = cos;
    this.#sin = sin;
    this.#left = Math.min(0, cos * pageWidth) + Math.min(0, sin * pageHeight);
    this.#top = Math.min(0, -sin * pageWidth) + Math.min(0, cos * pageHeight);
    this.width = Math.abs(cos * pageWidth) + Math.abs(sin * pageHeight);
    this.height = Math.abs(sin * pageWidth) + Math.abs(cos * pageHeight);
  }

  x(pageX: number, pageY: number): number {
    return this.#cos * pageX + this.#sin * pageY - this.#left;
  }

  y(pageX: number, pageY: number): number {
    return this.#cos * pageY - this.#sin * pageX - this.#top;
  }

  fromPage(box: Box): Box {
    return turn(box, this.#cos, -this.#sin, -this.#left, -this.#top);
  }

  toPage(box: Box): Box {
    if (this.angle === 0) return box;
    const [cos, sin] = [this.#cos, this.#sin];
    return turn(box, cos, sin, cos * this.#left - sin * this.#top, sin * this.#left + cos * this.#top);
  }
}

/** The bounds of a box that is turned about the origin, then moved. */
function turn({ left, top, right, bottom }: Box, cos: number, sin: number, x: number, y: number): Box {
  return {
    left: x + Math.min(cos * left, cos * right) - Math.max(sin * top, sin * bottom),
    top: y + Math.min(sin * left, sin * right) + Math.min(cos * top, cos * bottom),
    right: x + Math.max(cos * left, cos * right) - Math.min(sin * top, sin * bottom),
    bottom: y + Math.max(sin * left, sin * right) + Math.max(cos * top, cos * bottom),
  };
}
