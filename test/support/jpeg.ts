export const STRIPED = -1;

/**
 * A grey JPEG in which each block of 8 by 8 pixels has one shade, or black and white stripes. They are those of the
 * coefficient at `zigzag`: by default upright, and two pixels wide.
 */
export function jpeg(width: number, height: number, shade: (x: number, y: number) => number, zigzag = 14) {
  const [skips, zeros] = [(zigzag - 1) >> 4, (zigzag - 1) & 15];
  const binary = (value: number, length: number) => (length ? value.toString(2).padStart(length, "0") : "");
  const bits: string[] = [];
  for (let y = 0, last = 0; y < height; y += 8) {
    for (let x = 0; x < width; x += 8) {
      const isStriped = shade(x, y) === STRIPED;
      const level = isStriped ? 0 : shade(x, y) - 128;
      const [step, size] = [level - last, 32 - Math.clz32(Math.abs(level - last))];
      bits.push(
        binary(size, 4),
        binary(step < 0 ? step + 2 ** size - 1 : step, size),
        isStriped ? `${"10".repeat(skips)}01111111100` : "00",
      );
      last = level;
    }
  }
  const bytes = (bits.join("").match(/.{1,8}/g) ?? []).map((byte) => Number.parseInt(byte.padEnd(8, "1"), 2));
  const word = (value: number) => [value >> 8, value & 255];
  const segment = (marker: number, ...body: number[]) => [255, marker, ...word(body.length + 2), ...body];
  const codes = (length: number, symbols: number[]) => [
    ...Array(16)
      .fill(0)
      .with(length - 1, symbols.length),
    ...symbols,
  ];
  const data = Buffer.from(
    [
      [255, 0xd8],
      segment(0xdb, 0, ...Array(64).fill(8)),
      segment(0xc0, 8, ...word(height), ...word(width), 1, 1, 0x11, 0),
      segment(0xc4, 0, ...codes(4, [0, 1, 2, 3, 4, 5, 6, 7, 8]), 0x10, ...codes(2, [0, (zeros << 4) | 7, 0xf0])),
      segment(0xda, 1, 1, 0, 0, 63, 0),
      bytes.flatMap((byte) => (byte === 255 ? [255, 0] : [byte])),
      [255, 0xd9],
    ].flat(),
  );
  const head = `<< /Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8
    /Filter /DCTDecode /Length ${data.length} >>\nstream\n`;
  return Buffer.concat([Buffer.from(head), data, Buffer.from("\nendstream")]);
}
