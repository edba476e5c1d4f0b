import type { Box } from "../core/geometry.ts";

/** A recognised word. Its box is that of its ink, in pixels. */
export interface Word extends Box {
  text: string;
  /** From 0 to 1. */
  confidence: number;
  bold?: boolean;
  struck?: boolean;
  /** Ours, in place of ink that is no print. */
  symbol?: boolean;
}

export function countLetters(words: readonly Word[]): number {
  return words.reduce((sum: number, { text }: Word): number => sum + text.length, 0);
}

/** The mean over the letters, or 0 where there are none. */
export function confidenceOf(words: readonly Word[]): number {
  const total = words.reduce((sum: number, { text, confidence }: Word): number => sum + text.length * confidence, 0);
  return total / Math.max(1, countLetters(words));
}

/** Of an empty list it is undefined, which fails every comparison. */
export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}
