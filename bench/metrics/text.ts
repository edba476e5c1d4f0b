export function squash(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Lower-case words; each Chinese or Japanese character counts as one. */
export function wordsOf(text: string): string[] {
  const word = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{N}]+/gu;
  const withoutTags = text.replace(/<\/?(u|ins|sup|sub|br|table|thead|tbody|tr|td|th)\b[^>]*>/g, " ");
  return withoutTags.normalize("NFKC").toLowerCase().match(word) ?? [];
}

/** Precision and recall of one multiset against another. */
export function overlap(truth: string[], found: string[]): { precision: number; recall: number } {
  const left = new Map<string, number>();
  for (const item of truth) left.set(item, (left.get(item) ?? 0) + 1);
  let hits = 0;
  for (const item of found) {
    const count = left.get(item);
    if (!count) continue;
    left.set(item, count - 1);
    hits++;
  }
  return { precision: found.length ? hits / found.length : 0, recall: truth.length ? hits / truth.length : 1 };
}
