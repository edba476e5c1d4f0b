import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CStretchEngine::ContinueStretchHorz`, before it weighs the `$l6` bits from `$l5` on, of the row `$l12`. */
const BEFORE_BITS = `local.get $l14, i32.load offset=8, local.set $l12, local.get $l14, i32.load offset=12,
  local.set $l8, i32.const 0, local.set $l4, HERE, loop $L15`;
/** This many bits always lie within two bytes. */
const MOST_BITS = 9;
/** There again, before it weighs `$l7` colour pixels at `$l4` by the words at `$l2`. By the bytes of a pixel. */
const BEFORE_PIXELS = {
  3: {
    done: "$B40",
    place: "HERE, block $B41, block $B42, block $B43, local.get $l7, i32.const 1, i32.sub, br_table $B43 $B42 $B41",
  },
  4: {
    done: "$B49",
    place: "HERE, block $B50, block $B51, block $B52, local.get $l7, i32.const 1, i32.sub, br_table $B52 $B51 $B50",
  },
};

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

/** Scaling an image's width branches on each pixel's number of weights. This takes four, and masks those that are none. */
export function weighPixelsInVectors(lines: Wat): string[] {
  let patched = [...lines];
  for (const [size, { done, place }] of Object.entries(BEFORE_PIXELS)) {
    const weighed = (tap: number): string => {
      const channels = [0, 1, 2, 3].flatMap((channel: number): number[] => [Number(size) * tap + channel, 16, 16, 16]);
      const weight = Array.from({ length: 16 }, (_: unknown, at: number): number => 4 * tap + (at % 4));
      return `(i32x4.mul (i8x16.swizzle (local.get $pixels) (v128.const i8x16 ${channels.join(" ").replaceAll("16", "128")}))
        (i8x16.shuffle ${weight.join(" ")} (local.get $weights) (local.get $weights)))`;
    };
    const call = `(call $pixels.weigh${size} (local.get $l4) (local.get $l2) (local.get $l7))
      local.set $l5 local.set $l6 local.set $l8 (br ${done})`;
    patched = addFields(
      addAt(patched, place, call),
      `(func $pixels.weigh${size} (param $from i32) (param $by i32) (param $count i32) (result i32 i32 i32)
        (local $pixels v128) (local $weights v128) (local $sums v128)
        (loop $four
          (local.set $pixels (v128.load (local.get $from)))
          (local.set $weights (v128.and (v128.load (local.get $by))
            (i32x4.gt_s (i32x4.splat (local.get $count)) (v128.const i32x4 0 1 2 3))))
          (local.set $sums (i32x4.add (local.get $sums)
            (i32x4.add (i32x4.add ${weighed(0)} ${weighed(1)}) (i32x4.add ${weighed(2)} ${weighed(3)}))))
          (local.set $from (i32.add (local.get $from) (i32.const ${4 * Number(size)})))
          (local.set $by (i32.add (local.get $by) (i32.const 16)))
          (br_if $four (i32.gt_s (local.tee $count (i32.sub (local.get $count) (i32.const 4))) (i32.const 0))))
        ${[0, 1, 2].map((lane: number): string => `(i32x4.extract_lane ${lane} (local.get $sums))`).join(" ")})`,
    );
  }
  return patched;
}
