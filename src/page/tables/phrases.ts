import { pattern } from "../../core/pattern.ts";
import { type Line, PHRASE_GAP, type Phrase, toLine, toPhrase, wordsAcross, wordsOf } from "../text/lines.ts";
import { changeWord, type Word } from "../text/word.ts";

/** Ems of gap that part the phrases of a typewriter, whose space is 0.6 em, and whose sentences end with two. */
const TYPED_PHRASE_GAP = 1;
const TYPED_SENTENCE_GAP = 1.5;
/** Ems that part two figures, or two cells set close: more than the space that groups thousands. */
export const FIGURE_GAP = 0.45;
/** Ems across which a closing bracket, a percent sign or a bullet still belongs to its neighbour. */
const MARK_REACH = 3;

/** Fewer dots are an ellipsis, or mean "not available". */
const SHORTEST_LEADER = 4;
const LEADER = ".".repeat(SHORTEST_LEADER);

const CURRENCY = pattern`^\(?\p{Lu}{0,2}\p{Sc}\(?$`;
const CLOSER = /^[)%‰٪]+$/u;
const DOTS = /^[.·…․]+$/u;
const BULLET = pattern`^[•◦▪▫■●○‣⁃∙·➢►\p{Co}]$`;
const TYPED_RULE = /^[-=_─━═]{3,}$/u;
const NUMBER = pattern`^[^\p{L}]*\p{Nd}[^\p{L},;]*$`;
/** A number with perhaps a short unit or note mark. */
const FIGURE = pattern`^(?:\p{Lu}{1,3}(?=\p{Sc}|\p{Nd}{1,3}[,.]\p{Nd}{2}))?[^\p{L}\p{Nd}]*\p{Nd}\P{L}*(?:\p{L}{1,2}\P{L}*)?$`;
/** What stands in a figure's place: a dash for none, or stars for one that is withheld. */
const NO_FIGURE = pattern`^(?:\p{Lu}{0,3}\p{Sc})?(?:[\p{Pd}−]{1,3}|[[{]\*+[\]}])%?$`;
const PRICE = pattern`^\p{Lu}{0,3}\p{Sc}[\p{Nd}[]|^[\p{Nd}.,]+%`;
const CAPITALS = pattern`^(?=.*\p{Lu}{2})\P{Ll}+$`;
const LONGEST_FIGURE = 24;
const ENUMERATOR = pattern`^(?:[([]?(?:\p{Nd}{1,3}(?:\.\p{Nd}{1,3})*|\p{L}|[ivxlIVXL]{2,5}|(\p{Ll})\1)[.)\]]{0,2}|[^\p{L}\p{N}]{1,3})$`;
const LOWER_CASE = pattern`^[(“"]?\p{Ll}`;

export function textOf({ words }: Phrase): string {
  let text = words[0].text;
  for (let index = 1; index < words.length; index++) text += words[index].text;
  return text;
}

export function toCellPhrase(words: Word[], leader?: Word[]): Phrase {
  const phrase = toPhrase(words, leader);
  phrase.figure = isFigure(words);
  return phrase;
}

function isFigure(words: readonly Word[]): boolean {
  let text = "";
  for (const word of words) {
    if (!word.superscript) text += word.text;
    if (text.length > LONGEST_FIGURE) return false;
  }
  return FIGURE.test(text) || NO_FIGURE.test(text);
}

/** `7.1`, `(a)`, `iv.` or a bullet. */
export function isEnumerator({ words }: Phrase): boolean {
  return words.length === 1 && ENUMERATOR.test(words[0].text);
}

export function startsLowerCase({ words }: Phrase): boolean {
  return LOWER_CASE.test(words[0].text);
}

/** A row of hyphens that a typewriter drew in place of a rule. Filings put a lone one before it. */
export function isTypedRule({ phrases }: Line): boolean {
  if (!TYPED_RULE.test(phrases[phrases.length - 1].words.at(-1)?.text ?? "")) return false;
  return wordsOf(phrases).every(
    ({ text }: Word, index: number): boolean => TYPED_RULE.test(text) || (index === 0 && text === "-"),
  );
}

/** A figure, or a price with its terms: `$3.75 per account`. */
export function isAmount(phrase: Phrase): boolean {
  const [first, second] = phrase.words;
  return phrase.figure || PRICE.test(first.text + (second?.text ?? ""));
}

export function isBold({ phrases }: Line): boolean {
  return phrases.every(({ words }: Phrase): boolean => words[0].bold);
}

/** Bold, or all in capitals, as headings are. */
export function standsOut(line: Line): boolean {
  return isBold(line) || line.phrases.every((phrase: Phrase): boolean => CAPITALS.test(textOf(phrase)));
}

export function endsInLeader({ text }: Word): boolean {
  return text.length >= SHORTEST_LEADER && text.charCodeAt(text.length - 2) === 0x2e && text.endsWith(LEADER);
}

/** The phrase's words, without the dots of a leader that is set close to the last. */
export function shownWords({ words }: Phrase): Word[] {
  const last = words[words.length - 1];
  if (!endsInLeader(last)) return words;
  let end = last.text.length;
  while (last.text[end - 1] === ".") end--;
  return end === 0
    ? words
    : words.with(
        -1,
        changeWord(last, { text: last.text.slice(0, end), glyphs: last.glyphs - (last.text.length - end) }),
      );
}

/** A line in the phrases of a table, where a figure, a sign or a leader can overrule the width of a gap. */
export function toTableLine(words: Word[]): Line {
  return toLine(splitLine(words));
}

function splitLine(words: Word[]): Phrase[] {
  const phrases: Phrase[] = [];
  let signsFollow: boolean | undefined;
  let start = 0;
  for (let at = 1; at < words.length; at++) {
    const before = words[at - 1];
    const word = words[at];
    let parts = word.left - before.right > widestSpace(before, word);
    if (word.direction === "neutral" || before.direction === "neutral") {
      const end = leaderEnd(words, at);
      if (end > at || endsInLeader(before)) {
        phrases.push(toCellPhrase(words.slice(start, at), words.slice(at, end)));
        start = at = end;
        continue;
      }
      if (isCurrency(word) || isCurrency(before)) signsFollow ??= currencyFollows(words);
      parts = partsAtMark(words, at, signsFollow === true) ?? parts;
    }
    if (!parts) continue;
    phrases.push(toCellPhrase(words.slice(start, at)));
    start = at;
  }
  if (start < words.length) phrases.push(toCellPhrase(start === 0 ? words : words.slice(start)));
  return phrases;
}

function widestSpace(before: Word, word: Word): number {
  const em = Math.max(before.size, word.size);
  if (!word.font.monospace) return PHRASE_GAP * em;
  return (word.direction !== "neutral" && /[.:;]$/.test(before.text) ? TYPED_SENTENCE_GAP : TYPED_PHRASE_GAP) * em;
}

/** Where the dot leader that starts at `start` ends, or `start` when there is none. */
function leaderEnd(words: readonly Word[], start: number): number {
  let end = start;
  let dots = 0;
  for (; end < words.length && words[end].direction === "neutral" && DOTS.test(words[end].text); end++) {
    if (end > start && words[end].left - words[end - 1].right > PHRASE_GAP * words[end].size) break;
    dots += words[end].text.length;
  }
  return dots >= SHORTEST_LEADER ? end : start;
}

function isCurrency({ text }: Word): boolean {
  const last = text.charCodeAt(text.length - 1);
  // Most short words end in a letter, a digit or a stop, and no currency does.
  return text.length <= 4 && (last < 0x29 || last > 0x7f) && CURRENCY.test(text);
}

/** A sign that cannot stand without its figure. */
export function isSign(word: Word): boolean {
  return isCurrency(word) || CLOSER.test(word.text);
}

export function isNumber(word: Word | undefined): boolean {
  return word?.direction === "neutral" && word.text.length <= LONGEST_FIGURE && NUMBER.test(word.text);
}

/** Whether the line writes `12 €` and not `$ 12`. */
function currencyFollows(words: readonly Word[]): boolean {
  const first = words.findIndex(isCurrency);
  const [figure, sign] = [words[first - 1], words[first]];
  if (!isNumber(figure) || sign.left - figure.right > sign.size) return false;
  return words[words.findLastIndex(isCurrency) + 1]?.direction !== "neutral";
}

/** Whether a phrase ends before `words[at]`, where a figure or a sign decides it and not the width of the gap. */
function partsAtMark(words: readonly Word[], at: number, signsFollow: boolean): boolean | undefined {
  const before = words[at - 1];
  const word = words[at];
  const gap = (word.left - before.right) / Math.max(before.size, word.size);
  if (isCurrency(word)) {
    if (before.direction !== "neutral" || isCurrency(before)) return undefined;
    return !signsFollow || gap > MARK_REACH;
  }
  if (isCurrency(before)) return word.direction === "neutral" && !CLOSER.test(word.text) ? signsFollow : undefined;
  if (word.direction !== "neutral") return gap < MARK_REACH && BULLET.test(before.text) ? false : undefined;
  if (gap <= FIGURE_GAP || !isNumber(before)) return undefined;
  if (CLOSER.test(word.text)) return gap > MARK_REACH;
  return isNumber(word) ? true : undefined;
}

export function asTableLine({ phrases }: Line): Line {
  return toTableLine(wordsAcross(phrases));
}
