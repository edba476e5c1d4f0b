import * as z from "zod";
import { toBase64 } from "../../core/base64.ts";
import { PdfError } from "../../core/errors.ts";
import { formatPages, namePages, numbersOf } from "../../core/page-ranges.ts";
import { pageMarker } from "../../views/markdown/write.ts";
import { optional, readQuestion } from "../ask/arguments.ts";
import type { ToolDocument } from "../ask/documents.ts";
import type { PdfFile } from "../ask/file.ts";
import { imageCaption } from "../ask/frame.ts";
import type { PdfCallOptions } from "../ask/options.ts";
import { withDocuments } from "../ask/turns.ts";
import {
  accessSchema,
  defineTool,
  frame,
  messagesOf,
  offsetSchema,
  pagesSchema,
  pathSchema,
  readOn,
  sectionSchema,
  type ToolContext,
  warningLines,
} from "./local-tool.ts";
import { type Batch, type BatchPage, IMAGE_CHOICES, needsImage, readBatch, shrink, warningsOf } from "./read-batch.ts";
import { readSection } from "./read-section.ts";
import { excessOf, type ResultLimits } from "./result-size.ts";
import type { AgentContent, AgentResult, AgentTool } from "./types.ts";

const readSchema = z.object({
  pdf: pathSchema.describe("Path or URL of the PDF."),
  pages: pagesSchema,
  section: sectionSchema.describe(
    'In place of pages: a clause by its number or title, such as "9.2(b)", "Exhibit B" or "Governing Law".',
  ),
  ...accessSchema.shape,
  images: optional(z.enum(IMAGE_CHOICES)).describe(
    "auto, the default, shows the pages whose text does not carry their content. Use all to see charts, signatures or layout.",
  ),
  offset: offsetSchema,
});

/** The arguments that read on from where a call stopped. */
interface Next {
  pages: string;
  offset?: number;
}

export function createReadTool(context: ToolContext): AgentTool {
  const hasImages = context.options.images !== false;
  const description = [
    `Read pages of a PDF as Markdown${hasImages ? ", with an image of each scanned or pictorial page" : ""}.`,
    "Or read one section, which comes with the definitions and other sections that it relies on.",
    "Opens password-protected files. Text between ~~ marks is struck out on the page.",
    "A long document comes in parts, and each result says how to get the next.",
    "To find something in a long document, call pdf_search or pdf_outline first.",
  ];
  const schema = (hasImages ? readSchema : readSchema.omit({ images: true })) as typeof readSchema;
  return defineTool({ name: "pdf_read", description, schema }, (args, call: PdfCallOptions): Promise<AgentResult> => {
    const { pdf, section, images = hasImages ? "auto" : "none", offset = 0, ...access } = args;
    if (section !== undefined && access.pages !== undefined) {
      throw new PdfError("invalid_option", "Give pages or section, not both.");
    }
    if (section !== undefined) return readSection({ pdf, section, offset, ...access }, context, call);
    const loading = {
      ...context,
      ...call,
      question: readQuestion(access, context.settings),
      look: (file: PdfFile) => file.skim(),
    };
    return withDocuments("read", [pdf], loading, async ([document]: ToolDocument[]): Promise<AgentResult> => {
      return presentWithin(document, await readBatch(document, { images, offset }, context), context.limits);
    });
  });
}

/** The frame, the warnings and the way on count too, and they depend on what is shown. So the whole is measured. */
async function presentWithin(document: ToolDocument, batch: Batch, limits: ResultLimits): Promise<AgentResult> {
  const result = await present(document, batch, limits);
  const excess = excessOf(result.content, limits);
  const smaller = excess > 0 && shrink(batch, excess);
  return smaller ? presentWithin(document, smaller, limits) : result;
}

async function present(document: ToolDocument, batch: Batch, limits: ResultLimits): Promise<AgentResult> {
  const { open, close } = await frame(
    document,
    batch.pages.map(({ text }) => text),
  );
  const content: AgentContent[] = [];
  let texts = [open];
  for (const { number, text, image } of batch.pages) {
    texts.push(pageMarker(number), ...(text ? [text] : []));
    if (!image) continue;
    texts.push(imageCaption(number, image));
    content.push(
      { type: "text", text: texts.join("\n\n") },
      { type: "image", data: toBase64(image.bytes), mimeType: image.mimeType },
    );
    texts = [];
  }
  const next = nextOf(document, batch);
  content.push({ type: "text", text: [...texts, close, notes(document, batch, next, limits).join("\n")].join("\n\n") });
  const details = {
    pdf: document.resolved,
    pageCount: document.pageCount,
    pages: numbersOf(batch.pages),
    imagePages: numbersOf(batch.pages.filter(({ image }) => image)),
    ...(next && { next }),
  };
  return { content, details };
}

function nextOf({ selection }: ToolDocument, { pages, offset, cutAt }: Batch): Next | undefined {
  if (cutAt !== undefined) return { pages: formatPages(selection), offset: cutAt };
  if (selection.length === pages.length) return undefined;
  // A model that keeps its other arguments would otherwise keep the offset, and skip text.
  return { pages: formatPages(selection.slice(pages.length)), ...(offset > 0 && { offset: 0 }) };
}

function notes(document: ToolDocument, batch: Batch, next: Next | undefined, limits: ResultLimits): string[] {
  const where = (test: (page: BatchPage) => unknown): number[] => numbersOf(batch.pages.filter(test));
  const warnings = warningsOf(batch);
  // OCR may have read a page's words, and not its signature or its chart.
  const unexplained = warnings.find(({ code }): boolean => code === "images_needed")?.pages ?? [];
  const unseen = where((page) => (needsImage(page) || unexplained.includes(page.number)) && !page.image);
  const posterized = where(({ image }) => image?.posterized);
  const shown = `${batch.cutAt === undefined ? "" : "a part of "}${namePages(numbersOf(batch.pages))}`;
  return [
    ...warningLines(messagesOf(document, warnings), limits),
    ...(posterized.length > 0 ? [`To fit, the image of ${namePages(posterized)} has fewer shades than the page.`] : []),
    ...(unseen.length > 0
      ? [`Warning: Only an image can show what else is on ${namePages(unseen)}, and none is here.`]
      : []),
    `This is ${shown} of ${document.pageCount}${batch.offset > 0 ? `, from character ${batch.offset}` : ""}.`,
    ...(next ? [readOn("pdf_read", next)] : []),
  ];
}
