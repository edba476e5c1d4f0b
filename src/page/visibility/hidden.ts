import { areaOf, type Box, contains, heightOf, overlaps, widthOf } from "../../core/geometry.ts";
import { type Picture, SEPARATED } from "../../model/page-content.ts";
import { lightness } from "./color.ts";
import { GLYPH_CORE, isAlphanumeric, movedTo, type PageText, type Stretch } from "./page-text.ts";
import { isBlock, isPhoto, type Patch } from "./paint.ts";
import { findErased } from "./reprints.ts";
import { checkAgainstScan } from "./scan-check.ts";
import { findScanText } from "./scan-text.ts";
import { findTranscripts, type Scene, Sighting, sight, sightOverScan } from "./sightings.ts";
import { findSuspects, type Suspect } from "./suspects.ts";

/** Smaller text, in points on a page of at least this length, is a smudge at any usual zoom. */
const MICROSCOPIC = { em: 1.5, advance: 0.3, page: 600 };
/** Share of the page that a picture must take for the text under it to pass as its transcript. */
const LARGE_PICTURE = 0.05;
/** The change, of 255, from which a label that has strayed onto a pale part of its chart can still be made out. */
const STRAYED_LABEL = 6;
/** Lightness, of 255, above which text was coloured for a dark background. */
const LIGHT_INK = 170;

/** What becomes of each glyph. */
export const Verdict = { SHOWN: 0, HIDDEN: 1, REDACTED: 2, UNREADABLE: 3, REPLACED: 4 } as const;

/** Writes the verdict of each glyph that a person cannot see, and returns the text that transcribes a scan. */
export function judgeVisibility(scene: Scene, paint: Patch[], verdicts: Uint8Array): Set<Stretch> {
  const { text, probe } = scene;
  const staysOnPage = text.stretches.every((stretch: Stretch): boolean => contains(text.page, stretch));
  if (!staysOnPage) hideOffPage(text, verdicts);
  const onPage = staysOnPage
    ? text.stretches
    : text.stretches.filter((stretch: Stretch): boolean => overlaps(stretch, text.page));
  const { suspects, groups } = findSuspects(text, onPage, paint, probe);
  const scanText = findScanText(scene, suspects, paint);
  const transcripts = new Set(scanText.map(({ stretch }: Suspect): Stretch => stretch));
  for (const stretch of onPage) {
    if (!isMicroscopic(text, stretch) || transcripts.has(stretch)) continue;
    // A lone dot in a Type 3 font has nothing to measure its size by.
    if (verdicts[stretch.from - 1] || text.hasWords(stretch)) verdicts.fill(Verdict.HIDDEN, stretch.from, stretch.to);
  }
  if (suspects.length + groups.size === 0) return transcripts;

  const isOpen = ({ stretch }: Suspect): boolean => !transcripts.has(stretch) && !verdicts[stretch.from];
  const sightings = new Uint8Array(text.glyphs.count);
  const open = suspects.concat(switchedOff(scene, groups)).filter(isOpen);
  sight(scene, open, sightings);
  sight(scene, findStrays(text, open, sightings), sightings);
  const mayTranscribe = (suspect: Suspect): boolean => isUnseen(suspect, sightings) && liesOnArtwork(scene, suspect);
  const layer = [...transcripts];
  for (const { stretch, patches } of findTranscripts(scene, open.filter(mayTranscribe))) {
    if (patches.some(isPhoto)) layer.push(stretch);
    transcripts.add(stretch);
    sightings.fill(Sighting.SEEN, stretch.from, stretch.to);
  }
  checkAgainstScan(scene, layer, sightings);
  sightOverScan(
    scene,
    scanText.filter(({ covers }: Suspect): boolean => covers.length > 0),
    sightings,
  );
  for (const suspect of open) keepOverflow(scene, suspect, sightings);
  judgeWords(text, open.concat(scanText), sightings, verdicts);
  for (const at of findErased(scene, open)) verdicts[at] ||= Verdict.HIDDEN;
  return transcripts;
}

function isMicroscopic({ content }: PageText, stretch: Stretch): boolean {
  const scale = Math.min(1, Math.max(content.width, content.height) / MICROSCOPIC.page);
  const count = stretch.to - stretch.from;
  const length = stretch.run.angle % 180 === 0 ? widthOf(stretch) : heightOf(stretch);
  const squeezed =
    count > 4 && length < count * MICROSCOPIC.advance * scale && areaOf(stretch) < 3 * stretch.em * length;
  return squeezed || stretch.em < MICROSCOPIC.em * scale;
}

/** A line that starts on the page and runs off its edge is kept whole. */
function hideOffPage(text: PageText, verdicts: Uint8Array): void {
  const { count } = text.glyphs;
  const inside = new Uint8Array(count);
  for (const stretch of text.stretches) {
    if (contains(text.page, stretch)) inside.fill(1, stretch.from, stretch.to);
    else
      for (let at = stretch.from; at < stretch.to; at++)
        inside[at] = Number(overlaps(text.part(at, stretch, GLYPH_CORE), text.page));
  }
  for (let from = inside.indexOf(0), to = from; from >= 0; from = inside.indexOf(0, to)) {
    to = from + 1;
    while (to < count && !inside[to] && text.continuesLine(to)) to++;
    const isJoined = (inside[from - 1] && text.continuesLine(from)) || (inside[to] && text.continuesLine(to));
    if (!isJoined) verdicts.fill(Verdict.HIDDEN, from, to);
  }
}

/** One sample stands for each layer or form: where it shows, the rest needs no render. */
function switchedOff(scene: Scene, groups: Map<number, Stretch[]>): Suspect[] {
  if (groups.size === 0) return [];
  const { text } = scene;
  const doubted = (stretch: Stretch): Suspect => {
    return { stretch, unpainted: false, faint: true, certain: false, covers: [], patches: [] };
  };
  const members = [...groups.values()];
  const samples = members.map((group: Stretch[]): Suspect => doubted(sampleOf(text, group)));
  const sightings = new Uint8Array(text.glyphs.count);
  // Decoding a scan to check its stamp would cost more than all the rest of the page.
  const pictures = text.content.pictures.map(({ order }: Picture): number => order);
  sight(scene, samples, sightings, pictures);
  return members.flatMap((group: Stretch[], at: number): Suspect[] =>
    isUnseen(samples[at], sightings) ? group.map(doubted) : [],
  );
}

/** One letter, from the shortest stretch: drawing costs by the glyph. */
function sampleOf(text: PageText, group: readonly Stretch[]): Stretch {
  const cost = ({ from, to }: Stretch): number => to - from + (isAlphanumeric(text.glyphs.code[from]) ? 0 : 1000);
  const stretch = group.reduce((best: Stretch, next: Stretch): Stretch => (cost(next) < cost(best) ? next : best));
  return Object.assign(movedTo(text.box(stretch.from), stretch), { to: stretch.from + 1 });
}

function isUnseen({ stretch }: Suspect, sightings: Uint8Array): boolean {
  return !sightings.subarray(stretch.from, stretch.to).includes(Sighting.SEEN);
}

/** Light lettering on artwork that shows well elsewhere on the page was not meant to hide, so it gets a closer look. */
function findStrays({ stretches }: PageText, suspects: readonly Suspect[], sightings: Uint8Array): Suspect[] {
  const isLight = ({ run }: Stretch): boolean => lightness(run.fill) > LIGHT_INK;
  const lost = suspects.filter(
    (suspect: Suspect): boolean =>
      !suspect.certain && suspect.covers.length === 0 && isLight(suspect.stretch) && isUnseen(suspect, sightings),
  );
  if (lost.length === 0) return lost;
  const styleOf = ({ run }: Stretch): string => `${run.font.name} ${run.size.toFixed(1)} ${run.fill}`;
  const shows = (stretch: Stretch): boolean => isLight(stretch) && sightings[stretch.from] === Sighting.SEEN;
  const styles = new Set(stretches.filter(shows).map(styleOf));
  return lost.filter(({ stretch }: Suspect): boolean => styles.has(styleOf(stretch))).map(asStray);
}

function asStray({ stretch, unpainted, faint, certain, clip, cut, covers, patches }: Suspect): Suspect {
  return { stretch, unpainted, faint, certain, clip, cut, covers, patches, least: STRAYED_LABEL };
}

function liesOnArtwork({ text: { page }, probe }: Scene, { covers, patches, unpainted }: Suspect): boolean {
  const isLarge = (patch: Patch): boolean => isPhoto(patch) && areaOf(patch) >= LARGE_PICTURE * areaOf(page);
  // A browser draws gradient lettering as a rectangle under a mask, and lays clear text over it.
  const mayBeLettering = (patch: Patch): boolean => {
    if (!isBlock(patch)) return true;
    const { blended, group } = probe.effectsOf(patch.order);
    return blended || group !== undefined;
  };
  if (unpainted) return patches.some(mayBeLettering) && !covers.some(isBlock);
  return covers.length > 0 ? covers.every(isLarge) : patches.some(isLarge);
}

/** As at the page's edge, a line that is cut off by its cell or frame is kept whole. */
function keepOverflow({ text, probe }: Scene, { stretch, clip, faint, covers }: Suspect, sightings: Uint8Array): void {
  if (!clip || faint || covers.length > 0) return;
  const { from, to } = stretch;
  const before = text.continuesLine(from) ? text.content.runs[text.glyphs.run[from - 1]] : undefined;
  const sharesCell =
    before && (overlaps(text.box(from - 1), clip) || isSameBox(probe.effectsOf(before.order).clip, clip));
  const carriesOn = sharesCell && sightings[from - 1] === Sighting.SEEN;
  if (!carriesOn && !sightings.subarray(from, to).includes(Sighting.SEEN)) return;
  for (let at = from; at < to; at++) if (sightings[at] === Sighting.NO_TRACE) sightings[at] = Sighting.SEEN;
}

function isSameBox(a: Box | undefined, b: Box): boolean {
  return a !== undefined && contains(a, b) && contains(b, a);
}

/** Only a box can hide part of a word. Anything else must hide all of it. */
function judgeWords(text: PageText, suspects: readonly Suspect[], sightings: Uint8Array, verdicts: Uint8Array): void {
  const { count, flags, code, run } = text.glyphs;
  const { runs } = text.content;
  const suspected = new Uint8Array(count);
  for (const { stretch } of suspects) suspected.fill(1, stretch.from, stretch.to);
  const goesOn = (at: number): boolean =>
    !(flags[at] & SEPARATED) && suspected[at] === suspected[at - 1] && runs[run[at]].fill === runs[run[at - 1]].fill;
  for (let from = 0, to = 0; from < count; from = to) {
    let unseen = 0;
    let hidesLetter = false;
    do {
      if (sightings[to] !== Sighting.SEEN) unseen++;
      hidesLetter ||= sightings[to] > Sighting.NO_TRACE && isAlphanumeric(code[to]);
    } while (++to < count && goesOn(to));
    for (let at = from; unseen > 0 && at < to; at++) {
      const hidden = unseen === to - from || (hidesLetter && sightings[at] > Sighting.NO_TRACE);
      if (hidden) verdicts[at] ||= sightings[at] === Sighting.BOXED ? Verdict.REDACTED : Verdict.HIDDEN;
    }
  }
}
