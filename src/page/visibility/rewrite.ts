import {
  allocateGlyphs,
  GlyphFlag,
  type Glyphs,
  type PageContent,
  SEPARATED,
  type TextRun,
} from "../../model/page-content.ts";
import type { Insertion, NewGlyph } from "../annotations/typeset.ts";

/** The page without the glyphs that have a verdict, and with the insertions. */
export function rewrite(content: PageContent, verdicts: Uint8Array, insertions: readonly Insertion[]): PageContent {
  const old = content.glyphs;
  const runs: TextRun[] = [...content.runs];
  const added = insertions.reduce((sum: number, { glyphs }: Insertion): number => sum + glyphs.length, 0);
  const glyphs = allocateGlyphs(old.count + added);
  const queue = insertions.toSorted((a: Insertion, b: Insertion): number => a.before - b.before);
  // A space before a glyph that goes must still part its neighbours.
  let carried = 0;
  let replacing = false;
  for (let at = 0, next = 0; at <= old.count; at++) {
    for (; queue[next]?.before === at; next++) {
      const run = runs.push(queue[next].run) - 1;
      for (const glyph of queue[next].glyphs) append(glyphs, glyph, run);
      // What follows a marker is spaced as it was from the words that the marker stands for.
      replacing = verdicts[at] > 0;
      carried = replacing ? 0 : GlyphFlag.SPACE_BEFORE;
    }
    if (at === old.count) break;
    if (verdicts[at]) carried |= replacing ? 0 : old.flags[at] & SEPARATED;
    else {
      copy(old, at, glyphs, carried);
      carried = 0;
      replacing = false;
    }
  }
  const { number, width, height, shapes, pictures, unshown } = content;
  return { number, width, height, glyphs, runs, shapes, pictures, unshown };
}

function append(glyphs: Glyphs, glyph: NewGlyph, run: number): void {
  const at = glyphs.count++;
  glyphs.code[at] = glyph.code;
  glyphs.left[at] = glyph.left;
  glyphs.top[at] = glyph.top;
  glyphs.right[at] = glyph.right;
  glyphs.bottom[at] = glyph.bottom;
  glyphs.x[at] = glyph.x;
  glyphs.y[at] = glyph.y;
  glyphs.flags[at] = glyph.flags;
  glyphs.run[at] = run;
}

function copy(source: Glyphs, from: number, glyphs: Glyphs, flags: number): void {
  const at = glyphs.count++;
  glyphs.code[at] = source.code[from];
  glyphs.left[at] = source.left[from];
  glyphs.top[at] = source.top[from];
  glyphs.right[at] = source.right[from];
  glyphs.bottom[at] = source.bottom[from];
  glyphs.x[at] = source.x[from];
  glyphs.y[at] = source.y[from];
  glyphs.flags[at] = source.flags[from] | flags;
  glyphs.run[at] = source.run[from];
}
