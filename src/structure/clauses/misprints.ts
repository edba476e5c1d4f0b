import { type Numeral, readNumeral } from "./numerals.ts";

/** A number, perhaps after its word, that has a letter which OCR takes a digit for: `l2.`, `Section 1O.3`. */
const LOOKALIKE =
  /^((?:§|[A-Z][A-Za-z]{3,11}) |\()?((?=[\d.]{0,12}[lIO])[\dlIO]{1,3}(?:\.[\dlIO]{1,3}){0,4})(?=[.)]|$| )/;
/** The other way round, in a list that counts by letters. */
const LETTER_AS_DIGIT = /^\(?[10]\)/;
/** Characters that hold any numeral. */
const HEAD = 40;

/** The numeral that the text would open with, if a digit and a letter that look alike were mistaken for each other. */
export function readLookalike(text: string): Numeral | undefined {
  if (LETTER_AS_DIGIT.test(text))
    return readNumeral(text.slice(0, HEAD).replace(/\d/, (digit: string): string => (digit === "1" ? "l" : "o")));
  const match = LOOKALIKE.exec(text);
  // Capitals alone are Roman numerals, or letters.
  if (!match || !/[\dl]/.test(match[2])) return undefined;
  const [whole, lead = "", label] = match;
  const numeral = readNumeral(lead + label.replace(/[lI]/g, "1").replaceAll("O", "0") + text.slice(whole.length, HEAD));
  return numeral?.doubtful === false && numeral.kind !== "attachment" ? numeral : undefined;
}

/** What numerals that count alike have in common, or nothing for one that does not count in digits. */
export function styleOf({ kind, form, readings, doubtful, cited }: Numeral): string | undefined {
  const isCounted = (kind === "number" || kind === "division") && !doubtful && /(?:^|[ .])\d+$/.test(cited);
  return isCounted && readings[0].system === "1" ? `${form} ${readings[0].path.length}` : undefined;
}

/** The number that `own` stands in place of, where its neighbours leave just one out: the 3 in "2, 8, 4". */
export function readMisprint(before: Numeral, own: Numeral, after: Numeral): Numeral | undefined {
  const from = before.readings[0].path;
  const last = from.length - 1;
  const isAhead = ({ readings }: Numeral, step: number): boolean =>
    readings[0].path.every((value: number, at: number): boolean => value === from[at] + (at === last ? step : 0));
  if (!isAhead(after, 2) || isAhead(own, 1)) return undefined;
  const path = from.with(last, from[last] + 1);
  // It is cited as its neighbours are: 2.03 after 2.02.
  const next = (digits: string): string => String(path[last]).padStart(digits.length, "0");
  return { ...own, cited: before.cited.replace(/\d+$/, next), readings: [{ system: "1", path }] };
}
