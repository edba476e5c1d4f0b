import { LETTER } from "../../core/characters.ts";
import { Pattern, pattern } from "../../core/pattern.ts";
import { STEP_CHARS, type Steps } from "../../core/steps.ts";
import { UNSPACED } from "../scripts.ts";

const BEFORE_SIGN = pattern`^[\s([:=|\p{Sc}]?$`;
const SIGNED_NUMBER = pattern`^[-–\u2212]\p{Sc}?\.?\p{Nd}`;
const OTHER_NUMBER = pattern`\p{No}`;
const NUMBER_GOES_ON = pattern`^[.,]?\p{Nd}`;
const OPEN_NUMBER = pattern`\p{Nd}[.,]$|\s\.$`;
const CURRENCY_SIGN = pattern`\p{Sc}`;
const OPEN_WORD = pattern`[\p{L}\p{M}]$|\p{L}[-\u2010\u2011]$`;

/** A text without what may differ between a page and a faithful quote of it: spacing, hyphens, quotes, case, markup. */
export interface Folded {
  text: string;
  /** For each UTF-16 unit of `text`, where it came from in the original. */
  origins: Uint32Array;
}

const UNIT = new Pattern(String.raw`\P{M}\p{M}*`, "uy");
/** No character before this is a mark, or half of a pair. */
const FIRST_MARK = 0x300;
const HYPHEN = pattern`[\p{Pd}\u2212]`;
const FORGIVEN = pattern`[\s\p{Cf}\p{Quotation_Mark}\x60´′*_|\\~#•◦▪●]`;
const UNSPACED_LETTER = new Pattern(UNSPACED, "u");
const DIGIT = pattern`\p{Nd}`;
/** Stands between two digits that were apart, so that `1-2` and `1 2` never match `12`. */
const APART = " ";

/** A character with its marks. */
interface Unit {
  kind: "forgiven" | "hyphen" | "digit" | "other";
  canonical: string;
}

export function* fold(original: string): Steps<Folded> {
  const folder = new Folder(original);
  while (folder.advance()) yield;
  return folder.finish();
}

class Folder {
  readonly #original: string;
  /** A text has few different units, so each is looked up in the Unicode tables once. */
  readonly #known = new Map<string, Unit>();
  readonly #plain: Unit[] = [];
  readonly #parts: string[] = [];
  #origins: Uint32Array;
  #length = 0;
  #index = 0;
  #afterDigit = false;
  #skipped = false;

  constructor(original: string) {
    this.#original = original;
    this.#origins = new Uint32Array(original.length);
  }

  /** Folds one step's worth, and says whether more is left. */
  advance(): boolean {
    const original = this.#original;
    const end = Math.min(original.length, this.#index + STEP_CHARS);
    const codes: number[] = [];
    while (this.#index < end) {
      const index = this.#index;
      const unit = this.#take();
      if (!unit) continue;
      if (unit.kind === "forgiven" || (unit.kind === "hyphen" && !isMinus(original, index))) {
        this.#skipped = true;
        continue;
      }
      const isDigit = unit.kind === "digit";
      if (isDigit && this.#afterDigit && this.#skipped) this.#emit(APART, index, codes);
      this.#emit(unit.canonical, index, codes);
      this.#afterDigit = isDigit;
      this.#skipped = false;
    }
    for (let at = 0; at < codes.length; at += STEP_CHARS) {
      this.#parts.push(String.fromCharCode(...codes.slice(at, at + STEP_CHARS)));
    }
    return this.#index < original.length;
  }

  finish(): Folded {
    return { text: this.#parts.join(""), origins: this.#origins.subarray(0, this.#length) };
  }

  /** Undefined for a mark that stands on nothing. */
  #take(): Unit | undefined {
    const [original, index] = [this.#original, this.#index];
    const code = original.charCodeAt(index);
    if (code < FIRST_MARK && !(original.charCodeAt(index + 1) >= FIRST_MARK)) {
      this.#index++;
      this.#plain[code] ??= describe(original[index]);
      return this.#plain[code];
    }
    UNIT.regExp.lastIndex = index;
    const text = UNIT.exec(original)?.[0];
    this.#index += text?.length ?? 1;
    if (text && !this.#known.has(text)) this.#known.set(text, describe(text));
    return this.#known.get(text ?? "");
  }

  #emit(text: string, origin: number, codes: number[]): void {
    if (this.#length + text.length > this.#origins.length) {
      const grown = new Uint32Array(2 * (this.#length + text.length));
      grown.set(this.#origins);
      this.#origins = grown;
    }
    for (let i = 0; i < text.length; i++) {
      codes.push(text.charCodeAt(i));
      this.#origins[this.#length++] = origin;
    }
  }
}

function describe(unit: string): Unit {
  if (FORGIVEN.test(unit)) return { kind: "forgiven", canonical: "" };
  if (HYPHEN.test(unit)) return { kind: "hyphen", canonical: "-" };
  return { kind: DIGIT.test(unit) ? "digit" : "other", canonical: canonical(unit) };
}

/** A sign touches its number and nothing before it, unlike the hyphens of `10-K`, `PO-44` and `1 - 2`. */
function isMinus(text: string, index: number): boolean {
  return BEFORE_SIGN.test(text.charAt(index - 1)) && SIGNED_NUMBER.test(text.slice(index, index + 4));
}

function canonical(unit: string): string {
  // Compatibility forms would turn 10² into 102.
  if (OTHER_NUMBER.test(unit)) return unit;
  return unit.normalize("NFKD").toLowerCase().replace("ς", "σ");
}

/** Whether a cut at `index` parts a word or a number: `un|able`, `non-|exclusive`, `418|,500`, `-|5`. */
export function cutsToken(text: string, index: number): boolean {
  const [before, after] = [text.slice(Math.max(0, index - 2), index), text.slice(index, index + 2)];
  const [last = "", next = ""] = [before.at(-1), after.at(0)];
  if (DIGIT.test(last) && NUMBER_GOES_ON.test(after)) return true;
  if (DIGIT.test(next) && OPEN_NUMBER.test(before)) return true;
  if (isMinus(text, index - 1) || (CURRENCY_SIGN.test(last) && isMinus(text, index - 2))) return true;
  if (!LETTER.test(next) || UNSPACED_LETTER.test(next)) return false;
  return OPEN_WORD.test(before);
}
