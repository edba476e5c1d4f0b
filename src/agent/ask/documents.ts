import { PdfError, PdfPageRangeError, PdfPasswordError, throwIfAborted } from "../../core/errors.ts";
import { expandPageRanges, type PageRange } from "../../core/page-ranges.ts";
import { Queue } from "../../core/queue.ts";
import { concernsFile, type PdfWarning } from "../../core/warnings.ts";
import type { WrittenDocument } from "../../engine/whole-text.ts";
import type { DocumentInfo } from "../../model/document-info.ts";
import { viewOf } from "../../source/input.ts";
import type { LoadedReference } from "../../source/policy.ts";
import { readReference, showReference } from "../../source/reference.ts";
import { tooLarge } from "../../source/size-cap.ts";
import type { Question } from "./arguments.ts";
import { PdfFile, type Reading, throwFor } from "./file.ts";
import type { PdfSource, PdfToolOptions, Platform } from "./options.ts";
import type { PdfToolWarning } from "./result.ts";
import { forModel } from "./wording.ts";

/** A PDF of the call, known to open. */
export interface ToolDocument extends LoadedReference, DocumentInfo {
  /** From 1, in the order given. */
  number: number;
  file: PdfFile;
  password?: string;
  /** All that the call and the host offered for it, the wrong ones too. */
  offered: string[];
  /** The pages asked for that exist, in order. */
  selection: number[];
  warnings: PdfToolWarning[];
}

/** What the calls of one tool share. */
export type Services = Platform & Pick<Reading, "cache" | "ocr" | "ocrWaitMs">;

export interface Loading extends Services, Reading {
  options: PdfToolOptions;
  question: Question;
  /** The first reading of a file, which also shows whether it opens. By default it reads no page. */
  look?(file: PdfFile): Promise<WrittenDocument>;
}

export type Source = Exclude<PdfSource, URL>;

export async function openDocuments(sources: readonly Source[], loading: Loading): Promise<ToolDocument[]> {
  const files = await loadAll(sources, loading);
  const documents: ToolDocument[] = [];
  // One after another, because `passwords` may be asking a person.
  for (const [index, file] of files.entries()) {
    const source = sources[index];
    const opening = open(file, index + 1, typeof source === "string" ? source : file.name, loading);
    documents.push(await opening.catch((error: unknown) => throwFor(file.name, error)));
  }
  return documents;
}

/** Side by side. The first failure stops the other downloads. */
async function loadAll(sources: readonly Source[], loading: Loading): Promise<LoadedReference[]> {
  const failed = new AbortController();
  const signal = loading.signal ? AbortSignal.any([loading.signal, failed.signal]) : failed.signal;
  const fallbackName = (index: number): string => (sources.length > 1 ? `document-${index + 1}.pdf` : "document.pdf");
  try {
    return await Promise.all(sources.map((source, index) => load(source, fallbackName(index), { ...loading, signal })));
  } catch (error) {
    failed.abort();
    throw error;
  }
}

export async function load(source: Source, fallbackName: string, loading: Loading): Promise<LoadedReference> {
  const { options: policy, question, signal, host } = loading;
  const { maxBytes } = question;
  if (typeof source === "string") {
    return readReference(source, { policy, maxBytes, signal }, host).catch((error: unknown) => {
      if (error instanceof PdfError) error.file ??= showReference(source);
      throw error;
    });
  }
  const name = (typeof source === "object" && "name" in source && source.name) || fallbackName;
  const content =
    source instanceof Blob ? source : viewOf(typeof source === "object" && "bytes" in source ? source.bytes : source);
  // A Blob may stand for a file of any size, so it is measured before it is read.
  const size = content instanceof Blob ? content.size : content.length;
  if (size > maxBytes) return throwFor(name, tooLarge("The PDF", maxBytes, "maxBytesMb"));
  const bytes = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
  return { bytes, name, resolved: name };
}

async function open(
  loaded: LoadedReference,
  number: number,
  reference: string,
  loading: Loading,
): Promise<ToolDocument> {
  const { file, info, offered } = await unlock(loaded, reference, loading);
  const { pageCount, encrypted, permissions, metadata, signatures } = info;
  const ranges = loading.question.pages ?? [{ from: 1, to: Infinity }];
  const ofFile = info.warnings.filter(
    (warning: PdfWarning): boolean => concernsFile(warning) || info.pages.length === 0,
  );
  return {
    ...loaded,
    number,
    file,
    password: file.password,
    offered,
    pageCount,
    encrypted,
    permissions,
    metadata,
    signatures,
    selection: selectPages(ranges, pageCount),
    warnings: [...forModel(ofFile, number), ...missingPages(ranges, pageCount, number)],
  };
}

/** Tries the call's password, and then each of the host's. */
async function unlock(
  loaded: LoadedReference,
  reference: string,
  loading: Loading,
): Promise<{ file: PdfFile; info: WrittenDocument; offered: string[] }> {
  const { question, options, signal, look = (file: PdfFile): Promise<WrittenDocument> => file.describe() } = loading;
  const withPassword = await PdfFile.of(loaded, loading);
  const offered = question.password === undefined ? [] : [question.password];
  let untried: string[] | undefined;
  for (let { password } = question; ; password = untried.shift()) {
    const file = await withPassword(password);
    try {
      return { file, info: await look(file), offered };
    } catch (error) {
      if (!(error instanceof PdfPasswordError)) throw error;
      if (!untried) {
        untried = [(await options.passwords?.(reference)) || []].flat().filter(Boolean);
        offered.push(...untried);
      }
      throwIfAborted(signal);
      if (untried.length === 0) throw error;
    }
  }
}

/** For files that are opened side by side: the host may be asking a person. */
export function oneAtATime(passwords: PdfToolOptions["passwords"]): PdfToolOptions["passwords"] {
  const turns = new Queue(1, Infinity);
  return passwords && ((reference: string) => turns.run(undefined, async () => passwords(reference)));
}

/** Sorted. One list serves every PDF of a call, so pages past the end are an error only when no other is left. */
export function selectPages(ranges: readonly PageRange[], pageCount: number): number[] {
  const inside = ranges.filter(({ from }) => from <= pageCount);
  if (inside.length === 0) throw new PdfPageRangeError(ranges[0].from, pageCount);
  return expandPageRanges(inside, pageCount).sort((a, b) => a - b);
}

function missingPages(ranges: readonly PageRange[], pageCount: number, document: number): PdfToolWarning[] {
  if (!ranges.some(({ from, to }) => (to === Infinity ? from : to) > pageCount)) return [];
  const message = `Some of the pages asked for do not exist: the last page is ${pageCount}.`;
  return [{ code: "pages_missing", message, pages: [], document }];
}
