import type * as z from "zod";
import type { JsonObjectSchema } from "../ask/arguments.ts";
import type { PdfCallOptions, PdfToolOptions } from "../ask/options.ts";
import type { TextContent } from "../ask/result.ts";

export interface AgentToolsOptions extends PdfToolOptions {
  /** False for an agent whose model takes no images: `pdf_read` then names the pages that need one. */
  images?: boolean;
  /** All the text of one result of any tool except `pdf`: 16,000 characters by default, and at least 4,000. */
  maxResultChars?: number;
  /** One such result as JSON, images included: 1,000,000 bytes by default, and at least 100,000. */
  maxResultBytes?: number;
  /** After this long, a call that reads whole files returns what is ready, and the work goes on: 45 s by default. `pdf` waits two thirds of it for OCR. */
  maxWaitMs?: number;
}

export interface ImageContent {
  type: "image";
  /** In base64. */
  data: string;
  mimeType: "image/png";
}

export type AgentContent = TextContent | ImageContent;

export interface AgentResult {
  /** All that the model is to see. */
  content: AgentContent[];
  /** For the host's own use. */
  details: object;
}

/** A tool in no SDK's form. */
export interface AgentTool {
  name: "pdf_read" | "pdf_search" | "pdf_outline" | "pdf_list" | "pdf_compare" | "pdf";
  description: string;
  inputSchema: z.ZodObject;
  /** `inputSchema` as JSON Schema. */
  parameters: JsonObjectSchema;
  /** Checks its own arguments. A failure is thrown as a `PdfError` whose message is written for the model. */
  execute(args: unknown, options?: PdfCallOptions): Promise<AgentResult>;
}
