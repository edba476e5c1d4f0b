import { type Box, contains, grown, heightOf, union } from "../../core/geometry.ts";
import { groupBy } from "../../core/lists.ts";
import { everywhere } from "../../core/pattern.ts";
import type { Appearance, TypedText } from "../../model/annotations.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { Verdict } from "../visibility/hidden.ts";
import { glyphsOf, type PageText, type Stretch, upright } from "../visibility/page-text.ts";
import { isBlock, type Patch } from "../visibility/paint.ts";
import type { Scene } from "../visibility/sightings.ts";
import { RIGHT_TO_LEFT } from "./typeset.ts";

/** Ems of room at the end of its box within which a field is full, so that its value may go on unseen. */
const FULL = { along: 4, down: 1.5 };
/** A stored word of this length that is not drawn is more than another way to write a number or a date. */
const STORED_WORD = everywhere`\p{L}{4,}`;
/** Outlines that an appearance without glyphs needs to be lettering, and no mere frame. */
const LEAST_OUTLINES = 3;

/** The words that fields and annotations show, and the stored ones that they do not. */
export interface Shown {
  typed: TypedText[];
  hidden: string[];
}

/**
 * Gives each field and annotation the words that its appearance draws, and takes those glyphs off the page so that
 * they can be set beside their label. Glyphs of which some are hidden or struck stay, and fare as any others do.
 */
export function readAppearances(scene: Scene, all: readonly TypedText[], paint: Patch[], verdicts: Uint8Array): Shown {
  const shown: Shown = { typed: [], hidden: [] };
  if (all.length === 0) return shown;
  const { text } = scene;
  const owners = ownersOf(all);
  const stretches = groupBy(text.stretches, ({ run }: Stretch) => owners.get(run.order));
  const artwork = groupBy(
    [...text.content.pictures, ...text.content.shapes.filter(({ kind, rounded }) => kind === "other" && !rounded)],
    ({ order }) => owners.get(order),
  );
  const blocks = text.indexOf(paint.filter(isBlock));
  for (const typed of all) {
    text.checkpoint();
    const own = stretches.get(typed) ?? [];
    if (!typed.appearance) shown.typed.push(typed);
    else if (typed.symbol) {
      const isCovered = blocks.near(typed).some((block: Patch): boolean => covers(scene, block, typed));
      readSymbol(text, { ...typed, hidden: isCovered }, own, verdicts, shown);
    } else if (own.length > 0) readWords(text, typed, own, verdicts, shown);
    else {
      const drawings = artwork.get(typed) ?? [];
      const isLettered = drawings.length >= LEAST_OUTLINES || drawings.some(({ kind }) => kind !== "other");
      const hidden = !typed.appearance.literal && !isLettered;
      shown.typed.push(isOnPage(text, typed, typed.text, verdicts) ? { ...typed, text: "" } : { ...typed, hidden });
    }
  }
  return shown;
}

/** The field or annotation that each object draws, by its paint order. */
export function ownersOf(all: readonly TypedText[]): Map<number, TypedText> {
  const owners = new Map<number, TypedText>();
  for (const typed of all) {
    const { first = 1, last = 0 } = typed.appearance ?? {};
    for (let order = first; order <= last; order++) owners.set(order, typed);
  }
  return owners;
}

function covers({ probe }: Scene, block: Patch, typed: TypedText): boolean {
  const isAbove = block.order > (typed.appearance as Appearance).last;
  return isAbove && contains(block, grown(typed, -heightOf(typed) / 4)) && !probe.effectsOf(block.order).blended;
}

/** A form that was flattened and kept its fields draws each value twice. */
function isOnPage(text: PageText, area: Box, words: string, verdicts: Uint8Array): boolean {
  const printed = text.within(area).filter((at: number): boolean => verdicts[at] === Verdict.SHOWN);
  return squeeze(text.quote(printed)) === squeeze(words);
}

function squeeze(words: string): string {
  return words.normalize("NFKC").replace(/\s/g, "");
}

/** A tick, a password and a signature are named by our own marker. A signature also says who signed. */
function readSymbol(text: PageText, typed: TypedText, own: Stretch[], verdicts: Uint8Array, shown: Shown): void {
  shown.typed.push(typed);
  if (typed.caption && own.length > 0) readWords(text, { ...typed, text: "", symbol: false }, own, verdicts, shown);
  else for (const { from, to } of own) verdicts.fill(Verdict.REPLACED, from, to);
}

function readWords(text: PageText, typed: TypedText, own: Stretch[], verdicts: Uint8Array, shown: Shown): void {
  const { code, flags } = text.glyphs;
  const all = own.flatMap(glyphsOf).filter((at: number): boolean => verdicts[at] !== Verdict.REPLACED);
  const inBox = new Set(own.flatMap((stretch) => glyphsOf(stretch).filter((at) => text.liesIn(typed, at, stretch))));
  const inside = all.filter((at: number): boolean => inBox.has(at));
  const isJudged = (at: number): boolean =>
    verdicts[at] === Verdict.HIDDEN || verdicts[at] === Verdict.REDACTED || (flags[at] & GlyphFlag.STRUCK) !== 0;
  const isIllegible = (at: number): boolean => verdicts[at] === Verdict.UNREADABLE || code[at] === 0xfffd;
  const drawn = text.quote(all.filter((at: number): boolean => inBox.has(at) || verdicts[at] === Verdict.SHOWN));
  const stored = typed.text;
  const [squeezed, kept] = [squeeze(drawn), squeeze(stored)];
  const scrolls = kept.includes(squeezed) && (inside.length < all.length || isFull(typed, own));
  // Shaping and the direction of writing change the order of the glyphs, and not which they are.
  const isSame = RIGHT_TO_LEFT.test(drawn)
    ? [...squeezed].sort().join() === [...kept].sort().join()
    : squeezed === kept;
  const isStored = stored !== "" && (typed.appearance?.literal || isSame || scrolls || all.some(isIllegible));
  const staysDrawn = !isStored && (all.some(isIllegible) || RIGHT_TO_LEFT.test(drawn));
  if (inside.length === 0 || inside.some(isJudged) || staysDrawn) {
    shown.typed.push({ ...typed, text: "" });
    return;
  }
  const unseen = all.filter((at: number): boolean => !inBox.has(at) && verdicts[at] === Verdict.HIDDEN);
  for (const at of all) verdicts[at] = Verdict.REPLACED;
  const isPrinted = isOnPage(text, own.reduce<Box>(union, own[0]), drawn, verdicts);
  shown.typed.push({ ...typed, size: 0, text: isPrinted ? "" : isStored ? stored : drawn });
  if (isStored) return;
  const isUnshown = (word: string): boolean => !squeezed.toLowerCase().includes(word.toLowerCase());
  if (stored.match(STORED_WORD.regExp)?.some(isUnshown)) shown.hidden.push(stored);
  else if (unseen.length > 0) shown.hidden.push(text.quote(unseen));
}

function isFull(typed: TypedText, own: readonly Stretch[]): boolean {
  const [{ run, em }] = own;
  const [box, ink] = [upright(typed, run.angle), upright(own.reduce<Box>(union, own[0]), run.angle)];
  if (typed.multiline && heightOf(box) > 2 * em) return heightOf(box) - heightOf(ink) < FULL.down * em;
  return box.right - ink.right + ink.left - box.left < FULL.along * em;
}
