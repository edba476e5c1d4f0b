const SLASH = 0x2f;
const KEY_STARTS = [0x4f, 0x23];
/** The key `/OC`, however it is spelt, before a reference, a dictionary or a comment. */
const LAYER_KEY = /^\/(?:O|#4f)(?:C|#43)[\0\s]*(?:[\0\s]\d|[<%]|$)/i;
const KEY_BYTES = 16;
/** Searching a larger file would cost more than the renders that it saves. */
const LARGEST_SEARCHED = 8 * 1024 * 1024;

/**
 * Whether a form XObject may belong to a layer, which PDFium does not report. A stream's dictionary is never
 * compressed and its keys are never encrypted, so a file in which the key does not appear has none.
 */
export function mayHaveFormLayers(file: Uint8Array): boolean {
  if (file.length > LARGEST_SEARCHED) return true;
  for (let at = file.indexOf(SLASH); at >= 0; at = file.indexOf(SLASH, at + 1)) {
    if (!KEY_STARTS.includes(file[at + 1])) continue;
    if (LAYER_KEY.test(String.fromCharCode(...file.subarray(at, at + KEY_BYTES)))) return true;
  }
  return false;
}
