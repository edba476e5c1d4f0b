import type { Checkpoint } from "../../core/deadline.ts";
import { type Box, union } from "../../core/geometry.ts";
import { mapList } from "../../core/lists.ts";
import { type PageContent, type Picture, type Shape, shapeIn } from "../../model/page-content.ts";
import { dropFilledBlanks } from "./blanks.ts";
import { WordBuilder } from "./build.ts";
import type { Placing } from "./line-regions.ts";
import { joinFractions } from "./scripts.ts";
import { findSegments, type Segment } from "./segments.ts";
import { Strokes } from "./strokes.ts";
import { toUpright, type UprightGlyphs } from "./upright.ts";
import type { DroppedGlyphs, TurnedLine, Word } from "./word.ts";

const SEGMENTS_PER_CHECKPOINT = 256;

/** A page turned so that most of its text runs left to right. Each glyph is in one word, or counted in `dropped`. */
export interface UprightPage extends Placing {
  width: number;
  height: number;
  /** In drawing order, but for the words of one line that are drawn together: those come left to right. */
  words: Word[];
  /** Text at other angles. Lines of one angle come in their own reading order. */
  turned: TurnedLine[];
  shapes: Shape[];
  pictures: Picture[];
  dropped: DroppedGlyphs;
}

export function findWords(content: PageContent, checkpoint: Checkpoint): UprightPage {
  const page = toUpright(content);
  const { frame } = page;
  const room = dropFilledBlanks(page, checkpoint);
  const segments = findSegments(page, checkpoint);
  const longest = segments.reduce((most: number, { glyphs }: Segment): number => Math.max(most, glyphs.length), 0);
  const isUpright = frame.angle === 0;
  const shapes = isUpright
    ? content.shapes
    : mapList(content.shapes, (shape: Shape): Shape => shapeIn(frame.fromPage(shape), shape));
  const strokes = new Strokes(shapes);
  const builder = new WordBuilder(page, strokes, room, longest);
  const words: Word[] = [];
  const aside: Segment[] = [];
  for (const [index, segment] of segments.entries()) {
    if (index % SEGMENTS_PER_CHECKPOINT === 0) checkpoint();
    if (segment.angle === frame.angle) builder.build(segment, words);
    else aside.push(segment);
  }
  aside.sort(
    (a: Segment, b: Segment): number =>
      a.angle - b.angle || Math.round(a.baseline) - Math.round(b.baseline) || a.left - b.left,
  );
  const turned = aside.map((segment: Segment, index: number): TurnedLine => {
    if (index % SEGMENTS_PER_CHECKPOINT === 0) checkpoint();
    return turnedLine(page, builder, segment);
  });
  return {
    page: content.number,
    angle: frame.angle,
    width: frame.width,
    height: frame.height,
    words: strokes.exist ? joinFractions(words, strokes) : words,
    turned,
    shapes,
    pictures: isUpright
      ? content.pictures
      : content.pictures.map((picture: Picture): Picture => ({ ...picture, ...frame.fromPage(picture) })),
    dropped: page.dropped,
    toDisplay: frame.toPage.bind(frame),
  };
}

function turnedLine({ frame, frameAt }: UprightGlyphs, builder: WordBuilder, segment: Segment): TurnedLine {
  const words: Word[] = [];
  const { angle } = segment;
  builder.build(segment, words);
  for (const word of words) {
    const box = frame.fromPage(frameAt(angle).toPage(word));
    Object.assign(word, box, { baseline: box.bottom });
  }
  const { left, top, right, bottom } = words.reduce<Box>(union, words[0]);
  return { left, top, right, bottom, angle: (angle - frame.angle + 360) % 360, words };
}
