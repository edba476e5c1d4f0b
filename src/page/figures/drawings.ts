import {
  areaOf,
  type Box,
  boundsOf,
  contains,
  grown,
  heightOf,
  intersection,
  overlaps,
  widthOf,
} from "../../core/geometry.ts";
import { type Shape, shapeIn } from "../../model/page-content.ts";
import { contrast, PAPER } from "../visibility/color.ts";
import { type Cluster, cluster } from "./clusters.ts";
import { type InkScene, isInked, textShare } from "./figure.ts";
import { isLogo } from "./logos.ts";
import { isFrame, isRound, pointsOf } from "./outlines.ts";

/** In points: a thinner shape is a rule, and a curve that is not as long and as wide as these is a speck. */
const CURVE = { rule: 1.5, long: 24, wide: 6 };
/** The least size of a drawing in points, and the room between its parts. */
const DRAWING = { long: 36, wide: 14, gap: 8 };
/** A shape over more than this share of the page, or within this many points of its edge, is decoration. */
const BACKDROP = { area: 0.55, edge: 2 };
/** Shares of a shape, of a bar with its label, and of a whole drawing, that may lie under text. With more it is the background of that text. */
const UNDER_TEXT = { shape: 0.15, bar: 0.25, drawing: 0.35 };
/** So many specks are a scatter plot, or icons. */
const LEAST_SPECKS = 12;
/** Points that a line needs to plot something or to be handwriting. */
const LEAST_POINTS = 4;
/** Bars of different lengths that make a chart, their thickness in points, their contrast, of 255, and the share with no text on them. */
const BARS = { least: 3, thinnest: 3, thickest: 90, contrast: 40, bare: 0.7 };
/** Axes and frames may make a drawing this many times as large as its curves. More is the ruling of the page. */
const MOST_GROWTH = 6;

export interface Drawing extends Box {
  /** All that shows it to be a drawing, where that is only specks. They may yet be ticks in a table. */
  specks?: Shape[];
}

type Part = "curve" | "speck" | "bar" | "arrowhead";

/** Charts, diagrams and handwriting. Rules, frames and bands only join what lies between them. */
export function findDrawings(scene: InkScene, shapes: readonly Shape[]): Drawing[] {
  const { page, checkpoint } = scene.text;
  const inner = grown(page, -BACKDROP.edge);
  const largest = BACKDROP.area * areaOf(page);
  const inked: Shape[] = [];
  for (const shape of shapes)
    if (contains(inner, shape) && areaOf(shape) < largest && isInked(shape)) inked.push(shape);
  const parts = findParts(scene, inked);
  for (const bars of findBars(scene, inked)) {
    // Bars may stand far apart, with no axis to join them.
    const span = shapeIn(boundsOf(bars), bars[0]);
    inked.push(span);
    for (const bar of [span, ...bars]) parts.set(bar, "bar");
  }
  if (parts.size === 0) return [];
  return cluster(inked, DRAWING.gap, checkpoint).flatMap((group: Cluster<Shape>): Drawing[] => {
    const own = group.members.filter((shape: Shape): boolean => parts.has(shape));
    const strong = own.filter((shape: Shape): boolean => parts.get(shape) !== "speck");
    const isSure = strong.length > 1 || strong.some((shape: Shape): boolean => isPlot(shape) || own.length > 2);
    if (!isSure && own.length < LEAST_SPECKS) return [];
    const core = boundsOf(own);
    const isFramed = areaOf(group) < MOST_GROWTH * areaOf(core) || strong.some(isArrowhead);
    const { left, top, right, bottom } = isFramed ? group : core;
    const box = { left, top, right, bottom };
    if (!measures(box, DRAWING) || textShare(scene, box) > UNDER_TEXT.drawing || isLogo(scene, box)) return [];
    return [isSure ? box : { ...box, specks: own }];
  });

  function isArrowhead(shape: Shape): boolean {
    return parts.get(shape) === "arrowhead";
  }
}

function measures(box: Box, { long, wide }: { long: number; wide: number }): boolean {
  return Math.max(widthOf(box), heightOf(box)) >= long && Math.min(widthOf(box), heightOf(box)) >= wide;
}

function isPlot(shape: Shape): boolean {
  return shape.kind === "other" && pointsOf(shape) >= (shape.fill === undefined ? LEAST_POINTS : 10 * LEAST_POINTS);
}

function findParts(scene: InkScene, shapes: readonly Shape[]): Map<Shape, Part> {
  const parts = new Map<Shape, Part>();
  for (const [at, shape] of shapes.entries()) {
    if (shape.kind !== "other" || Math.min(widthOf(shape), heightOf(shape)) < CURVE.rule || isFrame(shape)) continue;
    if (!measures(shape, CURVE)) {
      parts.set(shape, endsLine(shape, shapes[at - 1]) || endsLine(shape, shapes[at + 1]) ? "arrowhead" : "speck");
      continue;
    }
    const { clip } = scene.probe.effectsOf(shape.order);
    if (clip && !measures(intersection(shape, clip), CURVE)) continue;
    const round = isRound(shape);
    if ((round || shape.fill !== undefined) && textShare(scene, shape) > UNDER_TEXT.shape) continue;
    parts.set(shape, round ? "speck" : "curve");
  }
  return parts;
}

/** A triangle that straddles the end of a line. The corner of a frame lies to one side of it. */
function endsLine(head: Shape, line: Shape | undefined): boolean {
  if (line?.kind !== "line" || pointsOf(head) < 3 || !contains(grown(line, CURVE.long), head)) return false;
  const [x, y] = [(head.left + head.right) / 2, (head.top + head.bottom) / 2];
  const [along, across, from, to, level] =
    widthOf(line) > heightOf(line) ? [x, y, line.left, line.right, line.top] : [y, x, line.top, line.bottom, line.left];
  const reach = Math.max(widthOf(head), heightOf(head));
  return Math.abs(across - level) < 0.5 && Math.min(Math.abs(along - from), Math.abs(along - to)) < reach;
}

/** Bars share a base and a thickness, and end where they like. Shaded cells and highlights lie under text. */
function findBars(scene: InkScene, shapes: readonly Shape[]): Shape[][] {
  const series = new Map<number, { bars: Shape[]; ends: Set<number> }>();
  const add = (shape: Shape, side: number, base: number, thickness: number, end: number): void => {
    if (thickness > BARS.thickest) return;
    const key = (Math.round(base) * 256 + Math.round(thickness)) * 4 + side;
    const known = series.get(key) ?? { bars: [], ends: new Set() };
    series.set(key, known);
    known.bars.push(shape);
    known.ends.add(Math.round(end / 2));
  };
  const fills = shapes.filter(mayBeBar);
  for (const [at, shape] of fills.entries()) {
    if (isSameBand(fills[at - 1], shape) || isSameBand(shape, fills[at + 1])) continue;
    add(shape, 0, shape.bottom, widthOf(shape), shape.top);
    add(shape, 1, shape.top, widthOf(shape), shape.bottom);
    add(shape, 2, shape.left, heightOf(shape), shape.right);
  }
  const isBare = (bar: Shape): boolean => textShare(scene, bar) < UNDER_TEXT.bar;
  return [...series.values()]
    .filter(({ bars, ends }): boolean => ends.size >= BARS.least && ends.size >= Math.sqrt(bars.length))
    .map(({ bars }): Shape[] => bars)
    .filter((bars: Shape[]): boolean => bars.filter(isBare).length >= Math.max(BARS.least, BARS.bare * bars.length))
    .filter((bars: Shape[]): boolean => textShare(scene, boundsOf(bars)) < UNDER_TEXT.bar);
}

function mayBeBar(shape: Shape): boolean {
  const isThick = Math.min(widthOf(shape), heightOf(shape)) >= BARS.thinnest;
  return isThick && contrast(shape.fill ?? PAPER, PAPER) >= BARS.contrast && isFrame(shape);
}

/** The cells of a shaded row are painted one after another, edge to edge. */
function isSameBand(a: Shape | undefined, b: Shape | undefined): boolean {
  if (!a || !b || a.fill !== b.fill) return false;
  return Math.abs(a.top - b.top) + Math.abs(a.bottom - b.bottom) < 1 && overlaps(grown(a, 0.5), b);
}
