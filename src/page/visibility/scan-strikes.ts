import { type Box, heightOf, widthOf } from "../../core/geometry.ts";
import { everywhere } from "../../core/pattern.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { movedTo, type PageText, type Stretch } from "./page-text.ts";
import { planWindows, type Raster } from "./pixels.ts";
import { findLine, type ScanLine } from "./scan-lines.ts";
import { above, along, laneOf, partOf, type Strip, stripOf, toneOn } from "./scan-strip.ts";
import { isBridged, traceOf } from "./scan-traces.ts";
import type { Scene } from "./sightings.ts";

const LETTERS = everywhere`\p{L}`;
/** Traces that earn a closer look: through a word, and across the space between two, which print leaves blank. */
const PLAIN = { word: 42, space: 20 };
/** Darkness, of 255, that a trace must add in every column: at first, and on a page that is known to have strikes. */
const LEAST = { plain: 20, faint: 9 };
/** Ems of a space that a line must cross by itself to join two words. Letters that touch leave less. */
const SPACE = 0.12;
/**
 * Latin, Cyrillic and Greek characters with paper at the height of a strike. Others have a bar or a waist there, and
 * in heavy print those of `fees` or `4-48` join into a line. So a word that is struck alone needs so many open ones,
 * or more letters than join by chance.
 */
const OPEN = {
  characters: /[bcdh-ru-wyCDIJL-OQT-WY017гдилмопрстуцшщГДИЛМОПСТЦШЩγηικλμνοπρτυΓΔΙΛΜΝΟΠΤ]/g,
  least: 2,
  letters: 8,
};
/** Ems under which a word is struck only together with its neighbour: the bars of `e` and `ff` look like a line. */
const SHORTEST = 1;
/** Ems of a word from which its own bars cannot carry on a line that only reaches its first letter. */
const OVERSHOOT = 2.2;
/** Ems within which the next word is a neighbour, along the line and across it. */
const NEIGHBOUR = { gap: 1.2, offset: 0.4 };
/** Ems of each word that are looked at with the space between them. In a coarse render two letters may bridge it. */
const BESIDE_SPACE = { coarse: 2, close: 1 };
/** The closer look is this many times as fine as other checks, and takes in so many ems to each side of a skewed line. */
const CLOSE = { zoom: 2, margin: 1.5 };
/** Words that get the closer look on one page, at over half a millisecond each. A dense page has fewer. */
const MOST_LOOKS = 2000;
/** The paper's tone is the one that this share of a grid of so many by so many samples reach. */
const PAPER = { share: 0.25, grid: 12, darkest: 64 };

interface Word {
  stretch: Stretch;
  strip: Strip;
  /** The word before it on its line, and the one after. */
  before: Word | undefined;
  after: Word | undefined;
  /** The kind of line that was found to run through it. */
  line: "strike" | "rule" | undefined;
}

/** A word, and the part of the page to render for it. */
interface Lane {
  stretch: Stretch;
  word: Word;
}

/**
 * Marks the words of an OCR layer that are struck out in the scan. `raster` is a coarse render of `area`, which only
 * picks the words for a closer look. Once one is found struck, fainter traces on its page get that look too.
 */
export function markStruckInScan(scene: Scene, raster: Raster, area: Box, stretches: readonly Stretch[]): void {
  const { text } = scene;
  const paper = paperOf(raster, area);
  const words = listWords(text, stretches);
  const plain = new Set<Word>();
  for (let at = 0; at < words.length; at++) {
    if (at % 256 === 0) text.checkpoint();
    const word = words[at];
    const { strip, before } = word;
    if (isLong(strip) && traceOf(raster, strip, paper, LEAST.plain) >= PLAIN.word) plain.add(word);
    // One column settles nearly every space.
    if (!before || !isBridged(raster, spaceBetween(before.strip, strip, 0), paper, LEAST.faint)) continue;
    if (traceOf(raster, spaceBetween(before.strip, strip, BESIDE_SPACE.coarse), paper, LEAST.faint) >= PLAIN.space)
      plain.add(before).add(word);
  }
  if (plain.size === 0) return;
  const looks = { left: MOST_LOOKS };
  lookClosely(scene, [...plain], looks);
  const isStruck = ({ line }: Word): boolean => line === "strike";
  if (!words.some(isStruck)) return;
  const isFaint = (word: Word): boolean =>
    !word.line && !plain.has(word) && isLong(word.strip) && traceOf(raster, word.strip, paper, LEAST.faint) > 0;
  lookClosely(scene, words.filter(isFaint), looks);
  for (const { stretch } of words.filter(isStruck)) {
    for (let at = stretch.from; at < stretch.to; at++) text.glyphs.flags[at] |= GlyphFlag.STRUCK;
  }
}

function listWords(text: PageText, stretches: readonly Stretch[]): Word[] {
  const words: Word[] = [];
  let last: Word | undefined;
  for (const stretch of stretches) {
    const strip = stripOf(text, stretch);
    if (!strip) continue;
    const before = last && isNeighbour(last.strip, strip) ? last : undefined;
    last = { stretch, strip, before, after: undefined, line: undefined };
    if (before) before.after = last;
    words.push(last);
  }
  return words;
}

function paperOf(raster: Raster, area: Box): number {
  const tones = new Uint8Array(PAPER.grid ** 2);
  for (let at = 0; at < tones.length; at++) {
    const across = ((at % PAPER.grid) + 0.5) / PAPER.grid;
    tones[at] = toneOn(raster, area.left + across * widthOf(area), area.top + (at / tones.length) * heightOf(area));
  }
  return Math.max(PAPER.darkest, tones.sort()[Math.floor((1 - PAPER.share) * tones.length)]);
}

function isLong({ length, em }: Strip): boolean {
  return length >= SHORTEST * em;
}

function isNeighbour(strip: Strip, { x, y }: Strip): boolean {
  const distance = along(strip, x, y);
  const isNext = distance > strip.length / 2 && distance - strip.length < NEIGHBOUR.gap * strip.em;
  return isNext && Math.abs(above(strip, x, y)) < NEIGHBOUR.offset * strip.em;
}

/** The space between two words, and up to so many ems of each. */
function spaceBetween(strip: Strip, next: Strip, ems: number): Strip {
  const overlap = ems * strip.em;
  const end = along(strip, next.x, next.y) + Math.min(overlap, next.length);
  return partOf(strip, Math.max(0, strip.length - overlap), end);
}

function lookClosely({ text, camera }: Scene, words: readonly Word[], looks: { left: number }): void {
  const lanes = words.map((word: Word): Lane => {
    const lane = movedTo(laneOf(word.stretch, word.strip, text.page, CLOSE.margin * word.strip.em), word.stretch);
    // A window's scale follows from the size of its text.
    lane.em /= CLOSE.zoom;
    return { stretch: lane, word };
  });
  for (const window of planWindows(lanes, text.page)) {
    const raster = camera.shoot(window, { text: true })?.raster;
    if (!raster) return;
    for (const { word } of window.members) {
      text.checkpoint();
      if (word.line) continue;
      if (looks.left-- <= 0) {
        text.giveUp();
        return;
      }
      const line = lineThrough(text, raster, word);
      if (!line) continue;
      word.line = line.isRule() ? "rule" : "strike";
      looks.left -= spread(text, raster, word, "before") + spread(text, raster, word, "after");
    }
  }
}

/** A line through its letters is not enough: it must also show where print would leave paper. */
function lineThrough(text: PageText, raster: Raster, { stretch, strip, before, after }: Word): ScanLine | undefined {
  const line = isLong(strip) ? findLine(raster, strip) : undefined;
  if (!line?.crosses) return undefined;
  if (line.even && line.bare >= SPACE && openingsOf(text, stretch) >= OPEN.least) return line;
  const crossesSpace = (first: Strip, second: Strip): boolean => findJoin(raster, first, second)?.crosses === true;
  if (!mayEnd(text, stretch, strip, line)) return undefined;
  return (before && crossesSpace(before.strip, strip)) || (after && crossesSpace(strip, after.strip))
    ? line
    : undefined;
}

function openingsOf({ glyphs }: PageText, { from, to }: Stretch): number {
  const word = String.fromCodePoint(...glyphs.code.subarray(from, to)).normalize("NFD");
  const count = (characters: RegExp): number => word.match(characters)?.length ?? 0;
  return count(LETTERS.regExp) >= OPEN.letters ? OPEN.least : count(OPEN.characters);
}

/** Whether a strike can be said to take in this word as its first or last. A pen that overshoots may only touch its bars. */
function mayEnd(text: PageText, stretch: Stretch, strip: Strip, { even }: ScanLine): boolean {
  return strip.length >= OVERSHOOT * strip.em || openingsOf(text, stretch) + Number(even) >= OPEN.least;
}

/** The line that runs from the end of one word into the next. */
function findJoin(raster: Raster, strip: Strip, next: Strip): ScanLine | undefined {
  if (along(strip, next.x, next.y) - strip.length < SPACE * strip.em) return undefined;
  const line = findLine(raster, spaceBetween(strip, next, BESIDE_SPACE.close));
  return line && line.bare >= SPACE ? line : undefined;
}

/** Marks the neighbours that the same line goes on through, though it may only graze them. Returns how many it tried. */
function spread(text: PageText, raster: Raster, from: Word, way: "before" | "after"): number {
  const passed: Word[] = [];
  let tried = 0;
  for (let word = from, next = word[way]; next && next.line !== "rule"; word = next, next = word[way]) {
    text.checkpoint();
    tried++;
    const [first, second] = way === "before" ? [next, word] : [word, next];
    const join = findJoin(raster, first.strip, second.strip);
    const line = join && isLong(next.strip) ? findLine(raster, next.strip) : join;
    if (!line) break;
    const wasStruck = next.line === "strike";
    if (!wasStruck) passed.push(next);
    if (wasStruck || mayEnd(text, next.stretch, next.strip, line))
      for (const each of passed.splice(0)) each.line = from.line;
    if (wasStruck) break;
  }
  return tried;
}
