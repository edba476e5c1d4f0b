import type { Checkpoint } from "../core/deadline.ts";
import { PdfLimitError } from "../core/errors.ts";
import type { Box } from "../core/geometry.ts";
import { type Grey, ROWS_PER_CHECKPOINT } from "./grey.ts";

/** A dense page of print has under a tenth of this. More is noise, whose blobs would fill the heap. */
const MOST_BLOBS = 400_000;

/** A connected component of ink: a letter, a speck, a grid or a picture. */
export interface InkBlob extends Box {
  /** In pixels. */
  ink: number;
}

interface Growing extends InkBlob {
  into: Growing | undefined;
}

export interface BlobOptions {
  /** Ink is darker than this. */
  threshold: number;
  /** Only ink in unbroken runs of this many pixels counts. */
  shortestRun?: number;
  /** The runs go down the image, and the boxes have x and y exchanged. */
  transposed?: boolean;
}

export function findBlobs(image: Grey, options: BlobOptions, checkpoint: Checkpoint): InkBlob[] {
  const { threshold, shortestRun = 1, transposed = false } = options;
  const { pixels } = image;
  const [length, lines] = transposed ? [image.height, image.width] : [image.width, image.height];
  const [step, lineStep] = transposed ? [image.width, 1] : [1, image.width];
  const all: Growing[] = [];
  // The runs of the last line and of this one: where each starts and ends, and its blob.
  let [above, here]: number[][] = [[], []];
  let [blobsAbove, blobsHere]: Growing[][] = [[], []];
  for (let y = 0; y < lines; y++) {
    if (y % ROWS_PER_CHECKPOINT === 0) checkpoint();
    const first = y * lineStep;
    let passed = 0;
    // A run that is long enough holds one of the pixels that this lands on.
    for (let x = shortestRun - 1; x < length; x += shortestRun) {
      let at = first + x * step;
      for (const stride = shortestRun * step; x < length && pixels[at] >= threshold; at += stride) x += shortestRun;
      if (x >= length) break;
      let start = x;
      while (start > 0 && pixels[first + (start - 1) * step] < threshold) start--;
      while (x < length && pixels[first + x * step] < threshold) x++;
      if (x - start < shortestRun) continue;
      while (passed < blobsAbove.length && above[2 * passed + 1] < start) passed++;
      let blob: Growing | undefined;
      for (let run = passed; run < blobsAbove.length && above[2 * run] <= x; run++) {
        blob = blob ? merge(blob, rootOf(blobsAbove[run])) : rootOf(blobsAbove[run]);
      }
      if (!blob) {
        blob = { left: start, top: y, right: x, bottom: y, ink: 0, into: undefined };
        if (all.push(blob) > MOST_BLOBS) throw new PdfLimitError("glyph_limit", "It is too speckled to hold print.");
      }
      if (start < blob.left) blob.left = start;
      if (x > blob.right) blob.right = x;
      blob.bottom = y + 1;
      blob.ink += x - start;
      here.push(start, x);
      blobsHere.push(blob);
    }
    [above, here, blobsAbove, blobsHere] = [here, [], blobsHere, []];
  }
  return all.filter(({ into }: Growing): boolean => !into);
}

function rootOf(blob: Growing): Growing {
  let root = blob;
  while (root.into) root = root.into;
  if (root !== blob) blob.into = root;
  return root;
}

function merge(kept: Growing, other: Growing): Growing {
  if (kept === other) return kept;
  if (other.ink > kept.ink) return merge(other, kept);
  other.into = kept;
  kept.left = Math.min(kept.left, other.left);
  kept.top = Math.min(kept.top, other.top);
  kept.right = Math.max(kept.right, other.right);
  kept.bottom = Math.max(kept.bottom, other.bottom);
  kept.ink += other.ink;
  return kept;
}

export function transpose<T extends Box>(box: T): T {
  return { ...box, left: box.top, top: box.left, right: box.bottom, bottom: box.right };
}
