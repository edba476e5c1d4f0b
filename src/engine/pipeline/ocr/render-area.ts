import type { Checkpoint } from "../../../core/deadline.ts";
import { areaOf, type Box, heightOf, intersection, POINTS_PER_INCH, widthOf } from "../../../core/geometry.ts";
import { MEBIBYTE } from "../../../core/limits.ts";
import { GlyphFlag, type PageContent, type Picture, type TextRun } from "../../../model/page-content.ts";
import { padded } from "../../../ocr/boxes.ts";
import { erase, type Grey, toGrey } from "../../../ocr/grey.ts";
import type { EngineDocument } from "../../../pdfium/document.ts";
import type { LoadedPage } from "../../../pdfium/page.ts";
import { Probe } from "../../../pdfium/probe.ts";
import { readObjects } from "../../../pdfium/read-objects.ts";
import { renderWithout } from "../../../pdfium/render-scan.ts";
import { toPixels } from "../pixel-budget.ts";
import { areaJob } from "../render-job.ts";

/** A coarser image is enlarged to the first. Shapes are drawn at the second, and a finer image is reduced to it. */
const DPI = { least: 200, usual: 300 };
/** An image of `enough` pixels is never enlarged, and one of `fine` never reduced: its page may be of any size. */
const PIXELS = { enough: 4_000_000, fine: 6_000_000, most: 16_000_000 };
/** A picture is enlarged by this factor: a shrunken screenshot has a high resolution, and still few pixels to a letter. */
const ENLARGED = 2;
/** What a pixel takes in all: PDFium's bitmap, the decoded image, our grey copies, and Tesseract's. */
const BYTES_PER_PIXEL = 24;
const LONGEST_SIDE = 20_000;
/** An image with less of the area than this says nothing of its resolution. */
const LEAST_SHARE = 0.02;
/** Points around a figure, so that no letter touches the image's edge. */
const MARGIN = 2;

export interface AreaImage {
  image: Grey;
  /** What the image shows, to the pixel. */
  area: Box;
  /** Pixels per point. */
  scale: number;
}

/** Draws an area as a person sees it, but for the text that is already read. */
export function renderArea(
  document: EngineDocument,
  content: PageContent,
  target: Box,
  checkpoint: Checkpoint,
): AreaImage {
  const wanted = intersection(padded(target, MARGIN), {
    left: 0,
    top: 0,
    right: content.width,
    bottom: content.height,
  });
  return document.withPage(content.number, checkpoint, (page: LoadedPage): AreaImage => {
    const objects = readObjects(page);
    const scale = chooseScale(page, new Probe(page, objects, []), content.pictures, wanted);
    const planned = { scale, width: toPixels(widthOf(wanted), scale), height: toPixels(heightOf(wanted), scale) };
    const job = areaJob(page, wanted, planned, false);
    // A watermark cannot be cut out of the pixels without what it crosses.
    const slanted = content.runs.flatMap(({ angle, order }: TextRun): number[] => (angle % 90 && order ? [order] : []));
    const image = renderWithout(page, objects, slanted, job, toGrey);
    const [left, top] = [-job.page.left / scale, -job.page.top / scale];
    const rendered = {
      image,
      scale,
      area: { left, top, right: left + image.width / scale, bottom: top + image.height / scale },
    };
    eraseGlyphs(rendered, content);
    return rendered;
  });
}

function chooseScale(
  { limits, width, height }: LoadedPage,
  probe: Probe,
  pictures: readonly Picture[],
  area: Box,
): number {
  const scaleFor = (pixels: number): number => Math.sqrt(pixels / areaOf(area));
  const own = pictures
    .filter((picture: Picture): boolean => areaOf(intersection(picture, area)) >= LEAST_SHARE * areaOf(area))
    .reduce(
      (most: number, picture: Picture): number =>
        Math.max(most, Math.sqrt(probe.pixelsOf(picture.order) / areaOf(picture))),
      0,
    );
  const isPage = widthOf(area) >= width && heightOf(area) >= height;
  const usual = DPI.usual / POINTS_PER_INCH;
  const least = Math.min(Math.max(DPI.least / POINTS_PER_INCH, isPage ? 0 : ENLARGED * own), scaleFor(PIXELS.enough));
  const wanted = Math.min(Math.max(own || usual, least), Math.max(usual, scaleFor(PIXELS.fine)));
  // Each side is rounded up.
  const pixels =
    0.99 * Math.min(PIXELS.most, limits.maxRenderPixels, (limits.maxMemoryMb * MEBIBYTE) / BYTES_PER_PIXEL);
  return Math.min(wanted, scaleFor(pixels), LONGEST_SIDE / Math.max(widthOf(area), heightOf(area)));
}

function eraseGlyphs({ image, area, scale }: AreaImage, { glyphs, runs }: PageContent): void {
  for (let at = 0; at < glyphs.count; at++) {
    if (runs[glyphs.run[at]].angle % 90 !== 0 || glyphs.flags[at] & GlyphFlag.HIDDEN) continue;
    erase(image, {
      left: (glyphs.left[at] - area.left) * scale - 1,
      top: (glyphs.top[at] - area.top) * scale,
      right: (glyphs.right[at] - area.left) * scale + 1,
      bottom: (glyphs.bottom[at] - area.top) * scale,
    });
  }
}
