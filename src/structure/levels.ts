import { flatten } from "../core/lists.ts";
import { pattern } from "../core/pattern.ts";
import type { Draft, DraftPage, TextDraft } from "../page/order/draft.ts";
import { numberDepth } from "../page/order/markers.ts";
import { isInCapitals } from "./headings.ts";
import { append, commonest, LEAST_SERIES, SIZE_NOISE } from "./measures.ts";

export const DEEPEST_LEVEL = 6;
/** A word and a number. All headings that open with the same such word are of one rank: "Article 7", "Item 1A". */
const SERIES = pattern`^(\p{L}{2,12}) (?:\p{Nd}{1,3}\p{Lu}?|[IVXL]{1,6}|\p{Lu})(?![\p{L}\p{Nd}]|\.\p{Nd})`;
/** Share of the pages that may be a cover and contents. Styles that occur only there make no level of their own. */
const FRONT_MATTER = 0.1;

/** What sets a heading above others in the same type. */
const Standing = { PLAIN: 0, NUMBER_OR_CAPITALS: 1, PART: 2, PART_IN_CAPITALS: 3 } as const;

/** Where the headings of one rank stand. */
interface Extent {
  count: number;
  /** Index of its first heading. */
  first: number;
  /** Index of the page of its last. */
  lastPage: number;
}

/** How much a heading stands out: by size first, and among equals by its number, its place and its type. */
function rankOf(
  { bold, italic, text, centred }: TextDraft,
  step: number,
  isNumbered: boolean,
  isPart: boolean,
): number {
  const numbering = 8 - Math.min(8, Math.max(1, depthOf(text)));
  const capitals = isInCapitals(text);
  let standing: number = capitals || isNumbered ? Standing.NUMBER_OR_CAPITALS : Standing.PLAIN;
  // Centred parts already stand above the rest, and must not rise above a title in their own type.
  if (isPart && !centred) standing = capitals ? Standing.PART_IN_CAPITALS : Standing.PART;
  const type = Number(centred) * 16 + standing * 4 + Number(bold) * 2 + Number(!italic);
  return (step * 8 + numbering) * 32 + type;
}

function depthOf(text: string): number {
  return numberDepth(text.split(" ", 1)[0]);
}

/**
 * The level of each heading. A style has one level throughout, which is one below the style it most often
 * stands under: so the many styles of a cover page do not push the sections down.
 */
export function assignLevels(pages: readonly DraftPage[]): Map<Draft, number> {
  const byPage = pages.map(({ drafts }: DraftPage): TextDraft[] =>
    drafts.filter((draft: Draft): draft is TextDraft => draft.kind === "heading"),
  );
  const headings = flatten(byPage);
  const ranks = ranksOf(headings);
  const extents = extentsOf(byPage, ranks);
  const parents = new Map<number, number[]>();
  const declared = new Map<number, number[]>();
  const open: number[] = [];
  for (const [index, rank] of ranks.entries()) {
    while (open.length > 0 && open[open.length - 1] <= rank) open.pop();
    // A chart's title in large type does not take in the sections that go on after it.
    const above = extents.get(open[open.length - 1]);
    const interrupts = above?.count === 1 && above.first > (extents.get(rank)?.first ?? index);
    if (!interrupts) append(parents, rank, open.at(-1) ?? Infinity);
    if (headings[index].declaredLevel > 0) append(declared, rank, headings[index].declaredLevel);
    open.push(rank);
  }
  const isInFront = (rank: number): boolean => (extents.get(rank)?.lastPage ?? 0) + 1 <= FRONT_MATTER * pages.length;
  const levels = new Map<number, number>();
  for (const rank of [...parents.keys()].sort((a: number, b: number): number => b - a)) {
    const parent = commonest(parents.get(rank)) ?? Infinity;
    const above = isInFront(parent) && !isInFront(rank) ? undefined : levels.get(parent);
    levels.set(rank, commonest(declared.get(rank)) ?? (above ?? Math.min(1, levels.size)) + 1);
  }
  const levelOf = (draft: TextDraft, index: number): [Draft, number] => [
    draft,
    Math.min(DEEPEST_LEVEL, draft.declaredLevel || (levels.get(ranks[index]) ?? 1)),
  ];
  return new Map(headings.map(levelOf));
}

function extentsOf(byPage: readonly TextDraft[][], ranks: readonly number[]): Map<number, Extent> {
  const extents = new Map<number, Extent>();
  let index = 0;
  for (const [lastPage, { length }] of byPage.entries()) {
    for (const end = index + length; index < end; index++) {
      const { count, first } = extents.get(ranks[index]) ?? { count: 0, first: index };
      extents.set(ranks[index], { count: count + 1, first, lastPage });
    }
  }
  return extents;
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

function stepIn(steps: ReadonlyMap<number, number>, { size }: TextDraft): number {
  return steps.get(size) ?? 0;
}

function ranksOf(headings: readonly TextDraft[]): number[] {
  const steps = sizeSteps(headings);
  const stepOf = stepIn.bind(undefined, steps);
  const series = new Map<string, number[]>();
  for (const [index, heading] of headings.entries()) {
    const name = SERIES.exec(heading.text)?.[1] ?? (numberDepth(heading.marker) || undefined);
    if (name !== undefined) append(series, `${name} ${stepOf(heading)}`, index);
  }
  const bare = headings.map((heading: TextDraft): number => rankOf(heading, stepOf(heading), false, false));
  const ranks = headings.map((heading: TextDraft, index: number): number =>
    depthOf(heading.text) > 0 ? rankOf(heading, stepOf(heading), true, false) : bare[index],
  );
  const inSeries = new Set([...series.values()].flat());
  const others = new Map<number, number[]>();
  for (const [index, rank] of bare.entries()) if (!inSeries.has(index)) append(others, rank, index);
  // A title may have nothing but its capitals to show for it, and no part rises above that.
  const titleStep = others.get(bare[0])?.[0] === 0 && isInCapitals(headings[0].text) ? stepOf(headings[0]) : undefined;
  for (const members of series.values()) {
    const model = headings[members[0]];
    const isPart = members.length >= LEAST_SERIES && SERIES.test(model.text) && stepOf(model) !== titleStep;
    const ownRank = (index: number): number =>
      isPart ? rankOf(headings[index], stepOf(headings[index]), true, true) : ranks[index];
    const shared = commonest(members.map(ownRank)) ?? 0;
    for (const index of members) ranks[index] = shared;
    if (members.length < 2) continue;
    // Unnumbered headings in the same type are subheadings if some stand between the numbers, and otherwise
    // their equals: a preface, a schedule, the references.
    const type = commonest(members.map((index: number): number => bare[index])) ?? 0;
    const alike = others.get(type) ?? [];
    others.delete(type);
    if (alike.some((index: number): boolean => index > members[0] && index < members[members.length - 1])) continue;
    for (const index of alike) ranks[index] = shared;
  }
  return ranks;
}
