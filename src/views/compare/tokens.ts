import { everywhere, pattern } from "../../core/pattern.ts";
import type { Block, Inline } from "../../model/blocks.ts";
import { countCharacters, NUMBERS_PER_WORD } from "../../model/lines.ts";
import type { Section } from "../../model/sections.ts";
import { UNSPACED } from "../scripts.ts";

/** A section, and the one around it. */
export interface Scope {
  section: Section;
  parent: Scope | undefined;
}

/** A paragraph with its rest on the next page, a clause within a paragraph, or a table's row. */
export interface Unit {
  scope: Scope | undefined;
  /** How many of its tokens are words. */
  words: number;
  row?: Row;
  /** A footnote, whose place in the text depends on where the page ends. */
  floats?: boolean;
}

export interface Row {
  name: string;
  opensTable: boolean;
  /** The header of each column of its table. */
  headers: readonly string[];
  /** Its own, by the column where each starts. */
  cells: (Part | undefined)[];
}

/** The text of a block or of a cell. */
export interface Part {
  inline: Inline;
  block: Block;
  column?: number;
}

/** A word, a number, a punctuation mark, or a clause's label. */
export interface Token {
  /** Tokens with one key may be matched. */
  key: number;
  text: string;
  kind: "word" | "mark" | "label";
  struck: boolean;
  /** White space or the start of its part comes before it. */
  spaced: boolean;
  /** The characters of its part before it, as `countCharacters` counts them. */
  at: number;
  part: Part;
  unit: Unit;
  /** Its counterpart in the other version. */
  match: Token | undefined;
}

const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}\u200c\u200d\u00ad])`;
const JOINER = String.raw`['’](?=\p{L})|(?<=\p{L})[-\u2010\u2011](?=\p{L})|(?<=\d)[.,'’](?=\d)`;
/** A script without spaces has a token for each character. Longer runs are cut, which bounds the stack that the pattern needs. */
const WORD = String.raw`${UNSPACED}\p{M}{0,9}|${LETTER}{1,200}(?:(?:${JOINER})${LETTER}{1,200}){0,20}`;
/** A blank to fill in, or the dots that lead to a number. The margins decide its length. */
const FILLER = "_{2,}|[.·…](?: ?[.·…]){3,500}";
const TOKEN = everywhere`(${WORD})|(${FILLER})|[^\s\p{Cf}]`;
const BULLET = pattern`[•◦▪▫●○■‣⁃∙·➢➤►\uf0a7\uf0b7\uf0d8]`;
const NEEDS_FOLDING = /[^ -,.-~]/;
/** No text has this key. */
const LABEL_KEY = 0;

/** Gives equal numbers to the texts that read the same, in both versions. */
export class Keys {
  readonly #known = new Map<string, number>();

  of(text: string): number {
    const key = this.#known.get(text) ?? this.#known.size + 1;
    this.#known.set(text, key);
    return key;
  }
}

/** Without what the font or the line's end decides: ligatures, the curl of a quote, and the hyphens within a word. */
export function fold(text: string): string {
  if (!NEEDS_FOLDING.test(text)) return text;
  const folded = text
    .normalize("NFC")
    .replace(/[\ufb00-\ufdff\ufe70-\ufefc]/g, (ligature: string): string => ligature.normalize("NFKC"))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
  return folded.replace(/[-\u00ad\u2010\u2011]/g, "") || "-";
}

/** Hidden words and bullets give no token. `offset` is into the part's `text`. */
export function* tokenize(
  part: Part,
  keys: Keys,
  unitAt: (offset: number) => Unit,
  labelAt: (offset: number) => number = (): number => 0,
): Iterable<Token> {
  let [at, offset, spaced] = [0, 0, true];
  for (const { text: run, struck, hidden, symbol } of runsOf(part.inline)) {
    const { regExp } = TOKEN;
    for (let end = 0; !hidden; ) {
      regExp.lastIndex = end;
      const found = regExp.exec(run);
      if (!found) {
        at += countCharacters(run, end);
        spaced ||= end < run.length;
        break;
      }
      const { index, 1: word, 2: filler } = found;
      const label = struck || symbol ? 0 : labelAt(offset + index);
      const text = symbol ? run.trim() : label > 0 ? run.slice(index, index + label) : found[0];
      at += countCharacters(run, end, index);
      spaced ||= index > end;
      end = index + text.length;
      const kind = label > 0 ? "label" : word || symbol ? "word" : "mark";
      if (!isBullet(text, at, part)) {
        const spelling = filler ? text[0].repeat(2) : fold(text);
        const key = label > 0 ? LABEL_KEY : keys.of(struck ? `~~${spelling}` : spelling);
        const unit = unitAt(offset + index);
        if (kind === "word") unit.words++;
        yield { key, text, kind, struck, spaced, at, part, unit, match: undefined };
        spaced = false;
      }
      at += countCharacters(text);
    }
    if (hidden) at += countCharacters(run);
    else if (!struck) offset += run.length;
  }
}

/** Only at the start of a line, since a dot in a formula has a meaning. Alone in a cell, it is a tick. */
function isBullet(text: string, at: number, part: Part): boolean {
  return (
    text.length === 1 &&
    text > "~" &&
    BULLET.test(text) &&
    startsLine(part, at) &&
    (part.column === undefined || part.inline.text !== text)
  );
}

interface Run {
  text: string;
  struck: boolean;
  hidden: boolean;
  symbol: boolean;
}

/** The spans, joined where only their type or their link differs. */
function runsOf({ spans }: Inline): Run[] {
  const runs: Run[] = [];
  for (const { text, struck = false, hidden = false, symbol = false } of spans) {
    const last = runs.at(-1);
    if (last && last.struck === struck && last.hidden === hidden && !last.symbol && !symbol) last.text += text;
    else runs.push({ text, struck, hidden, symbol });
  }
  return runs;
}

const lineStarts = new WeakMap<Part, Set<number>>();

/** Whether a line starts after so many characters of the part. */
export function startsLine(part: Part, at: number): boolean {
  let starts = lineStarts.get(part);
  if (!starts) {
    starts = new Set([0]);
    let passed = 0;
    for (const { words } of part.inline.lines) {
      for (let index = 0; index < words.length; index += NUMBERS_PER_WORD) passed += words[index];
      starts.add(passed);
    }
    lineStarts.set(part, starts);
  }
  return starts.has(at);
}

/** Whether a unit ends and another starts before the token at `index`. */
export function startsUnit(tokens: readonly Token[], index: number): boolean {
  return tokens[index]?.unit !== tokens[index - 1]?.unit;
}

export function countWords(tokens: readonly Token[], from: number, to: number): number {
  let words = 0;
  for (let at = from; at < to; at++) if (tokens[at].kind === "word") words++;
  return words;
}
