import { type BodyType, bodyTypeOf, sizeClass } from "./body-type.ts";
import { endsSentence, startsLowerCase } from "./characters.ts";
import type { Draft, TextDraft } from "./draft.ts";
import { markerKind, numberDepth } from "./markers.ts";

const MOST_LINES = 3;
const MOST_CHARS = 160;
/** Times the body's size from which type is a heading by its size alone. */
const LARGER = 1.12;
/** Times the body's size below which type is no heading, however it is set. */
const SMALLER = 0.88;
/** Characters of prose that let a page speak for its own body type. */
const ENOUGH_PROSE = 400;
const DEEPEST_LEVEL = 6;
const WORD = /\p{L}{2}|\p{Lo}/u;
const CAPITALS = /^[^\p{Ll}\p{Lo}]*\p{Lu}{3}[^\p{Ll}\p{Lo}]*$/u;
const MATHS = /[=<>≤≥≈∑∫√∂]|@|:\/\//;

/** The level of each heading, the same for the same style on every page. */
export function findHeadings(pages: readonly (readonly Draft[])[], body: BodyType): Map<Draft, number> {
  const headings: TextDraft[] = [];
  for (const drafts of pages) {
    const own = bodyTypeOf(drafts);
    const type = own.evidence >= ENOUGH_PROSE && own.size >= SMALLER * body.size ? own : body;
    for (const [index, draft] of drafts.entries()) {
      if (draft.kind === "text" && isHeading(draft, drafts[index + 1], type)) headings.push(draft);
    }
  }
  return assignLevels(headings);
}

function isHeading(draft: TextDraft, next: Draft | undefined, body: BodyType): boolean {
  const { text, size } = draft;
  if (draft.declaredLevel > 0) return true;
  if (draft.lines > MOST_LINES || text.length > MOST_CHARS || draft.tabbed) return false;
  if (size < SMALLER * body.size || !WORD.test(text) || MATHS.test(text)) return false;
  if (draft.marker ? markerKind(draft.marker) !== "number" : startsLowerCase(text)) return false;
  if (size >= LARGER * body.size) return true;
  if (!next || /[,;]$/.test(text)) return false;
  if (draft.bold && !body.bold) return !endsSentence(text) || text.length < 60;
  return CAPITALS.test(text) && !endsSentence(text) && draft.lines === 1 && draft.spaceAbove > size / 2;
}

function assignLevels(headings: readonly TextDraft[]): Map<Draft, number> {
  const rankOf = ({ size, bold, text, centred }: TextDraft): number =>
    sizeClass(size) * 100 - numberDepth(text.split(" ", 1)[0]) * 8 + Number(bold) * 4 + Number(centred);
  const ranks = [...new Set(headings.map(rankOf))].sort((a: number, b: number): number => b - a);
  const levels = new Map(ranks.map((rank: number, index: number): [number, number] => [rank, index + 1]));
  return new Map(
    headings.map((draft: TextDraft): [Draft, number] => [
      draft,
      Math.min(DEEPEST_LEVEL, levels.get(rankOf(draft)) ?? 1),
    ]),
  );
}
