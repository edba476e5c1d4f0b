import { everywhere } from "../core/pattern.ts";
import { toPdfDocEncoding } from "./text-strings.ts";

/** AES-256 files hash only this much of a password; PDFium refuses a longer one instead of cutting it. */
const MAX_PASSWORD_BYTES = 127;

/** The two mappings of SASLprep (RFC 4013) that come before its NFKC step. */
const MAPPED_TO_NOTHING = everywhere`\p{VS}|[\u00ad\u1806\u200b-\u200c\u2060\ufeff]|\u200d|\u034f`;
const MAPPED_TO_SPACE = everywhere`\p{Zs}`;

/** The forms in which a writer may have hashed this password, likeliest first. The last is no password at all. */
export function passwordCandidates(password: string): Uint8Array[] {
  const composed = password.normalize("NFC");
  // Printable ASCII has no other form, and is spared the building of the patterns.
  const prepared = /^[ -~]*$/.test(password) ? password : saslPrep(password);
  const forms = new Set([password, composed, prepared, password.normalize("NFD")]);
  forms.delete("");
  // PDFium would stop reading at a zero byte, and accept a password that only starts right.
  const candidates = [...[...forms].flatMap(inUtf8), ...inPdfDocEncoding(composed)].filter(
    (bytes: Uint8Array): boolean => !bytes.includes(0),
  );
  return [...candidates, new Uint8Array()];
}

function saslPrep(password: string): string {
  return password.replace(MAPPED_TO_NOTHING.regExp, "").replace(MAPPED_TO_SPACE.regExp, " ").normalize("NFKC");
}

function inUtf8(password: string): Uint8Array[] {
  const bytes = new TextEncoder().encode(password);
  return bytes.length > MAX_PASSWORD_BYTES ? [bytes.subarray(0, MAX_PASSWORD_BYTES), bytes] : [bytes];
}

/** PDFium itself tries only Latin-1 for files before AES-256. */
function inPdfDocEncoding(password: string): Uint8Array[] {
  const bytes = /[\u0100-\uffff]/.test(password) && toPdfDocEncoding(password);
  return bytes ? [bytes] : [];
}
