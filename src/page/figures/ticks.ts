import { areaOf, type Box, boundsOf, contains, grown, heightOf, overlaps, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../model/page-content.ts";
import { contrast, lightness, PAPER } from "../visibility/color.ts";
import { isAlphanumeric, type Stretch, upright } from "../visibility/page-text.ts";
import { type Cluster, cluster } from "./clusters.ts";
import { glyphsIn, holdsMiddle, type InkScene } from "./figure.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { type Icon, isColoured, readIcon } from "./icons.ts";
import { isSidesOfBox } from "./outlines.ts";

/** The side of a box or an icon in points, and in ems of the text on its line. A bullet is smaller. */
const SIZE = { least: 4.5, most: 32, leastEms: 0.55, mostEms: 2.6 };
/** How many times as long as wide a box may be, and a bare tick. */
const ASPECT = { box: 1.3, mark: 1.8 };
/** Ems within which text is the label of a box. */
const LABEL_REACH = 3;
/** More pieces than this on a page are a chart's, and more different icons than this are artwork. */
const MOST = { pieces: 2000, icons: 24 };
/** So many icons that we cannot read, each with no label, stand in the cells of a table. */
const LEAST_UNREAD = 3;
/** Lightness, of 255, below which a square is inked, and above which it is the shading of a cell. */
const DARK = 100;
/** In points: a thinner rectangle is the side of a box or of a cell. */
const THICKEST_SIDE = 2;
/** The strength, of 255, of a line that is sure to show. */
const PLAIN_LINE = 64;
/** What is typed in a box to choose it, and what is printed for a mark to be made on. */
const TYPED_TICKS = /^[xX×✓✔✕✖✗✘√●•■]$/;
const PRINTED_BOXES = /[☐□❏❐❑❒▢◻○◯❍_[\]()]/;

type Piece = Box & Partial<Pick<Shape, "order" | "kind" | "fill" | "stroke" | "strokeWidth">>;

export interface Tick extends Box {
  text: string;
  /** The ink and the glyphs that it stands for. */
  pieces: Box[];
  glyphs: number[];
}

interface Candidate extends Cluster<Piece> {
  icon: Icon;
  glyphs: number[];
  labelled: boolean;
}

/**
 * Reads drawn tick boxes, ticks and crosses. `others` are pictures and pen strokes, and `taken` the areas that are
 * explained already. `unread` is where icons that mean something else stand in place of words.
 */
export function findTicks(
  scene: InkScene,
  shapes: readonly Shape[],
  others: readonly Box[],
  taken: readonly Box[],
): { ticks: Tick[]; unread: Box[] } {
  const pieces = [...shapes.filter(isSmallSquare), ...findRuledBoxes(shapes), ...others.filter(isSmallSquare)];
  if (pieces.length === 0 || pieces.length > MOST.pieces) return { ticks: [], unread: [] };
  const index = scene.text.indexOf(taken);
  const ink = scene.text.indexOf([...shapes, ...others].filter(isSmall));
  // A dot or a stroke of a tick may be too small or too thin to have been a piece.
  const withAllInk = (group: Cluster<Piece>): Cluster<Piece> => {
    const inside = ink.near(group).filter((piece: Box): boolean => holdsMiddle(group, piece));
    return Object.assign(group, { members: [...new Set([...group.members, ...inside])] });
  };
  const icons = new Map<string, Icon>();
  const candidates = cluster<Piece>(pieces, 0.5, scene.text.checkpoint)
    .filter((group: Box): boolean => isSmallSquare(group) && index.near(grown(group, -1)).length === 0)
    .flatMap((group: Cluster<Piece>): Candidate[] => examine(scene, withAllInk(group), icons));
  const ticks = candidates.flatMap((candidate: Candidate): Tick[] => {
    const { left, top, right, bottom, members, glyphs } = candidate;
    const text = spell(scene, candidate, candidates);
    return text ? [{ left, top, right, bottom, text, pieces: members, glyphs }] : [];
  });
  const odd = candidates.filter(({ icon }: Candidate): boolean => icon === "other" || icon === "swatch");
  const inCells = odd.filter(({ labelled }: Candidate): boolean => !labelled);
  // Left unread among boxes that are read, an answer would pass for no choice at all.
  const amongBoxes = odd.filter((one: Candidate): boolean => ticks.some((tick: Tick): boolean => isTwin(one, tick)));
  return { ticks, unread: inCells.length >= LEAST_UNREAD ? [boundsOf(inCells)] : amongBoxes };
}

/** Of one size, and in one row or column. */
function isTwin(a: Box, b: Box): boolean {
  const slack = heightOf(a) / 4;
  const isInLine = Math.abs(a.top - b.top) < slack || Math.abs(a.left - b.left) < slack;
  return isInLine && Math.abs(heightOf(a) - heightOf(b)) < slack;
}

function isSmall(box: Box): boolean {
  return widthOf(box) <= SIZE.most && heightOf(box) <= SIZE.most;
}

function isSmallSquare(box: Box): boolean {
  const long = Math.max(widthOf(box), heightOf(box));
  return long >= SIZE.least && long <= SIZE.most && long <= ASPECT.mark * Math.min(widthOf(box), heightOf(box));
}

/** TeX and many form designers draw a box as its four sides. */
function findRuledBoxes(shapes: readonly Shape[]): Piece[] {
  const boxes: Piece[] = [];
  for (let at = 0, sides = 0; at < shapes.length; at++) {
    const width = widthOf(shapes[at]);
    const height = heightOf(shapes[at]);
    const long = Math.max(width, height);
    sides = long >= SIZE.least && long <= SIZE.most && Math.min(width, height) < long / 5 ? sides + 1 : 0;
    if (sides < 4) continue;
    const four = shapes.slice(at - 3, at + 1);
    const box = boundsOf(four);
    if (!isSidesOfBox(four) || !isSmallSquare(box)) continue;
    boxes.push(box, ...four);
    sides = 0;
  }
  return boxes;
}

function examine(scene: InkScene, group: Cluster<Piece>, icons: Map<string, Icon>): Candidate[] {
  const { text } = scene;
  const frame = frameOf(group);
  const line = textLevelWith(scene, frame);
  if (!line) return [];
  const ems = Math.max(widthOf(frame), heightOf(frame)) / line.em;
  if (ems < SIZE.leastEms || ems > SIZE.mostEms) return [];
  const glyphs = glyphsIn(scene, frame);
  const typed = text.quote(glyphs);
  const isTyped = TYPED_TICKS.test(typed);
  if (!isTyped && glyphs.some((at: number): boolean => isAlphanumeric(text.glyphs.code[at]))) return [];

  const icon = readPlainSquare(group) ?? readOnce(scene, group, frame, icons);
  const isBoxed = icon === "box" || icon === "ticked" || icon === "filled";
  const [short, long] = [Math.min(widthOf(frame), heightOf(frame)), Math.max(widthOf(frame), heightOf(frame))];
  if ((isBoxed && long > ASPECT.box * short) || (isTyped && icon !== "box")) return [];
  const labelled = overlaps(grown(frame, LABEL_REACH * line.em), line);
  const { left, top, right, bottom, members } = group;
  return [
    { left, top, right, bottom, members, icon: isTyped ? "ticked" : icon, glyphs: isTyped ? glyphs : [], labelled },
  ];
}

function readOnce(scene: InkScene, group: Cluster<Piece>, frame: Box, icons: Map<string, Icon>): Icon {
  const key = fingerprintOf(scene, group, group.members);
  // A pen stroke has no fingerprint but its box, and an icon that is covered does not speak for its like.
  const known = group.members.some(isPainted) ? icons.get(key) : undefined;
  if (known || icons.size >= MOST.icons || !scene.camera.hasRendersLeft) return known ?? "other";
  const icon = readIcon(scene.camera, group, frame);
  if (icon !== "unseen") icons.set(key, icon);
  return icon;
}

function isPainted({ order }: Piece): boolean {
  return order !== undefined;
}

/** The box that a mark is made in, or else all of the ink. */
function frameOf(group: Cluster<Piece>): Box {
  const largest = group.members.reduce((a: Piece, b: Piece): Piece => (areaOf(b) > areaOf(a) ? b : a));
  const square = group.members.findLast(({ kind }: Piece): boolean => kind === "rectangle" || kind === undefined);
  const frame: Piece = square && areaOf(square) > areaOf(largest) / 3 && !contains(largest, square) ? square : largest;
  return grown(
    frame.kind === "other" && areaOf(frame) < 0.6 * areaOf(group) ? group : frame,
    (frame.strokeWidth ?? 0) / 2,
  );
}

/** The commonest squares need no render: an empty box, a black one, and the shading of narrow cells. */
function readPlainSquare({ members }: Cluster<Piece>): Icon | undefined {
  if (!members.every(({ kind }: Piece): boolean => kind === "rectangle")) return undefined;
  const [first] = members;
  const { fill = PAPER, stroke, strokeWidth = 0 } = first;
  const areas = members.filter((piece: Piece): boolean => Math.min(widthOf(piece), heightOf(piece)) > THICKEST_SIDE);
  const isShading = (piece: Piece): boolean => piece.stroke === undefined && lightness(piece.fill ?? PAPER) >= DARK;
  const hasSides = members.length - areas.length >= 4 || members.some(({ stroke }: Piece) => stroke !== undefined);
  if (areas.length > 0 && areas.every(isShading) && !hasSides) return "unseen";
  if (members.length === 1 && stroke === undefined) return isColoured(fill) ? "unseen" : "filled";
  if (members.length > 1 || fill !== PAPER || stroke === undefined) return undefined;
  return contrast(stroke, PAPER) > PLAIN_LINE && strokeWidth < widthOf(first) / 4 ? "box" : undefined;
}

/** The nearest text on the box's line. */
function textLevelWith({ text, verdicts, shown }: InkScene, box: Box): Stretch | undefined {
  const angle = shown[shown.length >> 1]?.run.angle ?? 0;
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const { left, top, right, bottom } = text.page;
  const row = angle % 180 === 0 ? { left, top: y, right, bottom: y } : { left: x, top, right: x, bottom };
  const own = upright(box, angle);
  let [nearest, least]: [Stretch | undefined, number] = [undefined, Infinity];
  for (const stretch of text.near(grown(row, Math.min(widthOf(box), heightOf(box)) / 2))) {
    if (verdicts[stretch.from] || holdsMiddle(box, stretch)) continue;
    const other = upright(stretch, angle);
    const gap = Math.max(other.left - own.right, own.left - other.right);
    if (gap < least) [nearest, least] = [stretch, gap];
  }
  return nearest;
}

function spell(scene: InkScene, candidate: Candidate, all: readonly Candidate[]): string | undefined {
  const isLike = (other: Candidate): boolean =>
    other !== candidate && Math.abs(heightOf(other) - heightOf(candidate)) < heightOf(candidate) / 3;
  const hasLike = (...icons: Icon[]): boolean =>
    all.some((other: Candidate): boolean => icons.includes(other.icon) && isLike(other));
  switch (candidate.icon) {
    case "ticked":
    case "tick":
      return "[x]";
    case "filled":
      return hasLike("box") ? "[x]" : undefined;
    case "box":
      // A lone square far from any word ends a proof.
      if (hasLike("swatch")) return undefined;
      return candidate.labelled || hasLike("box", "ticked", "filled") ? "[ ]" : undefined;
    case "cross":
    case "refusal":
      if (isOnPrintedBox(scene, candidate)) return "[x]";
      // Where nothing is ticked, a plain cross may as well choose as refuse.
      return candidate.icon === "refusal" || all.some(({ icon }: Candidate): boolean => icon === "tick") ? "[ ]" : "✗";
    default:
      return undefined;
  }
}

function isOnPrintedBox(scene: InkScene, mark: Box): boolean {
  return PRINTED_BOXES.test(scene.text.quote(glyphsIn(scene, grown(mark, 2))));
}
