import { union } from "../../core/geometry.ts";
import { pattern } from "../../core/pattern.ts";
import { Class, lastClass } from "./classes.ts";
import type { Strokes } from "./strokes.ts";
import { INVISIBLE, type Word } from "./word.ts";

/** A superscript is at most this share of its neighbour's size, and raised by at least this many of its ems. */
const SCRIPT_SIZE = 0.87;
const SCRIPT_RISE = 0.15;
/** Below this share the neighbour is a drop cap or a display figure, and the small text is ordinary. */
const MIN_SCRIPT_SIZE = 0.4;
/** Ems by which a mark of full size must be raised, so that a wavering baseline is not taken for one. */
const FULL_SIZE_RISE = 0.28;
/** A mark that stands apart has at most this many glyphs, and is within this many ems of its word. */
const LONGEST_MARK = 4;
const MARK_REACH = 1.2;

const PLAIN = "0123456789+-−–()abcdefghijklmnoprstuvwxyz";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ";
const LOWERED = "₀₁₂₃₄₅₆₇₈₉";
const RAISABLE = /^[-+−–(),\d]*\d[-+−–(),\d]*$/;
const RAISABLE_LETTER = /^[a-pr-z]$/;
/** What an exponent may be besides: a decimal, a capital or a sum. The `st` of `1st` and a note's `(a)` are not. */
const EXPONENT = /^(?:[-+−–]?\d*\.\d+|[-−–]?\d*[A-Za-z]|[A-Za-z\d]+[-+−–/][A-Za-z\d]+)$/;
const SINGLE_TERM = /^[-+−–]?[\w.]+$/;
const POWER_BASE = /\d$|^\(?[A-Za-z]$/;
const DENOMINATOR = /^[/⁄]\d/;
const TERM = pattern`^[\p{L}\p{Nd}.,]+$`;

export function isRaised(size: number, rise: number, baseSize: number): boolean {
  if (size > baseSize * 1.01) return false;
  return rise > (size < SCRIPT_SIZE * baseSize ? SCRIPT_RISE : FULL_SIZE_RISE) * baseSize;
}

export function isLowered(size: number, drop: number, baseSize: number): boolean {
  return size < SCRIPT_SIZE * baseSize && drop > (SCRIPT_RISE / 2) * baseSize;
}

/** Finds the raised and lowered words of one segment, from `first` on, and spells them so that they cannot be misread. */
export function markScripts(words: Word[], first: number): void {
  let base: Word | undefined;
  for (let at = first; at < words.length; at++) {
    const word = words[at];
    const next = at + 1 < words.length ? words[at + 1] : undefined;
    const beside = base && isScriptOf(word, base) ? base : next;
    if (beside && isScriptOf(word, beside)) {
      const isNumerator =
        next?.attached && DENOMINATOR.test(next.text) && !(word.attached && lastClass(base?.text ?? "") & Class.LETTER);
      word.baseline = beside.baseline;
      if (isNumerator) word.attached = false;
      else raise(word, word.attached && beside === base && POWER_BASE.test(base.text));
    } else if (
      base &&
      word.attached &&
      lastClass(base.text) & Class.DIGIT &&
      isLowered(word.size, word.baseline - base.baseline, base.size)
    ) {
      respellAs(
        word,
        word.text.replace(/^\d+/, (digits: string): string =>
          [...digits].map((digit: string): string => LOWERED[Number(digit)]).join(""),
        ),
      );
    } else base = word;
  }
}

function isScriptOf(word: Word, base: Word): boolean {
  if (word.baseline >= base.baseline || word.run.renderMode === INVISIBLE) return false;
  if (word.size < MIN_SCRIPT_SIZE * base.size) return false;
  if (!isRaised(word.size, base.baseline - word.baseline, base.size)) return false;
  // Apart from its neighbour, a raised word may be in the next cell or column.
  const gap = Math.max(word.left - base.right, base.left - word.right);
  if (word.size >= SCRIPT_SIZE * base.size) return word.attached && word.left > base.left;
  return word.attached || (word.glyphs <= LONGEST_MARK && gap < MARK_REACH * base.size);
}

/** `5,000²`, `2ⁿ` and `10^4.5` cannot be misread, as `5,0002`, `2n` and `104.5` would be. */
function raise(word: Word, isPower: boolean): void {
  const { text } = word;
  word.superscript = true;
  if (RAISABLE.test(text) || (isPower && RAISABLE_LETTER.test(text))) {
    word.raised = text.replace(/[^,]/g, (sign: string): string => RAISED[PLAIN.indexOf(sign)]);
  } else if (isPower && EXPONENT.test(text)) word.raised = SINGLE_TERM.test(text) ? `^${text}` : `^(${text})`;
}

function respellAs(word: Word, text: string): void {
  word.text = word.visual = text;
}

/** Makes one word, `3/8`, of two that stand over and under a bar in a line of text. */
export function joinFractions(words: Word[], strokes: Strokes): Word[] {
  let kept = 0;
  for (let at = 0; at < words.length; at++) {
    const above = words[at];
    const below = at + 1 < words.length ? words[at + 1] : above;
    const isStacked = below.left < above.right && below.right > above.left && below.top > above.top;
    const line = isStacked ? lineOfFraction(above, below, [words[kept - 1], words[at + 2]], strokes) : undefined;
    words[kept++] = above;
    if (!line) continue;
    const { baseline, size } = line;
    Object.assign(above, union(above, below), {
      baseline,
      size,
      superscript: false,
      raised: undefined,
      attached: false,
    });
    above.glyphs += below.glyphs;
    respellAs(above, `${above.text}/${below.text}`);
    at++;
  }
  words.length = kept;
  return words;
}

function lineOfFraction(above: Word, below: Word, beside: (Word | undefined)[], strokes: Strokes): Word | undefined {
  return beside.find((word: Word | undefined): boolean => !!word && isFraction(above, below, word, strokes));
}

/** `line` is a word of the text beside the two. A sum under a column of figures has none so close, at half height. */
function isFraction(above: Word, below: Word, line: Word, strokes: Strokes): boolean {
  const { left, right } = union(above, below);
  const [top, middle, bottom] = [above, line, below].map((word: Word): number => (word.top + word.bottom) / 2);
  if (Math.abs(top + bottom - 2 * middle) > line.size / 2 || bottom - top > 2 * line.size) return false;
  if (Math.max(left - line.right, line.left - right) > line.size || !TERM.test(above.text + below.text)) return false;
  return strokes.hasBar({ left: left - line.size / 2, top, right: right + line.size / 2, bottom });
}
