import { areaOf, type Box, overlaps } from "../../core/geometry.ts";
import { mapList } from "../../core/lists.ts";
import { bodyOf } from "../figures/figure.ts";
import { hasDetail } from "../figures/pictures.ts";
import type { Stretch } from "./page-text.ts";
import { isPhoto, type Patch } from "./paint.ts";
import { findTranscripts, type Scene, Sighting, sight } from "./sightings.ts";
import type { Suspect } from "./suspects.ts";

/** Share of the page that pictures must take for it to be a scan. */
const SCAN = 0.25;
/** Share of the page from which one picture in a scan format needs no render to count as the scan. */
const WHOLE_PAGE = 0.8;
/** Stretches that are rendered to tell a scan from a see-through watermark or a blank patch. */
const SAMPLES = 3;

/**
 * The OCR layer of a scanned page: unpainted text on its picture, or any text under it. Each suspect's `covers`
 * are what lies on the scan. It is enough that the page has little other text: the words are compared with the
 * picture afterwards.
 */
export function findScanText(scene: Scene, suspects: readonly Suspect[], paint: readonly Patch[]): Suspect[] {
  const { text } = scene;
  if (suspects.length === 0) return [];
  const photos = paint.filter(isPhoto);
  if (totalArea(photos) < SCAN * areaOf(text.page)) return [];
  const candidates = suspects.filter(({ unpainted, patches, covers }: Suspect): boolean =>
    (unpainted ? patches : covers).some(isPhoto),
  );
  const inLayer = new Set(candidates.map(({ stretch }: Suspect): Stretch => stretch));
  const body = bodyOf(text.page);
  const others = text.stretches.filter(
    (stretch: Stretch): boolean => !inLayer.has(stretch) && stretch.run.angle % 90 === 0 && overlaps(stretch, body),
  );
  if (countGlyphs(inLayer) <= countGlyphs(others)) return [];
  if (others.length > 0 && !hasDetail(scene, body)) return [];
  const painted = candidates.filter(({ unpainted }: Suspect): boolean => !unpainted);
  const isPageScan = (photo: Patch): boolean =>
    areaOf(photo) >= WHOLE_PAGE * areaOf(text.page) && scene.probe.isScanFormat(photo.order);
  if (painted.length > 0 && !photos.some(isPageScan) && !liesUnderLettering(scene, painted))
    return mapList(candidates.filter(isUnpainted), onScan);
  return mapList(candidates, onScan);
}

function liesUnderLettering(scene: Scene, suspects: readonly Suspect[]): boolean {
  const length = ({ stretch }: Suspect): number => stretch.to - stretch.from;
  const samples = suspects.toSorted((a: Suspect, b: Suspect): number => length(b) - length(a)).slice(0, SAMPLES);
  const sightings = new Uint8Array(scene.text.glyphs.count);
  sight(scene, samples, sightings);
  const unseen = samples.filter(({ stretch }: Suspect): boolean => sightings[stretch.from] !== Sighting.SEEN);
  return findTranscripts(scene, unseen).length > 0;
}

function onScan({ stretch, unpainted, faint, certain, clip, cut, patches }: Suspect): Suspect {
  const scan = patches.filter(isPhoto).reduce((a: Patch, b: Patch): Patch => (areaOf(b) > areaOf(a) ? b : a));
  const liesOnScan = (patch: Patch): boolean => patch.order > scan.order && !isPhoto(patch);
  return { stretch, unpainted, faint, certain, clip, cut, covers: patches.filter(liesOnScan), patches };
}

function isUnpainted({ unpainted }: Suspect): boolean {
  return unpainted;
}

function totalArea(boxes: readonly Box[]): number {
  return boxes.reduce((sum: number, box: Box): number => sum + areaOf(box), 0);
}

function countGlyphs(stretches: Iterable<Stretch>): number {
  let count = 0;
  for (const { from, to } of stretches) count += to - from;
  return count;
}
