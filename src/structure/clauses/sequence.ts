import type { Checkpoint } from "../../core/deadline.ts";
import { sortBy } from "../../core/sort.ts";
import { OUT_OF_LINE } from "../measures.ts";
import type { Candidate } from "./candidates.ts";
import type { Numeral, Reading, System } from "./numerals.ts";

/** A clause in one reading of the numbering. The last one and its parents are those that are open. */
export interface Clause extends Reading {
  /** For a clause that is only implied, the one that implies it. */
  candidate: Candidate;
  /** Its number is not printed: there is a 4.1, and no 4. */
  implied: boolean;
  parent?: Clause;
  /** The sibling whose count it carries on. */
  previous?: Clause;
  depth: number;
  /** What each member of its series pays for standing where such numbers seldom do. */
  penalty: number;
  /** The numbers that were open in its elder siblings: articles may count on through the chapters. */
  carried: readonly Clause[];
}

/** One way to read the numbering up to some candidate. */
interface Parse {
  score: number;
  last: Clause | undefined;
  before: Parse | undefined;
}

/** What a number earns by its place in the sequence. Passing it over earns nothing. */
const Gain = {
  NEXT: 2,
  AFTER_GAP: 0.3,
  FIRST: 0.5,
  REPEATED: -0.6,
  OUT_OF_NOWHERE: -1.5,
  /** For each sign of type or place that agrees or disagrees. */
  HINT: 0.3,
} as const;
/** Numbers that may be missing from a series. */
const WIDEST_GAP = 3;
/** Parses that are followed at one time, and how far they may fall behind the best. */
const BEAM = 12;
const FARTHEST_BEHIND = 4;
/** Clauses nest no deeper, which bounds the work for each number. */
const DEEPEST = 9;
const NONE: readonly Clause[] = [];
const RANK: Record<Numeral["kind"], number> = { attachment: 0, division: 1, number: 2, item: 3 };

/** The reading of all the numbers that makes most sense as a whole, found by beam search. In the order of the text. */
export function findSequence(candidates: readonly Candidate[], checkpoint?: Checkpoint): Clause[] {
  let parses: Parse[] = [{ score: 0, last: undefined, before: undefined }];
  for (const candidate of candidates) {
    checkpoint?.();
    const [leader] = parses;
    const beam: Beam = { parses: parses.slice(), before: leader, leading: leader.score, best: leader.score };
    for (const before of parses) {
      // A number is read as it is printed or as it is corrected, and not both ways.
      if (before.last?.candidate.block === candidate.block && before.last.candidate.offset === candidate.offset)
        continue;
      const { kind, readings } = candidate.numeral;
      beam.before = before;
      if (kind === "attachment")
        offer(beam, toClause(candidate, readings[0].system, readings[0].path, undefined, 0), 0);
      else for (const reading of readings) place(candidate, reading, before.last, beam);
    }
    parses = bestOf(beam.parses);
  }
  const clauses: Clause[] = [];
  for (let parse: Parse | undefined = parses[0]; parse?.last; parse = parse.before) {
    const { candidate } = parse.last;
    for (let clause: Clause | undefined = parse.last; clause?.candidate === candidate; clause = clause.parent)
      clauses.push(clause);
  }
  return clauses.reverse();
}

/** The parses with and without one more number. */
interface Beam {
  parses: Parse[];
  /** The one that is being carried on. */
  before: Parse;
  /** The best score without the number, and the best of all. */
  leading: number;
  best: number;
}

function offer(beam: Beam, last: Clause, gain: number): void {
  const { before, leading, best } = beam;
  const score = before.score + last.candidate.weight + gain - last.penalty;
  if (last.depth >= DEEPEST || score <= leading - FARTHEST_BEHIND || score < best - FARTHEST_BEHIND) return;
  beam.parses.push({ score, last, before });
  beam.best = Math.max(best, score);
}

function bestOf(parses: Parse[]): Parse[] {
  const best: Parse[] = [];
  for (const parse of sortBy(parses, shortfallOf)) {
    if (best.length === BEAM || parse.score < parses[0].score - FARTHEST_BEHIND) break;
    if (!best.some(({ last }: Parse): boolean => isSameState(last, parse.last))) best.push(parse);
  }
  return best;
}

function shortfallOf({ score }: Parse): number {
  return -score;
}

function isSameState(a: Clause | undefined, b: Clause | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  return (
    a.candidate === b.candidate &&
    a.system === b.system &&
    a.path.length === b.path.length &&
    isSameState(a.parent, b.parent)
  );
}

function toClause(
  candidate: Candidate,
  system: System,
  path: number[],
  parent: Clause | undefined,
  penalty: number,
): Clause {
  const depth = parent ? parent.depth + 1 : 0;
  return { system, path, candidate, implied: false, parent, previous: undefined, depth, penalty, carried: NONE };
}

/** Offers each place that a number could take: after any open clause, or first in one. */
function place(candidate: Candidate, reading: Reading, last: Clause | undefined, beam: Beam): void {
  let closing = 0;
  for (let open = last; ; open = open.parent) {
    begin(candidate, reading, open, closing, last, beam);
    if (!open || open.candidate.numeral.kind === "attachment") return;
    carryOn(candidate, reading, open, last, beam);
    if (open.implied || givesWay(open, candidate, reading)) continue;
    closing += outranks(open.candidate, candidate) ? Gain.NEXT : Gain.HINT;
  }
}

/** As the next sibling of `elder`, or as the first child of a next sibling that is not printed. */
function carryOn(candidate: Candidate, reading: Reading, elder: Clause, last: Clause | undefined, beam: Beam): void {
  const { path } = reading;
  const at = elder.path.length - 1;
  const isSibling = path.length === elder.path.length;
  if (path.length <= at || !startsWith(path, elder.path, at) || !countsLike(elder, candidate, reading)) return;
  const step = path[at] - elder.path[at];
  if (step < 0 || step > WIDEST_GAP + 1 || (step === 0 && !isSibling)) return;
  const next = toClause(candidate, elder.system, path, elder.parent, elder.penalty);
  if (isSibling) next.system = reading.system;
  else next.path = path.slice(0, at + 1);
  next.implied = !isSibling;
  next.previous = elder;
  next.carried = carriedPast(elder, last);
  const gain = step === 0 ? Gain.REPEATED : step <= 1 ? Gain.NEXT : Gain.AFTER_GAP;
  if (isSibling) offer(beam, next, gain + likeness(elder, candidate));
  else
    offer(
      beam,
      descend(candidate, reading, next, next.path.length, 0),
      gain / 2 + (isFirst(path, at + 1) ? 0 : Gain.OUT_OF_NOWHERE),
    );
}

/** The counts that may go on under the next sibling of `elder`. */
function carriedPast(elder: Clause, last: Clause | undefined): readonly Clause[] {
  let { carried } = elder;
  for (let open = last; open && open !== elder; open = open.parent) {
    if (open.path.length === 1 && open.candidate.numeral.kind !== "item")
      carried = [open, ...carried.slice(0, DEEPEST - 1)];
  }
  return carried;
}

/** As the first of a series in `parent`, which closes the clauses below that. */
function begin(
  candidate: Candidate,
  reading: Reading,
  parent: Clause | undefined,
  closing: number,
  last: Clause | undefined,
  beam: Beam,
): void {
  const { path } = reading;
  if (
    parent &&
    path.length > parent.path.length &&
    startsWith(path, parent.path) &&
    countsLike(parent, candidate, reading)
  ) {
    // It cannot start again what is open already.
    if (last !== parent && hasNumberedChild(parent, last)) return;
    offer(
      beam,
      descend(candidate, reading, parent, parent.path.length, 0),
      isFirst(path, parent.path.length) ? Gain.NEXT : Gain.AFTER_GAP,
    );
    return;
  }
  if (parent && path.length > 1 && parent.path.length > 1 && parent.candidate.numeral.kind === "number") return;
  const elder = parent?.carried.find((old: Clause): boolean => hasStyle(old, candidate, reading));
  const resumes = path.length === 1 && elder !== undefined && elder.path[0] + 1 === path[0];
  let gain: number = resumes
    ? Gain.NEXT - Gain.HINT
    : isFirst(path, 0) && path[0] > 0
      ? Gain.FIRST
      : Gain.OUT_OF_NOWHERE;
  const isParted = parent !== undefined && isCutOff(parent, candidate);
  const isAnnounced = parent === last && candidate.announced && !isParted;
  if (isAnnounced) gain += Gain.HINT;
  if (isParted) gain -= 2 * Gain.HINT;
  const clause = descend(candidate, reading, parent, 0, penaltyIn(parent, candidate, reading, isAnnounced));
  if (resumes) clause.previous = elder;
  offer(beam, clause, gain - closing);
}

function hasNumberedChild(parent: Clause, last: Clause | undefined): boolean {
  let child = last;
  while (child && child.parent !== parent) child = child.parent;
  return child !== undefined && child.path.length > parent.path.length;
}

/** The clause, below those that its number implies from place `from` on. */
function descend(
  candidate: Candidate,
  reading: Reading,
  parent: Clause | undefined,
  from: number,
  penalty: number,
): Clause {
  const { system, path } = reading;
  if (from + 1 >= path.length) return toClause(candidate, system, path, parent, penalty);
  const outer = toClause(candidate, system, path.slice(0, from + 1), parent, penalty);
  outer.implied = true;
  return descend(candidate, reading, outer, from + 1, penalty);
}

function isFirst(path: readonly number[], from: number): boolean {
  for (let at = from; at < path.length; at++) if (!(path[at] <= 1)) return false;
  return true;
}

function startsWith(path: readonly number[], start: readonly number[], length: number = start.length): boolean {
  for (let at = 0; at < length; at++) if (path[at] !== start[at]) return false;
  return true;
}

/** Whether the number can belong to the count of `clause`. Section 4.2 belongs to that of Article IV. */
function countsLike(clause: Clause, { numeral }: Candidate, { system, path }: Reading): boolean {
  const own = clause.candidate.numeral;
  if (own.kind === "attachment") return false;
  if (path.length > 1)
    return clause.system === system ? own.kind !== "item" || own.form === "." : clause.system === "I" && system === "1";
  if (own.kind === "division" && numeral.kind === "division")
    return own.form === numeral.form && (clause.system === "A") === (system === "A");
  return (
    clause.system === system &&
    (own.kind === "item") === (numeral.kind === "item") &&
    (own.doubtful && own.kind === "division") === (numeral.doubtful && numeral.kind === "division")
  );
}

/** Siblings are set alike. */
function likeness({ candidate: elder, implied }: Clause, candidate: Candidate): number {
  if (implied || elder.offset > 0 || candidate.offset > 0) return 0;
  const differences =
    3 * Number(elder.numeral.form !== candidate.numeral.form) +
    Number(elder.numeral.doubtful !== candidate.numeral.doubtful) +
    Number(elder.level !== candidate.level) +
    Number((elder.title === "") !== (candidate.title === "")) +
    Number(Math.abs(elder.left - candidate.left) > OUT_OF_LINE);
  return -Gain.HINT * differences;
}

function hasStyle(clause: Clause, { numeral }: Candidate, { system, path }: Reading): boolean {
  const own = clause.candidate.numeral;
  return clause.system === system && own.form === numeral.form && (clause.path.length === 1 || path.length > 1);
}

/** Whether a new series is as likely to end the open clause as to stand in it. */
function givesWay(open: Clause, candidate: Candidate, reading: Reading): boolean {
  return hasStyle(open, candidate, reading) || isCutOff(open, candidate) || outranks(candidate, open.candidate);
}

/** A heading has come since, or a paragraph that an item of a list does not hold. */
function isCutOff({ candidate: open }: Clause, candidate: Candidate): boolean {
  if (open.numeral.kind === "attachment") return false;
  if (candidate.headings > open.headings && candidate.headingLevel <= open.level) return true;
  return (
    open.numeral.kind === "item" &&
    open.title === "" &&
    candidate.paragraphs > open.paragraphs &&
    !(candidate.left > open.left + OUT_OF_LINE)
  );
}

function outranks(a: Candidate, b: Candidate): boolean {
  if (b.numeral.kind === "attachment") return false;
  if (a.level !== b.level && (b.level < Infinity || a.numeral.kind !== "item")) return a.level < b.level;
  return b.level === Infinity && RANK[a.numeral.kind] < RANK[b.numeral.kind];
}

function penaltyIn(parent: Clause | undefined, candidate: Candidate, reading: Reading, isAnnounced: boolean): number {
  let penalty = parent && !isAnnounced && outranks(candidate, parent.candidate) ? Gain.HINT / 3 : 0;
  for (let open = parent; open; open = open.parent) {
    if (hasStyle(open, candidate, reading) && !(candidate.left > open.candidate.left + OUT_OF_LINE))
      penalty += Gain.HINT / 3;
  }
  return penalty;
}
