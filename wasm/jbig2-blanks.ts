import { addAt, type Wat } from "./wat.ts";

/** In the decoder of JBIG2's generic regions, around the loop over the eight pixels of the byte `$l10`. */
const BEFORE_PIXELS = `local.get $l13, i32.add, i32.load8_u, local.get $l8, i32.const 8, i32.shl, i32.or, local.set $l8,
  i32.const 7, local.set $l6, i32.const 0, local.set $l10, HERE`;
const AFTER_PIXELS = "local.set $l6, local.get $l5, br_if $L17, end, HERE, local.get $l16";
/** The table of the arithmetic coder's states. Each begins with the chance of the rarer pixel. */
const STATES = { address: 525_640, bytes: 6, count: 47 };
/** Byte offsets in the arithmetic decoder. */
const [CODE, INTERVAL] = [4, 8];
/** Below this, the decoder must rescale its interval and read on. */
const LEAST_INTERVAL = 0x8000;

/**
 * On blank paper, each pixel only takes the same chance off the decoder's interval. Where the pixels around a byte are
 * blank, and the interval has room for it, this takes off eight at once.
 */
export function skipBlankBytes(lines: Wat): string[] {
  const decoder = "(i32.load (local.get $l14))";
  const context = "(i32.load offset=8 (local.get $p1))";
  const state = `(i32.load8_u offset=1 ${context})`;
  /** Of a row above, the eight pixels that the context would take in, one at a time, through a mask of one bit. */
  const above = (row: string, mask: number): string =>
    `(i32.and ${row} (i32.mul (i32.load offset=${mask} (local.get $p2)) (i32.const 255)))`;
  const skip = `block $decoded (block $inked
    (br_if $inked (local.get $l7))
    (br_if $inked ${above("(i32.shr_u (local.get $l8) (i32.load offset=8 (local.get $p2)))", 16)})
    (br_if $inked ${above("(local.get $l12)", 28)})
    (br_if $inked (i32.load8_u ${decoder}))
    (br_if $inked (i32.eqz (i32.load (local.get $l9))))
    (br_if $inked (i32.load8_u ${context}))
    (br_if $inked (i32.ge_u ${state} (i32.const ${STATES.count})))
    (local.set $l5 (i32.sub (i32.load offset=${INTERVAL} ${decoder})
      (i32.mul (i32.const 8) (i32.load16_u offset=${STATES.address} (i32.mul ${state} (i32.const ${STATES.bytes}))))))
    (br_if $inked (i32.lt_s (local.get $l5) (i32.const ${LEAST_INTERVAL})))
    (br_if $inked (i32.le_u (local.get $l5) (i32.shr_u (i32.load offset=${CODE} ${decoder}) (i32.const 16))))
    (i32.store offset=${INTERVAL} ${decoder} (local.get $l5))
    (br $decoded))`;
  return addAt(addAt(lines, AFTER_PIXELS, "end"), BEFORE_PIXELS, skip);
}
