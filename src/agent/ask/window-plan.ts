import { POINTS_PER_INCH } from "../../core/geometry.ts";
import { numbersOf } from "../../core/page-ranges.ts";
import type { WrittenPage } from "../../engine/whole-text.ts";
import { takesImages } from "../providers/catalog.ts";
import type { Model } from "../providers/types.ts";
import { LEGIBLE_DPI, type Pictures } from "./excerpts.ts";
import { hasLittleText, loadOf, type PlannedPage, planRuns, type Run } from "./plan.ts";
import type { Settings } from "./settings.ts";
import { PATCH_SIDE } from "./tokens.ts";

/** Patches at an image's edges are only partly filled. */
const PIXELS_PER_TOKEN = 0.9 * PATCH_SIDE ** 2;
/** Eighteen Letter pages, which keeps a request of scans within the size that hosted providers take. */
const HOSTED_PIXELS = 16_000_000;

/** Pages that fit one request. */
export interface Window {
  pages: number[];
  pictures: Pictures;
  /** With its images as large as `pictures` lets them be. */
  tokens: number;
}

type WindowPage = PlannedPage & { number: number };

/** All the pages, in order, in as few requests as the budgets allow. */
export function planWindows(
  pages: readonly WrittenPage[],
  settings: Settings,
  { limits, builtIn }: Model,
  room: number,
): Window[] {
  const { pdfMaxPages, pdfMaxTextChars, pdfMaxPixels } = settings.windowBudgets;
  const pixels = pdfMaxPixels ?? (builtIn ? HOSTED_PIXELS : settings.pdfMaxPixels);
  const budget = { pages: pdfMaxPages, chars: pdfMaxTextChars, images: limits.maxImages, pixels, tokens: room };
  const allImages = hasLittleText(pages);
  const toPixels = (points: number): number => Math.ceil((points * LEGIBLE_DPI) / POINTS_PER_INCH);
  const planned = pages.map(({ number, text, size, imageReason }: WrittenPage): WindowPage => {
    const isShown = size && takesImages(limits) && (allImages || imageReason !== undefined);
    return { number, text, ...(isShown && { image: { width: toPixels(size.width), height: toPixels(size.height) } }) };
  });
  return Array.from(planRuns(planned, budget), ({ pages: inRun, load }: Run<WindowPage>): Window => {
    const forText = inRun.reduce((sum: number, { text }: WindowPage): number => sum + loadOf({ text }).tokens, 0);
    // What the text leaves goes to sharper images.
    const affordable = Math.max(1, Math.floor((room - forText) * PIXELS_PER_TOKEN));
    const maxPixels = Math.min(
      pixels,
      Math.max(settings.pdfMaxPixels, load.pixels),
      Math.max(affordable, load.tokens <= room ? load.pixels : 1),
    );
    return {
      pages: numbersOf(inRun),
      pictures: { pages: numbersOf(inRun.filter(({ image }: WindowPage): boolean => image !== undefined)), maxPixels },
      tokens: Math.min(
        Math.max(room, load.tokens),
        forText + (load.images > 0 ? Math.ceil(maxPixels / PIXELS_PER_TOKEN) : 0),
      ),
    };
  });
}
