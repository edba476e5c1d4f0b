import { type Box, grown, heightOf, union, widthOf } from "../../core/geometry.ts";
import { groupBy } from "../../core/lists.ts";
import { firstIndex, sortBy } from "../../core/sort.ts";
import type { Annotations } from "../../model/annotations.ts";
import type { Shape } from "../../model/page-content.ts";
import { movedTo, type PageText, type Stretch, upright } from "./page-text.ts";
import { findPenStrikes, type PenStrike } from "./pen-strokes.ts";
import { planWindows } from "./pixels.ts";
import type { Scene } from "./sightings.ts";
import { leastContrast } from "./suspects.ts";

/** Ems above the baseline between which a rule runs through the letters. Underlines and overlines lie outside. */
const THROUGH = { lowest: 0.13, highest: 0.56 };
/** A rule is at most this thick: in ems of its text, and in points. */
const THICKEST = { ems: 0.3, points: 8 };
/** In points: a shorter mark is a dot of a dotted line. */
const SHORTEST = 2;
/** So many marks in a row, no longer and no further apart than this in points, are one dotted or dashed rule. */
const DOTTED = { least: 4, longest: 4.5, gap: 3, tolerance: 0.1 };
/** A strike ends with its text, within this many ems, or has text along this share of it. A grid line does neither. It also spans most of its letters. */
const FIT = { overhang: 1, share: 0.6, letters: 0.7 };
/** Rules that may be tried, in all and for each stretch, so that a pile of them on one line does not take quadratic time. */
const ALLOWANCE = { start: 200_000, perStretch: 150 };
/** A rule that runs past its text must be at least this strong, of 255. A pale one is a divider that text ran into. */
const BOLD_RULE = 80;
/** So many rules, their steps within this many points, are ruled paper unless this share of them strikes a line. */
const RULING = { least: 5, uneven: 1, struck: 0.8 };

interface Rule extends Box {
  /** Absent for an annotation. */
  order?: number;
  strokeWidth?: number;
  /** The paint order of each of its dots or dashes. */
  pieces?: number[];
}

/** A rule in the upright frame of some text, and the glyphs that it runs through. */
interface Crossing extends Box {
  rule: Rule;
  middle: number;
  glyphs: number[];
  stretch?: Stretch;
  overhangs?: boolean;
}

/** The glyphs that are struck out, and the shapes and pen strokes that strike them. */
export interface Strikes {
  glyphs: number[];
  ink: Set<Box>;
}

/** What a render must show for some glyphs to be struck. */
interface Strike {
  rules: readonly Rule[];
  glyphs: number[];
  /** The place to look at. */
  stretch: Stretch;
  overhangs?: boolean;
}

export function findStruck(scene: Scene, shown: readonly Stretch[], { strikes, strokes }: Annotations): Strikes {
  const { text } = scene;
  const glyphs = strikes.flatMap((box: Box): number[] => text.within(box));
  if (text.content.shapes.length + text.content.pictures.length + strokes.length === 0)
    return { glyphs, ink: new Set() };
  const slanting = findPenStrikes(text, shown, strokes).map(
    ({ strokes: rules, ...strike }: PenStrike): Strike => ({ ...strike, rules }),
  );
  const found = thatShow(scene, findLevelStrikes(text, shown, strokes).concat(slanting));
  return {
    glyphs: glyphs.concat(found.flatMap((strike: Strike): number[] => strike.glyphs)),
    ink: new Set(found.flatMap(({ rules }: Strike): readonly Box[] => rules)),
  };
}

function findLevelStrikes(text: PageText, shown: readonly Stretch[], strokes: readonly Box[]): Strike[] {
  const rules = findRules(text, strokes);
  const byAngle = new Map<number, Crossing[]>();
  let allowance = ALLOWANCE.start;
  for (let at = 0; rules.length > 0 && at < shown.length; at++) {
    const stretch = shown[at];
    const { angle } = stretch.run;
    if (at % 1024 === 0) text.checkpoint();
    if (angle % 90 !== 0) continue;
    let level = byAngle.get(angle);
    if (!level) {
      level = levelRules(rules, angle);
      byAngle.set(angle, level);
    }
    allowance += ALLOWANCE.perStretch;
    if (allowance < 0) text.giveUp();
    else if (level.length > 0) allowance -= cross(text, stretch, level);
  }
  return [...byAngle.values()]
    .flatMap((level: Crossing[]): Crossing[] => withoutRuling(text, level))
    .map(({ rule, glyphs, stretch, overhangs }: Crossing): Strike => {
      const around = grown(text.box(glyphs[glyphs.length >> 1]), (stretch as Stretch).em / 2, 0);
      return { rules: [rule], glyphs, stretch: movedTo(around, stretch as Stretch), overhangs };
    });
}

/** The rules that fit their text. Those of ruled paper are alike and evenly spaced, and most of them miss the words. */
function withoutRuling(text: PageText, level: readonly Crossing[]): Crossing[] {
  const fitting = new Set(level.filter(fitsText.bind(undefined, text)));
  if (fitting.size === 0) return [];
  const alike = groupBy(level, ({ left, right }: Crossing): string => `${Math.round(left)} ${Math.round(right)}`);
  for (const rules of alike.values()) {
    const stepAt = (at: number): number => rules[at].middle - rules[at - 1].middle;
    for (let from = 0, to = 2; to <= rules.length; from = to - 1, to++) {
      while (to < rules.length && Math.abs(stepAt(to) - stepAt(from + 1)) < RULING.uneven) to++;
      const series = rules.slice(from, to);
      const through = series.filter(({ glyphs }: Crossing): boolean => glyphs.length > 0);
      if (series.length < RULING.least || (through.length > RULING.struck * series.length && keepsStep(text, through)))
        continue;
      for (const rule of series) fitting.delete(rule);
    }
  }
  return [...fitting];
}

/** The strikes of a paragraph each lie at one height on their line. Ruling drifts against the text. */
function keepsStep(text: PageText, crossings: readonly Crossing[]): boolean {
  const heights = crossings.map(
    ({ middle, glyphs, stretch }: Crossing): number => text.baseline(glyphs[0], stretch?.run.angle ?? 0) - middle,
  );
  return heights.every((height: number): boolean => Math.abs(height - heights[0]) < RULING.uneven);
}

function findRules({ content }: PageText, strokes: readonly Box[]): Rule[] {
  const rules: Rule[] = [...strokes, ...content.pictures].filter(isRule);
  const { shapes } = content;
  for (let from = 0, to = 1; from < shapes.length; from = to++) {
    while (to < shapes.length && continuesDots(shapes[to - 1], shapes[to])) to++;
    if (to - from >= DOTTED.least) {
      const { order, strokeWidth } = shapes[from];
      const pieces = shapes.slice(from, to).map((dot: Shape): number => dot.order);
      const { left, top, right, bottom } = union(shapes[from], shapes[to - 1]);
      const rule = { left, top, right, bottom, order, strokeWidth, pieces };
      if (isRule(rule)) rules.push(rule);
    } else for (let at = from; at < to; at++) if (isRule(shapes[at])) rules.push(shapes[at]);
  }
  return rules;
}

function isRule({ left, top, right, bottom }: Box): boolean {
  return Math.min(right - left, bottom - top) <= THICKEST.points && Math.max(right - left, bottom - top) >= SHORTEST;
}

function continuesDots(a: Shape, b: Shape): boolean {
  if (Math.max(a.right - a.left, a.bottom - a.top, b.right - b.left, b.bottom - b.top) > DOTTED.longest) return false;
  const [across, down] = [Math.max(b.left - a.right, a.left - b.right), Math.max(b.top - a.bottom, a.top - b.bottom)];
  const inRow = Math.abs(a.top - b.top) + Math.abs(a.bottom - b.bottom) < DOTTED.tolerance;
  const inColumn = Math.abs(a.left - b.left) + Math.abs(a.right - b.right) < DOTTED.tolerance;
  return inRow !== inColumn && Math.max(across, down) <= DOTTED.gap;
}

/** The rules that run along text at this angle, from the top down. */
function levelRules(rules: readonly Rule[], angle: number): Crossing[] {
  const level: Crossing[] = [];
  for (const rule of rules) {
    const { left, top, right, bottom } = upright(rule, angle);
    if (right - left > 2 * (bottom - top))
      level.push({
        left,
        top,
        right,
        bottom,
        rule,
        middle: (top + bottom) / 2,
        glyphs: [],
        stretch: undefined,
        overhangs: false,
      });
  }
  return sortBy(level, middleOf);
}

function middleOf({ middle }: Crossing): number {
  return middle;
}

/** Returns the work done, in rules and glyphs. */
function cross(text: PageText, stretch: Stretch, level: readonly Crossing[]): number {
  const { em, run } = stretch;
  const baseline = text.baseline(stretch.from, run.angle);
  const highest = baseline - THROUGH.highest * em;
  const first = firstIndex(level, ({ middle }: Crossing): boolean => middle < highest);
  const line = upright(stretch, run.angle);
  let work = 0;
  for (let next = first; next < level.length && level[next].middle <= baseline - THROUGH.lowest * em; next++) {
    work++;
    const crossing = level[next];
    if (crossing.right < line.left || crossing.left > line.right) continue;
    if (heightOf(crossing) + (crossing.rule.strokeWidth ?? 0) > THICKEST.ems * em) continue;
    work += stretch.to - stretch.from;
    for (let at = stretch.from; at < stretch.to; at++) {
      const { left, right } = upright(text.box(at), run.angle);
      const middle = (left + right) / 2;
      const onLine = Math.abs(text.baseline(at, run.angle) - baseline) < THROUGH.lowest * em;
      if (!onLine || middle < crossing.left || middle > crossing.right) continue;
      crossing.glyphs.push(at);
      crossing.stretch = stretch;
    }
  }
  return work;
}

function fitsText(text: PageText, crossing: Crossing): boolean {
  const { stretch, glyphs } = crossing;
  if (!stretch) return false;
  let [left, right, length] = [Infinity, -Infinity, 0];
  for (const at of glyphs) {
    const box = upright(text.box(at), stretch.run.angle);
    left = Math.min(left, box.left);
    right = Math.max(right, box.right);
    length += widthOf(box);
  }
  const overhang = Math.max(left - crossing.left, crossing.right - right);
  crossing.overhangs = overhang > FIT.overhang * stretch.em;
  if (crossing.overhangs && length < FIT.share * widthOf(crossing)) return false;
  // A dash of a dashed line, or a stroke within a symbol, is shorter than what it lies on.
  return widthOf(crossing) >= FIT.letters * length;
}

/** A rule may be white, clipped, switched off, or behind the box that its text stands on. */
function thatShow({ text, camera }: Scene, strikes: readonly Strike[]): Strike[] {
  const isDrawn = ({ rules }: Strike): boolean => rules[0].order !== undefined;
  const shown = strikes.filter((strike: Strike): boolean => !isDrawn(strike));
  for (const window of planWindows(strikes.filter(isDrawn), text.page)) {
    const objects = window.members
      .flatMap(({ rules }: Strike): readonly Rule[] => rules)
      .flatMap(({ pieces, order = 0 }: Rule): number[] => pieces ?? [order]);
    const [whole, without] = [camera.shoot(window, { text: true }), camera.shoot(window, { text: true, objects })];
    for (const strike of window.members) {
      const least = strike.overhangs ? BOLD_RULE : leastContrast(strike.stretch.em);
      if (!whole || !without || whole.change(without, strike.stretch) >= least) shown.push(strike);
    }
  }
  return shown;
}
