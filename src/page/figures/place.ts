import type { Checkpoint } from "../../core/deadline.ts";
import { type Box, heightOf } from "../../core/geometry.ts";
import type { Block, FigureBlock } from "../../model/blocks.ts";
import { type Figure, holdsMiddle } from "./figure.ts";

/** A caption opens with its name and number. Running text that cites a figure goes on in small letters. */
const CAPTION =
  /^(?:fig(?:ure|ura|uur|ur)?|chart|graph|diagram|map|photo|plate|exhibit|abb(?:ildung)?|gr[aá]fi(?:co|k)|graphique|рис(?:унок)?|图|圖|図|그림)\.? ?(?:[A-Z][.-]?)?\d/i;
const CITATION = /^\S+ \S*\d [a-z]/;
/** Points between a figure and its caption, where the labels of an axis may stand. */
const CAPTION_REACH = 48;
/** A block in another column is this many times as far from a figure as one above or below it. */
const SIDEWAYS = 4;

/** Puts each figure among the blocks of its page. Its caption, if it has one, becomes its text. */
export function placeFigures(
  blocks: Block[],
  figures: readonly Figure[],
  page: number,
  checkpoint: Checkpoint,
): Block[] {
  if (figures.length === 0) return blocks;
  const placed = blocks.slice();
  const before = Array.from({ length: blocks.length + 1 }, (): Block[] => []);
  for (const figure of figures.toSorted((a: Figure, b: Figure): number => a.top - b.top || a.left - b.left)) {
    checkpoint();
    const { kind, fingerprint, ...box } = figure;
    const block: FigureBlock = { type: "figure", kind, page, box, text: "", spans: [], lines: [], fingerprint };
    const caption = kind === "mark" ? -1 : findCaption(placed, box);
    if (caption < 0) before[placeOf(blocks, figure)].push(block);
    else {
      const { text, spans, lines } = placed[caption];
      placed[caption] = Object.assign(block, { text, spans, lines });
    }
  }
  return before.flatMap((leading: Block[], at: number): Block[] => leading.concat(placed.slice(at, at + 1)));
}

function gaps(a: Box, b: Box): { across: number; down: number } {
  return {
    across: Math.max(0, a.left - b.right, b.left - a.right),
    down: Math.max(0, a.top - b.bottom, b.top - a.bottom),
  };
}

function findCaption(blocks: readonly Block[], figure: Box): number {
  let [nearest, least] = [-1, CAPTION_REACH];
  for (const [at, { type, box, text }] of blocks.entries()) {
    const { across, down } = gaps(box, figure);
    if (type !== "paragraph" || across > 0 || down >= least) continue;
    if (CAPTION.test(text) && !CITATION.test(text)) [nearest, least] = [at, down];
  }
  return nearest;
}

/** A figure leads its own labels, and a mark follows what it marks. Otherwise it goes beside the nearest block. */
function placeOf(blocks: readonly Block[], figure: Figure): number {
  const isBody = ({ type }: Block): boolean => type !== "header" && type !== "footer";
  const label = blocks.findIndex((block: Block): boolean => isBody(block) && holdsMiddle(figure, block.box));
  if (label >= 0 && figure.kind !== "mark" && heightOf(blocks[label].box) <= heightOf(figure)) return label;
  let [place, least] = [blocks.findLastIndex(({ type }: Block): boolean => type === "header") + 1, Infinity];
  for (const [at, block] of blocks.entries()) {
    const { across, down } = gaps(block.box, figure);
    const distance = down + (figure.kind === "mark" ? across / SIDEWAYS : across * SIDEWAYS);
    if (!isBody(block) || distance >= least) continue;
    const isBelow = block.box.top >= (figure.top + figure.bottom) / 2 && down > 0;
    [place, least] = [isBelow ? at : at + 1, distance];
  }
  return place;
}
