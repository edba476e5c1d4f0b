import { startPageDeadline } from "../../core/deadline.ts";
import { PdfError } from "../../core/errors.ts";
import { type Steps, waitFor } from "../../core/steps.ts";
import type { PdfSignature } from "../../model/document-info.ts";
import { type SignatureField, TIMESTAMP_FORMAT } from "../../model/signature-field.ts";
import { MOST_SIGNATURES } from "../../pdfium/read-signatures.ts";
import { findHeader } from "../../pdfium/repair.ts";
import { findRange, type SignedRange } from "../../signatures/range.ts";
import { type Facts, verifySignature } from "../../signatures/verify.ts";
import type { SignatureJob, SignatureReport } from "./report.ts";
import { compareRevision, type Differences } from "./revisions.ts";
import { type Examined, signatureWarnings } from "./warnings.ts";

/**
 * Checks each signature against the bytes, and then each signed revision against the whole file. All of it gets
 * half of the call's time, so that no signature keeps the text from being read.
 */
export function* examine(job: SignatureJob, fields: readonly SignatureField[]): Steps<SignatureReport> {
  const { document } = job;
  const source = document.assertOpen();
  const { bytes } = source;
  const checkpoint = startPageDeadline(job.checkpoint, job.timeoutMs);
  /** A limit or damage ends one part of the check. The call's own deadline ends the call. */
  function* attempt<T>(steps: () => Steps<T>): Steps<T | undefined> {
    try {
      checkpoint();
      return yield* steps();
    } catch (error) {
      job.checkpoint();
      if (error instanceof PdfError) return undefined;
      throw error;
    }
  }

  // Offsets count from the PDF's header, if bytes have been put before it.
  const starts = [...new Set([0, findHeader(bytes)])];
  const examined: Examined[] = [];
  const ranges = new Set<string>();
  for (const field of fields
    .slice(0, MOST_SIGNATURES)
    .sort((p: SignatureField, q: SignatureField): number => statedEnd(p) - statedEnd(q))) {
    let range: SignedRange | undefined;
    const facts = yield* attempt((): Steps<Facts> => {
      for (const start of starts) range ??= findRange(bytes, start, field, document.info.encrypted);
      return waitFor(verifySignature(bytes, field, range), checkpoint);
    });
    if (range && ranges.has(field.byteRange.join())) continue;
    if (range) ranges.add(field.byteRange.join());
    examined.push({ signature: describe(field, facts ?? { finding: "limit" }, range, bytes.length) });
  }
  for (const each of examined) {
    const { signedLength, coversWholeFile, intact } = each.signature;
    if (signedLength === undefined || intact === false) continue;
    const found: Differences = { pages: [], removedPages: 0, drawnOn: [], isWhole: coversWholeFile };
    const revisionJob = { source, checkpoint, extendDeadline: job.extendDeadline };
    if (!coversWholeFile) yield* attempt((): Steps<void> => compareRevision(revisionJob, signedLength, found));
    if (found.isWhole) each.signature.changedSince = { pages: found.pages, removedPages: found.removedPages };
    each.differences = found;
  }
  return {
    signatures: examined.map(({ signature }: Examined): PdfSignature => signature),
    warnings: signatureWarnings(examined, fields.length > MOST_SIGNATURES),
  };
}

function statedEnd({ byteRange }: SignatureField): number {
  return (byteRange.at(-2) ?? 0) + (byteRange.at(-1) ?? 0);
}

function describe(
  field: SignatureField,
  facts: Facts,
  range: SignedRange | undefined,
  fileLength: number,
): PdfSignature {
  const kind = field.format === TIMESTAMP_FORMAT ? "timestamp" : "signature";
  const date = kind === "timestamp" ? (facts.date ?? field.date) : (field.date ?? facts.date);
  return {
    kind,
    ...facts,
    coversWholeFile: range?.start === 0 && range.end === fileLength,
    ...(range && { signedLength: range.end }),
    verified: false,
    ...(date && { date }),
    ...(field.reason && { reason: field.reason }),
  };
}
