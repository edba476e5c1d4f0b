import type { Checkpoint } from "../../core/deadline.ts";
import { keepBlank, Resident } from "../../core/resident.ts";
import { Class, classOf } from "./classes.ts";
import { BREAK_MARK } from "./line-ends.ts";

const MARK = BREAK_MARK.charCodeAt(0);
const HYPHEN = 0x2d;
const END = 0x20;
const IN_WORD = Class.LETTER | Class.MARK;
const TEXTS_PER_READ = 64;
const FILTER_BITS = 16;
/** Hashes stay within the engines' small integers. */
const HASH_MASK = 0x3fffffff;

/**
 * Counts how often a document writes certain forms. A form is the start of a word, and may hold a hyphen, start with
 * one, or end with a space to stand for the whole word: `indemnif`, `non-`, `-party `. Case is ignored.
 * Only hashes are compared, so one pass over the text answers all the questions and builds no strings.
 */
export class Usage extends Resident {
  static {
    keepBlank(Usage);
  }

  readonly #counts = new Map<number, number>();
  readonly #filter = new Uint8Array(1 << FILTER_BITS);

  constructor(forms: Iterable<string>, texts: readonly string[], checkpoint: Checkpoint) {
    super();
    for (const form of forms) {
      const hash = hashOf(form);
      this.#counts.set(hash, 0);
      this.#filter[hash >>> (30 - FILTER_BITS)] = 1;
    }
    for (let at = 0; at < texts.length; at += TEXTS_PER_READ) {
      checkpoint();
      // Joined text is stored flat, and is read several times as fast as text that grew bit by bit.
      this.#read([...texts.slice(at, at + TEXTS_PER_READ), ""].join(" "));
    }
  }

  count(form: string): number {
    return this.#counts.get(hashOf(form)) ?? 0;
  }

  /** `text` ends with a space. */
  #read(text: string): void {
    const filter = this.#filter;
    // From the start of this word, of the word before it in a compound, and from the hyphen between them.
    let word = 0;
    let compound = 0;
    let suffix = 0;
    for (let at = 0; at < text.length; at++) {
      let code = text.charCodeAt(at);
      // Most letters are plain, and end no form that is asked for.
      while (compound === 0 && ((code | 0x20) - 0x61) >>> 0 < 26) {
        const hash = mixIn(word, code | 0x20);
        if (filter[hash >>> (30 - FILTER_BITS)] === 1) break;
        word = hash;
        code = text.charCodeAt(++at);
      }
      if (classOf(code) & IN_WORD) {
        word = this.#note(step(word, code));
        if (compound !== 0) compound = this.#note(step(compound, code));
      } else if (code === MARK) {
        // The halves of a broken word prove nothing.
        while (classOf(text.charCodeAt(at + 1)) & IN_WORD) at++;
        word = compound = suffix = 0;
        continue;
      } else if (word !== 0 && (code === HYPHEN || code === 0x2010 || code === 0x2011)) {
        compound = this.#note(step(word, HYPHEN));
        suffix = step(0, HYPHEN);
        word = 0;
        continue;
      } else {
        if (word !== 0) this.#note(step(suffix === 0 ? word : suffix, END));
        if (compound !== 0) this.#note(step(compound, END));
        word = compound = suffix = 0;
      }
      if (suffix !== 0) suffix = step(suffix, code);
    }
  }

  #note(hash: number): number {
    if (this.#filter[hash >>> (30 - FILTER_BITS)] === 1) {
      const count = this.#counts.get(hash);
      if (count !== undefined) this.#counts.set(hash, count + 1);
    }
    return hash;
  }
}

function step(hash: number, code: number): number {
  let lower = code;
  if (code < 0x80) lower |= 0x20;
  else if (classOf(code) & Class.UPPER_CASE) lower = String.fromCharCode(code).toLowerCase().charCodeAt(0);
  return mixIn(hash, lower);
}

function mixIn(hash: number, lower: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ lower, 0x2c1b3c6d) & HASH_MASK;
}

function hashOf(form: string): number {
  let hash = 0;
  for (let at = 0; at < form.length; at++) hash = step(hash, form.charCodeAt(at));
  return hash;
}
