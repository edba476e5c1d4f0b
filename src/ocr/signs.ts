import { type Box, heightOf, widthOf } from "../core/geometry.ts";
import type { InkBlob } from "./blobs.ts";
import { isSure } from "./legible.ts";
import { type Line, toLines } from "./lines.ts";
import { isBullet } from "./spelling.ts";
import type { Word } from "./word.ts";

/** In ems: the width of a bullet and of a dash, and how far a bullet stands from its item. */
const BULLET = { least: 0.2, most: 0.7, reach: 4 };
const DASH = { least: 0.18, most: 1.3, aspect: 2.5 };
/** Ems above the baseline between which a sign's middle lies, and up to which capitals reach. */
const RISE = { least: 0.12, most: 0.55, capitals: 0.7 };

/** Reads the bullets and dashes that stand apart. No engine can tell one from a speck without the line that it is on. */
export function readSigns(unread: readonly InkBlob[], words: readonly Word[]): Word[] {
  const lines = toLines(words).filter((line: Line): boolean => line.words.some(isSure));
  return unread.flatMap((blob: InkBlob): Word[] => {
    const [width, height] = [widthOf(blob), heightOf(blob)];
    const isRound = isBullet(blob);
    if (!isRound && width < DASH.aspect * height) return [];
    const line = lines.find(({ left, baseline, size }: Line): boolean => {
      const rise = (baseline - (blob.top + blob.bottom) / 2) / size;
      const { least, most } = isRound ? BULLET : DASH;
      if (rise < RISE.least || rise > RISE.most || width < least * size || width > most * size) return false;
      return !isRound || (blob.right < left && left - blob.right < BULLET.reach * size);
    });
    if (!line) return [];
    const box: Box = {
      left: blob.left,
      right: blob.right,
      top: line.baseline - RISE.capitals * line.size,
      bottom: line.baseline,
    };
    return [{ ...box, text: isRound ? "•" : "–", confidence: 1 }];
  });
}
