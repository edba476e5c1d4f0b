// The JSON of a document. Users store it, so every later release must open every version.
// Every start loads this, so it checks with Valibot: even zod/mini would add a fiftieth to a cold start.
import * as v from "valibot";
import { PdfFormatError } from "../core/errors.ts";
import type { DocumentData } from "./document.ts";
import { NUMBERS_PER_WORD } from "./lines.ts";

const FORMAT = "pdfglean-document";
const VERSION = 1;
/** HTML's own bound on a span. A damaged one must not make a view fill a grid of billions. */
const LONGEST_SPAN = 65_534;

/** A document as `JSON.stringify` writes it. Dates become strings on the way. */
export interface StoredDocument extends DocumentData {
  format: typeof FORMAT;
  version: number;
}

export function toStored(document: DocumentData): StoredDocument {
  const { pageCount, encrypted, permissions, metadata, signatures, hiddenText, warnings, pages } = document;
  const info = { pageCount, encrypted, permissions, metadata, signatures };
  return { format: FORMAT, version: VERSION, ...info, hiddenText, warnings, pages };
}

let schema: v.GenericSchema | undefined;

export function fromStored(stored: unknown): DocumentData {
  const { format, version }: Partial<StoredDocument> = Object(stored);
  if (format !== FORMAT) {
    const message = "This is not a stored document. Give restoreDocument what JSON.parse makes of a document's JSON.";
    throw new PdfFormatError(message, { reason: "not_document" });
  }
  if (typeof version === "number" && version > VERSION) {
    const message = `This document is stored in version ${version}, and this release reads up to ${VERSION}. Upgrade pdfglean, or read the PDF again.`;
    throw new PdfFormatError(message, { reason: "newer_version" });
  }
  schema ??= createSchema();
  const { output, issues } = v.safeParse(schema, stored, { abortEarly: true });
  if (!issues) return output as DocumentData;
  throw new PdfFormatError(`This stored document is damaged at ${v.getDotPath(issues[0])}. Read the PDF again.`);
}

function createSchema(): v.GenericSchema {
  const [text, number, flag] = [v.string(), v.pipe(v.number(), v.finite()), v.boolean()];
  const [someText, someFlag, mark] = [v.optional(text), v.optional(flag), v.optional(v.literal(true))];
  const whole = (least: number, most: number = Infinity): v.GenericSchema<number> =>
    v.pipe(v.number(), v.safeInteger(), v.minValue(least), v.maxValue(most));
  const page = whole(1);
  // A structured clone keeps a date, and JSON makes a string of it.
  const date = v.optional(v.pipe(v.union([text, v.date()]), v.toDate()));
  const box = v.object({ left: number, top: number, right: number, bottom: number });
  const words = v.pipe(
    v.array(number),
    v.check((list: number[]): boolean => list.length % NUMBERS_PER_WORD === 0),
  );
  const style = { struck: someFlag, hidden: someFlag, symbol: someFlag, bold: someFlag, italic: someFlag };
  const inline = {
    text,
    spans: v.array(v.looseObject({ text, ...style, link: someText })),
    lines: v.array(v.looseObject({ page, box, vertical: mark, words })),
    box,
  };
  const span = whole(1, LONGEST_SPAN);
  const rows = v.array(v.array(v.looseObject({ ...inline, rowSpan: span, colSpan: span })));
  const placed = { ...inline, page, continues: mark };
  const block = v.variant("type", [
    v.looseObject({
      ...placed,
      type: v.picklist(["paragraph", "header", "footer", "comment"]),
      stands: mark,
      code: mark,
    }),
    v.looseObject({ ...placed, type: v.literal("heading"), level: whole(1, 6) }),
    v.looseObject({ ...placed, type: v.literal("list_item"), depth: whole(0) }),
    v.looseObject({ ...placed, type: v.literal("table"), rows, header: v.optional(rows) }),
    v.looseObject({
      ...placed,
      type: v.literal("figure"),
      kind: v.picklist(["picture", "drawing", "lettering", "mark"]),
      fingerprint: text,
    }),
  ]);
  const size = v.optional(v.object({ width: number, height: number }));
  const ocr = v.optional(v.looseObject({ confidence: number, boxes: v.array(box) }));
  const signature = v.looseObject({
    kind: v.picklist(["signature", "timestamp"]),
    signer: someText,
    intact: someFlag,
    finding: someText,
    coversWholeFile: flag,
    signedLength: v.optional(whole(0)),
    changedSince: v.optional(v.object({ pages: v.array(page), removedPages: whole(0) })),
    weak: mark,
    verified: flag,
    date,
    reason: someText,
    stampedAt: date,
  });
  const advice = v.optional(v.array(v.looseObject({ code: text })));
  const said = { message: text, problem: someText, advice };
  return v.object({
    version: v.literal(VERSION),
    pageCount: page,
    encrypted: flag,
    permissions: v.record(text, flag),
    metadata: v.objectWithRest({ creationDate: date, modificationDate: date }, text),
    signatures: v.array(signature),
    hiddenText: v.picklist(["drop", "mark", "keep"]),
    warnings: v.array(
      v.looseObject({ code: text, ...said, pages: v.array(page), text: someText, errorCode: someText }),
    ),
    pages: v.array(
      v.looseObject({ number: page, label: someText, size, blocks: v.array(block), imageReason: someText, ocr }),
    ),
  });
}
