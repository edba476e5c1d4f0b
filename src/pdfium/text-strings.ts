/** PDFDocEncoding, where it differs from Latin-1: the bytes from 0x80 to 0xa0. */
const PDF_DOC_HIGH = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€";

export function decodeTextString(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0xfeff) return new TextDecoder("utf-16be").decode(bytes);
  if (mark === 0xfffe) return new TextDecoder("utf-16le").decode(bytes);
  if (mark === 0xefbb) return new TextDecoder().decode(bytes);
  return Array.from(bytes, (byte) => PDF_DOC_HIGH[byte - 0x80] ?? String.fromCharCode(byte)).join("");
}

/** Absent for a text with a character that the encoding lacks. */
export function toPdfDocEncoding(text: string): Uint8Array | undefined {
  const codes = [...text].map((character: string): number => {
    const index = character === "\ufffd" ? -1 : PDF_DOC_HIGH.indexOf(character);
    return index < 0 ? character.charCodeAt(0) : 0x80 + index;
  });
  return codes.every((code: number): boolean => code <= 0xff) ? Uint8Array.from(codes) : undefined;
}
