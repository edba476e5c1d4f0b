import type { Checkpoint } from "../../core/deadline.ts";
import { keepBlank, Resident } from "../../core/resident.ts";
import { firstIndex } from "../../core/sort.ts";
import { type Line, type Phrase, phrasesOf, wordsOf } from "../text/lines.ts";
import { NEARLY_ALL, TABLE_REACH } from "../text/measures.ts";
import type { Word } from "../text/word.ts";
import type { Column } from "./columns.ts";
import { isTypedRule } from "./phrases.ts";
import type { Rule } from "./rules.ts";

/** Ems above its baseline from which a rule is over a line, and not through it. */
const X_HEIGHT = 0.5;
/** Rules between two lines from which looking through them is long work. */
const MANY_RULES = 256;

/** A region's lines of text, and the horizontal rules between them, drawn or typed. */
export class Ruling extends Resident {
  static {
    keepBlank(Ruling);
  }

  readonly lines: Line[] = [];
  readonly #rules: readonly Rule[];
  readonly #checkpoint: Checkpoint;
  /** The typed rules above each line. The last entry has those below the last line. */
  readonly #typed: Line[][] = [[]];
  readonly #taken = new Set<Line>();

  constructor(lines: readonly Line[], horizontal: readonly Rule[], checkpoint: Checkpoint) {
    super();
    this.#rules = horizontal;
    this.#checkpoint = checkpoint;
    for (const line of lines) {
      if (isTypedRule(line)) this.#typed[this.lines.length].push(line);
      else this.#typed[this.lines.push(line)] = [];
    }
  }

  /** The rules within `extent` between the line at `index` and the one before it, if near the line at `near`. */
  above(index: number, extent: Column, near: number = index): Rule[] {
    const { baseline, size } = this.lines[near];
    const before = this.lines[index - 1];
    const after = this.lines[index];
    const top = Math.max(before?.baseline ?? -Infinity, baseline - (TABLE_REACH + 1) * size);
    const bottom = Math.min(after ? after.baseline - X_HEIGHT * after.size : Infinity, baseline + TABLE_REACH * size);
    const found: Rule[] = [];
    let at = firstIndex(this.#rules, (rule: Rule): boolean => rule.at < top);
    for (; at < this.#rules.length && this.#rules[at].at < bottom; at++) found.push(this.#rules[at]);
    if (found.length > MANY_RULES) this.#checkpoint();
    for (const line of this.#typed[index]) {
      for (const { left, right } of wordsOf(line.phrases)) {
        found.push({ at: line.baseline - line.size / 3, from: left, to: right, drawn: true, shaded: false });
      }
    }
    return found.filter(({ from, to }: Rule): boolean => from < extent.right && to > extent.left);
  }

  /** Whether a rule, perhaps broken between the columns, runs across `extent` there. */
  isAcross(index: number, extent: Column, near: number = index): boolean {
    let at = Number.NaN;
    let from = 0;
    let covered = 0;
    for (const rule of this.above(index, extent, near)) {
      if (rule.at !== at) {
        at = rule.at;
        from = rule.from;
        covered = 0;
      }
      covered += Math.min(rule.to, extent.right) - Math.max(rule.from, extent.left);
      // The underline of a long link is as wide, but leaves out the first column.
      const isUnderline =
        Math.abs(from - (this.lines[index - 1]?.phrases.at(-1)?.left ?? Infinity)) < 1 && from > extent.left + 1;
      if (covered >= NEARLY_ALL * (extent.right - extent.left) && !isUnderline) return true;
    }
    return false;
  }

  hasTypedRule(index: number): boolean {
    return this.#typed[index].length > 0;
  }

  /** Whether the edge of a fill runs above the line at `index`, and near the line at `near`. */
  isShaded(index: number, near: number = index): boolean {
    return this.above(index, this.lines[near], near).some((rule: Rule): boolean => rule.shaded);
  }

  /** The rule under a phrase of the line at `index`. */
  under(index: number, phrase: Phrase): Rule | undefined {
    const middle = (phrase.left + phrase.right) / 2;
    return this.above(index + 1, { left: middle, right: middle }, index).find((rule: Rule): boolean => rule.drawn);
  }

  /** Takes the words of the typed rules among and around the lines from `start` up to `end`. None is given twice. */
  takeTypedWords(start: number, end: number): Word[] {
    const [first, last] = [this.lines[start], this.lines[end - 1]];
    const isNear = ({ baseline, size }: Line): boolean =>
      baseline > first.baseline - TABLE_REACH * size && baseline < last.baseline + TABLE_REACH * size;
    const taken = this.#typed
      .slice(start, end + 1)
      .flat()
      .filter((line: Line): boolean => isNear(line) && !this.#taken.has(line));
    for (const line of taken) this.#taken.add(line);
    return wordsOf(phrasesOf(taken));
  }
}
