import type { Checkpoint } from "../core/deadline.ts";
import { type Box, union } from "../core/geometry.ts";
import { GlyphFlag, type PageContent, type Picture, type Shape } from "../core/page-content.ts";
import { Frame } from "./text/frame.ts";
import type { DroppedGlyphs, TurnedLine, Word } from "./text/word.ts";

export type { Direction, DroppedGlyphs, TurnedLine, Word } from "./text/word.ts";

const SEPARATED = GlyphFlag.SPACE_BEFORE | GlyphFlag.GAP_BEFORE | GlyphFlag.BREAK_BEFORE;
const MEANING = GlyphFlag.STRUCK | GlyphFlag.HIDDEN | GlyphFlag.SYMBOL;

/** A page turned so that most of its text runs left to right. Each glyph is in one word, or counted in `dropped`. */
export interface UprightPage {
  width: number;
  height: number;
  /** In drawing order, but for the words of one line that are drawn together: those come left to right. */
  words: Word[];
  /** Text at other angles. Lines of one angle come in their own reading order. */
  turned: TurnedLine[];
  shapes: Shape[];
  pictures: Picture[];
  dropped: DroppedGlyphs;
  /** From the upright frame back to the page as it is displayed. */
  toDisplay(box: Box): Box;
}

export function findWords(content: PageContent, checkpoint: Checkpoint): UprightPage {
  const { glyphs, runs } = content;
  const counts = new Uint32Array(360);
  for (let index = 0; index < glyphs.count; index++) counts[runs[glyphs.run[index]].angle]++;
  const frame = new Frame(counts.indexOf(Math.max(...counts)), content.width, content.height);
  const words: Word[] = [];
  const turned: TurnedLine[] = [];
  let word: Word | undefined;
  for (let index = 0; index < glyphs.count; index++) {
    const text = String.fromCodePoint(glyphs.code[index]);
    const box = frame.fromPage({
      left: glyphs.left[index],
      top: glyphs.top[index],
      right: glyphs.right[index],
      bottom: glyphs.bottom[index],
    });
    const run = runs[glyphs.run[index]];
    const flags = glyphs.flags[index];
    const angle = (run.angle - frame.angle + 360) % 360;
    const apart =
      !word || (flags & SEPARATED) !== 0 || run.angle !== word.run.angle || (!angle && box.top >= word.bottom);
    if (word && !apart && !((flags ^ word.flags) & MEANING)) {
      Object.assign(word, union(word, box));
      word.text += text;
      word.glyphs++;
      continue;
    }
    word = {
      ...box,
      text,
      baseline: frame.y(glyphs.x[index], glyphs.y[index]),
      size: run.size,
      font: run.font,
      run,
      order: index,
      glyphs: 1,
      bold: run.font.bold,
      direction: "ltr",
      superscript: false,
      attached: !apart,
      flags: flags & (MEANING | GlyphFlag.SPACE_BEFORE),
    };
    const line = turned.at(-1);
    if (angle === 0) words.push(word);
    else if (line?.words.at(-1)?.run === run) line.words.push(word);
    else turned.push({ ...box, angle, words: [word] });
  }
  checkpoint();
  for (const line of turned) Object.assign(line, line.words.reduce<Box>(union, line));
  const upright = <T extends Box>(items: T[]): T[] =>
    frame.angle === 0 ? items : items.map((item: T): T => ({ ...item, ...frame.fromPage(item) }));
  return {
    width: frame.width,
    height: frame.height,
    words,
    turned,
    shapes: upright(content.shapes),
    pictures: upright(content.pictures),
    dropped: { overprinted: 0, blank: 0 },
    toDisplay: (box: Box): Box => frame.toPage(box),
  };
}
