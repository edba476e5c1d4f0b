import { withLead } from "../../core/message.ts";
import { namePages } from "../../core/page-ranges.ts";
import type { PdfWarning } from "../../core/warnings.ts";
import { type ComparisonWarning, leadOf, type Version } from "../../model/comparison.ts";
import type { DocumentData, DocumentPage } from "../../model/document.ts";

/** What one version's reading warned of, and first the pages whose content the comparison has not seen. */
export function warningsOf(document: DocumentData, side: Version): ComparisonWarning[] {
  const lead = leadOf(side);
  const own = document.warnings
    .filter(({ code }: PdfWarning): boolean => code !== "images_needed")
    .map((warning: PdfWarning): ComparisonWarning => ({ ...warning, ...withLead(lead, warning), side }));
  const pages = unreadPages(document);
  if (pages.length === 0) return own;
  const message = `${lead}Some or all of the text of ${namePages(pages)} was not read, so a change there may be missed. Compare by eye.`;
  return [{ code: "pages_not_compared", message, pages, side }, ...own];
}

function unreadPages({ pages, pageCount, warnings }: DocumentData): number[] {
  // A picture is compared as a figure.
  const isRead = ({ size, imageReason, ocr }: DocumentPage): boolean =>
    size !== undefined && (ocr !== undefined || imageReason === undefined || imageReason === "picture");
  const read = new Set(pages.filter(isRead).map(({ number }: DocumentPage): number => number));
  for (const { code, pages: named } of warnings) {
    if (code === "xfa_form") read.clear();
    if (code === "ocr_incomplete" || code === "ocr_low_confidence") for (const page of named) read.delete(page);
  }
  return Array.from({ length: pageCount }, (_: unknown, index: number): number => index + 1).filter(
    (page: number): boolean => !read.has(page),
  );
}
