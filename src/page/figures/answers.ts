import type { Box } from "../../core/geometry.ts";
import { type Pattern, pattern } from "../../core/pattern.ts";
import { SEPARATED } from "../../model/page-content.ts";
import { median } from "../text/numbers.ts";
import { displayed, type PageText, upright } from "../visibility/page-text.ts";
import { glyphsIn, type InkScene } from "./figure.ts";

/** Ems between two answers: more than one space, and less than the way to another column. */
export const GAP = { least: 0.45, monospaced: 0.9, most: 8 };
/** Times a space of their own line. One space and the padding of a box are less, as in `Press [Enter] now`. */
const LEAST_SPACES = 1.8;
/** An answer is no more than so many times as long as the next. */
const MOST_RATIO = 4;
const SLASH = /^[/|／]$/;
export const LABEL_END = /[:：?？]$/;
/** Answers of one list have one form, unlike a heading and its number: `Part II`, `30 days`, `Yes` or `yes`. */
const FORMS = [pattern`\p{L} (?:\p{N}+|[IVX]+|\p{Lu})$`, pattern`^\P{L}*\p{N}`, pattern`^\P{L}*\p{Lu}`];

/** Words on one line with no slash or wide gap between them, or else a slash. In the upright frame of their text. */
export interface Phrase extends Box {
  glyphs: number[];
}

/** The phrases of a glyph's line, from one side of the page to the other. */
export function phrasesBeside(scene: InkScene, glyph: number): Phrase[] {
  const { text } = scene;
  const { angle, font, size: em } = text.content.runs[text.glyphs.run[glyph]];
  const { left, right } = upright(text.page, angle);
  const baseline = text.baseline(glyph, angle);
  const row = displayed({ left, top: baseline - em / 2, right, bottom: baseline }, angle);
  return phrasesOf(text, glyphsIn(scene, row), angle, (font.monospace ? GAP.monospaced : GAP.least) * em);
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

export function isSlash({ glyphs }: PageText, at: number): boolean {
  return SLASH.test(String.fromCodePoint(glyphs.code[at]));
}

export function countWords(words: string): number {
  return words.split(" ").length;
}

export function areAlike(answer: string, other: string): boolean {
  const formOf = (words: string): number => FORMS.findIndex((form: Pattern): boolean => form.test(words));
  const [short, long] = [Math.min(answer.length, other.length), Math.max(answer.length, other.length)];
  return long <= MOST_RATIO * short && formOf(answer) === formOf(other);
}

export function fontOf({ content, glyphs }: PageText, at: number): string {
  const { font, size } = content.runs[glyphs.run[at]];
  return `${font.name} ${Math.round(size)}`;
}
