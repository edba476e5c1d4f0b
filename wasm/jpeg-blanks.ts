import { addAt, type Wat } from "./wat.ts";

const startOf = (name: string, locals: number): string => {
  const declare = (kind: string, from: number, count: number): string =>
    Array.from({ length: count }, (_: unknown, at: number): string => `(${kind} $${kind[0]}${from + at} i32)`).join(
      " ",
    );
  return `(func ${name} (type $t9) ${declare("param", 0, 5)}, ${declare("local", 5, locals)}, HERE,
    local.get $p0, i32.load offset=324`;
};
/** The starts of libjpeg's `jpeg_idct_4x4` and `jpeg_idct_2x2`, by the side of the square of samples that each writes. */
const STARTS = { 4: startOf("$f3935", 11), 2: startOf("$f3936", 6) };
/** Byte offsets: of the table that limits a sample's range in the decoder `$p0`, and of the quantiser in the component `$p1`. */
const [RANGE, QUANTISER] = [324, 80];

/**
 * Most blocks of a scan are blank paper, and have only their first coefficient. libjpeg finds that out a column and
 * a row at a time. This looks at all 64 coefficients at `$p2` at once, and fills the rows at `$p3` from column `$p4`.
 */
export function fillFlatBlocks(lines: Wat): string[] {
  const others = [16, 32, 48, 64, 80, 96, 112].reduce(
    (sum: string, offset: number): string => `(v128.or ${sum} (v128.load offset=${offset} (local.get $p2)))`,
    "(i16x8.replace_lane 0 (v128.load (local.get $p2)) (i32.const 0))",
  );
  const first = `(i32.mul (i32.load16_s (local.get $p2)) (i32.load (i32.load offset=${QUANTISER} (local.get $p1))))`;
  const level = `(i32.and (i32.shr_u (i32.add ${first} (i32.const 4)) (i32.const 3)) (i32.const 1023))`;
  const sample = `(i32.load8_u offset=128 (i32.add (i32.load offset=${RANGE} (local.get $p0)) ${level}))`;
  let patched = [...lines];
  for (const [side, start] of Object.entries(STARTS)) {
    const store = (_: unknown, row: number): string => `(i32.store${side === "2" ? 16 : ""}
      (i32.add (i32.load offset=${4 * row} (local.get $p3)) (local.get $p4)) (local.get $p0))`;
    patched = addAt(
      patched,
      start,
      `(if (i32.eqz (v128.any_true ${others})) (then
        (local.set $p0 (i32.mul ${sample} (i32.const 0x01010101)))
        ${Array.from({ length: Number(side) }, store).join(" ")}
        return))`,
    );
  }
  return patched;
}
