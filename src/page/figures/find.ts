import { type Box, boundsOf, contains, grown, heightOf, intersection, widthOf } from "../../core/geometry.ts";
import type { Annotations, TypedText } from "../../model/annotations.ts";
import type { FigureKind } from "../../model/blocks.ts";
import type { ImageReason } from "../../model/document.ts";
import type { Shape } from "../../model/page-content.ts";
import { ownersOf } from "../annotations/appearances.ts";
import { isPhoto, type Patch } from "../visibility/paint.ts";
import { findBoxedChoices } from "./choices.ts";
import { type Cluster, cluster } from "./clusters.ts";
import { type Drawing, findDrawings } from "./drawings.ts";
import { type Figure, glyphsIn, holdsMiddle, type InkScene, type Region, regionOf } from "./figure.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { findOutlinedText, findPatterns, LETTERS } from "./lettering.ts";
import { findMarks } from "./marks.ts";
import { isFrame } from "./outlines.ts";
import { findPictures } from "./pictures.ts";
import { findSeals } from "./seals.ts";
import { findTicks, type Tick } from "./ticks.ts";

/** A page with no text and this many shapes is a drawing, whatever they are. */
const DRAWING_SHAPES = 40;
/** In points: a thin shape that is too long or too short to be the side of a tick box. */
const RULE = { thickest: 1.6, long: 32, dot: 4 };
/** Share of a cluster of specks that must read as ticks for it to be a table, and no scatter plot. */
const TICKED = 0.6;
/** Figures within this many points are one, of the first of these kinds. */
const JOINED = 6;
const KINDS: readonly FigureKind[] = ["picture", "lettering", "drawing", "mark"];

/** What a page shows besides its text. */
export interface Ink {
  figures: Figure[];
  ticks: Tick[];
  /** Why the page's text does not carry its content, if it does not. */
  reason?: ImageReason;
}

/** `explained` are the shapes and pen strokes that strike text out. */
export function readInk(
  scene: InkScene,
  paint: readonly Patch[],
  annotations: Annotations,
  explained: ReadonlySet<Box>,
): Ink {
  const { content } = scene.text;
  const pictures = findPictures(scene, paint.filter(isPhoto));
  if (pictures === "scan") return { figures: [], ticks: [], reason: "scan" };
  // Most pages have nothing but rules.
  const isBare =
    pictures.length + content.pictures.length + annotations.drawn.length + annotations.strokes.length === 0;
  if (isBare && scene.shown.length > 0 && content.shapes.every(isLongRule)) return { figures: [], ticks: [] };

  const isOpen = (ink: Box): boolean => !explained.has(ink);
  const fields = annotations.typed.filter(({ field }: TypedText): boolean => field);
  const shapes = withoutFieldFrames(explained.size > 0 ? content.shapes.filter(isOpen) : content.shapes, fields);
  const passages = findOutlinedText(scene);
  const marks = new Set(findMarks(scene, shapes));
  const drawings = findDrawings(scene, marks.size > 0 ? shapes.filter((shape: Shape) => !marks.has(shape)) : shapes);
  const sure = drawings.filter(({ specks }: Drawing): boolean => !specks);
  const small = [...content.pictures, ...annotations.strokes.filter(isOpen)];
  const found = findTicks(scene, shapes, small, [...sure, ...passages, ...fields]);
  const read = new Set(found.ticks.flatMap(({ pieces }: Tick): Box[] => pieces));
  const charts = drawings.filter(
    ({ specks }: Drawing): boolean =>
      !specks || specks.filter((speck) => read.has(speck)).length < TICKED * specks.length,
  );
  const ticks = found.ticks.filter((tick: Tick): boolean => !charts.some((chart: Box) => holdsMiddle(chart, tick)));
  const isUnread = (box: Box): boolean => !ticks.some((tick: Tick): boolean => contains(grown(tick, 4), box));
  const letters = passages.reduce((sum: number, { members }: Cluster<Shape>): number => sum + members.length, 0);
  const isLabel = (passage: Cluster<Shape>): boolean =>
    letters < LETTERS.line && charts.some((chart: Box): boolean => holdsMiddle(chart, passage));

  const regions = [
    ...pictures.filter(isUnread),
    ...findPatterns(scene),
    ...passages.map((passage: Cluster<Shape>): Region => regionOf(isLabel(passage) ? "drawing" : "lettering", passage)),
    ...[...charts, ...findSeals(scene, shapes)].map((drawing: Box): Region => regionOf("drawing", drawing)),
    ...[...marks, ...findBoxedChoices(scene, shapes), ...annotations.drawn.filter(isOpen)]
      .filter(isUnread)
      .map((mark: Box) => regionOf("mark", mark)),
    ...found.unread.map((icons: Box): Region => regionOf("mark", icons)),
  ];
  if (regions.length + scene.shown.length === 0 && shapes.length >= DRAWING_SHAPES) {
    regions.push(regionOf("drawing", boundsOf(shapes)));
  }
  const figures = toFigures(scene, regions);
  const isLettered = ({ kind }: Figure): boolean => kind === "lettering";
  const hasPicture = figures.some(({ kind }: Figure): boolean => kind === "picture");
  if (figures.length === 0) return { figures, ticks };
  return { figures, ticks, reason: !hasPicture && figures.some(isLettered) ? "outlined_text" : "picture" };
}

function isLongRule(shape: Shape): boolean {
  const [width, height] = [widthOf(shape), heightOf(shape)];
  return Math.min(width, height) < RULE.thickest && (Math.max(width, height) > RULE.long || width + height < RULE.dot);
}

/** A field's frame, and all of a checkbox, are read with the field. A signature that is drawn in one is not. */
function withoutFieldFrames(shapes: readonly Shape[], fields: readonly TypedText[]): readonly Shape[] {
  if (fields.length === 0) return shapes;
  const owners = ownersOf(fields);
  return shapes.filter((shape: Shape): boolean => {
    const field = owners.get(shape.order);
    return !field || (field.caption !== undefined && !isFrame(shape));
  });
}

function toFigures(scene: InkScene, regions: readonly Region[]): Figure[] {
  if (regions.length === 0) return [];
  const { text } = scene;
  const index = text.indexOf([...text.content.shapes, ...text.content.pictures]);
  const onPage = regions.filter((region: Region): boolean => holdsMiddle(text.page, intersection(region, text.page)));
  return cluster(onPage, JOINED, text.checkpoint).map((group: Cluster<Region>): Figure => {
    const kind = KINDS.find((each: FigureKind) => group.members.some((member) => member.kind === each)) ?? "mark";
    const box = intersection(group, text.page);
    if (!scene.fingerprints) return { ...box, kind, fingerprint: "" };
    const ink = index
      .near(box)
      .filter((part): boolean => contains(grown(group, 1), part) || (kind === "picture" && part.kind === "image"))
      .toSorted((a, b): number => a.order - b.order);
    const letters = kind === "mark" ? glyphsIn(scene, box).map((at: number): number => text.glyphs.code[at]) : [];
    return { ...box, kind, fingerprint: fingerprintOf(scene, box, ink, letters) };
  });
}
