import { type Checkpoint, startPageDeadline, timedOut } from "../../../core/deadline.ts";
import { toRecord } from "../../../core/error-record.ts";
import { finding } from "../../../core/findings.ts";
import { type Box, POINTS_PER_INCH } from "../../../core/geometry.ts";
import type { OcrWord } from "../../../core/ocr-engine.ts";
import { type Steps, waitFor } from "../../../core/steps.ts";
import type { PdfWarning } from "../../../core/warnings.ts";
import { GlyphFlag, type PageContent } from "../../../model/page-content.ts";
import { boxOf } from "../../../ocr/boxes.ts";
import { builtInReader } from "../../../ocr/built-in-reader.ts";
import { type Grey, toBitmap } from "../../../ocr/grey.ts";
import { hostReader } from "../../../ocr/host-reader.ts";
import { UNREADABLE } from "../../../ocr/legible.ts";
import { type Line, wordsOf } from "../../../ocr/lines.ts";
import { type Reader, readImage } from "../../../ocr/read-image.ts";
import { Tesseract } from "../../../ocr/tesseract.ts";
import { confidenceOf } from "../../../ocr/word.ts";
import type { Figure } from "../../../page/figures/figure.ts";
import { INVISIBLE } from "../../../page/text/word.ts";
import { rewrite } from "../../../page/visibility/rewrite.ts";
import { encodeBitmap } from "../../../png/encode.ts";
import type { Job } from "../job.ts";
import { isPageFault, layOut } from "../page-stage.ts";
import { type ClosedPage, readAndClose } from "../see-page.ts";
import { insertAreas, type ReadArea, toFigures } from "./insert.ts";
import type { Outcome } from "./outcome.ts";
import { renderArea } from "./render-area.ts";
import { findTargets } from "./targets.ts";
import { levelGlyphs } from "./tilt.ts";

/** What a page adds to the default deadline: several times what a dense one takes. */
const MS_PER_OCR_PAGE = 30_000;
/** What a page may take besides its usual share: enough for a broadsheet on a busy machine. */
const MOST_MS_PER_PAGE = 150_000;

/** Thrown out of a page whose letters find no engine. */
const NO_ENGINE = new Error("No OCR engine is loaded.");

/** Recognises the pages of one document on one thread. */
export class Recogniser {
  readonly #job: Job;
  #tesseract: Tesseract | undefined;

  constructor(job: Job) {
    this.#job = job;
  }

  *read(number: number): Steps<Outcome> {
    const job = this.#job;
    job.extendDeadline(job.ocr.msPerPage ?? MS_PER_OCR_PAGE);
    const ownTime = startPageDeadline(job.checkpoint, job.timeoutMs + 2 * MOST_MS_PER_PAGE);
    const checkpoint = (): void => {
      ownTime();
      if (job.isNearDeadline()) throw timedOut(job.timeoutMs);
    };
    try {
      return yield* this.#recognise(number, checkpoint);
    } catch (error) {
      this.close();
      if (error === NO_ENGINE) return { number, unavailable: true };
      if (!isPageFault(error)) throw error;
      return job.isNearDeadline() ? { number, late: true } : { number, error: toRecord(error) };
    }
  }

  close(): void {
    this.#tesseract?.wipe();
    this.#tesseract = undefined;
  }

  *#recognise(number: number, checkpoint: Checkpoint): Steps<Outcome> {
    const { document, settings } = this.#job;
    const closed = readAndClose(document, number, settings, checkpoint);
    const targets = findTargets(closed);
    const isPage = targets === "page";
    const content = isPage ? withoutStandIns(closed) : closed.content;
    const read = new Map<Box, ReadArea>();
    let doubtful = false;
    for (const target of isPage ? [{ left: 0, top: 0, right: content.width, bottom: content.height }] : targets) {
      const { image, ...placement } = renderArea(document, content, target, checkpoint);
      const dpi = placement.scale * POINTS_PER_INCH;
      const recognition = yield* readImage({ image, dpi, isPage }, this.#reader(number, dpi, checkpoint), checkpoint);
      if (recognition === "blank") {
        const reading = layOut({ ...closed, content }, settings, checkpoint);
        return { number, reading: { ...reading, ocr: { confidence: 1, boxes: [] }, explained: true } };
      }
      if (recognition?.lines.length) read.set(target, { placement, recognition });
      doubtful ||= isPage && Boolean(recognition?.doubtful);
    }
    const doubts = doubtful ? [finding("ocr_low_confidence", [number])] : [];
    if (read.size === 0 && !closed.transcribed) return { number, warnings: doubts };
    if (read.size === 0) {
      const warnings = closed.warnings.concat(finding("ocr_low_confidence", [number]));
      return { number, reading: layOut({ ...closed, content, warnings }, settings, checkpoint) };
    }

    const areas = [...read.values()];
    const skew = isPage ? areas[0].recognition.skew : 0;
    if (skew) levelGlyphs(content, skew);
    const page: ClosedPage = {
      ...closed,
      content: insertAreas(content, areas),
      figures: isPage
        ? leftOnPage(closed, areas[0])
        : closed.figures.filter((figure: Figure): boolean => read.get(figure)?.recognition.figures.length !== 0),
      warnings: [
        ...closed.warnings.filter(({ code }: PdfWarning): boolean => code !== "unreadable_text"),
        finding("ocr_text", [number]),
        ...doubts,
      ],
    };
    const lines = areas.flatMap(({ recognition }: ReadArea): Line[] => recognition.lines);
    const ocr = {
      confidence: Math.round(100 * confidenceOf(wordsOf(lines))) / 100,
      boxes: Array.from(read.keys(), boxOf),
    };
    const explained = !doubtful && page.figures.length === 0;
    return { number, reading: { ...layOut(page, settings, checkpoint), ocr, skew, explained } };
  }

  #reader(page: number, dpi: number, checkpoint: Checkpoint): Reader {
    const { settings, ocr, codec } = this.#job;
    if (settings.ocr !== "host") return builtInReader((): Steps<Tesseract> => this.#start(checkpoint), checkpoint);
    return hostReader((image: Grey): Steps<readonly OcrWord[]> => {
      const [{ width, height }, bytes] = [image, encodeBitmap(toBitmap(image), codec)];
      return waitFor(
        ocr.askHost({ page, width, height, dpi: Math.round(dpi), bytes, mimeType: "image/png" }),
        checkpoint,
      );
    }, checkpoint);
  }

  *#start(checkpoint: Checkpoint): Steps<Tesseract> {
    if (!this.#tesseract) {
      const assets = yield* waitFor(this.#job.ocr.loadAssets(), checkpoint);
      if (!assets) throw NO_ENGINE;
      this.#tesseract = new Tesseract(assets, this.#job.document.assertOpen().limits.maxMemoryMb, checkpoint);
    }
    this.#tesseract.checkpoint = checkpoint;
    return this.#tesseract;
  }
}

/** A scan has no figures until its words are read. Any other page knows its own. */
function leftOnPage({ figures, imageReason }: ClosedPage, read: ReadArea): Figure[] {
  return imageReason === "scan" ? toFigures(read) : figures;
}

/** Takes out what stands for the words that OCR is about to read: each `[unreadable]`, and a layer of gibberish. */
function withoutStandIns({ content, transcribed }: ClosedPage): PageContent {
  const { count, code, flags, run } = content.glyphs;
  const marker = Array.from(UNREADABLE, (letter: string): number => letter.charCodeAt(0));
  const dropped = new Uint8Array(count);
  for (let at = 0; at < count; at++) {
    const isMarker =
      flags[at] & GlyphFlag.SYMBOL &&
      marker.every((letter: number, place: number): boolean => code[at + place] === letter);
    if (isMarker) dropped.fill(1, at, at + marker.length);
    if (transcribed && content.runs[run[at]].renderMode === INVISIBLE) dropped[at] = 1;
  }
  return rewrite(content, dropped, []);
}
