import { pattern } from "../../core/pattern.ts";
import { GlyphFlag, type Shape } from "../../model/page-content.ts";
import { type Line, type Phrase, wordsOf } from "../text/lines.ts";
import { changeWord, type Word } from "../text/word.ts";
import type { Draft } from "./draft.ts";
import { markerKind } from "./markers.ts";

/** Times the size of the text beside it from which a capital is a drop cap. */
const DROP_CAP = 1.8;
/** Ems that a drawn bullet measures across. */
const BULLET_SIZE = { least: 0.18, most: 0.5 };
/** Ems from a drawn bullet to its text, at most. */
const BULLET_REACH = 2;
/** Points across that no bullet exceeds, so that most shapes are ruled out at once. */
const LARGEST_BULLET = 12;
/** Dots in one band of the page beyond which they are a chart's. */
const MOST_DOTS = 8;
/** Characters in a line that is underlined as a title, and such lines sought on one page. */
const LONGEST_UNDERLINED = 80;
const MOST_TITLES = 32;
const WHITE = 0xffffffff;
const CAPITAL = pattern`^\p{Pi}?\p{Lu}$`;
const DASHES = /^(?:-{2,}|={2,})$/;

/** Puts each drop cap at the start of the first line beside it. */
export function attachDropCaps(words: Word[]): Word[] {
  let result = words;
  for (let index = 0; index + 1 < words.length; index++) {
    const cap = words[index];
    const next = words[index + 1];
    if (cap.size < DROP_CAP * next.size || !CAPITAL.test(cap.text)) continue;
    const beside = Math.abs(next.left - cap.right) < 1.5 * next.size && next.baseline > cap.baseline - cap.size;
    if (!beside || next.baseline > cap.baseline - next.size / 2) continue;
    if (result === words) result = words.slice();
    const { top, bottom, baseline, size } = next;
    result[index] = changeWord(cap, { top, bottom, baseline, size, right: next.left });
    result[index + 1] = changeWord(next, { attached: (next.flags & GlyphFlag.SPACE_BEFORE) === 0 });
  }
  return result;
}

/** Browsers draw bullets as shapes. Each becomes a word at the start of its line. Says whether the page may have any. */
export function addDrawnBullets(phrases: readonly Phrase[], shapes: readonly Shape[], rightToLeft: boolean): boolean {
  const bands = new Map<number, Shape[]>();
  const bandOf = (y: number): number => Math.floor(y / LARGEST_BULLET);
  for (const shape of shapes) {
    const width = shape.right - shape.left;
    const height = shape.bottom - shape.top;
    if (width > LARGEST_BULLET || Math.abs(width - height) >= width / 5) continue;
    // An empty square is a box to tick.
    if (shape.fill === WHITE || (shape.fill === undefined && shape.kind !== "other")) continue;
    const band = bands.get(bandOf(shape.top)) ?? [];
    bands.set(bandOf(shape.top), band);
    if (band.length <= MOST_DOTS) band.push(shape);
  }
  if (bands.size === 0) return false;
  for (const phrase of phrases) {
    const isOwn = (shape: Shape): boolean => isBulletOf(shape, phrase, rightToLeft);
    const dotAt = (y: number): Shape | undefined => bands.get(bandOf(y))?.find(isOwn);
    const dot = dotAt(phrase.baseline - phrase.size) ?? dotAt(phrase.baseline);
    const [word] = phrase.words;
    if (!dot || markerKind(word.text) === "bullet") continue;
    const { left, right } = dot;
    const { SYMBOL } = GlyphFlag;
    const bullet = changeWord(word, { text: "•", left, right, glyphs: 0, direction: "neutral", flags: SYMBOL });
    phrase.words = rightToLeft ? [...phrase.words, bullet] : [bullet, ...phrase.words];
    phrase.left = Math.min(phrase.left, left);
    phrase.right = Math.max(phrase.right, right);
  }
  return true;
}

function isBulletOf(dot: Shape, { left, right, baseline, size }: Phrase, rightToLeft: boolean): boolean {
  const across = (dot.right - dot.left) / size;
  const gap = (rightToLeft ? dot.left - right : left - dot.right) / size;
  const raised = (baseline - (dot.top + dot.bottom) / 2) / size;
  const fits = across >= BULLET_SIZE.least && across <= BULLET_SIZE.most;
  return fits && gap > across / 2 && gap < BULLET_REACH && raised > 0.1 && raised < 0.6;
}

/** Typewritten text is underlined with a row of dashes, which would land in the middle of its sentence. */
export function dropTypedUnderlines(all: Line[]): { lines: Line[]; underlines: number } {
  let underlines = 0;
  const isDashes = ({ words }: Phrase): boolean =>
    words.length > 0 &&
    words.every(
      (word: Word, index: number): boolean =>
        isDashWord(word) || (index === 0 && word.text === "-" && words.length > 1),
    );
  const lines = all.filter(({ phrases, baseline, size, left, right }: Line, index: number): boolean => {
    if (index === 0 || !phrases.every(isDashes)) return true;
    const above = all[index - 1];
    const isUnder = above.left < right && above.right > left;
    if (!isUnder || above.phrases[0].table || baseline - above.baseline > 1.5 * size) return true;
    for (const word of wordsOf(phrases)) underlines += word.glyphs;
    return false;
  });
  return { lines, underlines };
}

function isDashWord({ text }: Word): boolean {
  const code = text.charCodeAt(0);
  return (code === 0x2d || code === 0x3d) && DASHES.test(text);
}

/** Marks the short lines that have a rule of their own length under them. A link is underlined for another reason. */
export function markUnderlined(drafts: readonly Draft[], shapes: readonly Shape[]): void {
  let sought = 0;
  for (const draft of shapes.length > 0 ? drafts : []) {
    if (draft.kind !== "text" || draft.lines.length > 1 || draft.text.length > LONGEST_UNDERLINED || draft.tabbed)
      continue;
    if (++sought > MOST_TITLES) return;
    const { box, size, marker } = draft;
    let length = 0;
    for (const { left, top, right, bottom } of shapes) {
      if (top < box.bottom - size / 2 || bottom > box.bottom + size / 5 || bottom - top > size / 5) continue;
      if (left > box.left - size && right < box.right + size) length += right - left;
    }
    // A clause's number is left bare, and so are the tails of letters.
    draft.underlined = length > (marker ? 0.5 : 0.8) * (box.right - box.left) && draft.spans[0].link === undefined;
  }
}
