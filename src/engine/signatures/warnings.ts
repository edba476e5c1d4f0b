import { finding } from "../../core/findings.ts";
import { advise, raise } from "../../core/message.ts";
import { namePages } from "../../core/page-ranges.ts";
import type { PdfWarning } from "../../core/warnings.ts";
import type { PdfSignature } from "../../model/document-info.ts";
import { MOST_SIGNATURES } from "../../pdfium/read-signatures.ts";
import { describeChanges, FINDINGS } from "../../signatures/wording.ts";
import type { Differences } from "./revisions.ts";

/** Sentences in one warning. The list of signatures has them all. */
const MOST_SENTENCES = 5;

export interface Examined {
  signature: PdfSignature;
  differences?: Differences;
}

/** A signature goes by its number, since the name in a certificate is the document's own text. */
export function signatureWarnings(examined: readonly Examined[], hasMore: boolean): PdfWarning[] {
  const changed: string[] = [];
  const unchecked = hasMore ? [`Only ${MOST_SIGNATURES} of this PDF's signatures were checked.`] : [];
  let wasCut = false;
  for (const [index, { signature, differences }] of examined.entries()) {
    const name =
      examined.length === 1 ? `the ${signature.kind}` : `${signature.kind} ${index + 1} of ${examined.length}`;
    if (signature.finding) {
      const sentence = `${name[0].toUpperCase()}${name.slice(1)} ${FINDINGS[signature.finding]}.`;
      (signature.intact === false ? changed : unchecked).push(sentence);
    }
    const changes = differences && describeChanges(differences);
    if (changes) changed.push(`After ${name}, ${changes}.`);
    if (differences?.isWhole === false) {
      unchecked.push(
        `The file was added to after ${name}, and damage or a limit kept some pages from being compared with those signed.`,
      );
    }
    wasCut ||= signature.finding === "limit" || differences?.isWhole === false;
  }
  const warnings: PdfWarning[] = [];
  if (changed.length > 0) {
    const message = `This PDF may not show what was signed. ${sentences(changed)}`;
    warnings.push({ code: "changed_after_signing", message, pages: pagesOf(examined, "pages") });
  }
  if (unchecked.length > 0) {
    const message = advise(sentences(unchecked), ...(wasCut ? [raise("timeoutMs")] : []));
    warnings.push({ code: "signature_unchecked", ...message, pages: [] });
  }
  return [...warnings, ...drawingWarnings(pagesOf(examined, "drawnOn")), finding("signature_unverified", [])];
}

/** Nothing tells a signer's name from a new term, as either may be a picture. So this is a doubt, and not a change. */
function drawingWarnings(pages: number[]): PdfWarning[] {
  if (pages.length === 0) return [];
  const message = `After this PDF was signed, a signature field was put or drawn on ${namePages(pages)}. That is usual for a further signature, but the earlier signer did not sign what it shows. Check that it changes no terms.`;
  return [{ code: "signature_unchecked", message, pages }];
}

function pagesOf(examined: readonly Examined[], kind: "pages" | "drawnOn"): number[] {
  const pages = new Set(examined.flatMap(({ differences }: Examined): number[] => differences?.[kind] ?? []));
  return [...pages].sort((a: number, b: number): number => a - b);
}

function sentences(all: readonly string[]): string {
  const rest = all.length - MOST_SENTENCES;
  return all.slice(0, MOST_SENTENCES).join(" ") + (rest > 0 ? ` There are ${rest} more such findings.` : "");
}
