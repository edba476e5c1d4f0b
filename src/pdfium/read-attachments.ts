import { PdfFormatError } from "../core/errors.ts";
import { everywhere } from "../core/pattern.ts";
import { type Annotation, eachAnnotation, Subtype } from "./annotation.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";
import type { LoadedPage } from "./page.ts";

const CONTROLS = everywhere`\p{Cc}|\p{Bidi_C}`;

/** Where an attachment is: in the document's own list, or among a page's annotations. */
export interface AttachmentPlace {
  name: string;
  page?: number;
  index: number;
}

export function attachmentName(instance: Instance, attachment: Pointer): string {
  const name = instance.readUtf16((buffer: Pointer, size: number): number =>
    instance.api.FPDFAttachment_GetName(attachment, buffer, size),
  );
  // The file's author chose the name: without folders and controls, it cannot lead out of a folder or a line.
  const last = name.replace(CONTROLS.regExp, "").split(/[/\\]/).at(-1) ?? "";
  return /^[.\s]*$/.test(last) ? "unnamed" : last;
}

/** The first `most` of the document's attachments. PDFium walks its list from the start for each. */
export function listAttachments(instance: Instance, document: Pointer, most: number): AttachmentPlace[] {
  const { api } = instance;
  const length = Math.min(most, api.FPDFDoc_GetAttachmentCount(document));
  return Array.from({ length }, (_: unknown, index: number): AttachmentPlace => {
    return { name: attachmentName(instance, api.FPDFDoc_GetAttachment(document, index)), index };
  });
}

export function listPageAttachments(page: LoadedPage): AttachmentPlace[] {
  const { instance } = page;
  const places: AttachmentPlace[] = [];
  eachAnnotation(page, ({ subtype, handle }: Annotation, index: number): void => {
    const attachment = subtype === Subtype.FILE ? instance.api.FPDFAnnot_GetFileAttachment(handle) : 0;
    if (attachment) places.push({ name: attachmentName(instance, attachment), page: page.number, index });
  });
  return places;
}

export function readAttachment(instance: Instance, document: Pointer, index: number): Uint8Array {
  return readFile(instance, instance.api.FPDFDoc_GetAttachment(document, index));
}

export function readPageAttachment({ instance, handle }: LoadedPage, index: number): Uint8Array {
  const { api } = instance;
  const annotation = api.FPDFPage_GetAnnot(handle, index);
  const bytes = readFile(instance, api.FPDFAnnot_GetFileAttachment(annotation));
  api.FPDFPage_CloseAnnot(annotation);
  return bytes;
}

function readFile(instance: Instance, attachment: Pointer): Uint8Array {
  const { api, scratch } = instance;
  if (!api.FPDFAttachment_GetFile(attachment, 0, 0, scratch)) {
    throw new PdfFormatError("The PDF names this attachment, but does not hold its content.");
  }
  const size = instance.int(0);
  const buffer = instance.allocate(size + 1);
  api.FPDFAttachment_GetFile(attachment, buffer, size, scratch);
  const bytes = instance.bytes.slice(buffer, buffer + size);
  api.free(buffer);
  return bytes;
}
