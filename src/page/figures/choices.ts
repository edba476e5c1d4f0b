import { type Box, heightOf, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../model/page-content.ts";
import { type BoxIndex, contains, grown, overlaps } from "../visibility/box-index.ts";
import { displayed, isAlphanumeric, type PageText, SEPARATED, upright } from "../visibility/page-text.ts";
import { boundsOf } from "./clusters.ts";
import { glyphsIn, type InkScene, isInked } from "./figure.ts";
import { isFrame, isHollow, isSidesOfBox } from "./outlines.ts";

/** In points: the sides of a box round a word or two, and the thickness of a side that is drawn by itself. */
const BOX = { least: 7, short: 36, long: 200, side: 2.5 };
/** Ems between a box and its words. A field or a cell has room to spare. */
const PADDING = 1.2;
/** Ems between two answers: more than one space, and less than the way to another column. */
const GAP = { least: 0.45, most: 8 };
/** An answer has no more words, and is no more than so many times as long as the next. */
const ANSWER = { words: 3, ratio: 4 };
/** Points within which a box that meets another line is a cell of a table. */
const TOUCHING = 1;
/** Boxes that are looked at on one page. With more it is a grid. */
const MOST_BOXES = 200;
const SLASH = /^[/|／]$/;
const LABEL_END = /[:：?？.]$/;
/** Answers of one list open alike, which tells them from a label and its amount, or a number and its heading. */
const OPENINGS = [/^\P{L}*\p{N}/u, /^\P{L}*\p{Lu}/u, /^\P{L}*\p{L}/u];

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
    const rivals = findRivals(scene, box);
    if (rivals.length === 0) continue;
    index ??= scene.text.indexOf(shapes.filter(isInked));
    const ink = index;
    const isBare = (rival: Box): boolean =>
      ink
        .near(grown(rival, 0, heightOf(box) / 2))
        .every((other: Shape): boolean => widthOf(other) > BOX.long || parts.includes(other) || contains(other, box));
    if (!ink.near(grown(box, TOUCHING)).some(meets) && rivals.some(isBare)) found.push(box);
    at += parts.length - 1;
  }
  return found;
}

/** The shapes from this one on that make an empty rectangle: one outline, two with ink between them, or four sides. */
function boxAt(shapes: readonly Shape[], at: number): Shape[] | undefined {
  const shape = shapes[at];
  if (isSide(shape)) {
    if (!isSide(shapes[at + 1]) || !isSide(shapes[at + 2]) || !isSide(shapes[at + 3])) return undefined;
    const four = shapes.slice(at, at + 4);
    return isSidesOfBox(four) && isInked(shape) ? four : undefined;
  }
  if (!isWordSized(shape) || !isHollow(shape, shapes[at + 1]) || !isInked(shape) || !isFrame(shape)) return undefined;
  return shapes.slice(at, shapes[at + 1]?.order === shape.order && contains(shape, shapes[at + 1]) ? at + 2 : at + 1);
}

function isSide(shape: Shape | undefined): boolean {
  if (!shape) return false;
  return Math.min(widthOf(shape), heightOf(shape)) <= BOX.side && widthOf(shape) + heightOf(shape) <= BOX.long;
}

function isWordSized(box: Box): boolean {
  const short = Math.min(widthOf(box), heightOf(box));
  return short >= BOX.least && short <= BOX.short && Math.max(widthOf(box), heightOf(box)) <= BOX.long;
}

/** Where the answers stand that are next to the one in the box. None, if it holds no answer. */
function findRivals(scene: InkScene, drawn: Box): Box[] {
  const { text } = scene;
  const inside = glyphsIn(scene, drawn);
  if (inside.length === 0) return [];
  const { angle, size: em } = text.content.runs[text.glyphs.run[inside[0]]];
  if (angle % 90 !== 0) return [];
  const [box, page] = [upright(drawn, angle), upright(text.page, angle)];
  const baseline = text.baseline(inside[0], angle);
  const row = { left: page.left, top: baseline - em / 2, right: page.right, bottom: baseline };
  const phrases = phrasesOf(text, glyphsIn(scene, displayed(row, angle)), angle, em);
  const place = phrases.findIndex(({ glyphs }: Phrase): boolean => glyphs.includes(inside[0]));
  const chosen = phrases[place];
  if (!chosen || !inside.every((at: number): boolean => chosen.glyphs.includes(at) || isSlash(text, at))) return [];
  const words = boundsOf(inside.map((at: number): Box => upright(text.box(at), angle)));
  if (!contains(grown(words, PADDING * em), box)) return [];
  const answer = text.quote(inside);
  if (!inside.some((at: number): boolean => isAlphanumeric(text.glyphs.code[at])) || !isShort(answer)) return [];

  return [-1, 1].flatMap((step: number): Box[] => {
    const next = phrases[place + step];
    const isSlashed = next !== undefined && isSlash(text, next.glyphs[0]);
    const rival = isSlashed ? phrases[place + 2 * step] : next;
    if (!rival || !overlaps(grown(words, GAP.most * em), rival)) return [];
    // The first and last answers of a list run on from its sentence: `within 30 / 60 / 90 days`.
    const all = text.quote(rival.glyphs);
    const other = isSlashed ? (all.split(" ").at(step < 0 ? -1 : 0) ?? "") : all;
    const isAlike = openingOf(other) === openingOf(answer);
    const goesOn = chosen.glyphs.length > inside.length && openingOf(answer) > 0;
    const isRival =
      isSlashed || (isAlike && !goesOn && isAnswerLike(other, answer) && !(step < 0 && LABEL_END.test(other)));
    const nearest = rival.glyphs.at(step < 0 ? -1 : 0) ?? 0;
    return isRival && fontOf(text, nearest) === fontOf(text, inside[0]) ? [text.box(nearest)] : [];
  });
}

function phrasesOf(text: PageText, glyphs: readonly number[], angle: number, em: number): Phrase[] {
  const phrases: Phrase[] = [];
  const placed = glyphs.map((at: number): [number, Box] => [at, upright(text.box(at), angle)]);
  for (const [at, { left, top, right, bottom }] of placed.sort(([, a], [, b]): number => a.left - b.left)) {
    const last = phrases.at(-1);
    const isSpaced = last && text.glyphs.flags[at] & SEPARATED && left - last.right >= GAP.least * em;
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

function isShort(words: string): boolean {
  return words.split(" ").length <= ANSWER.words;
}

function isAnswerLike(other: string, answer: string): boolean {
  return (
    isShort(other) && Math.max(other.length, answer.length) <= ANSWER.ratio * Math.min(other.length, answer.length)
  );
}

function openingOf(words: string): number {
  return OPENINGS.findIndex((opening: RegExp): boolean => opening.test(words));
}

function fontOf({ content, glyphs }: PageText, at: number): string {
  const { font, size } = content.runs[glyphs.run[at]];
  return `${font.name} ${Math.round(size)}`;
}
