import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CStretchEngine::ContinueStretchHorz`, before it weighs the `$l6` bits from `$l5` on, of the row `$l12`. */
const BEFORE_BITS = `local.get $l14, i32.load offset=8, local.set $l12, local.get $l14, i32.load offset=12,
  local.set $l8, i32.const 0, local.set $l4, HERE, loop $L15`;
/** This many bits always lie within two bytes. */
const MOST_BITS = 9;
/** In `CStretchEngine::StretchVert`, before it adds the `$l10` bytes at `$l2`, times `$l5`, to the sums at `$l4`. */
const BEFORE_ROW = "local.set $l2, block $B67, HERE, local.get $l9, i32.eqz, if $I68";

/** Most of a black-and-white scan is all white or all black. Two weights or more add up to one, so none need be read. */
export function skipPlainBits(lines: Wat): string[] {
  const first = "(i32.shr_u (local.get $l5) (i32.const 3))";
  const pair = `(i32.load16_s (i32.add (local.get $l12) ${first}))`;
  return addAt(
    lines,
    BEFORE_BITS,
    `(block $mixed
      (br_if $mixed (i32.gt_u (i32.sub (local.get $l6) (i32.const 2)) (i32.const ${MOST_BITS - 2})))
      (br_if $mixed (i32.ge_u (i32.add ${first} (i32.const 1)) (local.get $l8)))
      (br_if $mixed (i32.gt_u (i32.add ${pair} (i32.const 1)) (i32.const 1)))
      (br $B14 ${pair}))`,
  );
}

/** Scaling an image's height sums its rows a byte at a time. This takes four. */
export function sumRowsInVectors(lines: Wat): string[] {
  const call = `(call $rows.add (local.get $l4) (local.get $l2) (local.get $l10) (local.get $l5)
    (select (i32.const -1) (i32.const 0) (local.get $l9))) (br $B67)`;
  const advance = (bytes: number): string =>
    `(local.set $sums (i32.add (local.get $sums) (i32.const ${4 * bytes})))
    (local.set $row (i32.add (local.get $row) (i32.const ${bytes})))
    (local.set $count (i32.sub (local.get $count) (i32.const ${bytes})))`;
  return addFields(
    addAt(lines, BEFORE_ROW, call),
    `(func $rows.add (param $sums i32) (param $row i32) (param $count i32) (param $weight i32) (param $kept i32)
      (loop $four (if (i32.ge_u (local.get $count) (i32.const 4)) (then
        (v128.store (local.get $sums) (i32x4.add
          (v128.and (v128.load (local.get $sums)) (i32x4.splat (local.get $kept)))
          (i32x4.mul (i32x4.splat (local.get $weight))
            (i32x4.extend_low_i16x8_u (i16x8.extend_low_i8x16_u (v128.load32_zero (local.get $row)))))))
        ${advance(4)}
        (br $four))))
      (loop $one (if (local.get $count) (then
        (i32.store (local.get $sums) (i32.add
          (i32.and (i32.load (local.get $sums)) (local.get $kept))
          (i32.mul (local.get $weight) (i32.load8_u (local.get $row)))))
        ${advance(1)}
        (br $one)))))`,
  );
}
