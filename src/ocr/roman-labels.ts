import type { Word } from "./word.ts";

const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
const BRACKETED = /^\(([\w|]{1,5})\)$/;
/** What an `i` is read as when its dot runs into its stem. */
const STROKE = /[1lI|]/g;
/** An item opens after punctuation or a conjunction. The figures of `eleven (11) days` follow a word. */
const BEFORE_ITEM = /[^\p{L}\p{N}]$|^(?:and|or|and\/or)$/u;

interface Label {
  word: Word;
  /** What stands in its brackets. */
  text: string;
  /** As a Roman number, with every stroke an `i`. 0 if it is none. */
  value: number;
}

/** Makes `(ii)` of the `(11)` that follows `(i)` or leads to `(iii)`. The words are one page's, in reading order. */
export function mendRomanLabels(words: readonly Word[]): void {
  const all = words.flatMap((word: Word, at: number): Label[] => {
    const text = BRACKETED.exec(word.text)?.[1];
    if (!text || (at > 0 && !BEFORE_ITEM.test(words[at - 1].text))) return [];
    return [{ word, text, value: ROMAN.indexOf(text.replace(STROKE, "i")) + 1 }];
  });
  const printed = new Set(all.map(({ text }: Label): string => text));
  const labels = all.filter(({ value }: Label): boolean => value > 0);
  const mendFrom = (label: Label, neighbour: Label | undefined, step: number): void => {
    const follows = neighbour?.value === label.value + step && isSurelyRoman(neighbour);
    if (!isSurelyRoman(label) && (!follows || hasOwnSeries(label, printed))) return;
    label.text = ROMAN[label.value - 1];
    label.word.text = `(${label.text})`;
  };
  for (const [at, label] of labels.entries()) mendFrom(label, labels[at - 1], -1);
  for (let at = labels.length - 2; at >= 0; at--) mendFrom(labels[at], labels[at + 1], 1);
}

/** It has a small Roman letter, or more strokes than a list's Arabic number has. `(III)` may be just that. */
function isSurelyRoman({ text }: Label): boolean {
  return /[ivx]/.test(text) || text === "111";
}

/** `(1)` may belong with `(2)`, `(11)` with `(10)`, and `(l)` with `(k)`. */
function hasOwnSeries({ text }: Label, printed: ReadonlySet<string>): boolean {
  if (/^\d+$/.test(text)) return printed.has(`${Number(text) - 1}`) || printed.has(`${Number(text) + 1}`);
  return (
    /^I+$/.test(text) || (/^l+$/.test(text) && ["k", "m"].some((letter) => printed.has(letter.repeat(text.length))))
  );
}
