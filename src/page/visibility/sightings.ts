import { areaOf, type Box, grown, heightOf, intersection, widthOf } from "../../core/geometry.ts";
import type { Color } from "../../model/page-content.ts";
import type { PageProbe } from "../../model/page-probe.ts";
import { contrast, lightness, PAPER } from "./color.ts";
import { GLYPH_CORE, isAlphanumeric, type PageText, type Stretch, upright, WHOLE_GLYPH } from "./page-text.ts";
import { isBlock, type Patch } from "./paint.ts";
import { type Camera, planWindows, type Shot } from "./pixels.ts";
import { coreOf, leastContrast, type Suspect } from "./suspects.ts";

/** Suspects on one spot are left out in turns, or one that shows would vouch for the others. */
const MOST_TURNS = 4;
/** Share of the smaller of two stretches that must lie in the other for them to be on one spot. */
const SAME_SPOT = 0.2;
/** A box this close to the paper's white shows no box, so its text is hidden and not redacted. */
const WHITE_OUT = 20;
/** Lightness that a glyph's box must span, in this share of its rows, to hold a letter. */
const INK = { contrast: 60, rows: 0.2 };
/** Share of a stretch's glyphs that must lie on such ink for the stretch to be a transcript of it. */
const TRANSCRIBED = 0.6;
/** Lightness, of 255, below which an even patch on a scan is a redaction bar. */
const DARK = 80;
/** Paint over more than this share of the page is a new background, and no box. */
const LARGEST_BOX = 0.8;
/** In ems: a lower box, such as a heavy strike, leaves the tops and feet of letters to be read. */
const LOWEST_BOX = 0.4;
/** Share of the em around a glyph that must be in another colour for the glyph to stand out on it. */
const LEAST_GROUND = 0.4;

/** What a render shows of one glyph. */
export const Sighting = {
  SEEN: 0,
  /** It leaves no trace. One such glyph in a word that shows proves nothing: some glyphs are blank. */
  NO_TRACE: 1,
  /** It lies under paint in the paper's colour, or in a hole of its clip. */
  WHITED_OUT: 2,
  /** It lies under a box that shows. */
  BOXED: 3,
} as const;

export interface Scene {
  text: PageText;
  probe: PageProbe;
  camera: Camera;
}

/** Renders the suspects with and without their text, and writes what each glyph's absence changes. */
export function sight(scene: Scene, suspects: readonly Suspect[], sightings: Uint8Array, omitted: number[] = []): void {
  const { text, camera } = scene;
  for (const suspect of suspects) sightByGeometry(scene, suspect, sightings);
  const turns = takeTurns(text, suspects);
  for (const window of planWindows(suspects, text.page).flatMap(camera.tighten, camera)) {
    const whole = camera.shoot(window, { objects: omitted });
    for (let turn = 0; whole && turn < MOST_TURNS; turn++) {
      const members = window.members.filter(
        (suspect: Suspect): boolean => turns.get(suspect.stretch.run.order) === turn,
      );
      if (members.length === 0) continue;
      const objects = members.map(({ stretch }: Suspect): number => stretch.run.order).concat(omitted);
      const without = camera.shoot(window, { objects, repeats: true });
      if (without) for (const suspect of members) compare(scene, suspect, whole, without, sightings);
    }
  }
}

/** The turn of each text object, by its paint order. */
function takeTurns(text: PageText, suspects: readonly Suspect[]): Map<number, number> {
  const turns = new Map<number, number>();
  const index = text.indexOf(suspects.map(({ stretch }: Suspect): Stretch => stretch));
  for (const [at, { stretch }] of suspects.entries()) {
    if (at % 1024 === 0) text.checkpoint();
    if (turns.has(stretch.run.order)) continue;
    const taken = new Set<number | undefined>();
    for (const other of index.near(coreOf(stretch))) {
      const shared = areaOf(intersection(stretch, other));
      if (shared > SAME_SPOT * Math.min(areaOf(stretch), areaOf(other))) taken.add(turns.get(other.run.order));
    }
    let turn = 0;
    while (taken.has(turn) && turn < MOST_TURNS - 1) turn++;
    turns.set(stretch.run.order, turn);
  }
  return turns;
}

function compare(scene: Scene, suspect: Suspect, whole: Shot, without: Shot, sightings: Uint8Array): void {
  const { text, probe } = scene;
  const { stretch, covers, faint, clip, cut } = suspect;
  const { run } = stretch;
  const { code } = text.glyphs;
  const least = suspect.least ?? leastContrast(stretch.em);
  for (let at = stretch.from; at < stretch.to; at++) {
    const cover = covers.find((patch: Patch): boolean => text.liesIn(patch, at, stretch));
    const hidesCore =
      cover && isAlphanumeric(code[at]) && heightOf(upright(cover, run.angle)) >= LOWEST_BOX * stretch.em;
    const box = text.part(at, stretch, hidesCore ? GLYPH_CORE : WHOLE_GLYPH);
    const change = whole.change(without, box);
    if (change >= least && !onlyNicks(suspect, box, change, whole, without)) sightings[at] = Sighting.SEEN;
    // Without its font, a glyph leaves no trace here and yet shows in a viewer: the verdict of geometry stands.
    else if (!run.font.embedded && !probe.canDraw(run.order, code[at])) continue;
    else if (cover)
      sightings[at] = under(scene, cover, tintOf(cover) ?? whole.colorIn(text.part(at, stretch, WHOLE_GLYPH)));
    else if (cut && isAlphanumeric(code[at]) && (!clip || text.liesIn(clip, at, stretch)))
      sightings[at] = Sighting.WHITED_OUT;
    else sightings[at] = faint || clip || cut ? Sighting.NO_TRACE : Sighting.SEEN;
  }
}

/** A glyph in its background's colour cuts into any rule or letter that it touches, and is no more legible for that. */
function onlyNicks(
  { stretch, certain, unpainted }: Suspect,
  box: Box,
  change: number,
  whole: Shot,
  without: Shot,
): boolean {
  if (!certain || unpainted) return false;
  // An upright rule would fill the box of a narrow letter.
  const [across, down] = [widthOf(box), heightOf(box)].map(
    (side: number): number => Math.max(0, stretch.em - side) / 2,
  );
  const around = grown(box, across, down);
  const ground = without.unlike(stretch.run.fill, around, change / 2);
  // Text that adds other colours than its own is filled with a pattern, or is printed twice.
  return ground < LEAST_GROUND && whole.unlike(stretch.run.fill, around, change / 2) <= ground;
}

/** PDFium reports a pattern as white, so only another colour is sure. */
function tintOf(cover: Patch): Color | undefined {
  return isBlock(cover) && cover.color !== PAPER ? cover.color : undefined;
}

function under({ text, probe }: Scene, cover: Patch, color: Color): number {
  const isVast = (box: Box): boolean => areaOf(box) > LARGEST_BOX * areaOf(text.page);
  const clip = isVast(cover) && cover.order !== Infinity ? probe.effectsOf(cover.order).clip : undefined;
  if (isVast(clip ?? cover)) return Sighting.WHITED_OUT;
  if (contrast(color, PAPER) > WHITE_OUT) return Sighting.BOXED;
  // An icon that strays onto a word does not cut letters out of it.
  return isBlock(cover) || cover.order === Infinity ? Sighting.WHITED_OUT : Sighting.NO_TRACE;
}

/** What stands where there are no pixels to go by. */
function sightByGeometry(scene: Scene, suspect: Suspect, sightings: Uint8Array): void {
  const { text, probe } = scene;
  const { stretch, certain, covers } = suspect;
  const solid = covers.filter(isBlock).filter(({ order }: Patch): boolean => {
    const { blended, clip, group, formFill } = probe.effectsOf(order);
    return !blended && !clip && group === undefined && formFill === undefined;
  });
  for (let at = stretch.from; at < stretch.to; at++) {
    const cover = solid.find((patch: Patch): boolean => text.liesIn(patch, at, stretch));
    if (cover) sightings[at] = under(scene, cover, cover.color ?? PAPER);
    else sightings[at] = certain ? Sighting.NO_TRACE : Sighting.SEEN;
  }
}

/** The suspects that lie on lettering in a picture or a drawing. They are its transcript, as OCR text is. */
export function findTranscripts({ text, camera }: Scene, suspects: readonly Suspect[]): Suspect[] {
  const transcripts: Suspect[] = [];
  for (const window of planWindows(suspects, text.page)) {
    const shot = camera.shoot(window, { text: true });
    for (const suspect of window.members) {
      const { stretch } = suspect;
      let inked = 0;
      for (let at = stretch.from; shot && at < stretch.to; at++) if (holdsInk(text, shot, at, stretch)) inked++;
      if (inked >= TRANSCRIBED * (stretch.to - stretch.from)) transcripts.push(suspect);
    }
  }
  return transcripts;
}

function holdsInk(text: PageText, shot: Shot, at: number, stretch: Stretch): boolean {
  return shot.detail(text.part(at, stretch, WHOLE_GLYPH), INK.contrast) >= INK.rows;
}

/** OCR text never shows, so it counts as covered where the scan's lettering has given way to a plain box. */
export function sightOverScan(scene: Scene, suspects: readonly Suspect[], sightings: Uint8Array): void {
  const { text, camera } = scene;
  for (const window of planWindows(suspects, text.page)) {
    const shot = camera.shoot(window, { text: true });
    for (const { stretch, covers } of window.members) {
      for (let at = stretch.from; shot && at < stretch.to; at++) {
        const cover = covers.find((patch: Patch): boolean => text.liesIn(patch, at, stretch));
        const core = text.part(at, stretch, GLYPH_CORE);
        if (!cover || shot.detail(core, INK.contrast) > 0) continue;
        const color = shot.colorIn(core);
        const isCover = isBlock(cover) && contrast(color, cover.color ?? PAPER) <= WHITE_OUT;
        if (isCover || lightness(color) < DARK) sightings[at] = under(scene, cover, color);
      }
    }
  }
}
