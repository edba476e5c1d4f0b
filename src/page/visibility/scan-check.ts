import { areaOf, type Box, grown, intersection, union, widthOf } from "../../core/geometry.ts";
import type { Picture } from "../../model/page-content.ts";
import { MOST_DECODED } from "./backdrops.ts";
import { isAlphanumeric, type PageText, type Stretch, upright } from "./page-text.ts";
import { planWindows, type Shot, type Tones } from "./pixels.ts";
import { markStruckInScan } from "./scan-strikes.ts";
import { type Scene, Sighting } from "./sightings.ts";

/** Enough to tell a letter from paper and from a bar, and a bound on the render of a poster. */
const RENDER = { pixelsPerEm: 9, pixels: 2_000_000 };
/**
 * Lightness, of 255, that paper spans at the most, and ems by which an OCR program may miss its word.
 * Fewer glyphs in a row are a speck or a faint word that it read.
 */
const BLANK = { range: 28, slack: 0.25, glyphs: 3 };
/** A bar is darker than `black`, or as even as `range` and darker than `grey`. It is at least this many ems long. */
const BAR = { black: 72, grey: 150, range: 24, ems: 1, zoom: 1.5, band: { above: 0.6, below: 0, inset: 0 } };
/** Tones that settle a word or a letter, so that the rest of its pixels need no look. */
const INKED = { darkest: BAR.grey, lightest: BAR.grey + BLANK.range };
const NO_BAR = { darkest: Infinity, lightest: BAR.grey };
/** A word with this share under a bar is lost whole: the letters of an OCR layer stand only roughly in their places. */
const MOSTLY = 0.7;
/** With this share of its words on paper, and this share of the ink under no word, the layer is merely misplaced. */
const MISPLACED = { blank: 0.2, unexplained: 0.5, contrast: 48 };

interface ScanWord {
  stretch: Stretch;
}

/**
 * Compares an OCR layer with its picture. A word over a solid bar is redacted, one over blank paper is hidden,
 * and one with a line through it is struck.
 */
export function checkAgainstScan(scene: Scene, layer: readonly Stretch[], sightings: Uint8Array): void {
  const { text, probe, camera } = scene;
  if (layer.length === 0) return;
  if (text.content.pictures.some(({ order }: Picture): boolean => probe.pixelsOf(order) > MOST_DECODED)) {
    text.giveUp();
    return;
  }
  const em = layer.map((stretch: Stretch): number => stretch.em).sort((a, b) => a - b)[layer.length >> 1];
  const area = intersection(grown(layer.reduce<Box>(union, layer[0]), em), text.page);
  const scale = Math.min(RENDER.pixelsPerEm / em, Math.sqrt(RENDER.pixels / areaOf(text.page)));
  const shot = camera.shoot({ area, scale }, { text: true });
  if (!shot) return;
  const stretches = text.wordsOf(layer);
  const words = stretches.map((stretch: Stretch): ScanWord => ({ stretch }));
  const [blank, inked, dark]: ScanWord[][] = [[], [], []];
  for (const [at, word] of words.entries()) {
    if (at % 256 === 0) text.checkpoint();
    const { darkest, lightest } = tonesOf(shot, word.stretch);
    const isDark = darkest < BAR.grey && findBars(text, shot, word).length > 0;
    (isDark ? dark : lightest - darkest <= BLANK.range ? blank : inked).push(word);
  }
  // Heavy print runs together in a coarse render, so a bar gets a closer look.
  for (const window of planWindows(dark, text.page)) {
    const close = camera.shoot({ ...window, scale: window.scale * BAR.zoom }, { text: true }) ?? shot;
    for (const word of window.members) for (const at of findBars(text, close, word)) sightings[at] = Sighting.BOXED;
  }
  if (blank.length > MISPLACED.blank * words.length) {
    const page = camera.shoot({ area: text.page, scale }, { text: true });
    const inkIn = (box: Box): number => (page?.edges(box, MISPLACED.contrast) ?? 0) * areaOf(box);
    const explained = inked.reduce((sum: number, word: ScanWord): number => sum + inkIn(word.stretch), 0);
    if (explained < (1 - MISPLACED.unexplained) * inkIn(text.page)) {
      text.giveUp();
      return;
    }
  }
  for (let first = 0, last = 0; first < blank.length; first = ++last) {
    while (blank[last + 1]?.stretch.from === blank[last].stretch.to) last++;
    const [{ from }, { to }] = [blank[first].stretch, blank[last].stretch];
    if (to - from >= BLANK.glyphs) sightings.fill(Sighting.WHITED_OUT, from, to);
  }
  const isSeen = ({ from }: Stretch): boolean => sightings[from] === Sighting.SEEN;
  markStruckInScan(scene, shot.raster, area, stretches.filter(isSeen));
}

/** The first row through a word's middle nearly always settles it, which spares the blank rows above. */
function tonesOf(shot: Shot, word: Stretch): Tones {
  const { left, top, right, bottom } = word;
  const middle = (top + bottom) / 2;
  const tones = shot.tones({ left, top: middle, right, bottom }, INKED);
  const isSettled = tones.darkest < INKED.darkest && tones.lightest > INKED.lightest;
  return isSettled ? tones : shot.tones(grown(word, BLANK.slack * word.em), INKED);
}

/** The glyphs of the word that lie on a bar. */
function findBars(text: PageText, shot: Shot, { stretch }: ScanWord): number[] {
  const { from, to, run, em } = stretch;
  const isSolid = (at: number): boolean => {
    const { darkest, lightest } = shot.tones(text.part(at, stretch, BAR.band), NO_BAR);
    return lightest < BAR.black || (lightest < BAR.grey && lightest - darkest < BAR.range);
  };
  const barred = new Set<number>();
  for (let start = from, end = from; start < to; start = ++end) {
    let length = 0;
    for (; end < to && isSolid(end); end++) length += widthOf(upright(text.box(end), run.angle));
    for (let at = start; length >= BAR.ems * em && at < end; at++) barred.add(at);
  }
  const isLost = barred.size >= MOSTLY * (to - from);
  for (let at = from; isLost && at < to; at++) if (isAlphanumeric(text.glyphs.code[at])) barred.add(at);
  return [...barred];
}
