import { LETTER } from "../../core/characters.ts";
import type { Box } from "../../core/geometry.ts";
import { markerKind } from "../order/markers.ts";
import { displayed, type PageText } from "../visibility/page-text.ts";
import { areAlike, countWords, fontOf, LABEL_END, type Phrase, phrasesBeside } from "./answers.ts";
import { glyphsIn, type InkScene } from "./figure.ts";

/** Ems from one answer's baseline to the next, and by which their starts may differ, as a box's padding makes them. */
const LIST = { nearest: 0.9, farthest: 3, indent: 1 };
/** An answer on a line of its own has no more words. More are a sentence, or a line of another column. */
const MOST_WORDS = 6;

/** One line of a list. */
interface Item {
  /** Where it starts, with its bullet or number. */
  left: number;
  marked: boolean;
  /** Without its bullet or number. */
  glyphs: number[];
  words: string;
  /** The phrases before and after it on its line. */
  before: string;
  after: string;
}

/** Where the answers stand that are above and below the glyphs `inside` a box. `phrases` are those of their line. */
export function findInList(scene: InkScene, phrases: readonly Phrase[], inside: readonly number[]): Box[] {
  const { text } = scene;
  const isInside = (at: number): boolean => inside.includes(at);
  const [chosen, another] = itemsOf(text, phrases).filter(({ glyphs }: Item): boolean => glyphs.some(isInside));
  if (!chosen || another || !isAnswer(chosen) || !chosen.glyphs.every(isInside)) return [];
  const [above, below] = [-1, 1].map((step: number): Item[] => itemsNextTo(scene, chosen, step));
  const indent = LIST.indent * text.content.runs[text.glyphs.run[inside[0]]].size;
  const isAlternative = (other: Item): boolean =>
    Math.abs(other.left - chosen.left) <= indent &&
    fontOf(text, other.glyphs[0]) === fontOf(text, chosen.glyphs[0]) &&
    areOfOneList(chosen, other);
  const [previous, next] = [above.find(isAlternative), below.find(isAlternative)];
  const isAsked = [chosen.before, ...above.map(({ words }: Item): string => words)].some((words) =>
    LABEL_END.test(words),
  );
  // A box on the first of some lines may hold their heading, as `Ship to` is. Answers that nothing asks for are closely alike.
  const isHeading =
    !previous && !isAsked && !chosen.marked && next && countWords(next.words) !== countWords(chosen.words);
  // And one on the second of two may hold the value of the label above it, as `Surname` is.
  const isListed = (item: Item): boolean => isAlternative(item) || LABEL_END.test(item.words);
  const isValue = previous && !next && !chosen.marked && !itemsNextTo(scene, previous, -1).some(isListed);
  return isHeading || isValue
    ? []
    : [previous, next].flatMap((item): Box[] => (item ? [text.box(item.glyphs[0])] : []));
}

function isAnswer({ words }: Item): boolean {
  return countWords(words) <= MOST_WORDS && !LABEL_END.test(words);
}

function areOfOneList(chosen: Item, other: Item): boolean {
  if (!isAnswer(other) || other.marked !== chosen.marked) return false;
  if (chosen.marked) return true;
  // Rows of labels and values have something short beside each, and a column of figures ends in its total.
  const isCell = (words: string): boolean => words !== "" && countWords(words) <= MOST_WORDS;
  const isRow = (isCell(chosen.before) && isCell(other.before)) || (isCell(chosen.after) && isCell(other.after));
  return !isRow && LETTER.test(chosen.words) && areAlike(chosen.words, other.words);
}

/** The items of the nearest line above or below, with a `step` of -1 or 1. */
function itemsNextTo(scene: InkScene, { left, glyphs }: Item, step: number): Item[] {
  const { text } = scene;
  const { angle, size: em } = text.content.runs[text.glyphs.run[glyphs[0]]];
  const baseline = text.baseline(glyphs[0], angle);
  const [top, bottom] = [baseline - (LIST.farthest + 1) * em, baseline + LIST.farthest * em];
  const distanceOf = (at: number): number => (step * (text.baseline(at, angle) - baseline)) / em;
  const near = glyphsIn(scene, displayed({ left, top, right: left + LIST.farthest * em, bottom }, angle))
    .filter((at: number): boolean => text.content.runs[text.glyphs.run[at]].angle === angle)
    .filter((at: number): boolean => distanceOf(at) >= LIST.nearest && distanceOf(at) <= LIST.farthest)
    .sort((a: number, b: number): number => distanceOf(a) - distanceOf(b));
  return near.length > 0 ? itemsOf(text, phrasesBeside(scene, near[0])) : [];
}

function itemsOf(text: PageText, phrases: readonly Phrase[]): Item[] {
  const items: Item[] = [];
  let marker: Phrase | undefined;
  for (const phrase of phrases) {
    const [first] = text.quote(phrase.glyphs).split(" ");
    const isMarked = markerKind(first) !== undefined;
    const glyphs = phrase.glyphs.slice(isMarked ? Array.from(first).length : 0);
    if (glyphs.length === 0) {
      marker = phrase;
      continue;
    }
    const [last, words] = [items.at(-1), text.quote(glyphs)];
    const { left } = marker ?? phrase;
    if (last) last.after = words;
    items.push({ left, marked: isMarked || marker !== undefined, glyphs, words, before: last?.words ?? "", after: "" });
    marker = undefined;
  }
  return items;
}
