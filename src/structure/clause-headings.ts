import type { BodyType } from "../page/order/body-type.ts";
import type { Draft, DraftPage, TextDraft } from "../page/order/draft.ts";
import { type Clause, isAttachment, rootOf } from "./clauses/index.ts";
import { isTitleCase } from "./clauses/titles.ts";
import { MOST_LINES } from "./headings.ts";
import { splitDraft } from "./joins.ts";
import { DEEPEST_LEVEL } from "./levels.ts";
import { append, commonest, LARGER, LEAST_SERIES } from "./measures.ts";

/** Share of a series of clauses that must have titles for any of them to be a heading. */
const MOST = 0.7;

/** A clause, and the draft that it opens. */
export interface Opening {
  clause: Clause;
  draft: TextDraft;
  /** Its series, as the first of it. 4.1 and 5.1 are of one series, and so are the exhibits. */
  series: Clause;
}

/** `drafts` are those of the blocks in which the clauses were found. */
export function openingsOf(clauses: readonly Clause[], drafts: readonly Draft[]): Opening[] {
  const firsts = new Map<Clause, Clause>();
  const cousins = new Map<Clause | string | undefined, Clause>();
  const openings: Opening[] = [];
  for (const clause of clauses) {
    const { previous, parent, path, candidate } = clause;
    let series = previous && firsts.get(previous);
    if (!series && (path.length > 1 || candidate.numeral.kind === "attachment")) {
      const kin = candidate.numeral.kind === "attachment" ? candidate.numeral.form : parent && firsts.get(parent);
      series = cousins.get(kin) ?? clause;
      cousins.set(kin, series);
    }
    firsts.set(clause, series ?? clause);
    const draft = drafts[candidate.block];
    if (!clause.implied && draft.kind !== "table") openings.push({ clause, draft, series: series ?? clause });
  }
  return openings;
}

/**
 * Treats clauses of one series alike. Where "5. Data." stands alone and "6. Fees. The Customer shall" runs on,
 * both titles become headings or neither does: otherwise clause 6 would seem to be a part of clause 5.
 */
export function alignClauseTitles(pages: readonly DraftPage[], openings: readonly Opening[], body: BodyType): void {
  const replaced = new Map<Draft, Draft[]>();
  for (const members of groupBySeries(openings)) {
    const headings = members.filter(({ draft }: Opening): boolean => draft.kind === "heading");
    const isEvident = ({ draft }: Opening): boolean => draft.size >= LARGER * body.size || draft.declaredLevel > 0;
    const verdict = verdictOn(members, headings.length);
    const model = headings[0]?.draft;
    for (const member of members) {
      const { draft } = member;
      if (verdict === "text" && !isEvident(member) && draft.kind === "heading") draft.kind = "text";
      if (verdict !== "headings" || draft.kind === "heading") continue;
      const parts = standsAlone(member) ? [draft] : splitTitle(member);
      if (!parts) continue;
      const type = model && { bold: model.bold, italic: model.italic, centred: model.centred };
      Object.assign(draft, parts[0], { kind: "heading" }, type);
      replaced.set(draft, [draft, ...parts.slice(1)]);
    }
  }
  if (replaced.size === 0) return;
  for (const page of pages)
    page.drafts = page.drafts.flatMap((draft: Draft): Draft[] => replaced.get(draft) ?? [draft]);
}

function groupBySeries(openings: readonly Opening[]): Iterable<Opening[]> {
  const groups = new Map<Clause, Opening[]>();
  for (const opening of openings) append(groups, opening.series, opening);
  return groups.values();
}

function verdictOn(members: readonly Opening[], headings: number): "headings" | "text" | undefined {
  const { path, candidate, parent } = members[0].clause;
  const { kind, doubtful } = candidate.numeral;
  if (kind === "attachment") return "headings";
  const isOutermost =
    path.length === 1 && (kind === "division" || !parent || parent.candidate.numeral.kind === "attachment");
  const alone = members.filter((member: Opening): boolean => member.draft.kind === "heading" || standsAlone(member));
  const titled = members.filter(
    ({ clause, draft }: Opening): boolean => draft.kind === "heading" || clause.candidate.title !== "",
  );
  const isMost = ({ length }: readonly Opening[]): boolean => length >= MOST * members.length;
  if (headings > 0) return isMost(alone) || (isOutermost && isMost(titled)) ? "headings" : "text";
  // Plain titles are headings where text stands under each, as it does not in a list.
  const leading = alone.filter(({ clause }: Opening): boolean => {
    const { previous, candidate } = clause;
    return (
      (!previous || previous.candidate.block + 1 < candidate.block) &&
      (kind === "division" || isTitleCase(candidate.title))
    );
  });
  return kind !== "item" && !doubtful && members.length >= LEAST_SERIES && isMost(leading) ? "headings" : undefined;
}

/** Nothing follows its title. */
function standsAlone({ clause, draft }: Opening): boolean {
  const { numeral, title } = clause.candidate;
  const rest = draft.text.length - numeral.length;
  if (numeral.kind === "attachment") return draft.lines.length <= MOST_LINES && !draft.tabbed;
  return title === "" ? rest === 0 && numeral.kind === "division" : rest <= title.length + 1;
}

function splitTitle({ clause, draft }: Opening): TextDraft[] | undefined {
  const { numeral, title } = clause.candidate;
  if (title === "" || !draft.text.startsWith(title, numeral.length)) return undefined;
  return splitDraft(draft, draft.text.indexOf(" ", numeral.length + title.length));
}

/** Gives siblings one level, and puts whatever stands within a clause below it. Levels that the file declares stay. */
export function alignLevels(levels: Map<Draft, number>, openings: readonly Opening[]): void {
  const byDraft = new Map<Draft, Opening>(
    openings.map((opening: Opening): [Draft, Opening] => [opening.draft, opening]),
  );
  const shared = new Map<Clause, number>();
  for (const members of groupBySeries(openings)) {
    const own = members.flatMap(({ draft }: Opening): number[] => (levels.has(draft) ? [levels.get(draft) ?? 1] : []));
    if (own.length > 0) shared.set(members[0].series, commonest(own) ?? 1);
  }
  const goesOn = new Set(openings.map(({ clause }: Opening): Clause | undefined => clause.previous));
  const settled = new Map<Clause, number>();
  const levelAround = (clause: Clause | undefined, counts: (outer: Clause) => boolean): number =>
    !clause ? 0 : ((counts(clause) ? settled.get(clause) : undefined) ?? levelAround(clause.parent, counts));
  let last: Clause | undefined;
  let attachmentLevel: number | undefined;
  for (const [draft, level] of levels) {
    const opening = byDraft.get(draft);
    const isDeclared = draft.kind !== "table" && draft.declaredLevel > 0;
    let wanted = level;
    if (!opening) {
      // A heading that stands out more than the clauses do groups them.
      const outer = levelAround(last, (clause: Clause): boolean => goesOn.has(clause) || isAttachment(clause));
      if (level === outer || (level < outer && isAttachment(last))) wanted = outer + 1;
    } else if (isAttachment(opening.clause)) {
      attachmentLevel ??= Math.min(
        shared.get(opening.series) ?? level,
        levelAround(last && rootOf(last), Boolean) || level,
      );
      wanted = attachmentLevel;
    } else wanted = Math.max(shared.get(opening.series) ?? level, levelAround(opening.clause.parent, Boolean) + 1);
    levels.set(draft, isDeclared ? level : Math.min(DEEPEST_LEVEL, wanted));
    if (!opening) continue;
    settled.set(opening.clause, levels.get(draft) ?? level);
    last = opening.clause;
  }
}
