import { mapList } from "../../core/lists.ts";
import { pattern } from "../../core/pattern.ts";
import { numberValue } from "../../page/order/markers.ts";
import { kindOfWord, valueOfWord } from "./vocabulary.ts";

/** How a label counts, named by its first. */
export type System = "1" | "a" | "A" | "i" | "I";

/** One way to read a label: `i` is the ninth letter or the first numeral. */
export interface Reading {
  system: System;
  /** `[4, 2]` for `4.2`. */
  path: number[];
}

/** What may open a clause: `Exhibit B` (attachment), `Article IV` (division), `4.2` (number), `(b)` (item). */
export interface Numeral {
  kind: "attachment" | "division" | "number" | "item";
  /** Its word in lower case, or its punctuation: what its siblings share. */
  form: string;
  /** As it is cited. */
  cited: string;
  readings: Reading[];
  /** Its characters, with the punctuation and the space after it. */
  length: number;
  /** Ordinary text starts like this too: `12 Main Street`, `Phase 2`. */
  doubtful: boolean;
}

/** No numeral is longer, with its word. */
const LONGEST = 40;
const DIGITS = String.raw`\p{Nd}{1,3}(?:[A-Za-z](?!\p{L}))?(?:\.\p{Nd}{1,3}){0,5}`;
const LETTERED = String.raw`[A-Z](?:[.-]\p{Nd}{1,3}){1,4}`;
const AFTER = String.raw`(?:$| ?(?:\.-|[.:．、–—)]|-(?!\p{Nd}))(?: [-–—])? ?| )`;
const WORDED = pattern`^(§|[\p{Lu}\p{Lo}]\p{L}{1,12}\.?)(?: (?:N[Oo°º]\.? ?|№ ?)?|(?<=[§.\p{Lo}])|(?<=\p{Lu}{4})(?=\p{Nd}))["“]?(${DIGITS}(?:\([a-z]\))?|${LETTERED}|1er|\p{L}{1,11})[º°"”]?(?![,.]?\p{Nd})(?:${AFTER}|(?<=\p{Nd})(?=\p{Lu}{2}))`;
const NUMBERED = pattern`^(${DIGITS}|${LETTERED})(?![,.:)]?\p{Nd})(?:( ?[.．、](?:- ?| )?)|$| (?:[-–—] )?|(?<=\.\p{Nd}+)(?=\p{Lu}\p{L}|["“]))`;
const ENCLOSED = pattern`^([(（] ?)?(\p{Nd}{1,2}|\p{L}{1,7}) ?[)）]\.? ?`;
const DOTTED = pattern`^(\p{L}{1,12})(?:\.-|[.:．、])(?: |$|(?=\p{Lu}\p{Ll}|\p{Lo}))`;
const COUNTED = pattern`^[第제] ?([\p{Nd}一二三四五六七八九十百零〇]{1,6}) ?([条條章節节编編조장절])[ :：]?`;
const ROMAN = /^(?=.)c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})$/;
const ROMAN_DIGITS: Record<string, number> = { i: 1, v: 5, x: 10, l: 50, c: 100 };
const HAN_DIGITS = "〇一二三四五六七八九";
const HAN_NUMBER = /^[〇零一二三四五六七八九十百]+$/;
const ALPHABETS = [
  "abcdefghijklmnopqrstuvwxyz",
  "абвгдежзиклмнопрстуфхцчшщ",
  "αβγδεζηθικλμνξοπρστυφχψω",
  "가나다라마바사아자차카타파하",
  "アイウエオカキクケコ",
  "אבגדהוזחטי",
];
const DIGIT = pattern`\p{Nd}`;

/** The numeral that the text has at `at`, if any. */
export function readNumeral(text: string, at: number = 0): Numeral | undefined {
  const head = text.slice(at, at + LONGEST);
  return (
    readEnclosed(head) ??
    readNumber(head) ??
    readCounted(head) ??
    readWorded(head) ??
    readDotted(head) ??
    readRoman(head)
  );
}

function readEnclosed(head: string): Numeral | undefined {
  const match = ENCLOSED.exec(head);
  const readings = match && valueOfWord(match[2]) === undefined ? readLabel(match[2]) : [];
  if (!match || readings.length === 0) return undefined;
  const form = match[1] ? "()" : ")";
  return { kind: "item", form, cited: `(${match[2]})`, readings, length: match[0].length, doubtful: false };
}

function readNumber(head: string): Numeral | undefined {
  const match = NUMBERED.exec(head);
  if (!match) return undefined;
  const [whole, label, stop] = match;
  const doubtful = !stop && !label.includes(".");
  return { kind: "number", form: "", cited: label, readings: readLabel(label), length: whole.length, doubtful };
}

function readCounted(head: string): Numeral | undefined {
  const match = COUNTED.exec(head);
  if (!match) return undefined;
  const [whole, label, form] = match;
  const cited = whole.replace(/[ :：]/g, "");
  return { kind: "division", form, cited, readings: readLabel(label), length: whole.length, doubtful: false };
}

function readWorded(head: string): Numeral | undefined {
  const match = WORDED.exec(head);
  if (!match) return undefined;
  const { 0: whole, 1: word, 2: label } = match;
  const { length } = whole;
  const form = word.toLowerCase().replace(".", "");
  const kind = kindOfWord(form);
  // "Schedule a meeting", "The first", "See A."
  if (!DIGIT.test(label) && (kind ? label.length === 1 && label === label.toLowerCase() : !isRoman(label)))
    return undefined;
  if (kind === "caption" || (!kind && word.endsWith("."))) return undefined;
  const readings = readLabel(label.replace(/\(.\)$/, ""));
  if (readings.length === 0 || (label.endsWith(")") && kind !== "attachment")) return undefined;
  const cited = `${word[0]}${word.slice(1).toLowerCase()} ${label}`;
  if (kind === "attachment") return { kind, form, cited, readings, length, doubtful: false };
  if (kind && readings.every(({ path }: Reading): boolean => path.length > 1))
    return { kind: "number", form: "", cited: label, readings, length, doubtful: false };
  return { kind: "division", form, cited, readings, length, doubtful: !kind };
}

function readDotted(head: string): Numeral | undefined {
  const match = DOTTED.exec(head);
  const readings = match ? readLabel(match[1]) : [];
  if (!match || readings.length === 0) return undefined;
  const [{ length, 0: first }, label] = match;
  // Initials: "U. S. Steel", "S. 244".
  if (/^[A-Z]\. (?:[A-Z]\. |\d{3}\b)/.test(head)) return undefined;
  const isWord = valueOfWord(label) !== undefined;
  if (isWord ? first === first.toLowerCase() : match[0].includes(":")) return undefined;
  if (isWord || HAN_NUMBER.test(label))
    return { kind: "number", form: "word", cited: label, readings, length, doubtful: false };
  return { kind: "item", form: ".", cited: `(${label})`, readings, length, doubtful: false };
}

/** A heading may have no stop after its number: "II Royalties". */
function readRoman(head: string): Numeral | undefined {
  const match = /^([IVX]{1,5})(?:$| (?=[A-Z]))/.exec(head);
  if (!match || !isRoman(match[1])) return undefined;
  const [whole, label] = match;
  return {
    kind: "number",
    form: "",
    cited: label,
    readings: readLabel(label).slice(0, 1),
    length: whole.length,
    doubtful: true,
  };
}

function isRoman(label: string): boolean {
  return label === label.toUpperCase() && ROMAN.test(label.toLowerCase());
}

/** Every way to read `4.2`, `iv`, `B`, `aa`, `A.1` or `Four`. */
export function readLabel(label: string): Reading[] {
  const counted = valueOfWord(label) ?? (HAN_NUMBER.test(label) ? hanValue(label) : undefined);
  if (counted !== undefined) return [{ system: "1", path: [counted] }];
  if (DIGIT.test(label)) return readDigits(label);
  const lower = label.toLowerCase();
  const isLower = label === lower;
  if (!isLower && label !== label.toUpperCase()) return [];
  const readings: Reading[] = [];
  if (ROMAN.test(lower)) readings.push({ system: isLower ? "i" : "I", path: [romanValue(lower)] });
  const alphabet = ALPHABETS.find((letters: string): boolean => letters.includes(lower[0]));
  if (alphabet && lower.length <= 3 && lower === lower[0].repeat(lower.length)) {
    const value = alphabet.indexOf(lower[0]) + 1 + (lower.length - 1) * alphabet.length;
    readings.push({ system: isLower ? "a" : "A", path: [value] });
  }
  return readings;
}

function readDigits(label: string): Reading[] {
  const parts = label.split(/[.-]/);
  const path = mapList(parts, (part: string): number => {
    const place = /[a-z]$/i.test(part) ? ALPHABETS[0].indexOf(part.slice(-1).toLowerCase()) + 1 : 0;
    const digits = place > 0 ? part.slice(0, -1) : part;
    // "7A" was put in between 7 and 8.
    return digits ? numberValue(digits) + place / 100 : place;
  });
  const readings: Reading[] = [{ system: DIGIT.test(parts[0]) ? "1" : "A", path }];
  // "6.0" is clause 6, or the first clause in it.
  if (parts.length === 2 && path[1] === 0) readings.unshift({ system: "1", path: [path[0]] });
  return readings;
}

function romanValue(label: string): number {
  const digits = [...label].map((letter: string): number => ROMAN_DIGITS[letter]);
  return digits.reduce(
    (sum: number, digit: number, at: number): number => sum + (digit < digits[at + 1] ? -digit : digit),
    0,
  );
}

function hanValue(label: string): number {
  let [sum, digit] = [0, 0];
  for (const sign of label) {
    const unit = sign === "十" ? 10 : sign === "百" ? 100 : 0;
    if (unit > 0) sum += (digit || 1) * unit;
    digit = unit > 0 ? 0 : Math.max(0, HAN_DIGITS.indexOf(sign));
  }
  return sum + digit;
}
