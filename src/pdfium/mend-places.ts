import type { Font, Glyphs, TextRun } from "../model/page-content.ts";

/** Ems between which the larger glyphs of a font measure, when its em is what it claims to be. */
const MIN_EXTENT = 0.3;
const MAX_EXTENT = 2;
const LARGER_GLYPHS = 0.9;
/** Ems beyond which a glyph's box reaches into the lines around it, as those of fonts with mathematics do. */
const TALLEST_BOX = 2;
const ASCENT = 0.95;
const DESCENT = 0.25;

/** A Type 3 font has units of its own, so its stated size can be anything: `0.12` for ten points. Measures its glyphs. */
export function mendSizes(glyphs: Glyphs, runs: readonly TextRun[], type3: ReadonlySet<Font>): void {
  const { count, left, top, right, bottom, run } = glyphs;
  const extents = new Map([...type3].map((font: Font): [Font, number[]] => [font, []]));
  for (let index = 0; index < count; index++) {
    const { font, size } = runs[run[index]];
    const extent = Math.max(right[index] - left[index], bottom[index] - top[index]) / size;
    if (extent > 0 && extent < Infinity) extents.get(font)?.push(extent);
  }
  const scales = new Map<Font, number>();
  for (const [font, list] of extents) {
    const extent = Float32Array.from(list).sort()[Math.floor(list.length * LARGER_GLYPHS)];
    if (extent < MIN_EXTENT || extent > MAX_EXTENT) scales.set(font, extent);
  }
  for (const each of runs) each.size *= scales.get(each.font) ?? 1;
}

/** Cuts down the boxes of level text whose font claims several lines' height. */
export function mendBoxes({ count, top, bottom, y, run }: Glyphs, runs: readonly TextRun[]): void {
  for (let from = 0, to = 0; from < count; from = to) {
    const current = run[from];
    while (to < count && run[to] === current) to++;
    const { size, angle } = runs[current];
    if (angle !== 0 || !(bottom[from] - top[from] > TALLEST_BOX * size)) continue;
    for (let index = from; index < to; index++) {
      top[index] = Math.min(Math.max(top[index], y[index] - ASCENT * size), bottom[index]);
      bottom[index] = Math.max(Math.min(bottom[index], y[index] + DESCENT * size), top[index]);
    }
  }
}
