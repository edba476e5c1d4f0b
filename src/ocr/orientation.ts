import type { Checkpoint } from "../core/deadline.ts";
import { type Box, heightOf, union, widthOf } from "../core/geometry.ts";
import { type InkBlob, transpose } from "./blobs.ts";
import { padded } from "./boxes.ts";
import { type Chain, findChains } from "./chains.ts";
import type { Direction } from "./direction.ts";
import { crop, type Grey, turn, within } from "./grey.ts";
import { confidenceOf, median, type Word } from "./word.ts";

/** The lines that are tried, the letters of each, and the gap between its words in their heights. */
const SAMPLE = { lines: 3, letters: 24, reach: 1.2 };
/** The band of a line, with its ascenders and descenders, in the heights of its usual letter. */
const BAND = 2.2;
/** A sample that reads this well is the right way up. Otherwise another way must beat the first by the second. */
const CONFIDENCE = { sure: 0.85, lead: 0.1 };

export type ReadLine = (line: Grey) => Word[];

/** The right angle, clockwise, at which the text runs: the one at which a few of its longest lines read best. */
export function findAngle(
  image: Grey,
  letters: readonly InkBlob[],
  { sideways, skew }: Direction,
  read: ReadLine,
  checkpoint: Checkpoint,
): number {
  const angles = sideways ? [90, 270, 0, 180] : [0, 180, 90, 270];
  let [best, most] = [angles[0], -1];
  for (const angle of angles) {
    const lines = sampleLines(image, letters, angle, skew, checkpoint);
    const confidence = confidenceOf(lines.flatMap(read));
    if (confidence >= CONFIDENCE.sure && confidence > most + CONFIDENCE.lead / 2) return angle;
    if (confidence > most + CONFIDENCE.lead) [best, most] = [angle, confidence];
  }
  return best;
}

function sampleLines(
  image: Grey,
  letters: readonly InkBlob[],
  angle: number,
  skew: number,
  checkpoint: Checkpoint,
): Grey[] {
  const sideways = angle % 180 !== 0;
  const longest = findChains(sideways ? letters.map(transpose) : letters, SAMPLE.reach)
    .sort((a: Chain, b: Chain): number => b.blobs.length - a.blobs.length)
    .slice(0, SAMPLE.lines);
  return longest.map(({ blobs }: Chain): Grey => {
    const part = blobs.slice(0, SAMPLE.letters);
    const band = Math.ceil(BAND * median(part.map(heightOf)));
    const box = padded(part.reduce<Box>(union, part[0]), band / 4);
    const line = turn(crop(image, within(image, sideways ? transpose(box) : box), 0), angle + skew, checkpoint);
    const top = (line.height - band) / 2;
    return crop(line, within(line, { left: 0, top, right: widthOf(box), bottom: top + band }), band >> 1);
  });
}

/** For an engine that turns pages itself: the right angle at which most words follow the one before. */
export function angleOfWords(words: readonly Word[]): number {
  const votes = [0, 0, 0, 0];
  for (const [at, word] of words.entries()) {
    const next = words.at(at + 1);
    const sideways = heightOf(word) > widthOf(word);
    if (!next || word.text.length < 3) continue;
    const [a, b] = sideways ? [transpose(word), transpose(next)] : [word, next];
    if (a.top < b.bottom && b.top < a.bottom) votes[Number(sideways) + (b.left < a.left ? 2 : 0)]++;
  }
  // Hebrew and Arabic run leftwards on a page that is the right way up.
  const leftwards = words.filter(({ text }: Word): boolean => /[\u0590-\u08ff]/.test(text)).length > words.length / 2;
  const most = Math.max(...votes);
  return most === 0 ? 0 : (90 * votes.indexOf(most) + (leftwards ? 180 : 0)) % 360;
}
