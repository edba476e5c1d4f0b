import { type Font, SEPARATED } from "../../model/page-content.ts";
import { Verdict } from "./hidden.ts";
import type { PageText, Stretch } from "./page-text.ts";

/** Glyphs of each font that are inspected: a font maps all its glyphs to nonsense, or none. */
const SAMPLE = 160;
/** So many different characters must stand together somewhere. Bullets and symbols stand alone. */
const WORD = 4;
/** Shares of a font's glyphs from which it is gibberish. */
const SHARE = { meaningless: 0.4, symbolPairs: 0.3, accented: 0.8 };
/** A jumble has at least this many different symbols, unlike the `[***]` of a filed contract. */
const SYMBOLS = 10;
/** Fewer glyphs than this give no statistics to trust. */
const ENOUGH = 30;
/** A font with no mapping is still right where its codes happen to be ASCII: then it reads like this. */
const PROSE = { foreign: 0.06, alphanumeric: 0.6, vowels: 0.24 };

const Kind = { CONSONANT: 0, VOWEL: 1, DIGIT: 2, SYMBOL: 3, ACCENTED: 4, MEANINGLESS: 5, OTHER: 6 } as const;
const ASCII_KINDS = Uint8Array.from({ length: 0x80 }, (_: unknown, code: number): number => {
  const char = String.fromCharCode(code);
  if (/[aeiouyAEIOUY]/.test(char)) return Kind.VOWEL;
  if (/[a-zA-Z]/.test(char)) return Kind.CONSONANT;
  return /\d/.test(char) ? Kind.DIGIT : Kind.SYMBOL;
});

interface Tally {
  garbled: boolean;
  glyphs: number;
  unmapped: number;
  kinds: number[];
  /** Two different symbols side by side. */
  symbolPairs: number;
  symbols: Set<number>;
  /** The longest word, counting only where the character changes. */
  longestWord: number;
}

function kindOf(code: number): number {
  if (code < 0x80) return ASCII_KINDS[code];
  if (code >= 0xc0 && code <= 0xff) return Kind.ACCENTED;
  return code === 0xfffd || (code >= 0xe000 && code < 0xf900) || code >= 0xf0000 ? Kind.MEANINGLESS : Kind.OTHER;
}

/** Marks the text of fonts whose characters are not the letters that they draw. Returns whether there was any. */
export function judgeFonts(text: PageText, verdicts: Uint8Array): boolean {
  const tallies = new Map<Font, Tally>();
  for (const stretch of text.stretches) {
    let tally = tallies.get(stretch.run.font);
    if (!tally) {
      tally = {
        garbled: stretch.run.font.garbled === true,
        glyphs: 0,
        unmapped: 0,
        kinds: [0, 0, 0, 0, 0, 0, 0],
        symbolPairs: 0,
        symbols: new Set(),
        longestWord: 0,
      };
      tallies.set(stretch.run.font, tally);
    }
    if (tally.glyphs < SAMPLE && !verdicts[stretch.from]) count(text, stretch, tally);
  }
  const all = [...tallies.values()];
  if (!all.some((tally: Tally): boolean => tally.longestWord >= WORD && isGibberish(tally))) return false;
  const broken = new Set(all.filter((tally: Tally): boolean => tally.longestWord > 1 && isGibberish(tally)));
  for (const { run, from, to } of text.stretches) {
    if (!broken.has(tallies.get(run.font) as Tally)) continue;
    for (let at = from; at < to; at++) verdicts[at] = verdicts[at] ? Verdict.REPLACED : Verdict.UNREADABLE;
  }
  return true;
}

function count({ glyphs, content }: PageText, { from, to, run }: Stretch, tally: Tally): void {
  const { code, flags } = glyphs;
  const joins = (at: number): boolean =>
    at > 0 && !(flags[at] & SEPARATED) && content.runs[glyphs.run[at - 1]].font === run.font;
  tally.glyphs += to - from;
  if (run.unmapped) tally.unmapped += to - from;
  for (let at = from; at < to; at++) {
    const kind = kindOf(code[at]);
    tally.kinds[kind]++;
    if (kind === Kind.SYMBOL) tally.symbols.add(code[at]);
    if (kind === Kind.SYMBOL && joins(at) && code[at - 1] !== code[at] && kindOf(code[at - 1]) === kind)
      tally.symbolPairs++;
    if (tally.longestWord >= WORD) continue;
    let start = at;
    while (start > at - 2 * WORD && joins(start)) start--;
    tally.longestWord = Math.max(tally.longestWord, countDifferent(code, start, at));
  }
}

/** From `first` to `last`. Control codes all arrive as U+FFFD, so each before the last counts as different. */
function countDifferent(code: Uint32Array, first: number, last: number): number {
  let different = 1;
  for (let at = first; at < last; at++) {
    let later = at + 1;
    while (later <= last && code[later] !== code[at]) later++;
    if (later > last || code[at] === 0xfffd) different++;
  }
  return different;
}

function isGibberish({ garbled, glyphs, unmapped, kinds, symbolPairs, symbols }: Tally): boolean {
  if (garbled || kinds[Kind.MEANINGLESS] >= SHARE.meaningless * glyphs) return true;
  const letters = kinds[Kind.CONSONANT] + kinds[Kind.VOWEL];
  if (unmapped > glyphs / 2) {
    const foreign = kinds[Kind.MEANINGLESS] + kinds[Kind.OTHER];
    if (foreign > PROSE.foreign * glyphs || letters + kinds[Kind.DIGIT] < PROSE.alphanumeric * glyphs) return true;
    if (letters >= ENOUGH && kinds[Kind.VOWEL] < PROSE.vowels * letters) return true;
  }
  return (
    glyphs >= ENOUGH &&
    ((symbolPairs >= SHARE.symbolPairs * glyphs && symbols.size >= SYMBOLS) ||
      kinds[Kind.ACCENTED] >= SHARE.accented * glyphs)
  );
}
