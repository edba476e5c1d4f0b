import type { PdfErrorCode } from "./errors.ts";
import type { Message } from "./message.ts";

/** Stable: programs may switch on these. */
export type PdfWarningCode =
  | "repaired"
  | "pages_truncated"
  | "text_truncated"
  | "page_unreadable"
  | "pages_not_searched"
  | "pages_not_compared"
  | "hidden_text"
  | "redacted_text"
  | "unreadable_text"
  | "visibility_unchecked"
  | "missing_font"
  | "attachments"
  | "encrypted_attachment"
  | "attachment_unchecked"
  | "signature_unverified"
  | "signature_unchecked"
  | "changed_after_signing"
  | "xfa_form"
  | "ocr_text"
  | "ocr_low_confidence"
  | "ocr_incomplete"
  | "ocr_unavailable"
  | "images_needed"
  | "images_truncated"
  | "low_resolution"
  | "render_failed";

/** A cut, a repair or a doubt. The message never holds the document's own words, so it is safe to show a model. */
export interface PdfWarning extends Message {
  code: PdfWarningCode;
  /** The pages concerned; empty when the warning is about the whole file. */
  pages: number[];
  /** The hidden text, a passage to a line and at most 10,000 characters. Not safe to show a model. */
  text?: string;
  /** On `page_unreadable`, `render_failed` and `ocr_incomplete`: the code of the error that stopped the page. */
  errorCode?: PdfErrorCode;
}

/** Whether it matters to a reader of any page. A change after signing does, whichever pages it names. */
export function concernsFile({ code, pages }: PdfWarning): boolean {
  return pages.length === 0 || code === "changed_after_signing";
}
