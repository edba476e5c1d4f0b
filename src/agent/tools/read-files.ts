import { PdfError } from "../../core/errors.ts";
import type { ExtractProgress } from "../../core/extraction.ts";
import { followUp } from "../../core/follow-up.ts";
import { Queue } from "../../core/queue.ts";
import type { WrittenDocument } from "../../engine/whole-text.ts";
import { searchIndexOf } from "../../views/search/search-index.ts";
import { readQuestion } from "../ask/arguments.ts";
import { type Background, waitAtMost } from "../ask/background.ts";
import { type Loading, oneAtATime, type ToolDocument } from "../ask/documents.ts";
import type { PdfFile } from "../ask/file.ts";
import type { PdfCallOptions } from "../ask/options.ts";
import { withDocuments } from "../ask/turns.ts";
import type { Access, FileFacts, ToolContext } from "./local-tool.ts";

/** Keeps the workers busy, and leaves other calls a turn. */
const FILES_AT_ONCE = 2;

/** How far the reading of one file has come. */
export interface FileReading {
  reference: string;
  facts?: FileFacts;
  /** All of it, or what is ready. */
  document?: WrittenDocument;
  error?: PdfError;
  isDone: boolean;
  progress?: ExtractProgress;
}

export interface ReadyFile extends FileReading {
  facts: FileFacts;
  document: WrittenDocument;
}

/** With `facts` a file is only opened. With `index` it is also made ready to be searched, which takes seconds for a folder. */
type Depth = "facts" | "text" | "index";

/** What the files of one call share. */
interface FileBatch {
  depth: Depth;
  loading: Loading & Background;
  textTurns: Queue;
  ocrTurns: Queue;
}

/**
 * Reads each file, and then with OCR those that need it, so that no scan holds up a text. After `maxWaitMs` it returns
 * what is ready, and the work goes on into the cache.
 */
export async function readFiles(
  references: readonly string[],
  { depth = "text", ...access }: Access & { depth?: Depth },
  context: ToolContext,
  call: PdfCallOptions,
): Promise<FileReading[]> {
  const readings = references.map((reference: string): FileReading => ({ reference, isDone: false }));
  const question = readQuestion(access, context.settings);
  const options = { ...context.options, passwords: oneAtATime(context.options.passwords) };
  const waitMs = context.cache.outlastsCalls ? context.limits.maxWaitMs : Infinity;
  await waitAtMost(waitMs, call, (background: Background): Promise<unknown> => {
    const batch: FileBatch = {
      depth,
      loading: { ...context, ...background, options, question },
      textTurns: new Queue(FILES_AT_ONCE, Infinity),
      ocrTurns: new Queue(1, Infinity),
    };
    return Promise.all(
      readings.map(async (reading: FileReading): Promise<void> => {
        await readInto(reading, batch).catch((error: unknown): void => {
          if (!(error instanceof PdfError) || error.code === "aborted") throw error;
          reading.error = error;
        });
        reading.isDone = true;
      }),
    );
  });
  return readings.map((reading: FileReading): FileReading => ({ ...reading }));
}

async function readInto(reading: FileReading, batch: FileBatch): Promise<void> {
  const { depth, textTurns, ocrTurns } = batch;
  const { signal, question } = batch.loading;
  const scan = await textTurns.run(signal, async (): Promise<{ password?: string } | undefined> => {
    const opened = await open(reading, question.password, batch);
    const { file, name, resolved, number, pageCount, selection, warnings } = opened;
    reading.facts = { name, resolved, number, pageCount, selection, warnings };
    const { widest, recognised } = file;
    reading.document = recognised ?? widest;
    const needsOcr = depth !== "facts" && !recognised && file.needsOcr(widest?.pages ?? []);
    return needsOcr ? { password: file.password } : undefined;
  });
  if (depth === "index" && reading.document) await followUp(reading.document, searchIndexOf(reading.document), signal);
  if (!scan) return;
  // The file is loaded again, so that a folder of scans is never in memory at once.
  reading.document = await ocrTurns.run(signal, async (): Promise<WrittenDocument> => {
    const { file } = await open(reading, scan.password, batch);
    return file.whole({ ocr: true });
  });
}

function open(
  reading: FileReading,
  password: string | undefined,
  { depth, loading }: FileBatch,
): Promise<ToolDocument> {
  const own: Loading = {
    ...loading,
    question: { ...loading.question, password },
    look: (file: PdfFile) => (depth === "facts" ? file.describe() : file.whole({ ocr: false })),
    onProgress(progress: ExtractProgress): void {
      reading.progress = progress;
      loading.onProgress(progress);
    },
    onPartial(document: WrittenDocument): void {
      // Early in OCR, that is less than the text layer gave.
      if (!reading.document || document.pages.length >= reading.document.pages.length) reading.document = document;
    },
  };
  return withDocuments("read", [reading.reference], own, async ([document]) => document);
}

export function isReady(reading: FileReading): reading is ReadyFile {
  return reading.facts !== undefined && reading.document !== undefined;
}

/** One file, whose failure is the call's. */
export async function readFile(
  reference: string,
  access: Access,
  context: ToolContext,
  call: PdfCallOptions,
): Promise<FileReading> {
  const [reading] = await readFiles([reference], access, context, call);
  if (reading.error) throw reading.error;
  return reading;
}

export const CALL_AGAIN = "The work goes on: make the same call again in a minute.";

export function stillReading({ progress, isDone }: FileReading): string[] {
  if (isDone) return [];
  const stage = progress?.stage === "ocr" ? "scanned pages are recognised" : "pages are read";
  const state = progress ? ` (${progress.done} of ${progress.total} ${stage})` : "";
  return [`The file is still being read${state}, so this result is incomplete. ${CALL_AGAIN}`];
}
