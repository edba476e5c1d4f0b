import { areaOf, type Box, intersection } from "../core/geometry.ts";
import type { DocumentData, DocumentPage } from "../model/document.ts";
import type { Region } from "../model/lines.ts";

export function pagesOf(regions: readonly Region[]): number[] {
  return [...new Set(regions.map(({ page }: Region): number => page))].sort((a: number, b: number): number => a - b);
}

/** Returns a test of whether OCR read any of the regions. */
export function createOcrTest({ pages }: Pick<DocumentData, "pages">): (regions: readonly Region[]) => boolean {
  const boxes = new Map(pages.map(({ number, ocr }: DocumentPage): [number, Box[]] => [number, ocr?.boxes ?? []]));
  // A place between two words has no width.
  const isRecognised = ({ page, box }: Region): boolean =>
    (boxes.get(page) ?? []).some(
      (read: Box): boolean => areaOf(intersection(read, { ...box, right: Math.max(box.right, box.left + 1) })) > 0,
    );
  return (regions: readonly Region[]): boolean => regions.some(isRecognised);
}
