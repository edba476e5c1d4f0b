/** AES-256 files hash only this much of a password; PDFium refuses a longer one instead of cutting it. */
const MAX_PASSWORD_BYTES = 127;

/** The two mappings of SASLprep (RFC 4013) that come before its NFKC step. */
const MAPPED_TO_NOTHING = /\p{Variation_Selector}|[\u00ad\u1806\u200b-\u200c\u2060\ufeff]|\u200d|\u034f/gu;
const MAPPED_TO_SPACE = /\p{Zs}/gu;

/** The forms in which a writer may have hashed this password, likeliest first. The last is no password at all. */
export function passwordCandidates(password: string): Uint8Array[] {
  const prepared = password.replace(MAPPED_TO_NOTHING, "").replace(MAPPED_TO_SPACE, " ").normalize("NFKC");
  const forms = new Set([password, password.normalize("NFC"), prepared, password.normalize("NFD"), ""]);
  return [...forms].flatMap((form: string): Uint8Array[] => {
    const bytes = new TextEncoder().encode(form);
    return bytes.length > MAX_PASSWORD_BYTES ? [bytes.subarray(0, MAX_PASSWORD_BYTES), bytes] : [bytes];
  });
}
