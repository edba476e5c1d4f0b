import { type Box, boundsOf, contains, grown, heightOf, overlaps, widthOf } from "../../core/geometry.ts";
import { type Pattern, pattern } from "../../core/pattern.ts";
import { SEPARATED, type Shape } from "../../model/page-content.ts";
import { median } from "../text/numbers.ts";
import type { BoxIndex } from "../visibility/box-index.ts";
import { displayed, isAlphanumeric, type PageText, upright } from "../visibility/page-text.ts";
import { glyphsIn, type InkScene, isInked } from "./figure.ts";
import { isFrame, isHollow, isSidesOfBox } from "./outlines.ts";

/** In points: the sides of a box round a word or two, and the thickness of a side that is drawn by itself. */
const BOX = { least: 7, short: 36, long: 200, side: 2.5 };
/** Ems between a box and its words. A field or a cell has room to spare. */
const PADDING = 1.2;
/** Ems between two answers: more than one space, and less than the way to another column. */
const GAP = { least: 0.45, monospaced: 0.9, most: 8 };
/** Times a space of their own line. One space and the padding of a box are less, as in `Press [Enter] now`. */
const LEAST_SPACES = 1.8;
/** An answer has no more words, and is no more than so many times as long as the next. */
const ANSWER = { words: 3, ratio: 4 };
/** Points within which a box that meets another line is a cell of a table. */
const TOUCHING = 1;
/** Boxes that are looked at on one page. With more it is a grid. */
const MOST_BOXES = 200;
const SLASH = /^[/|／]$/;
const LABEL_END = /[:：?？]$/;
/** Answers of one list have one form, unlike a heading and its number: `Part II`, `30 days`, `Yes` or `yes`. */
const FORMS = [pattern`\p{L} (?:\p{N}+|[IVX]+|\p{Lu})$`, pattern`^\P{L}*\p{N}`, pattern`^\P{L}*\p{Lu}`];
const NUMBER_START = pattern`^\p{N}`;

/** Words on one line with no slash or wide gap between them, or else a slash. In the upright frame of their text. */
interface Phrase extends Box {
  glyphs: number[];
}

/** The rectangles that are drawn round one of several answers on a line. */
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
  if (inside.length === 0) return [];
  const { angle, font, size: em } = text.content.runs[text.glyphs.run[inside[0]]];
  if (angle % 90 !== 0) return [];
  const [box, page] = [upright(drawn, angle), upright(text.page, angle)];
  const baseline = text.baseline(inside[0], angle);
  const row = { left: page.left, top: baseline - em / 2, right: page.right, bottom: baseline };
  const gap = (font.monospace ? GAP.monospaced : GAP.least) * em;
  const phrases = phrasesOf(text, glyphsIn(scene, displayed(row, angle)), angle, gap);
  const place = phrases.findIndex(({ glyphs }: Phrase): boolean => glyphs.includes(inside[0]));
  const chosen = phrases[place];
  if (!chosen || !inside.every((at: number): boolean => chosen.glyphs.includes(at) || isSlash(text, at))) return [];
  const words = boundsOf(inside.map((at: number): Box => upright(text.box(at), angle)));
  if (!contains(grown(words, PADDING * em), box)) return [];
  const answer = text.quote(inside);
  if (!inside.some((at: number): boolean => isAlphanumeric(text.glyphs.code[at])) || countWords(answer) > ANSWER.words)
    return [];

  // The unit after the last of some numbers stays outside the box: `30  60  90 days`.
  const isWhole = chosen.glyphs.length === inside.length || NUMBER_START.test(answer);

  return [-1, 1].flatMap((step: number): Box[] => {
    const next = phrases[place + step];
    const isSlashed = next !== undefined && isSlash(text, next.glyphs[0]);
    const alternative = isSlashed ? phrases[place + 2 * step] : next;
    if (!alternative || !overlaps(grown(words, GAP.most * em), alternative)) return [];
    const other = text.quote(alternative.glyphs);
    // A box at the start of a line may hold the tag of what follows, as `Note` is.
    const isTag = place === 0 && countWords(other) !== countWords(answer);
    const isLabel = LABEL_END.test(step < 0 ? other : answer);
    const isAlternative = isSlashed || (isWhole && !isTag && !isLabel && areAlike(answer, other));
    const nearest = alternative.glyphs.at(step < 0 ? -1 : 0) ?? 0;
    return isAlternative && fontOf(text, nearest) === fontOf(text, inside[0]) ? [text.box(nearest)] : [];
  });
}

function phrasesOf(text: PageText, glyphs: readonly number[], angle: number, least: number): Phrase[] {
  const phrases: Phrase[] = [];
  const placed = glyphs.map((at: number): [number, Box] => [at, upright(text.box(at), angle)]);
  placed.sort(([, a], [, b]): number => a.left - b.left);
  const gaps = placed.map(([at, { left }], place: number): number =>
    place > 0 && text.glyphs.flags[at] & SEPARATED ? left - placed[place - 1][1].right : 0,
  );
  const space = median(gaps.filter((gap: number): boolean => gap > 0 && gap < least));
  for (const [place, [at, { left, top, right, bottom }]] of placed.entries()) {
    const last = phrases.at(-1);
    const isSpaced = gaps[place] >= Math.max(least, LEAST_SPACES * space);
    if (!last || isSpaced || isSlash(text, at) || isSlash(text, last.glyphs[0])) {
      phrases.push({ left, top, right, bottom, glyphs: [at] });
    } else {
      last.right = right;
      last.glyphs.push(at);
    }
  }
  return phrases;
}

function isSlash({ glyphs }: PageText, at: number): boolean {
  return SLASH.test(String.fromCodePoint(glyphs.code[at]));
}

function countWords(words: string): number {
  return words.split(" ").length;
}

function areAlike(answer: string, other: string): boolean {
  const formOf = (words: string): number => FORMS.findIndex((form: Pattern): boolean => form.test(words));
  const [short, long] = [Math.min(answer.length, other.length), Math.max(answer.length, other.length)];
  return countWords(other) <= ANSWER.words && long <= ANSWER.ratio * short && formOf(answer) === formOf(other);
}

function fontOf({ content, glyphs }: PageText, at: number): string {
  const { font, size } = content.runs[glyphs.run[at]];
  return `${font.name} ${Math.round(size)}`;
}
