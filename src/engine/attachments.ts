import type { EngineDocument } from "../pdfium/document.ts";
import {
  type AttachmentPlace,
  listAttachments,
  listPageAttachments,
  readAttachment,
  readPageAttachment,
} from "../pdfium/read-attachments.ts";
import { type EngineContext, startCall } from "./context.ts";

/** A file within a PDF: an attachment, or a member of a portfolio. */
export interface PdfAttachment {
  /** Chosen by the PDF's author, and not always unique. Folders and control characters are removed. */
  readonly name: string;
  /** The page that it is pinned to, if any. */
  readonly page?: number;
  /** Its bytes. The document must still be open. */
  read(): Uint8Array;
}

export function findAttachments(context: EngineContext, document: EngineDocument): PdfAttachment[] {
  const checkpoint = startCall(context);
  const places = [document.withDocument(checkpoint, (open) => listAttachments(open.instance, open.document, Infinity))];
  for (let page = 1; page <= document.info.pageCount; page++) {
    places.push(document.withPage(page, checkpoint, listPageAttachments));
  }
  const read = ({ page, index }: AttachmentPlace): Uint8Array =>
    page === undefined
      ? document.withDocument(startCall(context), (open) => readAttachment(open.instance, open.document, index))
      : document.withPage(page, startCall(context), (loaded) => readPageAttachment(loaded, index));
  return places.flat().map((place): PdfAttachment => {
    return { name: place.name, ...(place.page && { page: place.page }), read: (): Uint8Array => read(place) };
  });
}
