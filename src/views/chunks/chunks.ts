import { union } from "../../core/geometry.ts";
import { count } from "../../core/validate.ts";
import type { Block } from "../../model/blocks.ts";
import type { DocumentData } from "../../model/document.ts";
import type { Region } from "../../model/lines.ts";
import { writeMarkdown } from "../markdown/write.ts";
import { pagesOf } from "../regions.ts";
import { type PlacedBlock, placeBlocks } from "../section-paths.ts";
import { type Cutting, cutBlock, type Part } from "./cut.ts";

/** A part of a document that can be embedded and cited by itself. */
export interface Chunk {
  /** Markdown, without page markers. */
  text: string;
  pages: number[];
  /** The headings that it stands under, outermost first. */
  headings: string[];
  /** A box for each paragraph or table, and for each further column that one runs into. */
  regions: Region[];
}

export interface ChunkOptions {
  /** No chunk's text is longer. 2,000 by default, and at least 40. */
  maxChars?: number;
}

/** About 500 tokens, which the common embedding models take whole. */
const DEFAULT_MAX_CHARS = 2000;
/** Room for the longest markup around one character: that of a hidden, struck comment. */
const LEAST_MAX_CHARS = 40;
const BETWEEN_PARTS = "\n\n";

/** The cost of ending a chunk before a part. That of a section is its depth, which is below all of these. */
const CUT = { paragraph: 1000, sentence: 2000, afterHeading: 3000 };

interface PlacedPart extends Part, Pick<PlacedBlock, "headings" | "isTitle"> {
  cost: number;
}

export function toChunks(document: DocumentData, options: ChunkOptions): Chunk[] {
  const maxChars = count("maxChars", options.maxChars ?? DEFAULT_MAX_CHARS, LEAST_MAX_CHARS);
  const cutting = { maxChars, write: (block: Block): string => writeMarkdown([block], document.hiddenText) };
  // Each run lies under one heading. Headings with nothing between them stay together.
  const runs: PlacedPart[][] = [];
  let last: PlacedPart | undefined;
  for (const { block, headings, opens, isTitle } of placeBlocks(document)) {
    for (const [index, part] of cutAfter(last, block, cutting).entries()) {
      const isAfterHeading = last?.isTitle;
      if (last?.headings !== headings && !isAfterHeading) runs.push([]);
      const cost = index === 0 && !block.continues ? (opens?.depth ?? CUT.paragraph) : CUT.sentence;
      last = { ...part, headings, isTitle, cost: isAfterHeading ? CUT.afterHeading : cost };
      runs[runs.length - 1].push(last);
    }
  }
  return runs.flatMap((run: PlacedPart[]): Chunk[] => pack(run, maxChars).map(toChunk));
}

/** A block that must be cut in any case leaves room for its heading, which would say little in a chunk of its own. */
function cutAfter(last: PlacedPart | undefined, block: Block, cutting: Cutting): Part[] {
  const parts = cutBlock(block, cutting);
  if (parts.length < 2 || !last?.isTitle) return parts;
  const maxChars = cutting.maxChars - last.markdown.length - BETWEEN_PARTS.length;
  return maxChars < Math.max(LEAST_MAX_CHARS, cutting.maxChars / 2) ? parts : cutBlock(block, { ...cutting, maxChars });
}

/** Fills each chunk, and then goes back to the cheapest cut in it. */
function pack(run: readonly PlacedPart[], maxChars: number): PlacedPart[][] {
  const chunks: PlacedPart[][] = [];
  for (let start = 0; start < run.length; ) {
    let [end, best] = [start + 1, start + 1];
    for (let length = run[start].markdown.length; end < run.length; end++) {
      if (run[end].cost <= run[best].cost) best = end;
      length += BETWEEN_PARTS.length + run[end].markdown.length;
      if (length > maxChars) break;
    }
    const cut = end === run.length ? end : best;
    chunks.push(run.slice(start, cut));
    start = cut;
  }
  return chunks;
}

function toChunk(parts: readonly PlacedPart[]): Chunk {
  const regions = parts.flatMap(({ block }: Part): Region[] => regionsOf(block));
  return {
    text: parts.map(({ markdown }: Part): string => markdown).join(BETWEEN_PARTS),
    pages: pagesOf(regions),
    headings: [...parts[parts.length - 1].headings],
    regions,
  };
}

function regionsOf({ type, page, box, lines }: Block): Region[] {
  if (lines.length === 0 || type === "figure") return [{ page, box: { ...box } }];
  const regions: Region[] = [];
  for (const line of lines) {
    const last = regions.at(-1);
    const isBelow = last && line.box.bottom > last.box.top && line.box.left < last.box.right;
    if (last?.page === line.page && (isBelow || type === "table")) last.box = union(last.box, line.box);
    else regions.push({ page: line.page, box: { ...line.box } });
  }
  return regions;
}
