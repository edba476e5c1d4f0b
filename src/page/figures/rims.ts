import { count, median } from "../text/numbers.ts";
import { covariance, type Dots } from "./dots.ts";

/** The rim is sought in so many directions, each with several rays, since one may pass through a dotted ring. */
const SEARCH = { sectors: 48, rays: 3, step: 0.5 };
/** Shares of its radius by which a ring may miss the ellipse, and of the directions in which it is found though worn or signed over. */
const FIT = { miss: 0.035, found: 0.75 };
/** Rounds in which the ellipse is fitted again, with less regard to what lay far from it. */
const ROUNDS = 8;
/** Share of its radius by which a drawn ring may waver, as a milled edge does and a rounded square does not. */
const OUTLINE_MISS = 0.1;

/** An ellipse at any tilt. */
export interface Rim {
  area: number;
  /** 0 in its middle, and 1 on it. */
  radiusAt(x: number, y: number): number;
}

/** The circle or oval that the outermost ink follows, if it follows one. */
export function rimOf(dots: Dots): Rim | undefined {
  const angles = Array.from({ length: SEARCH.sectors }, (_, at: number): number => (2 * Math.PI * at) / SEARCH.sectors);
  const terms = angles.map(wavesAt);
  // Lettering draws the middle of the ink to one side, and the outline tells how far.
  const [inkX, inkY] = [meanOf(dots.xs), meanOf(dots.ys)];
  const [, across, down] = weightsOf(
    angles.map((angle: number): number => reachOf(dots, inkX, inkY, angle)),
    terms,
  );
  const [x, y] = [inkX + across, inkY + down];
  // Seen from near its middle, an ellipse's inverse square radius is a sum of two waves.
  const seen = angles.map((angle: number): number => reachOf(dots, x, y, angle) ** -2);
  const weights = fit(seen, terms);
  const fitted = terms.map((waves: number[]): number => dot(waves, weights));
  const isOn = (value: number, at: number): boolean => Math.abs(Math.sqrt(fitted[at] / value) - 1) <= FIT.miss;
  if (count(seen, isOn) < FIT.found * SEARCH.sectors || Math.min(...fitted) <= 0) return undefined;
  return {
    area: Math.PI * meanOf(fitted.map((value: number): number => 1 / value)),
    radiusAt: (atX: number, atY: number): number =>
      Math.hypot(atX - x, atY - y) * Math.sqrt(dot(wavesAt(Math.atan2(atY - y, atX - x)), weights)),
  };
}

/** Whether the points of an outline lie on an ellipse, at any tilt. */
export function isEllipse(outline: readonly number[]): boolean {
  const [us, vs] = [0, 1].map((axis: number): number[] => {
    const values = outline.filter((_: number, at: number): boolean => at % 2 === axis);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((value: number): number => (2 * value - least - most) / (most - least));
  });
  // Within its bounds, scaled to a square, u² + v² of an ellipse rises evenly with uv.
  const squares = us.map((u: number, at: number): number => u ** 2 + vs[at] ** 2);
  const products = us.map((u: number, at: number): number => u * vs[at]);
  const slope = covariance(products, squares) / covariance(products, products) || 0;
  const level = squares.map((square: number, at: number): number => Math.sqrt(square - slope * products[at]));
  return Math.min(...level) >= (1 - OUTLINE_MISS) * Math.max(...level);
}

/** The weights of the waves that follow most of the values. A gap in the ring, or ink outside it, is passed over. */
function fit(values: readonly number[], terms: readonly number[][]): number[] {
  const typical = median([...values]);
  let fitted = values.map((): number => typical);
  let weights: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const misses = values.map((value: number, at: number): number => value - fitted[at]);
    const most = 2 * median(misses.map(Math.abs));
    const kept = misses.map((miss: number, at: number): number => fitted[at] + Math.max(-most, Math.min(most, miss)));
    weights = weightsOf(kept, terms);
    fitted = terms.map((waves: number[]): number => dot(waves, weights));
  }
  return weights;
}

/** The first terms of the Fourier series. */
function weightsOf(values: readonly number[], terms: readonly number[][]): number[] {
  return terms[0].map(
    (_, wave: number): number =>
      (wave > 0 ? 2 : 1) * meanOf(values.map((value: number, at: number): number => value * terms[at][wave])),
  );
}

/** How far from a point the last ink lies, in one sector. */
function reachOf({ ink, width, height }: Dots, fromX: number, fromY: number, angle: number): number {
  let reach = 0;
  for (let ray = 0; ray < SEARCH.rays; ray++) {
    const turned = angle + (2 * Math.PI * ((ray + 0.5) / SEARCH.rays - 0.5)) / SEARCH.sectors;
    const [across, down] = [Math.cos(turned), Math.sin(turned)];
    for (let far = reach; ; far += SEARCH.step) {
      const x = Math.round(fromX + far * across);
      const y = Math.round(fromY + far * down);
      if (x < 0 || x >= width || y < 0 || y >= height) break;
      if (ink[y * width + x] > 0) reach = far;
    }
  }
  return reach;
}

function wavesAt(angle: number): number[] {
  return [1, Math.cos(angle), Math.sin(angle), Math.cos(2 * angle), Math.sin(2 * angle)];
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum: number, value: number, at: number): number => sum + value * b[at], 0);
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum: number, value: number): number => sum + value, 0) / values.length;
}
