import type { Draft, DraftPage, TextDraft } from "./draft.ts";
import { isInCapitals } from "./headings.ts";
import { numberDepth } from "./markers.ts";

const DEEPEST_LEVEL = 6;
/** Share by which sizes may differ and look the same. */
const SIZE_NOISE = 0.04;
/** A word and a number. All headings that open with the same such word are of one rank: "Article 7". */
const SERIES = /^(\p{L}{2,12}) (?:\p{Nd}{1,3}|[IVXL]{1,6}|\p{Lu})(?![\p{L}\p{Nd}]|\.\p{Nd})/u;

/** How much a heading stands out: by size first, and among equals by its number, its place and its type. */
function rankOf({ size, bold, italic, text, centred }: TextDraft, steps: ReadonlyMap<number, number>): number {
  const depth = numberDepth(text.split(" ", 1)[0]);
  const numbering = 8 - Math.min(8, Math.max(1, depth));
  const type = Number(centred) * 16 + Number(isInCapitals(text) || depth > 0) * 8 + Number(bold) * 2 + Number(!italic);
  return ((steps.get(size) ?? 0) * 8 + numbering) * 32 + type;
}

/**
 * The level of each heading. A style has one level throughout, which is one below the style it most often
 * stands under: so the many styles of a cover page do not push the sections down.
 */
export function assignLevels(pages: readonly DraftPage[]): Map<Draft, number> {
  const headings = pages.flatMap(({ drafts }: DraftPage): TextDraft[] =>
    drafts.filter((draft: Draft): draft is TextDraft => draft.kind === "heading"),
  );
  const ranks = ranksOf(headings);
  const parents = new Map<number, number[]>();
  const declared = new Map<number, number[]>();
  const open: number[] = [];
  for (const [index, rank] of ranks.entries()) {
    while (open.length > 0 && open[open.length - 1] <= rank) open.pop();
    append(parents, rank, open.at(-1) ?? Infinity);
    if (headings[index].declaredLevel > 0) append(declared, rank, headings[index].declaredLevel);
    open.push(rank);
  }
  const levels = new Map<number, number>();
  for (const rank of [...parents.keys()].sort((a: number, b: number): number => b - a)) {
    const above = levels.get(commonest(parents.get(rank)) ?? Infinity) ?? Math.min(1, levels.size);
    levels.set(rank, commonest(declared.get(rank)) ?? above + 1);
  }
  const levelOf = (draft: TextDraft, index: number): [Draft, number] => [
    draft,
    Math.min(DEEPEST_LEVEL, draft.declaredLevel || (levels.get(ranks[index]) ?? 1)),
  ];
  return new Map(headings.map(levelOf));
}

/** Numbers the sizes from the smallest up, with one number for those that look the same. */
function sizeSteps(headings: readonly TextDraft[]): Map<number, number> {
  const steps = new Map<number, number>();
  let [step, smallest] = [0, 0];
  for (const size of Float64Array.from(headings, (heading: TextDraft): number => heading.size).sort()) {
    if (size > smallest * (1 + SIZE_NOISE)) [step, smallest] = [step + 1, size];
    steps.set(size, step);
  }
  return steps;
}

function ranksOf(headings: readonly TextDraft[]): number[] {
  const steps = sizeSteps(headings);
  const seriesOf = ({ text, size, marker }: TextDraft): string | undefined => {
    const name = SERIES.exec(text)?.[1] ?? (numberDepth(marker) || undefined);
    return name === undefined ? undefined : `${name} ${steps.get(size)}`;
  };
  const series = headings.map(seriesOf);
  const ranks = headings.map((heading: TextDraft): number => rankOf(heading, steps));
  const members = new Map<string, number[]>();
  for (const [index, name] of series.entries()) if (name) append(members, name, ranks[index]);
  const shared = new Map<string | undefined, number | undefined>();
  for (const [name, own] of members) shared.set(name, commonest(own));
  return ranks.map((rank: number, index: number): number => shared.get(series[index]) ?? rank);
}

function append<Key>(lists: Map<Key, number[]>, key: Key, value: number): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function commonest(values: readonly number[] = []): number | undefined {
  const counts = new Map<number, number>();
  let best: number | undefined;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (best === undefined || count > (counts.get(best) ?? 0)) best = value;
  }
  return best;
}
