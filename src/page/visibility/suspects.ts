import { type Box, contains, heightOf, widthOf } from "../../core/geometry.ts";
import type { Color } from "../../model/page-content.ts";
import type { Effects, PageProbe } from "../../model/page-probe.ts";
import { Backdrops } from "./backdrops.ts";
import type { BoxIndex } from "./box-index.ts";
import { alphaOf, BLACK, contrast, lightness, PAPER } from "./color.ts";
import { type PageText, type Stretch, upright } from "./page-text.ts";
import { canCover, isBlock, type Patch } from "./paint.ts";

/** Text that moves its background by no more than this, of 255, cannot be read. */
const FAINT = 20;
/** From this size in points, as in a watermark, a much paler tint still reads. */
const DISPLAY_TYPE = { size: 24, faint: 5 };
/** A dark box no higher than this many ems, under text of its own colour, is a redaction bar. */
const BAR = { ems: 3, lightness: 80 };
/** Ems by which paint may reach into a line's box and touch none of its letters. */
const LEADING = 0.3;
/** A larger shape that is no rectangle may well miss text that lies within its bounds. */
const BADGE_EMS = 6;
/** Layers of paint that are considered for one stretch, from the top. */
const MOST_PATCHES = 160;
/** Inks for which a page's paint is sifted, since each goes through all of it. */
const MOST_INKS = 4;

const RenderMode = { STROKE: 1, NOTHING: 3, STROKE_AND_CLIP: 5, CLIP: 7 } as const;

/** Text that may not show. Positions and colours raise the doubt, and a render settles it. */
export interface Suspect {
  stretch: Stretch;
  /** It paints nothing at all. */
  unpainted: boolean;
  /** It may be too faint, masked, or switched off. */
  faint: boolean;
  /** It is faint on a background that is known, so it counts as hidden where the pixels cannot tell. */
  certain: boolean;
  /** The least change by which it is seen, where that is not the usual one for its size. */
  least?: number;
  /** A clip that leaves out some of it. */
  clip?: Box;
  /** The shape of its clip may cut letters out of it. */
  cut?: boolean;
  /** Paint over some of it. */
  covers: Patch[];
  /** All the paint that it touches. */
  patches: readonly Patch[];
}

export interface Suspects {
  suspects: Suspect[];
  /** The other text, by the layer or form that it is in. */
  groups: Map<number, Stretch[]>;
}

/** The least change to its background by which text of this size can be seen. */
export function leastContrast(em: number): number {
  return (em >= DISPLAY_TYPE.size ? DISPLAY_TYPE.faint : FAINT) + 1;
}

export function findSuspects(
  text: PageText,
  stretches: readonly Stretch[],
  paint: Patch[],
  probe: PageProbe,
): Suspects {
  const index = text.indexOf(paint);
  const hazards = new Map<Color, BoxIndex<Patch>>();
  const backdrops = new Backdrops(text, probe);
  const found: Suspects = { suspects: [], groups: new Map() };
  for (let at = 0; at < stretches.length; at++) {
    if (at % 1024 === 1023) text.checkpoint();
    const stretch = stretches[at];
    const effects = probe.effectsOf(stretch.run.order);
    const { fill } = stretch.run;
    if (paint.length > 0 && hazards.size < MOST_INKS && !hazards.has(fill))
      hazards.set(fill, hazardsTo(text, fill, paint));
    const suspect = isPlain(stretch, effects, (hazards.get(fill) ?? index).near(coreOf(stretch)))
      ? undefined
      : examine(text, stretch, effects, topmost(index.near(coreOf(stretch))), probe, backdrops);
    if (suspect) found.suspects.push(suspect);
    else if (effects.group !== undefined) {
      const members = found.groups.get(effects.group);
      if (members) members.push(stretch);
      else found.groups.set(effects.group, [stretch]);
    }
  }
  return found;
}

/** The paint that may keep text in this ink from being plain. The shading of a table is seldom among it. */
function hazardsTo(text: PageText, ink: Color, paint: readonly Patch[]): BoxIndex<Patch> {
  let first = Infinity;
  for (const { order } of text.content.runs) first = Math.min(first, order);
  const hazards: Patch[] = [];
  for (const patch of paint) if (isHazard(patch, ink, first)) hazards.push(patch);
  return text.indexOf(hazards);
}

function isHazard({ order, color }: Patch, ink: Color, textOrder: number): boolean {
  return order > textOrder || color === undefined || contrast(ink, color) <= FAINT;
}

function topmost(patches: readonly Patch[]): readonly Patch[] {
  if (patches.length <= MOST_PATCHES) return patches;
  return patches.toSorted((a: Patch, b: Patch): number => b.order - a.order).slice(0, MOST_PATCHES);
}

export function coreOf({ left, top, right, bottom, em }: Stretch): Box {
  const across = Math.min(LEADING * em, (right - left) / 2);
  const down = Math.min(LEADING * em, (bottom - top) / 2);
  return { left: left + across, top: top + down, right: right - across, bottom: bottom - down };
}

/** Nearly all text: filled, with nothing over it, and clear against the paper and against all that is under it. */
function isPlain(stretch: Stretch, effects: Effects, patches: readonly Patch[]): boolean {
  const { run } = stretch;
  if (run.renderMode !== 0 || effects.blended || effects.formFill !== undefined) return false;
  if (effects.clip && (effects.shaped || !contains(effects.clip, stretch))) return false;
  for (const patch of patches) if (isHazard(patch, run.fill, run.order)) return false;
  return contrast(run.fill, PAPER) > FAINT;
}

function examine(
  text: PageText,
  stretch: Stretch,
  effects: Effects,
  patches: readonly Patch[],
  probe: PageProbe,
  backdrops: Backdrops,
): Suspect | undefined {
  const { renderMode, fill, order } = stretch.run;
  const above = (patch: Patch): boolean => patch.order > order;
  // Text that clips is filled by what is painted next, as gradient lettering is.
  if (renderMode === RenderMode.CLIP && patches.some(above)) return undefined;
  const stroked = renderMode === RenderMode.STROKE || renderMode === RenderMode.STROKE_AND_CLIP;
  const unpainted = renderMode === RenderMode.NOTHING || renderMode === RenderMode.CLIP || alphaOf(fill) === 0;

  const ground = groundOf(stretch, patches, probe);
  const lostOn = (color: Color): boolean => contrast(fill, color) < leastContrast(stretch.em);
  const lostOnGround = lostOn(ground?.color ?? PAPER);
  // A picture under all of the text stands in for the paper.
  const isOnPicture = (patch: Patch): boolean =>
    patch.color === undefined &&
    patch.order < order &&
    patch.order > (ground?.order ?? 0) &&
    contains(patch, coreOf(stretch));
  const hasPictureBehind = lostOnGround && !ground && patches.some(isOnPicture) && !patches.some(above);
  let faint = unpainted || stroked || (lostOnGround && !hasPictureBehind) || mayBeTransparent(stretch, effects);
  let mixed = ground?.kind === "blob";
  const covers: Patch[] = [];
  for (const patch of patches) {
    if (patch.order <= (ground?.order ?? 0)) continue;
    if (above(patch) ? canCover(patch) : isBar(patch, stretch) && lostOn(patch.color ?? PAPER)) {
      if (touchesGlyph(text, stretch, patch)) covers.push(patch);
    }
    if (above(patch)) continue;
    mixed = true;
    faint ||= patch.color === undefined ? backdrops.mayHide(patch, coreOf(stretch), fill) : lostOn(patch.color);
  }
  if (ground && lostOnGround && isBar(ground, stretch)) covers.push(ground);
  const clip = effects.clip && !contains(effects.clip, coreOf(stretch)) ? effects.clip : undefined;
  const cut = effects.shaped && probe.mayCut(order, coreOf(stretch));
  if (!faint && !clip && !cut && covers.length === 0) return undefined;
  const certain =
    renderMode === 0 ? unpainted || (lostOnGround && !mixed) : renderMode >= RenderMode.NOTHING && unpainted;
  return { stretch, unpainted, faint, certain, clip, cut, covers, patches };
}

/** The topmost plain rectangle under the whole stretch, or a badge that is not much higher than its text. */
function groundOf(stretch: Stretch, patches: readonly Patch[], probe: PageProbe): Patch | undefined {
  let ground: Patch | undefined;
  if (patches.length === 0) return ground;
  const core = coreOf(stretch);
  for (const patch of patches) {
    const between = patch.order < stretch.run.order && patch.order > (ground?.order ?? 0);
    if (between && (isBlock(patch) || isBadge(patch, stretch)) && contains(patch, core)) ground = patch;
  }
  if (!ground) return ground;
  const { clip, blended, group } = probe.effectsOf(ground.order);
  const isThere = !blended && (!clip || contains(clip, core));
  return isThere && (group === undefined || group === probe.effectsOf(stretch.run.order).group) ? ground : undefined;
}

/** Opacity of its own is part of its colour. PDFium reports text that takes its form's colour as black. */
function mayBeTransparent({ run, em }: Stretch, { blended, formFill }: Effects): boolean {
  if (blended && alphaOf(run.fill) === 0xff) return true;
  if (formFill === undefined) return false;
  return contrast(run.fill === BLACK ? formFill : (run.fill & ~0xff) | alphaOf(formFill), PAPER) < leastContrast(em);
}

function isBadge(patch: Patch, { em }: Stretch): boolean {
  return patch.kind === "blob" && Math.min(widthOf(patch), heightOf(patch)) <= BADGE_EMS * em;
}

function isBar(patch: Patch, { run, em }: Stretch): boolean {
  return lightness(patch.color ?? PAPER) < BAR.lightness && heightOf(upright(patch, run.angle)) <= BAR.ems * em;
}

function touchesGlyph(text: PageText, stretch: Stretch, area: Box): boolean {
  for (let at = stretch.from; at < stretch.to; at++) if (text.liesIn(area, at, stretch)) return true;
  return false;
}
