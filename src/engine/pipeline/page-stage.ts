import type { Checkpoint } from "../../core/deadline.ts";
import { type ErrorRecord, toRecord } from "../../core/error-record.ts";
import { PdfError, type PdfErrorCode } from "../../core/errors.ts";
import { withLead } from "../../core/message.ts";
import { makeBlanksWhenDue } from "../../core/resident.ts";
import { withScratch } from "../../core/scratch.ts";
import type { PdfWarning } from "../../core/warnings.ts";
import { keepYoung } from "../../core/young.ts";
import type { Block } from "../../model/blocks.ts";
import type { ImageReason, PageOcr } from "../../model/document.ts";
import type { Figure } from "../../page/figures/figure.ts";
import { layoutPage, type PageLayout } from "../../page/layout.ts";
import { writePlainText } from "../../page/plain-text.ts";
import type { EngineDocument } from "../../pdfium/document.ts";
import { hasFullLayer } from "./ocr/layer.ts";
import { findTargets } from "./ocr/targets.ts";
import { type ClosedPage, type PageSettings, readAndClose } from "./see-page.ts";
import type { ExtractSettings } from "./settings.ts";

const PAGE_FAULTS: readonly PdfErrorCode[] = [
  "format",
  "memory_limit",
  "glyph_limit",
  "path_limit",
  "timeout",
  "budget",
];

/** What is kept of a page once its glyphs are dropped. Plain data, so that it can cross threads. */
export interface PageReading {
  number: number;
  label?: string;
  size?: { width: number; height: number };
  /** How much text the page carries, in characters. */
  chars: number;
  /** In the `text` format. */
  text?: string;
  /** In the `markdown` format. */
  layout?: PageLayout;
  /** Blocks that are not printed on the page: those that open it, and those that follow the block they are on. */
  preface?: Block[];
  comments?: Block[];
  figures?: Figure[];
  imageReason?: ImageReason;
  needsOcr?: boolean;
  transcribed?: boolean;
  ocr?: PageOcr;
  /** OCR has read all that the page's `imageReason` is about, so it needs no image. */
  explained?: boolean;
  /** Degrees clockwise by which the scan is skewed. Its layout is level. */
  skew?: number;
  /** What stopped the page. */
  unreadable?: ErrorRecord;
  warnings: PdfWarning[];
}

/** A fault that costs one page. If it was the call's deadline, the call's next checkpoint says so again. */
export function isPageFault(error: unknown): error is PdfError {
  return error instanceof PdfError && PAGE_FAULTS.includes(error.code);
}

export function readPage(
  document: EngineDocument,
  number: number,
  settings: ExtractSettings,
  checkpoint: Checkpoint,
): PageReading {
  makeBlanksWhenDue();
  try {
    return withScratch((): PageReading => {
      const closed = readAndClose(document, number, settings, checkpoint);
      const targets = settings.ocr === "off" ? [] : findTargets(closed);
      const needsOcr = targets === "page" || targets.length > 0;
      const transcribed = closed.transcribed && closed.imageReason === "scan" && hasFullLayer(closed.content);
      return Object.assign(layOut(closed, settings, checkpoint), { needsOcr, transcribed });
    });
  } catch (error) {
    if (!isPageFault(error)) throw error;
    const message = withLead(`Page ${number} was left out. `, error);
    const warning: PdfWarning = { code: "page_unreadable", ...message, pages: [number], errorCode: error.code };
    return { number, chars: 0, unreadable: toRecord(error), warnings: [warning] };
  }
}

export function layOut(page: ClosedPage, settings: PageSettings, checkpoint: Checkpoint): PageReading {
  const { content, declared, label, preface, comments, figures, imageReason, warnings } = page;
  const isPlain = settings.format === "text";
  return keepYoung({
    number: content.number,
    label,
    size: { width: content.width, height: content.height },
    chars: content.glyphs.count,
    text: isPlain ? writePlainText(content, settings.hiddenText, checkpoint) : undefined,
    layout: isPlain ? undefined : layoutPage(content, checkpoint, declared),
    preface,
    comments,
    figures,
    imageReason,
    warnings,
  });
}
