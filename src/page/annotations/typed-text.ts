import { type Box, grown, heightOf, intersection, widthOf } from "../../core/geometry.ts";
import type { TypedText } from "../../model/annotations.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { Verdict } from "../visibility/hidden.ts";
import { displayed, isAlphanumeric, type PageText, type Stretch, upright } from "../visibility/page-text.ts";
import { answersLabel, type FormPage, findLabel, type Label } from "./labels.ts";
import { firstBaseline, type Insertion, typeset } from "./typeset.ts";

/** A font size in points, or a box's side, below which nothing in it can be read. */
const UNREADABLE = 1.5;
/** Points above a box in which the text that it follows is sought, when there is none beside it. */
const LOOK_UP = 100;
/** What is printed where an answer is to go. */
const BLANKS = new Set([..."_.…‥"].map((char: string): number => char.charCodeAt(0)));
/** Ems between a label and its value. */
const SPACE = 0.3;
/** Letters of its label that a carelessly placed box may take in. */
const STRAY_LETTERS = 3;
/** Share of the page's width, on each side, that can be margin. */
const MARGIN = 0.2;

/** The size and the direction of most of the page's text. */
export interface CommonStyle {
  angle: number;
  size: number;
}

export function commonStyle(stretches: readonly Stretch[]): CommonStyle {
  const level = stretches.filter(({ run }: Stretch): boolean => run.angle % 90 === 0);
  const median = (value: (stretch: Stretch) => number, otherwise: number): number => {
    const sorted = level.toSorted((a: Stretch, b: Stretch): number => value(a) - value(b));
    let rest = sorted.reduce((sum: number, { from, to }: Stretch): number => sum + to - from, 0) / 2;
    for (const stretch of sorted) {
      rest -= stretch.to - stretch.from;
      if (rest <= 0) return value(stretch);
    }
    return otherwise;
  };
  return {
    angle: median(({ run }: Stretch): number => run.angle, 0),
    size: median(({ em }: Stretch): number => em, 10),
  };
}

export function isHiddenText({ page }: PageText, typed: TypedText): boolean {
  const area = intersection(typed, page);
  return typed.hidden || Math.min(widthOf(area), heightOf(area), typed.size || Infinity) < UNREADABLE;
}

/** Text that is typed in the margin, or across the page's own words, would break up their sentence if it stood in place. */
export function isAside({ text, verdicts, angle, extent }: FormPage, typed: TypedText): boolean {
  if (typed.field) return false;
  const [area, page] = [upright(typed, angle), upright(text.page, angle)];
  const fromEdge = Math.min(area.right - page.left, page.right - area.left);
  if (fromEdge < MARGIN * widthOf(page) && (area.left > extent.right || area.right < extent.left)) return true;
  const isShownLetter = (at: number): boolean => verdicts[at] === 0 && isAlphanumeric(text.glyphs.code[at]);
  return text.within(typed).filter(isShownLetter).length > STRAY_LETTERS;
}

/** Sets a form value or typed-on text on the line of its label, in place of the blank that it fills. */
export function setInPlace(form: FormPage, typed: TypedText, commonSize: number, flags: number): Insertion {
  const { text, angle, verdicts } = form;
  const isTick = typed.symbol && typed.text.length === 3;
  if (!(flags & GlyphFlag.HIDDEN)) clearBlank(text, typed, isTick, verdicts);
  const area = upright(typed, angle);
  const size = Math.min(commonSize, Math.max(heightOf(area), commonSize / 2));
  const multiline = typed.multiline && heightOf(area) >= 2 * size;
  const setting = { area, angle, size, multiline, fill: false, flags: flags | (typed.symbol ? GlyphFlag.SYMBOL : 0) };
  const label = multiline ? labelOfTallBox(form, area, size) : findLabel(form, area, isTick);
  if (!label) {
    const baseline = firstBaseline(area, size, multiline);
    return typeset(typed.text, { ...setting, baseline }, placeBelow(text, area, angle));
  }
  const { stretch, glyph, box, onLeft } = label;
  const space = SPACE * stretch.em;
  const movesUp = typed.field && !isTick && !multiline && answersLabel(form, area, label);
  const left = onLeft && (movesUp || area.left < box.right + space) ? box.right + space : area.left;
  const right = onLeft ? area.right : Math.min(area.right, box.left - space);
  const onLine = {
    area: { ...area, left, right: Math.max(right, left + space) },
    size: Math.min(stretch.em, commonSize),
    baseline: text.baseline(glyph, angle),
  };
  return typeset(typed.text, { ...setting, ...onLine }, glyph + Number(onLeft));
}

/** Beside its first line, or else further down on its left. */
function labelOfTallBox(form: FormPage, area: Box, size: number): Label | undefined {
  const first = findLabel(form, { ...area, bottom: area.top + 1.5 * size }, false);
  const label = first ?? findLabel(form, area, false);
  return first || label?.onLeft ? label : undefined;
}

function clearBlank(text: PageText, typed: TypedText, isTick: boolean, verdicts: Uint8Array): void {
  const { code } = text.glyphs;
  const inside = text.within(isTick ? typed : grown(typed, 2));
  const isBlank = (at: number): boolean =>
    BLANKS.has(code[at]) && (code[at - 1] === code[at] || code[at + 1] === code[at]);
  const printedBox = isTick && inside.length <= 3 && !inside.some((at: number): boolean => isAlphanumeric(code[at]));
  for (const at of inside) if (printedBox || isBlank(at)) verdicts[at] ||= Verdict.REPLACED;
}

function placeBelow(text: PageText, area: Box, angle: number): number {
  const { left, right } = upright(text.page, angle);
  const above = text.near(displayed({ left, right, top: area.top - LOOK_UP, bottom: area.top }, angle));
  const distance = (stretch: Stretch): number => {
    const box = upright(stretch, angle);
    return Math.abs(area.top - box.bottom) + Math.max(0, box.left - area.right, area.left - box.right);
  };
  if (above.length === 0) return text.glyphs.count;
  return above.reduce((a: Stretch, b: Stretch): Stretch => (distance(b) <= distance(a) ? b : a)).to;
}
