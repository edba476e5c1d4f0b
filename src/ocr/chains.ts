import { type Box, heightOf, union, widthOf } from "../core/geometry.ts";
import type { InkBlob } from "./blobs.ts";
import { boxOf } from "./boxes.ts";

/** Inches between which a blob's longer side may be a letter's: 5 points of small type, up to a headline. */
const LETTER = { smallest: 0.03, largest: 0.8 };
/** A letter and its chain differ in height by less than this factor, and in their middles by this share of the taller. */
const UNLIKE = 2.1;
const OFF_LINE = 0.45;
/** The weight of its last letter in a chain's line, which must follow a skew but not a blob that joins two lines. */
const PULL = 0.3;

/** Blobs that stand in a row, as the letters of a word or a phrase do. */
export interface Chain extends Box {
  blobs: InkBlob[];
}

interface OpenChain extends Chain {
  /** Running means over its letters. */
  middle: number;
  height: number;
}

export function findLetters(blobs: readonly InkBlob[], dpi: number): InkBlob[] {
  return blobs.filter((blob: InkBlob): boolean => {
    const side = Math.max(widthOf(blob), heightOf(blob));
    // The letters of a heavy or blurred word may all touch.
    return (
      side >= LETTER.smallest * dpi &&
      Math.min(widthOf(blob), heightOf(blob)) <= LETTER.largest * dpi &&
      side <= 2 * LETTER.largest * dpi
    );
  });
}

/** `reach` is the widest gap within a chain, in the heights of its letters. */
export function findChains(letters: readonly InkBlob[], reach: number): Chain[] {
  const chains: OpenChain[] = [];
  const rows = letters.reduce((most: number, { bottom }: InkBlob): number => Math.max(most, bottom), 0);
  /** For each row of pixels, the chain that last had a letter on it. */
  const open = new Array<OpenChain | undefined>(rows).fill(undefined);
  for (const blob of letters.toSorted((a: InkBlob, b: InkBlob): number => a.left - b.left)) {
    const [middle, height] = [(blob.top + blob.bottom) / 2, heightOf(blob)];
    let chain: OpenChain | undefined;
    for (let y = blob.top; y < blob.bottom; y++) {
      const other = open[y];
      if (other && other.blobs.length > (chain?.blobs.length ?? 0) && follows(other, blob, reach)) chain = other;
    }
    if (chain) {
      const pull = Math.max(PULL, 1 / chain.blobs.push(blob));
      Object.assign(chain, union(chain, blob));
      chain.middle += pull * (middle - chain.middle);
      chain.height += pull * (height - chain.height);
    } else {
      chain = { ...boxOf(blob), blobs: [blob], middle, height };
      chains.push(chain);
    }
    open.fill(chain, blob.top, blob.bottom);
  }
  return chains;
}

function follows(chain: OpenChain, next: InkBlob, reach: number): boolean {
  const [low, high] = [Math.min(chain.height, heightOf(next)), Math.max(chain.height, heightOf(next))];
  const off = Math.abs((next.top + next.bottom) / 2 - chain.middle);
  return high < UNLIKE * low && off <= OFF_LINE * high && next.left - chain.right <= reach * high;
}
