/** A text without what may differ between a page and a faithful quote of it: spacing, hyphens, quotes, case, markup. */
export interface Folded {
  text: string;
  /** For each UTF-16 unit of `text`, where it came from in the original. */
  origins: number[];
}

const UNITS = /\P{M}\p{M}*/gu;
const HYPHEN = /[\p{Pd}\u2212]/u;
const FORGIVEN = /[\s\p{Cf}\p{Quotation_Mark}`´′*_|\\~#•◦▪●]/u;
const DIGIT = /\p{Nd}/u;
const LETTER = /\p{L}/u;
/** Stands between two digits that were apart, so that `1-2` and `1 2` never match `12`. */
const APART = " ";

export function fold(original: string): Folded {
  const units: string[] = [];
  const origins: number[] = [];
  let [afterDigit, skipped] = [false, false];
  const emit = (text: string, origin: number): void => {
    units.push(text);
    for (let i = 0; i < text.length; i++) origins.push(origin);
  };
  for (const { 0: unit, index } of original.matchAll(UNITS)) {
    if (FORGIVEN.test(unit) || (HYPHEN.test(unit) && !isMinus(original, index))) {
      skipped = true;
      continue;
    }
    const isDigit = DIGIT.test(unit);
    if (isDigit && afterDigit && skipped) emit(APART, index);
    emit(canonical(unit), index);
    [afterDigit, skipped] = [isDigit, false];
  }
  return { text: units.join(""), origins };
}

/** A sign touches its number and nothing before it, unlike the hyphens of `10-K`, `PO-44` and `1 - 2`. */
function isMinus(text: string, index: number): boolean {
  return (
    /^[\s([:=|\p{Sc}]?$/u.test(text.charAt(index - 1)) &&
    /^[-–\u2212]\p{Sc}?\.?\p{Nd}/u.test(text.slice(index, index + 4))
  );
}

function canonical(unit: string): string {
  if (HYPHEN.test(unit)) return "-";
  // Compatibility forms would turn 10² into 102.
  if (/\p{No}/u.test(unit)) return unit;
  return unit.normalize("NFKD").toLowerCase().replace("ς", "σ");
}

/** Scripts written without spaces, where a quote may start at any character. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Whether a cut at `index` parts a word or a number: `un|able`, `non-|exclusive`, `418|,500`, `-|5`. */
export function cutsToken(text: string, index: number): boolean {
  const [before, after] = [text.slice(Math.max(0, index - 2), index), text.slice(index, index + 2)];
  const [last = "", next = ""] = [before.at(-1), after.at(0)];
  if (DIGIT.test(last) && /^[.,]?\p{Nd}/u.test(after)) return true;
  if (DIGIT.test(next) && /\p{Nd}[.,]$|\s\.$/u.test(before)) return true;
  if (isMinus(text, index - 1) || (/\p{Sc}/u.test(last) && isMinus(text, index - 2))) return true;
  if (!LETTER.test(next) || UNSPACED.test(next)) return false;
  return /[\p{L}\p{M}]$|\p{L}[-\u2010\u2011]$/u.test(before);
}
