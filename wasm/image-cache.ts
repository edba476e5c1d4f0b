import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CPDF_PageImageCache::Entry::IsCacheValid`, with the wanted width, and then height, on the stack. */
const WANTED_WIDTH = "br_if $B27, local.get $l5, i32.load offset=24, local.get $l10, HERE, i32.lt_s, br_if $B27";
const WANTED_HEIGHT = "br_if $B27, local.get $l5, i32.load offset=28, local.get $l14, HERE, i32.lt_s, br_if $B27";
/** Byte offsets: of the image in the cache entry `$l4`, and of its full size in the image. */
const IMAGE = 12;
const FULL = { width: 12, height: 8 };

/**
 * PDFium decodes an image again whenever the cached one is smaller than the bitmap being drawn, even if it is all
 * there is. This wants no more pixels than the image has, so the trial renders of a page decode each image once.
 */
export function keepWholeImages(lines: Wat): string[] {
  const atMostFull = (wanted: string, offset: number): string => {
    const full = `(i32.load offset=${offset} (i32.load offset=${IMAGE} (local.get $l4)))`;
    return `${full} (i32.lt_s (local.get ${wanted}) ${full}) select`;
  };
  const patched = addAt(lines, WANTED_WIDTH, atMostFull("$l10", FULL.width));
  return addAt(patched, WANTED_HEIGHT, atMostFull("$l14", FULL.height));
}

/** In `CPDF_PageImageCache::Entry::ContinueGetCachedBitmap`: a larger image is not cached, and is drawn row by row. */
const LARGEST_CACHED = 59_999_999;

/** Exports `limitImageCache`, by which a host with little memory can lower that size. */
export function addImageCacheLimit(lines: Wat): string[] {
  return addFields(
    addAt(lines, `i32.const ${LARGEST_CACHED}, HERE`, "drop global.get $images.largest"),
    `(global $images.largest (mut i32) (i32.const ${LARGEST_CACHED}))
    (func (export "limitImageCache") (param $bytes i32)
      (global.set $images.largest (select (local.get $bytes) (i32.const ${LARGEST_CACHED})
        (i32.lt_u (local.get $bytes) (i32.const ${LARGEST_CACHED})))))`,
  );
}
