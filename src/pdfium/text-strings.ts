/** PDFDocEncoding, where it differs from Latin-1: the bytes from 0x80 to 0xa0. */
const PDF_DOC_HIGH = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€";

/** By the first two bytes of their mark. */
const DECODERS = new Map([
  [0xfeff, new TextDecoder("utf-16be")],
  [0xfffe, new TextDecoder("utf-16le")],
  [0xefbb, new TextDecoder()],
]);

export function decodeTextString(bytes: Uint8Array): string {
  const decoder = DECODERS.get((bytes[0] << 8) | bytes[1]);
  if (decoder) return decoder.decode(bytes);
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
