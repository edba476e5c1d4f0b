import type { Box } from "../core/geometry.ts";

/** As in PDF: x' = a·x + c·y + e, and y' = b·x + d·y + f. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

/** Makes `first` the transform that does what it did, and then `second`. A new one would box six more numbers. */
export function append(first: Matrix, second: Matrix): Matrix {
  const { a, b, c, d, e, f } = first;
  first.a = a * second.a + b * second.c;
  first.b = a * second.b + b * second.d;
  first.c = c * second.a + d * second.c;
  first.d = c * second.b + d * second.d;
  first.e = e * second.a + f * second.c + second.e;
  first.f = e * second.b + f * second.d + second.f;
  return first;
}

/** The box around a rectangle, given by two opposite corners, after the transform. */
export function transformBox({ a, b, c, d, e, f }: Matrix, x0: number, y0: number, x1: number, y1: number): Box {
  return {
    left: Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1) + e,
    top: Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1) + f,
    right: Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1) + e,
    bottom: Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1) + f,
  };
}
