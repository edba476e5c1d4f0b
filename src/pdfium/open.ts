import { PdfFormatError, PdfPasswordError, PdfSecurityError } from "../core/errors.ts";
import type { PdfWarning } from "../core/warnings.ts";
import type { Pointer } from "./bindings.ts";
import { hasMixedCryptFilters } from "./crypt-filters.ts";
import type { Instance } from "./instance.ts";
import { passwordCandidates } from "./passwords.ts";
import { findHeader, isCutShort, unreadable, withTrailer } from "./repair.ts";

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
/** A rebuilt file must show something on one of its first pages, or it would pass for a blank document. */
const PAGES_TO_PROVE_A_REPAIR = 20;

export interface OpenedFile {
  handle: Pointer;
  warnings: PdfWarning[];
}

/** Opens the bytes, repairing them where that is safe, or throws the error that names what is wrong. */
export function openFile(instance: Instance, file: Uint8Array, password: string): OpenedFile {
  const junk = findHeader(file);
  const bytes = file.subarray(junk);
  const intact = load(instance, bytes, password);
  const handle = intact || loadRebuilt(instance, bytes, password);
  if (handle === 0) throw unreadable(file);
  if (instance.api.FPDF_GetPageCount(handle) < 1) {
    if (isCutShort(bytes)) throw unreadable(file);
    throw new PdfFormatError("This PDF has no pages. Export it again from its source.", { reason: "no_pages" });
  }

  const repairs: string[] = [];
  if (junk > 0) repairs.push(`${junk} bytes before the PDF header were skipped.`);
  if (!intact || !instance.api.FPDF_DocumentHasValidCrossReferenceTable(handle)) {
    const cause = isCutShort(bytes) ? "The file is cut short" : "The file's cross-reference table is damaged";
    repairs.push(`${cause}, so it was rebuilt from the objects found. Some content may be missing.`);
  }
  const warnings = repairs.map((message: string): PdfWarning => ({ code: "repaired", message, pages: [] }));
  return { handle, warnings };
}

function loadRebuilt(instance: Instance, bytes: Uint8Array, password: string): Pointer {
  const repaired = withTrailer(bytes, instance.checkpoint);
  const handle = repaired ? load(instance, repaired, password) : 0;
  return handle !== 0 && showsContent(instance, handle) ? handle : 0;
}

function showsContent({ api }: Instance, document: Pointer): boolean {
  const pages = Math.min(api.FPDF_GetPageCount(document), PAGES_TO_PROVE_A_REPAIR);
  for (let index = 0; index < pages; index++) {
    const page = api.FPDF_LoadPage(document, index);
    if (page === 0) continue;
    const objects = api.FPDFPage_CountObjects(page);
    api.FPDF_ClosePage(page);
    if (objects > 0) return true;
  }
  return false;
}

/** Returns 0 when the file's structure cannot be read. */
function load(instance: Instance, bytes: Uint8Array, password: string): Pointer {
  const access = fileAccess(instance, bytes);
  for (const candidate of passwordCandidates(password)) {
    const handle = instance.withCString(
      candidate,
      (pointer: Pointer): Pointer => instance.api.FPDF_LoadCustomDocument(access, pointer),
    );
    if (handle !== 0) return handle;
    const error = instance.api.FPDF_GetLastError();
    if (error === SECURITY_ERROR) throw unsupportedEncryption();
    if (error !== PASSWORD_ERROR) return 0;
  }
  if (hasMixedCryptFilters(bytes, instance.checkpoint)) throw unsupportedEncryption();
  throw password === ""
    ? new PdfPasswordError("This PDF needs a password. Give its user or owner password.", { reason: "needed" })
    : new PdfPasswordError("The password is wrong for this PDF. Check its case and spaces.", { reason: "wrong" });
}

/** An FPDF_FILEACCESS: PDFium reads blocks as it needs them, so the file is never copied in whole. */
function fileAccess(instance: Instance, bytes: Uint8Array): Pointer {
  return instance.struct([
    bytes.length,
    instance.addCallback("getBlock", getBlock.bind(undefined, instance, bytes)),
    0,
  ]);
}

function getBlock(
  instance: Instance,
  bytes: Uint8Array,
  _: Pointer,
  position: number,
  to: Pointer,
  size: number,
): number {
  if (position < 0 || size < 0 || position + size > bytes.length) return 0;
  instance.bytes.set(new Uint8Array(bytes.buffer, bytes.byteOffset + position, size), to);
  return 1;
}

function unsupportedEncryption(): PdfSecurityError {
  return new PdfSecurityError(
    "This PDF uses a kind of encryption that PDFium cannot read, such as certificates, a DRM plug-in or mixed crypt filters. Open it in the program it was made for and save a copy.",
  );
}
