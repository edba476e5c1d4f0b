import type { Draft, TextDraft } from "./draft.ts";

/** Share of the text that a size must have to be the body's, so that long footnotes do not pass for it. */
const LEAST_SHARE = 0.25;
/** A paragraph of this many characters is prose, and says more about the body than labels and figures do. */
const PROSE = 120;
const PROSE_WEIGHT = 5;

/** The type in which the running text is set. */
export interface BodyType {
  size: number;
  font: string;
  color: number;
  bold: boolean;
  /** How many characters of prose show it. */
  evidence: number;
}

/** Sizes in half points, since the same type comes with small differences. */
export function sizeClass(size: number): number {
  return Math.round(size * 2);
}

export function bodyTypeOf(drafts: readonly Draft[]): BodyType {
  const sizes = new Map<number, number>();
  const fonts = new Map<string, { weight: number; sample: TextDraft }>();
  const weightOf = ({ text }: TextDraft): number => text.length * (text.length < PROSE ? 1 : PROSE_WEIGHT);
  let [total, evidence] = [0, 0];
  for (const draft of drafts) {
    if (draft.kind === "table" || draft.kind === "turned") continue;
    sizes.set(sizeClass(draft.size), (sizes.get(sizeClass(draft.size)) ?? 0) + weightOf(draft));
    total += weightOf(draft);
    if (draft.text.length >= PROSE) evidence += draft.text.length;
  }
  let [size, sum] = [0, 0];
  for (const [each, weight] of [...sizes].sort((a: number[], b: number[]): number => b[0] - a[0])) {
    size = each;
    sum += weight;
    if (sum >= LEAST_SHARE * total && weight * 2 >= LEAST_SHARE * total) break;
    if (sum * 2 > total) break;
  }
  let best: { weight: number; sample: TextDraft } | undefined;
  for (const draft of drafts) {
    if (draft.kind === "table" || draft.kind === "turned" || sizeClass(draft.size) !== size) continue;
    const key = `${draft.bold}${draft.color}${draft.font}`;
    const entry = fonts.get(key) ?? { weight: 0, sample: draft };
    fonts.set(key, entry);
    entry.weight += weightOf(draft);
    if (!best || entry.weight > best.weight) best = entry;
  }
  const { font = "", color = 0, bold = false } = best?.sample ?? {};
  return { size: best?.sample.size ?? 0, font, color, bold, evidence };
}
