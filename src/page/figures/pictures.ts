import { areaOf, type Box, grown, heightOf, intersection, overlaps, widthOf } from "../../core/geometry.ts";
import type { Stretch } from "../visibility/page-text.ts";
import type { Patch } from "../visibility/paint.ts";
import type { Scene } from "../visibility/sightings.ts";
import { type Cluster, cluster } from "./clusters.ts";
import { bodyOf, glyphsIn, type InkScene, type Region, regionOf, textShare } from "./figure.ts";
import { isImprint, isSealImprint } from "./imprints.ts";
import { fillsBlank, isLogo, isOnUnderscores } from "./logos.ts";
import { isSealSized } from "./seals.ts";

/** Shares of the page that pictures must take to be a scan, to count wherever they stand, and on a page without text. */
const PICTURES = { scan: 0.6, large: 0.07, alone: 0.01 };
/** A picture with this share of it under text is a background. With less than the second, it is not. */
const BACKGROUND = { certain: 0.12, possible: 0.005 };
/** Between the two, the pixels decide: a background has fewer edges than this, at this contrast and size. */
const DETAIL = { edges: 0.001, contrast: 48, pixels: 400_000 };
/** Of an area that takes the `least` share of the page, a band is drawn first: it mostly has edges enough for all. */
const SAMPLE = { least: 0.1, share: 0.125 };
/** A tint compresses to less. A picture that does not, and is too small to be the paper, needs no decoding to tell. */
const BUSY = { bytesPerPixel: 0.08, largest: 0.25 };
/** Pictures that are weighed or rendered on one page. PDFium copies the whole image to tell its size. */
const MOST_EXAMINED = 16;
/** Pictures in a logo's place that get a thumbnail on one page, and as many again that may be seals. */
const MOST_LOGOS = 6;
/** In points: a thinner picture is a rule, and one that is no longer than the second is an icon. Under text, one below the third is a badge, and no seal. */
const SIZE = { rule: 6, icon: 28, badge: 50 };
/** A picture this many times as long as wide may be a band of colour, and is no icon. */
const ASPECT = { band: 4, icon: 1.2 };
/** Points between the strips or tiles of one picture, and that its own edge takes in a render. */
const SEAM = 2;

/** The pictures that show something of their own, or `"scan"` where they are the page itself. */
export function findPictures(scene: InkScene, photos: readonly Patch[]): Region[] | "scan" {
  if (photos.length === 0) return [];
  const { page, checkpoint } = scene.text;
  const body = bodyOf(page);
  const share = (some: readonly Box[], area: Box): number =>
    some.reduce((sum: number, photo: Box): number => sum + areaOf(intersection(photo, area)), 0) / areaOf(page);
  const toRegion = (box: Box): Region => regionOf("picture", box);
  if (!scene.shown.some((stretch: Stretch): boolean => stretch.run.angle % 90 === 0 && overlaps(stretch, body))) {
    if (share(photos, page) >= PICTURES.scan) return "scan";
    const area = scene.shown.length > 0 ? body : page;
    const inside = photos.filter((photo: Patch): boolean => overlaps(photo, area));
    if (share(photos, area) >= PICTURES.alone) return cluster(inside, SEAM, checkpoint).map(toRegion);
  }

  // A signature lies on its row of underscores, and is no background for that.
  const isSignature = (photo: Patch): boolean =>
    areaOf(photo) < PICTURES.large * areaOf(page) && isOnUnderscores(scene, photo);
  const bare = photos.filter(
    (photo: Patch): boolean => textShare(scene, photo) < BACKGROUND.certain || isSignature(photo),
  );
  const isPageSized = (photo: Box): boolean => areaOf(photo) >= PICTURES.scan * areaOf(page);
  const wholePages = bare.filter(isPageSized);
  const isBlank = (box: Box): boolean => textShare(scene, intersection(box, body)) < BACKGROUND.possible;
  if (wholePages.length > 0 && (wholePages.some(isBlank) || hasDetail(scene, body, photos.filter(isInset))))
    return "scan";

  let [examined, logos, seals] = [0, 0, 0];
  const isSeal = (photo: Patch): boolean => isSealSized(photo) && ++seals <= MOST_LOGOS && isSealImprint(scene, photo);
  const isFigure = (group: Cluster<Patch>): boolean => {
    const isLarge = share(group.members, body) >= PICTURES.large;
    if (!isLarge && isOrnament(scene, group)) return false;
    if (!isLarge && isLogo(scene, group)) {
      // A seal may touch a signature. The tiles of one logo are not looked at.
      if (group.members.length === 2) return group.members.some(isSeal);
      return group.members.length === 1 && ++logos <= MOST_LOGOS && isImprint(scene, group.members[0]);
    }
    if (++examined > MOST_EXAMINED || (isBlank(group) && (isLarge || !isBand(group)))) return true;
    return isBusy(scene, group.members[0]) || hasDetail(scene, grown(intersection(group, page), -SEAM));
  };
  const figures = cluster(bare.filter(isInset), SEAM, checkpoint).filter(isFigure);
  // A seal is often pressed on the name of its owner, and is no background for that.
  const mayBeOnName = (photo: Patch): boolean =>
    isSealSized(photo) &&
    Math.min(widthOf(photo), heightOf(photo)) >= SIZE.badge &&
    textShare(scene, photo) >= BACKGROUND.possible &&
    !figures.some((figure: Box): boolean => overlaps(figure, photo));
  return [...figures, ...photos.filter(mayBeOnName).filter(isSeal)].map(toRegion);

  function isInset(photo: Box): boolean {
    return !isPageSized(photo);
  }
}

/** A strip is a band of colour or a line of text, and only its pixels tell which. */
function isBand(box: Box): boolean {
  return Math.max(widthOf(box), heightOf(box)) >= ASPECT.band * Math.min(widthOf(box), heightOf(box));
}

/** A rule, a bullet or an icon. A small picture between two words stands for a word or a sign, and one in a blank for initials. */
function isOrnament(scene: InkScene, box: Box): boolean {
  const [width, height] = [widthOf(box), heightOf(box)];
  if (Math.min(width, height) < SIZE.rule) return true;
  if (Math.max(width, height) > SIZE.icon) return false;
  if (width > ASPECT.icon * height && fillsBlank(scene, box)) return false;
  const hasText = (left: number): boolean => glyphsIn(scene, { ...box, left, right: left + height }).length > 0;
  return !hasText(box.left - height) || !hasText(box.right);
}

function isBusy({ probe, text }: Scene, photo: Patch): boolean {
  text.checkpoint();
  const isSmall = areaOf(photo) < BUSY.largest * areaOf(text.page);
  return isSmall && probe.compressedBytesOf(photo.order) >= BUSY.bytesPerPixel * probe.pixelsOf(photo.order);
}

/** Whether the area shows more than a tint, leaving aside its text and the paint in `without`. */
export function hasDetail({ camera, text }: Scene, area: Box, without: readonly { order: number }[] = []): boolean {
  const scale = Math.sqrt(DETAIL.pixels / areaOf(text.page));
  const omissions = { text: true, objects: without.map(({ order }): number => order) };
  if (camera.isLight && areaOf(area) >= SAMPLE.least * areaOf(text.page)) {
    const band = grown(area, 0, (heightOf(area) * (SAMPLE.share - 1)) / 2);
    const sample = camera.shoot({ area: band, scale, share: SAMPLE.share }, omissions);
    if (sample && sample.edges(band, DETAIL.contrast) * SAMPLE.share >= DETAIL.edges) return true;
  }
  const shot = camera.shoot({ area, scale }, omissions);
  return !shot || shot.edges(area, DETAIL.contrast) >= DETAIL.edges;
}
