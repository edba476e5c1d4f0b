import { type Box, boundsOf, contains, grown, heightOf, overlaps, widthOf } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import type { Shape } from "../../model/page-content.ts";
import type { BoxIndex } from "../visibility/box-index.ts";
import { isAlphanumeric, type PageText, upright } from "../visibility/page-text.ts";
import { findInList } from "./answer-lists.ts";
import { areAlike, countWords, fontOf, GAP, isSlash, LABEL_END, type Phrase, phrasesBeside } from "./answers.ts";
import { glyphsIn, type InkScene, isInked } from "./figure.ts";
import { isFrame, isHollow, isSidesOfBox } from "./outlines.ts";

/** In points: the sides of a box round a word or two, and the thickness of a side that is drawn by itself. */
const BOX = { least: 7, short: 36, long: 200, side: 2.5 };
/** Ems between a box and its words. A field or a cell has room to spare. */
const PADDING = 1.2;
/** An answer among others on its line has no more words. */
const MOST_WORDS = 3;
/** Points within which a box that meets another line is a cell of a table. */
const TOUCHING = 1;
/** Boxes that are looked at on one page. With more it is a grid. */
const MOST_BOXES = 200;
const NUMBER_START = pattern`^\p{N}`;

/** The rectangles that are drawn round one of several answers, on a line or in a list. */
export function findBoxedChoices(scene: InkScene, shapes: readonly Shape[]): Box[] {
  const found: Box[] = [];
  let index: BoxIndex<Shape> | undefined;
  for (let at = 0, examined = 0; at < shapes.length && examined < MOST_BOXES; at++) {
    const parts = boxAt(shapes, at);
    if (!parts) continue;
    const box = boundsOf(parts);
    const meets = (other: Shape | undefined): boolean =>
      other !== undefined &&
      overlaps(grown(box, TOUCHING), other) &&
      !contains(grown(other, -TOUCHING), box) &&
      !contains(grown(box, TOUCHING), other);
    // Cells are mostly drawn one after another, which spares a table the look at its text.
    if (!isWordSized(box) || meets(shapes[at - 1]) || meets(shapes[at + parts.length])) continue;
    examined++;
    const alternatives = findAlternatives(scene, box);
    if (alternatives.length === 0) continue;
    index ??= scene.text.indexOf(shapes.filter(isInked));
    const ink = index;
    const isBare = (alternative: Box): boolean =>
      ink
        .near(grown(alternative, 0, heightOf(box) / 2))
        .every((other: Shape): boolean => widthOf(other) > BOX.long || parts.includes(other) || contains(other, box));
    if (!ink.near(grown(box, TOUCHING)).some(meets) && alternatives.some(isBare)) found.push(box);
    at += parts.length - 1;
  }
  return found;
}

/** The shapes from this one on that make an empty rectangle: one outline, two with ink between them, or four sides. */
function boxAt(shapes: readonly Shape[], at: number): Shape[] | undefined {
  const shape = shapes[at];
  if (isSide(shape)) {
    if (at + 4 > shapes.length || !isSide(shapes[at + 1]) || !isSide(shapes[at + 2]) || !isSide(shapes[at + 3]))
      return undefined;
    const four = shapes.slice(at, at + 4);
    return isWordSized(boundsOf(four)) && isSidesOfBox(four) && isInked(shape) ? four : undefined;
  }
  if (!isWordSized(shape) || !isHollow(shape, shapes[at + 1]) || !isInked(shape) || !isFrame(shape)) return undefined;
  return shapes.slice(at, shapes[at + 1]?.order === shape.order && contains(shape, shapes[at + 1]) ? at + 2 : at + 1);
}

function isSide({ left, top, right, bottom }: Shape): boolean {
  return Math.min(right - left, bottom - top) <= BOX.side && right - left + bottom - top <= BOX.long;
}

function isWordSized(box: Box): boolean {
  const short = Math.min(widthOf(box), heightOf(box));
  return short >= BOX.least && short <= BOX.short && Math.max(widthOf(box), heightOf(box)) <= BOX.long;
}

/** Where the answers stand that are next to the one in the box. None, if it holds no answer. */
function findAlternatives(scene: InkScene, drawn: Box): Box[] {
  const { text } = scene;
  const inside = glyphsIn(scene, drawn);
  if (!inside.some((at: number): boolean => isAlphanumeric(text.glyphs.code[at]))) return [];
  const { angle, size: em } = text.content.runs[text.glyphs.run[inside[0]]];
  if (angle % 90 !== 0) return [];
  const words = boundsOf(inside.map((at: number): Box => upright(text.box(at), angle)));
  if (!contains(grown(words, PADDING * em), upright(drawn, angle))) return [];
  const phrases = phrasesBeside(scene, inside[0]);
  const beside = findOnLine(text, phrases, inside, grown(words, GAP.most * em));
  return beside.length > 0 ? beside : findInList(scene, phrases, inside);
}

function findOnLine(text: PageText, phrases: readonly Phrase[], inside: readonly number[], reach: Box): Box[] {
  const place = phrases.findIndex(({ glyphs }: Phrase): boolean => glyphs.includes(inside[0]));
  const chosen = phrases[place];
  if (!chosen || !inside.every((at: number): boolean => chosen.glyphs.includes(at) || isSlash(text, at))) return [];
  const answer = text.quote(inside);
  if (countWords(answer) > MOST_WORDS) return [];

  // The unit after the last of some numbers stays outside the box: `30  60  90 days`.
  const isWhole = chosen.glyphs.length === inside.length || NUMBER_START.test(answer);

  return [-1, 1].flatMap((step: number): Box[] => {
    const next = phrases[place + step];
    const isSlashed = next !== undefined && isSlash(text, next.glyphs[0]);
    const alternative = isSlashed ? phrases[place + 2 * step] : next;
    if (!alternative || !overlaps(reach, alternative)) return [];
    const other = text.quote(alternative.glyphs);
    // A box at the start of a line may hold the tag of what follows, as `Note` is.
    const isTag = place === 0 && countWords(other) !== countWords(answer);
    const isLabel = LABEL_END.test(step < 0 ? other : answer);
    const isAlternative =
      isSlashed || (isWhole && !isTag && !isLabel && countWords(other) <= MOST_WORDS && areAlike(answer, other));
    const nearest = alternative.glyphs.at(step < 0 ? -1 : 0) ?? 0;
    return isAlternative && fontOf(text, nearest) === fontOf(text, inside[0]) ? [text.box(nearest)] : [];
  });
}
