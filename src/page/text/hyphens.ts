import type { Checkpoint } from "../../core/deadline.ts";
import { flatten, mapList } from "../../core/lists.ts";
import { pattern } from "../../core/pattern.ts";
import { BREAK_MARK } from "./line-ends.ts";
import { Usage } from "./usage.ts";

/** Letters after the break that are compared, so that `indemnify` speaks for `indem-nification`. */
const STEM = 4;
/** How far from a break its word is inspected, so that a text without spaces is not scanned again for each. */
const LONGEST_WORD = 40;
/** A document that hyphenates breaks a word at least once in this many characters. */
const CHARS_PER_BREAK = 12_000;
/** Shorter halves are words by chance too often: `in-to`, `be-ing`. */
const SHORTEST_WORD = 3;
const BREAKS_PER_CHECKPOINT = 256;

const BEFORE = pattern`([^\s\p{L}\p{M}]?)([\p{L}\p{M}]*)$`;
const AFTER = pattern`^([\p{L}\p{M}]*)([^]?)([^]?)`;
/** What makes the word part of a longer name, number or address. */
const BINDS_LEFT = /[-\u2010\u2011\d/@._]/;
const BINDS_RIGHT = pattern`^(?:[-\u2010\u2011@_]\S|\d|\.\p{L})`;
/** The last resort, for a document too short to show its habits. */
const COMPOUND_START =
  /^(?:non|self|third|well|cross|half|quasi|all|then|long|short|full|high|low|one|two|three|four|five|six|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)$/i;
const COMPOUND_END = /^(?:based|free|party|term|related|specific|owned|wide|year|month|day|making|up|off)$/i;
/** After a hyphen that waits for a later word, as in `pre- and post-closing`. */
const CONJUNCTION = /^(?:and|or|und|oder|bzw|sowie|och|og|eller)$/;
const CAPITAL_START = pattern`^\p{Lu}`;
const CAPITAL_END = pattern`\p{Lu}$`;

/** What takes the place of a mark. */
type Verdict = "" | "-" | "- ";

type Form = "joined" | "hyphenated" | "leftWord" | "rightWord" | "prefix" | "suffix";

interface Break {
  /** The letters on either side. */
  left: string;
  right: string;
  bound: boolean;
}

/** For each text, what takes the place of each of its `BREAK_MARK`s, judged by how all the texts write their words. */
export function judgeHyphens(texts: readonly string[], checkpoint: Checkpoint): Verdict[][] {
  const breaks = mapList(texts, findBreaks.bind(undefined, checkpoint));
  const all = flatten(breaks);
  if (all.length === 0) return mapList(breaks, (): Verdict[] => []);
  const mapAll = <T>(judge: (each: Break, index: number) => T): T[] =>
    mapList(all, (each: Break, index: number): T => {
      if (index % BREAKS_PER_CHECKPOINT === 0) checkpoint();
      return judge(each, index);
    });
  const usage = new Usage(flatten(mapAll((each: Break): string[] => Object.values(formsOf(each)))), texts, checkpoint);
  const proven = mapAll((each: Break): Verdict | undefined => byUsage(each, usage));
  const joins = proven.filter((verdict: Verdict | undefined): boolean => verdict === "").length;
  const keeps = proven.filter((verdict: Verdict | undefined): boolean => verdict === "-").length;
  const chars = texts.reduce((sum: number, text: string): number => sum + text.length, 0);
  // Word processors break lines only at hyphens that were typed, unless told otherwise.
  const hyphenates =
    joins > keeps ? true : keeps > 2 * joins + 1 || (joins + 1) * CHARS_PER_BREAK < chars ? false : undefined;
  const verdicts = mapAll((each: Break, index: number): Verdict => proven[index] ?? byShape(each, usage, hyphenates));
  const byText: Verdict[][] = [];
  for (let index = 0, from = 0; index < breaks.length; from += breaks[index++].length) {
    byText.push(verdicts.slice(from, from + breaks[index].length));
  }
  return byText;
}

/** Replaces the marks of a text, or of one part of it after another, with its verdicts. */
export function applyVerdicts(text: string, verdicts: Iterator<Verdict, undefined>): string {
  return text.replaceAll(BREAK_MARK, (): string => verdicts.next().value ?? "");
}

function findBreaks(checkpoint: Checkpoint, text: string): Break[] {
  const breaks: Break[] = [];
  for (let at = text.indexOf(BREAK_MARK); at >= 0; at = text.indexOf(BREAK_MARK, at + 1)) {
    if (breaks.length % BREAKS_PER_CHECKPOINT === 0) checkpoint();
    const before = text.slice(Math.max(0, at - LONGEST_WORD), at);
    const [, lead, left] = BEFORE.exec(before.slice(before.lastIndexOf(" ") + 1)) as string[];
    const [, right, ...trail] = AFTER.exec(text.slice(at + 1, at + LONGEST_WORD)) as string[];
    breaks.push({ left, right, bound: BINDS_LEFT.test(lead) || BINDS_RIGHT.test(trail.join("")) });
  }
  return breaks;
}

function formsOf({ left, right }: Break): Record<Form, string> {
  const stem = `${right} `.slice(0, STEM);
  return {
    joined: left + stem,
    hyphenated: `${left}-${stem}`,
    leftWord: `${left} `,
    rightWord: `${right} `,
    prefix: `${left}-`,
    suffix: `-${right} `,
  };
}

function byUsage(each: Break, usage: Usage): Verdict | undefined {
  const forms = formsOf(each);
  const [joined, hyphenated] = [usage.count(forms.joined), usage.count(forms.hyphenated)];
  if (joined + hyphenated === 0) return undefined;
  return joined > hyphenated ? "" : "-";
}

function byShape(each: Break, usage: Usage, hyphenates: boolean | undefined): Verdict {
  const { left, right, bound } = each;
  if (CONJUNCTION.test(right) && (right !== "or" || !hyphenates)) return "- ";
  const capitalised = CAPITAL_START.test(right) !== CAPITAL_END.test(left);
  if (hyphenates === false || capitalised || left.length < 2 || right.length < 2) return "-";
  const forms = formsOf(each);
  const known = (form: string, half: string): boolean => half.length >= SHORTEST_WORD && usage.count(form) > 0;
  const opens = known(forms.prefix, left) || COMPOUND_START.test(left);
  const closes = known(forms.suffix, right) || COMPOUND_END.test(right);
  const [leftIsWord, rightIsWord] = [opens || known(forms.leftWord, left), closes || known(forms.rightWord, right)];
  if (leftIsWord && rightIsWord && (!hyphenates || closes || right.length >= STEM)) return "-";
  // Among many broken words, one telling half is too often chance: `pro-vide`, `high-er`.
  if (hyphenates)
    return (bound && (leftIsWord || rightIsWord)) || (COMPOUND_START.test(left) && right.length > STEM) ? "-" : "";
  return bound || closes || (opens && right.length >= SHORTEST_WORD) ? "-" : "";
}
