import type { TimeLimit } from "../../core/deadline.ts";
import type { ErrorRecord } from "../../core/error-record.ts";
import type { ExtractedPage, ExtractProgress, ExtractResult } from "../../core/extraction.ts";
import type { OcrAssets, OcrImage, OcrWord } from "../../core/ocr-engine.ts";
import type { DocumentSource } from "../../pdfium/document.ts";
import type { Outcome } from "../pipeline/ocr/outcome.ts";
import type { PageReading } from "../pipeline/page-stage.ts";
import type { ExtractSettings } from "../pipeline/settings.ts";

/** What all the documents of an engine are opened with. Each worker gets it once. */
export type EngineParts = Omit<DocumentSource, "bytes" | "password">;

/** The values of a worker's flag. It lies in shared memory, since a worker inside a page reads no messages. */
export const Flag = { WORK: 0, LEAVE_AFTER_PAGE: 1, STOP: 2 } as const;

/** One extraction. One worker leads it from start to end, and others may assist with its pages. */
export interface Task {
  /** In shared memory. */
  bytes: Uint8Array;
  password: string;
  settings: ExtractSettings;
  limit: TimeLimit;
  /** The time that the work has added to `limit`, in shared memory. */
  extraMs: Int32Array;
  /** Of `limit`, before the lead begins. */
  spentMs: number;
  reportsProgress: boolean;
  reportsPartials: boolean;
  /** How many of the selected pages have been claimed, in shared memory. */
  claimed: Int32Array;
}

/** The pages of a task that need OCR, which the lead names once all are read. */
export interface ScanList {
  pages: readonly number[];
  /** How many of them have been claimed, in shared memory. */
  claimed: Int32Array;
}

export type Answer = OcrAssets | readonly OcrWord[] | undefined;

/** From the pool to a worker. */
export type Order =
  | { type: "start"; parts: EngineParts; flag: Int32Array }
  | { type: "lead"; task: Task }
  | { type: "assist"; task: Task; port: MessagePort; scans?: ScanList }
  | { type: "answer"; id: number; answer: Answer }
  /** To the lead: an assistant's readings will arrive on this port. */
  | { type: "listen"; port: MessagePort }
  /** To the lead: the last `part` has arrived, and the host has had its turn. */
  | { type: "more" };

/** From a worker to the pool. It ends every order with `idle`, once the document's memory is wiped. */
export type Report =
  /** A lead's result comes with it, so that the host's next document finds that worker free. */
  | { type: "idle"; result?: ExtractResult }
  | { type: "pages"; count: number }
  | { type: "scans"; scans: ScanList }
  /** For the host's own engine to read the image, or without one for the built-in engine's assets. */
  | { type: "ask"; id: number; image?: OcrImage }
  | { type: "progress"; progress: ExtractProgress }
  | { type: "partial"; result: ExtractResult }
  /** Leading pages of a large result, which then comes without them. Taken in at once, it would hold up the host. */
  | { type: "part"; pages: ExtractedPage[] }
  | { type: "error"; error: ErrorRecord };

/** From an assistant to the lead. */
export interface Delivery {
  index: number;
  /** Without its lines, which are packed. */
  reading: PageReading;
  lines: Float64Array;
}

export interface ScanDelivery {
  outcome: Outcome;
}
