import type { TypedText } from "../core/annotations.ts";
import { areaOf, type Box, heightOf, intersection, widthOf } from "../core/geometry.ts";
import { GlyphFlag } from "../core/page-content.ts";
import { grown } from "./box-index.ts";
import { Verdict } from "./hidden.ts";
import { displayed, isAlphanumeric, type PageText, type Stretch, upright } from "./page-text.ts";
import type { Scene } from "./sightings.ts";
import { leastContrast } from "./suspects.ts";
import { firstBaseline, type Insertion, typeset } from "./typeset.ts";

/** A font size in points, or a box's side, below which nothing in it can be read. */
const UNREADABLE = 1.5;
/** Points above a box in which the text that it follows is sought, when there is none beside it. */
const LOOK_UP = 100;
/** What is printed where an answer is to go. */
const BLANKS = new Set([..."_.…‥"].map((char: string): number => char.charCodeAt(0)));
const TRIAL_PIXELS = 100_000;

/** The size and the direction of most of the page's text. */
export interface Hand {
  angle: number;
  size: number;
}

export function commonHand(stretches: readonly Stretch[]): Hand {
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

export function isHiddenText({ text, camera }: Scene, typed: TypedText): boolean {
  const area = intersection(typed, text.page);
  const tiny = Math.min(widthOf(area), heightOf(area), typed.size || Infinity) < UNREADABLE;
  if (typed.hidden || tiny) return true;
  if (!typed.doubtful) return false;
  const window = { area, scale: Math.min(2, Math.sqrt(TRIAL_PIXELS / areaOf(area))) };
  const [whole, without] = [camera.shoot(window, {}), camera.shoot(window, { annotations: true })];
  return !!whole && !!without && whole.change(without, area) < leastContrast(0);
}

/** Sets a form value or typed-on text on the line of its label, in place of the blank that it fills. */
export function setInPlace(
  text: PageText,
  typed: TypedText,
  hand: Hand,
  flags: number,
  verdicts: Uint8Array,
): Insertion {
  const isTick = typed.symbol && typed.text.length === 3;
  if (!(flags & GlyphFlag.HIDDEN)) clearBlank(text, typed, isTick, verdicts);
  const { angle } = hand;
  const area = upright(typed, angle);
  let size = Math.min(hand.size, Math.max(heightOf(area), hand.size / 2));
  const multiline = typed.multiline && heightOf(area) >= 2 * size;
  let baseline = firstBaseline(area, size, multiline);
  const row = multiline ? { ...area, bottom: area.top + 1.5 * size } : area;
  const label =
    findLabel(text, row, angle, isTick, verdicts) ??
    (multiline ? findLabelOnLeft(text, area, angle, verdicts) : undefined);
  if (label) {
    baseline = text.baseline(label.glyph, angle);
    size = Math.min(label.stretch.em, hand.size);
  }
  const before = label ? label.glyph + Number(label.onLeft) : placeBelow(text, area, angle);
  const setting = {
    area,
    angle,
    size,
    baseline,
    multiline,
    fill: false,
    flags: flags | (typed.symbol ? GlyphFlag.SYMBOL : 0),
  };
  return typeset(typed.text, setting, before);
}

function clearBlank(text: PageText, typed: TypedText, isTick: boolean, verdicts: Uint8Array): void {
  const { code } = text.glyphs;
  const inside = text.within(isTick ? typed : grown(typed, 2));
  const isBlank = (at: number): boolean =>
    BLANKS.has(code[at]) && (code[at - 1] === code[at] || code[at + 1] === code[at]);
  const printedBox = isTick && inside.length <= 3 && !inside.some((at: number): boolean => isAlphanumeric(code[at]));
  for (const at of inside) if (printedBox || isBlank(at)) verdicts[at] ||= Verdict.REPLACED;
}

interface Label {
  stretch: Stretch;
  /** Its glyph nearest to the box. */
  glyph: number;
  onLeft: boolean;
  distance: number;
}

/** The nearest text on the same row. A value usually follows its label, and a tick usually leads it. */
function findLabel(text: PageText, row: Box, angle: number, isTick: boolean, verdicts: Uint8Array): Label | undefined {
  const { left, right } = upright(text.page, angle);
  const middle = (row.top + row.bottom) / 2;
  let best: Label | undefined;
  for (const stretch of text.near(displayed({ ...row, left, right }, angle))) {
    if (stretch.run.angle !== angle) continue;
    const off = Math.abs(text.baseline(stretch.from, angle) - 0.3 * stretch.em - middle);
    if (off > Math.max(heightOf(row) / 2, 0.6 * stretch.em)) continue;
    for (let glyph = stretch.from; glyph < stretch.to; glyph++) {
      if (verdicts[glyph]) continue;
      const box = upright(text.box(glyph), angle);
      const onLeft = box.left + box.right < row.left + row.right;
      const gap = onLeft ? row.left - box.right : box.left - row.right;
      if (gap < -stretch.em) continue;
      const distance = Math.abs(gap) * (onLeft === isTick ? 2 : 1) + 4 * off;
      if (!best || distance < best.distance) best = { stretch, glyph, onLeft, distance };
    }
  }
  return best;
}

/** A tall box may have its label half-way down. */
function findLabelOnLeft(text: PageText, area: Box, angle: number, verdicts: Uint8Array): Label | undefined {
  const label = findLabel(text, area, angle, false, verdicts);
  return label?.onLeft ? label : undefined;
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
