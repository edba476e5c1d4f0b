import { LETTER } from "../../core/characters.ts";
import { type Box, heightOf, widthOf } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import { type Font, GlyphFlag, type TextRun } from "../../model/page-content.ts";
import { BLACK } from "../visibility/color.ts";
import { displayed } from "../visibility/page-text.ts";

/** In ems: the advance of a letter and of a space, the distance between lines, and the box around the baseline. */
const METRICS = { letter: 0.5, space: 0.3, line: 1.2, ascent: 0.8, descent: 0.2 };
const FONT: Font = { name: "", bold: false, italic: false, monospace: false, embedded: true };
export const RIGHT_TO_LEFT = /[\u0590-\u05ff\u0600-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const SPACING = pattern`[\s\p{Cc}]+`;

export interface NewGlyph extends Box {
  code: number;
  x: number;
  y: number;
  flags: number;
}

/** Glyphs of our own making, and the glyph of the page that they go before. */
export interface Insertion {
  before: number;
  run: TextRun;
  glyphs: NewGlyph[];
}

/** Where text is to stand, in the upright frame of `angle`. */
export interface Setting {
  area: Box;
  angle: number;
  size: number;
  /** Of the first line. */
  baseline: number;
  multiline: boolean;
  /** The text takes the area's whole width, as the words that it stands for did. */
  fill: boolean;
  flags: number;
}

/** Gives text a place on the page, so that layout treats it as it does the page's own. */
export function typeset(text: string, setting: Setting, before: number): Insertion {
  const { area, angle, size } = setting;
  const lines = breakLines(text, setting);
  const glyphs: NewGlyph[] = [];
  const room = Math.max(0, area.bottom - setting.baseline);
  // What does not fit the box at a usable spacing follows on its last line.
  const rows = Math.min(lines.length, 1 + Math.floor(room / size));
  const step = Math.min(METRICS.line * size, room / Math.max(1, rows - 1));
  for (let row = 0; row < rows; row++) {
    setLine(row < rows - 1 ? lines[row] : lines.slice(row).flat(), setting, setting.baseline + row * step, glyphs);
  }
  return { before, glyphs, run: { font: FONT, size, angle, renderMode: 0, fill: BLACK, order: 0 } };
}

export function firstBaseline(area: Box, size: number, multiline: boolean): number {
  return area.top + (multiline ? Math.min(size, heightOf(area)) : heightOf(area) / 2 + (METRICS.ascent - 0.5) * size);
}

function emsOf(word: string): number {
  return [...word].length * METRICS.letter + METRICS.space;
}

function breakLines(text: string, { area, size, multiline }: Setting): string[][] {
  const lines: string[][] = [];
  for (const paragraph of multiline ? text.split(/[\r\n]+/) : [text]) {
    let room = -1;
    for (const word of paragraph.split(SPACING.regExp)) {
      if (word === "") continue;
      if (room < emsOf(word) - METRICS.space) {
        lines.push([]);
        room = multiline ? widthOf(area) / size : Infinity;
      }
      lines[lines.length - 1].push(word);
      room -= emsOf(word);
    }
  }
  return lines;
}

function setLine(words: readonly string[], setting: Setting, baseline: number, glyphs: NewGlyph[]): void {
  const { area, angle, size } = setting;
  const ems = words.reduce((sum: number, word: string): number => sum + emsOf(word), -METRICS.space);
  const em = Math.min(setting.fill ? Infinity : size, widthOf(area) / ems);
  const rightToLeft = RIGHT_TO_LEFT.test(LETTER.exec(words.join(""))?.[0] ?? "");
  let pen = rightToLeft ? area.right - ems * em : area.left;
  for (const word of visualOrder(words, rightToLeft)) {
    const codes = Array.from(word, (char: string): number => char.codePointAt(0) ?? 0);
    if (RIGHT_TO_LEFT.test(word)) codes.reverse();
    for (const [place, code] of codes.entries()) {
      const left = pen + place * METRICS.letter * em;
      const [top, bottom] = [baseline - METRICS.ascent * size, baseline + METRICS.descent * size];
      const box = displayed({ left, top, right: left + METRICS.letter * em, bottom }, angle);
      const origin = displayed({ left, top: baseline, right: left, bottom: baseline }, angle);
      const flags = setting.flags | (place === 0 ? GlyphFlag.SPACE_BEFORE : 0);
      glyphs.push({
        left: box.left,
        top: box.top,
        right: box.right,
        bottom: box.bottom,
        code,
        x: origin.left,
        y: origin.top,
        flags,
      });
    }
    pen += emsOf(word) * em;
  }
}

/** From left to right. Words of one direction keep together, and a number goes with the word before it. */
function visualOrder(words: readonly string[], rightToLeft: boolean): string[] {
  const phrases: { backwards: boolean; words: string[] }[] = [];
  for (const word of words) {
    const last = phrases.at(-1);
    const backwards = LETTER.test(word) ? RIGHT_TO_LEFT.test(word) : (last?.backwards ?? rightToLeft);
    if (last?.backwards === backwards) last.words.push(word);
    else phrases.push({ backwards, words: [word] });
  }
  if (rightToLeft) phrases.reverse();
  return phrases.flatMap((phrase: (typeof phrases)[number]): string[] =>
    phrase.backwards ? phrase.words.reverse() : phrase.words,
  );
}
