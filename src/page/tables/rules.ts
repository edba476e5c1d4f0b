import type { Checkpoint } from "../../core/deadline.ts";
import { type Box, contains, grown, heightOf, union, widthOf } from "../../core/geometry.ts";
import { sortBy } from "../../core/sort.ts";
import type { Color, Shape } from "../../model/page-content.ts";

/** Ems up to which a filled rectangle is a line. */
export const THICKEST_RULE = 0.35;
/** Ems within which parallel strokes are one rule. */
const SNAP = 0.17;
/** Ems of gap that a rule runs across, or by which it may stop short of another: dashes, and corners. */
export const BRIDGE = 0.3;
/** Ems within which two fills of one colour touch, so that no edge shows between them. */
const SEAM = 0.06;
/** A colour with every channel this light cannot be told from the paper. */
const PAPER = 0xfb;
/** A colour with every channel this light is a tint that dark text is read on. */
const TINT = 0xb0;
const FAINTEST_ALPHA = 0x08;
/** How many earlier fills a fill is compared with: a cell's text is shaded straight before or after the cell. */
const RECENT_FILLS = 4;
/** Coordinates in the outline of a border: twelve corners are enough for all four sides. */
const LONGEST_BORDER = 24;

/** A horizontal rule lies `at` a height and runs `from` left `to` right; a vertical one the other way about. */
export interface Rule {
  at: number;
  from: number;
  to: number;
  /** Whether it is drawn as a line, and whether it is the edge of a fill. It may be both. */
  drawn: boolean;
  shaded: boolean;
}

/** Each list is sorted by `at`, then by `from`. Rules that snap together have the very same `at`. */
export interface Rules {
  horizontal: Rule[];
  vertical: Rule[];
}

/** The edge of a fill: `side` is 1 where the fill begins and -1 where it ends. */
interface Edge extends Rule {
  side: number;
}

/** The lines that a person sees: strokes, thin fills, and the edges of shaded areas. */
export function findRules(shapes: readonly Shape[], em: number, checkpoint: Checkpoint): Rules {
  const rules: Rules = { horizontal: [], vertical: [] };
  const fills = new Map<Color, Shape[]>();
  const pale: Shape[] = [];
  const slivers: [Shape, Color][] = [];
  let shaded: Box | undefined;
  for (const shape of shapes) {
    const thin = Math.min(widthOf(shape), heightOf(shape)) <= THICKEST_RULE * em;
    if (thin) {
      if (shape.stroke === undefined && shows(shape.fill) && darkest(shape.fill) >= TINT)
        slivers.push([shape, shape.fill]);
      else if (shows(shape.stroke) || shows(shape.fill)) addLine(shape, rules);
      else pale.push(shape);
    } else if (shape.kind === "rectangle" || shape.rounded) {
      if (shows(shape.stroke)) addOutline(shape, rules);
      else if (shape.stroke !== undefined) pale.push(shape);
      if (!shows(shape.fill)) continue;
      addFill(shape, shape.fill, fills, SEAM * em);
      shaded = shaded ? union(shaded, shape) : shape;
    }
  }
  for (const [shape, color] of slivers) {
    // A sliver of a band's own tint is part of the band: a narrow cell.
    const band = fills.get(color);
    if (band) band.push(shape);
    else addLine(shape, rules);
  }
  for (const shape of pale) {
    // White lines show only on a shaded ground.
    if (!shaded || !contains(grown(shaded, THICKEST_RULE * em), shape)) continue;
    if (Math.min(widthOf(shape), heightOf(shape)) > THICKEST_RULE * em) addOutline(shape, rules);
    else if (shape.stroke !== undefined) addLine(shape, rules);
  }
  for (const sameColor of fills.values()) {
    checkpoint();
    addEdges(sameColor, rules, SEAM * em);
  }
  return { horizontal: merge(rules.horizontal, em), vertical: merge(rules.vertical, em) };
}

/** Whether paint of this colour shows on white paper. */
export function shows(color: Color | undefined): color is Color {
  if (color === undefined || (color & 0xff) < FAINTEST_ALPHA) return false;
  return darkest(color) < PAPER;
}

function darkest(color: Color): number {
  return Math.min(color >>> 24, (color >>> 16) & 0xff, (color >>> 8) & 0xff);
}

function addLine({ left, top, right, bottom }: Box, { horizontal, vertical }: Rules): void {
  if (right - left >= bottom - top)
    horizontal.push({ at: (top + bottom) / 2, from: left, to: right, drawn: true, shaded: false });
  else vertical.push({ at: (left + right) / 2, from: top, to: bottom, drawn: true, shaded: false });
}

function addOutline({ left, top, right, bottom }: Box, { horizontal, vertical }: Rules): void {
  horizontal.push(
    { at: top, from: left, to: right, drawn: true, shaded: false },
    { at: bottom, from: left, to: right, drawn: true, shaded: false },
  );
  vertical.push(
    { at: left, from: top, to: bottom, drawn: true, shaded: false },
    { at: right, from: top, to: bottom, drawn: true, shaded: false },
  );
}

function addFill(shape: Shape, color: Color, fills: Map<Color, Shape[]>, seam: number): void {
  const earlier = fills.get(color) ?? [];
  if (earlier.length === 0) fills.set(color, earlier);
  for (let index = Math.max(0, earlier.length - RECENT_FILLS); index < earlier.length; index++) {
    if (contains(grown(earlier[index], seam), shape)) return;
  }
  while (earlier.length > 0 && contains(grown(shape, seam), earlier[earlier.length - 1])) earlier.pop();
  earlier.push(shape);
}

function addEdges(fills: readonly Shape[], rules: Rules, seam: number): void {
  const horizontal: Edge[] = [];
  const vertical: Edge[] = [];
  for (const { left, top, right, bottom } of fills) {
    horizontal.push({ at: top, from: left, to: right, drawn: false, shaded: true, side: 1 });
    horizontal.push({ at: bottom, from: left, to: right, drawn: false, shaded: true, side: -1 });
    vertical.push({ at: left, from: top, to: bottom, drawn: false, shaded: true, side: 1 });
    vertical.push({ at: right, from: top, to: bottom, drawn: false, shaded: true, side: -1 });
  }
  for (const edges of inLines(horizontal, seam)) addUncovered(edges, rules.horizontal, seam);
  for (const edges of inLines(vertical, seam)) addUncovered(edges, rules.vertical, seam);
}

/** Adds the parts of the edges on one line that have the colour on one side only. */
function addUncovered(edges: readonly Edge[], rules: Rule[], seam: number): void {
  const begun = joinUp(
    edges.filter((edge: Edge): boolean => edge.side > 0),
    seam,
  );
  const ended = joinUp(
    edges.filter((edge: Edge): boolean => edge.side < 0),
    seam,
  );
  // Neither list overlaps itself, so between alternate ends just one of them is present.
  const ends = new Float64Array(2 * (begun.length + ended.length));
  let filled = 0;
  for (const { from, to } of begun.concat(ended)) {
    ends[filled++] = from;
    ends[filled++] = to;
  }
  ends.sort();
  for (let index = 0; index < filled; index += 2) {
    if (ends[index + 1] - ends[index] <= seam) continue;
    rules.push({ at: edges[0].at, from: ends[index], to: ends[index + 1], drawn: false, shaded: true });
  }
}

function merge(rules: Rule[], em: number): Rule[] {
  const merged: Rule[] = [];
  for (const line of inLines(rules, SNAP * em)) {
    const at = (line[0].at + line[line.length - 1].at) / 2;
    for (const rule of joinUp(line, BRIDGE * em)) {
      merged.push({ at, from: rule.from, to: rule.to, drawn: rule.drawn, shaded: rule.shaded });
    }
  }
  return merged;
}

/** Groups the rules that lie within `reach` of each other. */
function inLines<T extends Rule>(rules: T[], reach: number): T[][] {
  const lines: T[][] = [];
  let line: T[] = [];
  for (const rule of sortBy(rules, placeOf)) {
    if (line.length > 0 && rule.at - line[0].at <= reach) line.push(rule);
    else {
      line = [rule];
      lines.push(line);
    }
  }
  return lines;
}

/** Joins the rules of one line that overlap or come within `reach`, by lengthening the first of them. */
function joinUp(line: Rule[], reach: number): Rule[] {
  const joined: Rule[] = [];
  let last: Rule | undefined;
  for (const rule of sortBy(line, startOf)) {
    if (last && rule.from - last.to <= reach) {
      last.to = Math.max(last.to, rule.to);
      last.drawn ||= rule.drawn;
      last.shaded ||= rule.shaded;
    } else {
      last = rule;
      joined.push(rule);
    }
  }
  return joined;
}

function placeOf({ at }: Rule): number {
  return at;
}

function startOf({ from }: Rule): number {
  return from;
}

/** A browser paints two sides of a cell's border as one filled L. Its arms are rules, and it is no drawing. */
export function withBordersAsLines(shapes: readonly Shape[], em: number): readonly Shape[] {
  const thickest = THICKEST_RULE * em;
  if (!shapes.some(isBorder.bind(undefined, thickest))) return shapes;
  return shapes.flatMap((shape: Shape): Shape | Shape[] => (isBorder(thickest, shape) ? sidesOfBorder(shape) : shape));
}

/** Its sides are all horizontal or vertical, and it encloses little more than a line of that length would. */
function isBorder(thickest: number, shape: Shape): boolean {
  const { outline, fill } = shape;
  if (!outline || fill === undefined || outline.length > LONGEST_BORDER) return false;
  if (Math.min(widthOf(shape), heightOf(shape)) <= 2 * thickest) return false;
  let [area, length] = [0, 0];
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length;
    const [across, down] = [Math.abs(outline[next] - outline[at]), Math.abs(outline[next + 1] - outline[at + 1])];
    if (Math.min(across, down) > thickest) return false;
    area += outline[at] * outline[next + 1] - outline[next] * outline[at + 1];
    length += across + down;
  }
  return Math.abs(area) <= thickest * length;
}

function sidesOfBorder({ outline = [], fill, order }: Shape): Shape[] {
  const sides: Shape[] = [];
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length;
    const [left, right] = [Math.min(outline[at], outline[next]), Math.max(outline[at], outline[next])];
    const [top, bottom] = [Math.min(outline[at + 1], outline[next + 1]), Math.max(outline[at + 1], outline[next + 1])];
    sides.push({ kind: "line", left, top, right, bottom, fill, strokeWidth: 0, order });
  }
  return sides;
}
