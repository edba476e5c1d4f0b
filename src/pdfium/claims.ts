import { flatten, groupBy, mapList } from "../core/lists.ts";
import { everywhere, pattern } from "../core/pattern.ts";
import type { ActualText } from "./actual-text.ts";
import type { DrawnText } from "./drawn-text.ts";
import type { Letter } from "./letter.ts";
import { PRIVATE_PAGE } from "./symbol-fonts.ts";

/** What carries meaning: letters, digits, the marks within a number, and its unit. */
const MEANINGFUL = everywhere`[\p{L}\p{N}\p{Sc}%]|(?<=\p{Nd})[.,](?=\p{Nd})`;
/** Glyphs that say nothing of what they draw, and the scripts whose glyphs are shaped and reordered. */
const OPAQUE = pattern`[\ufffd\p{Co}\u0590-\u109f\u1100-\u11ff\u1780-\u18af\u1900-\u1cff\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc\u{10000}-\u{1cfff}\u{1e000}-\u{1efff}]`;
const ASCII_WORD = /[a-z\d]/;
/** Signs that no word holds. A ligature that is missing from its font's map may pass for one. */
const NO_LETTER = /^[!"#&*+<=>@[\\\]^_`{|}~]$/;
const CLUSTER_GLYPHS = 6;
/** A hyphen at the end of a line, and leaders, may stand for nothing. */
const HYPHEN = /^[-\u00ad\u2010]$/;
const LEADERS = /^[\s._·…-]{2,}$/;
/** Letters that one glyph may stand for: an ordinary ligature, and a cluster or a logotype that names no letter. */
const MOST_LETTERS = { ligature: 3, opaque: 12 };
/** A rejected claim with this many letters of its own is reported. The word that a drop cap opens has fewer. */
const REPORTED = 12;

/**
 * Replacement text is a claim about what is drawn. It stays where it spells out what the glyphs cannot, and is
 * taken off those that read well enough themselves. Returns the claims that say something else than the page does.
 */
export function weighClaims(texts: readonly DrawnText[], checkpoint: () => void): string[] {
  const marked: number[] = [];
  for (let at = 0; at < texts.length; at++) if (texts[at].actualText !== null) marked.push(at);
  const spans = groupBy(marked, (at: number): ActualText => texts[at].actualText as ActualText);
  const denied: string[] = [];
  for (const [actualText, places] of spans) {
    checkpoint();
    const span = mapList(places, (at: number): DrawnText => texts[at]);
    const letters = flatten(span.map((text: DrawnText): Letter[] => text.letters));
    const [{ typeface }] = span;
    const signs = mapList(actualText, (code: number): number =>
      code >> 8 === PRIVATE_PAGE >> 8 ? typeface.respell(code, letters[0].advance) : code,
    );
    const claim = spell(signs);
    const drawn = mapList(letters, ({ codes, unmapped }: Letter): string => (unmapped ? "\ufffd" : spell(codes)));
    if (isBelieved(claim, drawn, span, texts[places[places.length - 1] + 1])) {
      for (const text of span) text.actualText = signs;
      continue;
    }
    for (const text of span) {
      text.actualText = null;
      text.run.unmapped = text.letters[0].unmapped;
    }
    const [said, shown] = [fold(claim), fold(drawn.join(""))];
    if (said.length - (said.startsWith(shown) ? shown.length : 0) >= REPORTED && !shown.includes(said))
      denied.push(claim);
  }
  return denied;
}

function spell(codes: readonly number[]): string {
  return mapList(codes, (code: number): string => String.fromCodePoint(code)).join("");
}

function fold(text: string): string {
  return (text.normalize("NFKD").toLowerCase().match(MEANINGFUL.regExp) ?? []).join("");
}

function isBelieved(claim: string, drawn: readonly string[], span: readonly DrawnText[], next?: DrawnText): boolean {
  const opaque = drawn.filter((glyph: string): boolean => OPAQUE.test(glyph)).length;
  const plain = drawn.filter((glyph: string): boolean => !OPAQUE.test(glyph)).join("");
  const [said, shown] = [fold(claim), fold(plain)];
  // The claim is spread over the whole span in its first colour, so a part that does not show would pass unjudged.
  const [{ run }] = span;
  if (span.some((text: DrawnText): boolean => text.run.fill !== run.fill || text.run.renderMode !== run.renderMode)) {
    return false;
  }
  // A subset's map leaves out the glyphs of a shaped cluster, which then pass for whatever its encoding has there.
  const isCluster = drawn.length <= CLUSTER_GLYPHS && claim.length <= MOST_LETTERS.opaque && OPAQUE.test(claim);
  if (isCluster && run.font.embedded && !ASCII_WORD.test(said)) return true;
  if (opaque > 0) {
    // Marks and shaped forms draw readable words, though not in an order that can be compared.
    if (said === "" && drawn.some((glyph: string): boolean => fold(glyph) !== "")) return false;
    return holdsAll(said, shown) && said.length <= shown.length + MOST_LETTERS.opaque * opaque;
  }
  if (claim.trim() === "" && shown === "") {
    return plain.trim() === "" || LEADERS.test(plain) || (HYPHEN.test(plain) && !goesOn(span[span.length - 1], next));
  }
  // Where the glyphs say the same, their own places are better than an even spread.
  if (said === shown) return !plain.trim().includes(" ") && (span.length === 1 || !claim.trim().includes(" "));
  const odd = drawn.filter((glyph: string): boolean => NO_LETTER.test(glyph)).length;
  if (odd > 0 && shown !== "" && holdsAll(said, shown) && !/\d/.test(said)) {
    return said.length <= shown.length + MOST_LETTERS.ligature * odd;
  }
  if (drawn.length > Math.max(1, odd) || said.length > MOST_LETTERS.ligature || /\d/.test(said)) return false;
  // One glyph may serve several characters, as a ligature, a twin in another script, or a sign at a letter's code.
  if (said === "") return claim.trim() !== "" && !/\d/.test(shown);
  return !ASCII_WORD.test(shown) || !ASCII_WORD.test(said) || said.includes(shown);
}

/** In any order, since a right-to-left span is drawn backwards. */
function holdsAll(said: string, shown: string): boolean {
  const counts = new Map<string, number>();
  for (const character of said) counts.set(character, (counts.get(character) ?? 0) + 1);
  for (const character of shown) counts.set(character, (counts.get(character) ?? 0) - 1);
  return [...counts.values()].every((count: number): boolean => count >= 0);
}

function goesOn({ matrix, run }: DrawnText, next: DrawnText | undefined): boolean {
  if (!next || next.blank) return false;
  const across = run.angle % 180 === 0 ? next.matrix.f - matrix.f : next.matrix.e - matrix.e;
  return Math.abs(across) < run.size / 2;
}
