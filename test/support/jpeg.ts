export const STRIPED = -1;

const word = (value: number) => [value >> 8, value & 255];
const segment = (marker: number, ...body: number[]) => [255, marker, ...word(body.length + 2), ...body];
const stuffed = (bytes: Iterable<number>) => [...bytes].flatMap((byte) => (byte === 255 ? [255, 0] : [byte]));

function toImage(width: number, height: number, space: string, segments: number[][]) {
  const data = Buffer.from([[255, 0xd8], ...segments, [255, 0xd9]].flat());
  const head = `<< /Subtype /Image /Width ${width} /Height ${height} /ColorSpace /${space} /BitsPerComponent 8
    /Filter /DCTDecode /Length ${data.length} >>\nstream\n`;
  return Buffer.concat([Buffer.from(head), data, Buffer.from("\nendstream")]);
}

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
  const codes = (length: number, symbols: number[]) => [
    ...Array(16)
      .fill(0)
      .with(length - 1, symbols.length),
    ...symbols,
  ];
  return toImage(width, height, "DeviceGray", [
    segment(0xdb, 0, ...Array(64).fill(8)),
    segment(0xc0, 8, ...word(height), ...word(width), 1, 1, 0x11, 0),
    segment(0xc4, 0, ...codes(4, [0, 1, 2, 3, 4, 5, 6, 7, 8]), 0x10, ...codes(2, [0, (zeros << 4) | 7, 0xf0])),
    segment(0xda, 1, 1, 0, 0, 63, 0),
    stuffed(bytes),
  ]);
}

/**
 * A JPEG whose codes have every length from 1 to 16, so that nearly any bytes are its data. `sampling` has a byte for
 * each component. With `interval`, a restart marker follows each of the `parts`, whether that is the right place or not.
 * With `sparse`, no code starts with a one, so half of all data is bad.
 */
export function jpegOfBytes(side: number, sampling: number[], parts: Uint8Array[], interval = 0, sparse = false) {
  const counts = sparse ? [0, ...Array(14).fill(1), 2] : Array(16).fill(1);
  const table = (id: number, symbols: number[]) => [id, ...counts, ...symbols];
  const levels = [0, 2, 1, 3, 4, 0, 5, 1, 6, 2, 7, 8, 9, 10, 11, 15];
  const coefficients = [0, 0x04, 0x13, 0xf0, 0x02, 0xe5, 0x31, 0x06, 0x70, 0x23, 0x47, 0xf1, 0x08, 0x99, 0x0a, 0x0f];
  const quantiser = (id: number) => [id, ...Array.from({ length: 64 }, (_, at) => 1 + ((at + 2 * id + 2) % 5))];
  const chroma = (at: number) => Math.min(at, 1);
  return toImage(side, side, sampling.length > 1 ? "DeviceRGB" : "DeviceGray", [
    segment(0xdb, ...quantiser(0), ...quantiser(1)),
    segment(
      0xc0,
      8,
      ...word(side),
      ...word(side),
      sampling.length,
      ...sampling.flatMap((own, at) => [at + 1, own, chroma(at)]),
    ),
    segment(
      0xc4,
      ...table(0, levels),
      ...table(1, levels.with(1, 1)),
      ...table(0x10, coefficients),
      ...table(0x11, coefficients.with(1, 0x22)),
    ),
    segment(0xdd, ...word(interval)),
    segment(0xda, sampling.length, ...sampling.flatMap((_, at) => [at + 1, 0x11 * chroma(at)]), 0, 63, 0),
    ...parts.map((part, at) => [...stuffed(part), ...(interval ? [255, 0xd0 + (at % 8)] : [])]),
  ]);
}
