/** Stable: programs may switch on these. */
export type PdfWarningCode =
  | "repaired"
  | "pages_truncated"
  | "text_truncated"
  | "page_unreadable"
  | "pages_not_searched"
  | "images_truncated"
  | "low_resolution"
  | "render_failed";

/** A cut, a repair or a doubt. The message never holds the document's own words, so it is safe to show a model. */
export interface PdfWarning {
  code: PdfWarningCode;
  message: string;
  /** The pages concerned; empty when the warning is about the whole file. */
  pages: number[];
}
