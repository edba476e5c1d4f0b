import { type Box, heightOf, widthOf } from "../core/geometry.ts";
import { type Grey, WHITE, within } from "./grey.ts";
import type { Line } from "./lines.ts";
import { median, type Word } from "./word.ts";

/** A run of ink longer than this many ems is a bar, and no stem. */
const WIDEST_STEM = 0.3;
/** Stems this many times as thick as the page's usual ones are bold. */
const BOLD = 1.3;
/** A word with fewer letters has too few stems to tell, and goes with its neighbours. */
const FEWEST_LETTERS = 4;
/** Ems above the baseline between which a rule strikes a word, and the share of the word that it must cross. */
const STRIKE = { lowest: 0.12, highest: 0.5, share: 0.6 };

export function markBold(lines: readonly Line[], image: Grey, threshold: number): void {
  const isTelling = ({ text }: Word): boolean => text.length >= FEWEST_LETTERS;
  const weights = new Map<Word, number>();
  for (const { words, size } of lines) {
    for (const word of words.filter(isTelling)) weights.set(word, stemOf(word, size, image, threshold) / size);
  }
  const usual = median([...weights.values()]);
  for (const { words } of lines) {
    const telling = words.filter(isTelling);
    const heavy = telling.map((word: Word): boolean => (weights.get(word) ?? 0) > BOLD * usual);
    let passed = 0;
    for (const word of words) {
      if (isTelling(word)) word.bold = heavy[passed++];
      else word.bold = heavy.length > 0 && (heavy[passed - 1] ?? true) && (heavy[passed] ?? true);
    }
  }
}

/** The mean width of a word's stems. Grey pixels count in part, since a stem may be only two pixels wide. */
function stemOf(word: Word, size: number, image: Grey, threshold: number): number {
  const { left, top, right, bottom } = within(image, word);
  let [stems, total] = [0, 0];
  for (let y = top; y < bottom; y++) {
    const row = y * image.width;
    for (let x = left; x < right; x++) {
      if (image.pixels[row + x] >= threshold) continue;
      const start = x;
      let darkness = x > 0 ? WHITE - image.pixels[row + x - 1] : 0;
      for (; x < right && image.pixels[row + x] < threshold; x++) darkness += WHITE - image.pixels[row + x];
      if (x - start > WIDEST_STEM * size) continue;
      total += darkness + WHITE - (image.pixels[row + x] ?? WHITE);
      stems++;
    }
  }
  return total / Math.max(1, stems);
}

/** Marks the words that a rule runs through, and returns the other rules. Removed unmarked, they would read as in force. */
export function markStruck(lines: readonly Line[], rules: readonly Box[]): Box[] {
  return rules.filter((rule: Box): boolean => {
    const y = rule.top + heightOf(rule) / 2;
    const struck = lines
      .filter(
        ({ baseline, size }: Line): boolean =>
          y < baseline - STRIKE.lowest * size && y > baseline - STRIKE.highest * size,
      )
      .flatMap(({ words }: Line): Word[] => words)
      .filter(
        (word: Word): boolean =>
          Math.min(word.right, rule.right) - Math.max(word.left, rule.left) > STRIKE.share * widthOf(word),
      );
    for (const word of struck) word.struck = true;
    return struck.length === 0;
  });
}
