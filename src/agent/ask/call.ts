import type { Model, ModelReply, ModelRequest, TextSink } from "../providers/types.ts";
import type { Question } from "./arguments.ts";
import type { ToolDocument } from "./documents.ts";
import type { ExcerptReader } from "./excerpts.ts";
import type { Answer, AnswerFormat } from "./format.ts";
import type { PdfCallOptions } from "./options.ts";
import type { PdfAttempt, PdfDocumentDetails, PdfToolWarning } from "./result.ts";
import type { Settings } from "./settings.ts";

/** What all the attempts of one call share. */
export interface Call extends PdfCallOptions {
  question: Question;
  settings: Settings;
  documents: ToolDocument[];
  reader: ExcerptReader;
  format: AnswerFormat;
  ask: (model: Model, request: ModelRequest, sink?: TextSink) => Promise<ModelReply>;
}

export type Seen = Pick<PdfDocumentDetails, "pages" | "imagePages">;

/** A successful attempt. */
export interface Outcome {
  answer: Answer;
  native: boolean;
  /** In the order of the documents. */
  seen: Seen[];
  warnings: PdfToolWarning[];
  /** Requests that failed without ending the attempt. */
  attempts?: PdfAttempt[];
}
