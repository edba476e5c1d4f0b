import { UNDERSCORE } from "../../core/characters.ts";
import { areaOf, type Box, grown, heightOf, overlaps, widthOf } from "../../core/geometry.ts";
import type { Shape } from "../../model/page-content.ts";
import type { Stretch } from "../visibility/page-text.ts";
import { bodyOf, glyphsIn, holdsMiddle, type InkScene, isInked } from "./figure.ts";

/** Above all the text, a logo may reach this share of the way down the page, and take this share of it. */
const LOGO = { down: 0.25, area: 0.04 };
/** Ink that is this many times as wide as high is a line of lettering, wherever it stands in the body. */
export const LINE_ASPECT = 8;
/** Points from ink to the label before it, to the line that it is written on, and to the text above and below it. */
const REACH = { label: 48, line: 6, text: 14 };
/** A line to sign on takes no more of the page's width, unlike the rule of a letterhead, and is no thicker in points. */
const SIGNATURE_LINE = { longest: 0.5, thickest: 1.6, underscores: 3 };
const COLONS = [0x3a, 0xff1a];

/** It stands where a logo would, and the text around it leaves no place for it to fill. */
export function isLogo(scene: InkScene, box: Box): boolean {
  if (!isInLogoPlace(scene, box)) return false;
  return !fillsBlank(scene, box) && !isOnSignatureLine(scene, box) && !isBetweenLines(scene, box);
}

/** In a margin, or small and above all the text. */
function isInLogoPlace({ text, shown }: InkScene, box: Box): boolean {
  const body = bodyOf(text.page);
  if (!holdsMiddle(body, box)) return true;
  if (box.bottom > LOGO.down * text.page.bottom || areaOf(box) > LOGO.area * areaOf(text.page)) return false;
  if (widthOf(box) > LINE_ASPECT * heightOf(box)) return false;
  return !shown.some((stretch: Stretch): boolean => stretch.bottom <= box.top && overlaps(stretch, body));
}

/** Where a letterhead is, whose crest may look like a seal and whose name like handwriting. */
export function isAtHead(page: Box, box: Box): boolean {
  return box.top <= LOGO.down * page.bottom;
}

/** It follows a label such as `By:`, or is written on a row of underscores. */
export function fillsBlank(scene: InkScene, box: Box): boolean {
  const { code, right } = scene.text.glyphs;
  const before = glyphsIn(scene, { ...box, left: box.left - REACH.label, right: box.left });
  const last = before.reduce((a: number, b: number): number => (right[b] > right[a] ? b : a), before[0]);
  return COLONS.includes(code[last]) || isOnUnderscores(scene, box);
}

export function isOnUnderscores(scene: InkScene, box: Box): boolean {
  const { code, left, right } = scene.text.glyphs;
  const isBlank = (at: number): boolean => code[at] === UNDERSCORE;
  const foot = footOf(box);
  if (glyphsIn(scene, foot).filter(isBlank).length < SIGNATURE_LINE.underscores) return false;
  const row = glyphsIn(scene, grown(foot, Infinity, 0)).filter(isBlank);
  const length = row.reduce((sum: number, at: number): number => sum + right[at] - left[at], 0);
  // Two parties may sign side by side, but a typed rule has no break.
  const isBroken = row.some((at: number, place: number): boolean => left[at] - right[row[place - 1]] > REACH.line);
  return isBroken || length <= SIGNATURE_LINE.longest * widthOf(scene.text.page);
}

/** A short rule with a name or a caption under it, or a label before it. */
function isOnSignatureLine(scene: InkScene, box: Box): boolean {
  const { content, page } = scene.text;
  const foot = footOf(box);
  return content.shapes.some((rule: Shape): boolean => {
    if (heightOf(rule) > SIGNATURE_LINE.thickest || !overlaps(rule, foot) || !isInked(rule)) return false;
    if (widthOf(rule) < widthOf(box) / 2 || widthOf(rule) > SIGNATURE_LINE.longest * widthOf(page)) return false;
    const under = { left: rule.left, top: rule.bottom, right: rule.right, bottom: rule.bottom + REACH.text };
    const before = { left: rule.left - REACH.text, top: rule.top - REACH.text, right: rule.left, bottom: rule.top };
    return glyphsIn(scene, under).length + glyphsIn(scene, before).length > 0;
  });
}

/** As a signature is between the close of a letter and the name. */
function isBetweenLines(scene: InkScene, box: Box): boolean {
  const hasText = (top: number): boolean => glyphsIn(scene, { ...box, top, bottom: top + REACH.text }).length > 0;
  return hasText(box.top - REACH.text) && hasText(box.bottom);
}

function footOf({ left, top, right, bottom }: Box): Box {
  return { left, top: (top + bottom) / 2, right, bottom: bottom + REACH.line };
}
