import { spendTurns } from "./loop-counter.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CFX_RenderDevice::DrawNormalText`, before the loop over the rows of one glyph. */
const BEFORE_ROWS = `local.get $l9, local.get $l17, i32.sub, i32.const 3, i32.mul, local.set $l21, i32.const 0,
  local.set $l30, HERE`;
/** `CFX_DIBitmap::GetWritableScanline`, which writes a span. */
const SCANLINE = "$f304";
/** Byte offsets in a bitmap. */
const [HEIGHT, PITCH] = [28, 32];
/** Byte offsets in the function's stack frame: the text's colour, and room for a span. */
const [COLOR, SPAN] = [60, 232];
/** The address of the table that turns a pixel's coverage into its opacity. */
const GAMMA = 528_180;
/** Pixels that count as one turn of a loop, so that a deadline can stop a page of huge glyphs. */
const PIXELS_PER_TURN = 4;

/**
 * PDFium makes a call for each pixel of a glyph, inked or not. This draws the usual glyph, which is grey-smoothed and
 * starts inside an opaque bitmap, in one call, and leaves PDFium's own loop a single row that is out of bounds.
 */
export function blendGlyphsAtOnce(lines: Wat): string[] {
  const [glyph, target, top, rows, shift] = ["$l14", "$l13", "$l11", "$l12", "$l25"].map(
    (name: string): string => `(local.get ${name})`,
  );
  const columns = "(i32.sub (local.get $l34) (local.get $l9))";
  const height = `(i32.load offset=${HEIGHT} ${target})`;
  const rowOf = (bitmap: string, row: string): string =>
    `(call ${SCANLINE} (i32.add (local.get $l8) (i32.const ${SPAN})) ${bitmap} ${row})
    (i32.load offset=${SPAN} (local.get $l8))`;
  const draw = `(block $unusual
    (br_if $unusual (i32.eqz (local.get $l35)))
    (br_if $unusual (i32.ne (local.get $l16) (i32.const 3)))
    (br_if $unusual (local.get $l21))
    (br_if $unusual (i32.gt_u ${shift} (i32.const 2)))
    (br_if $unusual (i32.ge_u ${top} ${height}))
    (br_if $unusual (i32.gt_u ${rows} (i32.sub ${height} ${top})))
    ${rowOf(glyph, "(i32.const 0)")} (i32.load offset=${PITCH} ${glyph})
    ${rowOf(target, top)} (local.get $l18) i32.add (i32.load offset=${PITCH} ${target})
    ${columns} ${rows} ${shift} (i32.load offset=${COLOR} (local.get $l8))
    call $glyphs.blend
    ${spendTurns(`(i32.div_u (i32.mul ${columns} ${rows}) (i32.const ${PIXELS_PER_TURN}))`)}
    (local.set $l11 (i32.const -1))
    (local.set $l12 (i32.const 1)))`;
  return addFields(addAt(lines, BEFORE_ROWS, draw), BLEND);
}

const byte = (word: string, index: number): string =>
  `(i32.and (i32.shr_u (local.get ${word}) (i32.const ${8 * index})) (i32.const 255))`;

/** The four bytes of a word, each in a lane of 16 bits. */
const lanes = (vector: string): string => `(i16x8.extend_low_i8x16_u ${vector})`;

/** A glyph has three samples to the pixel, and stands `shift` samples to the right of its place. */
const BLEND = `(func $glyphs.blend (param $from i32) (param $fromPitch i32) (param $to i32) (param $toPitch i32)
  (param $columns i32) (param $rows i32) (param $shift i32) (param $color i32)
  (local $next i32) (local $pixel i32) (local $end i32) (local $samples i32)
  (local $alpha v128) (local $ink v128) (local $mix v128) (local $full v128) (local $one v128)
  (local.set $ink ${lanes("(i32x4.splat (local.get $color))")})
  (local.set $full (i16x8.splat (i32.const 255)))
  (local.set $one (i16x8.splat (i32.const 1)))
  (loop $row
    (local.set $samples (i32.shl (i32.load (local.get $from)) (i32.shl (local.get $shift) (i32.const 3))))
    (local.set $next (i32.sub (local.get $from) (local.get $shift)))
    (local.set $pixel (local.get $to))
    (local.set $end (i32.add (local.get $to) (i32.mul (local.get $columns) (i32.const 3))))
    (loop $column
      (local.set $alpha (i16x8.splat (i32.div_u (i32.mul ${byte("$color", 3)} (i32.load8_u offset=${GAMMA}
        (i32.div_u (i32.add (i32.add ${byte("$samples", 0)} ${byte("$samples", 1)}) ${byte("$samples", 2)}) (i32.const 3))))
        (i32.const 255))))
      (local.set $mix (i16x8.add (i16x8.mul (local.get $ink) (local.get $alpha))
        (i16x8.mul ${lanes("(v128.load32_zero (local.get $pixel))")} (v128.xor (local.get $alpha) (local.get $full)))))
      ;; The high byte of x + 1 + x / 256 is x / 255.
      (local.set $mix (i16x8.add (i16x8.add (local.get $mix) (local.get $one)) (i16x8.shr_u (local.get $mix) (i32.const 8))))
      (v128.store8_lane offset=0 1 (local.get $pixel) (local.get $mix))
      (v128.store8_lane offset=1 3 (local.get $pixel) (local.get $mix))
      (v128.store8_lane offset=2 5 (local.get $pixel) (local.get $mix))
      (if (i32.ne (local.tee $pixel (i32.add (local.get $pixel) (i32.const 3))) (local.get $end)) (then
        (local.set $samples (i32.load (local.tee $next (i32.add (local.get $next) (i32.const 3)))))
        (br $column))))
    (local.set $from (i32.add (local.get $from) (local.get $fromPitch)))
    (local.set $to (i32.add (local.get $to) (local.get $toPitch)))
    (br_if $row (local.tee $rows (i32.sub (local.get $rows) (i32.const 1))))))`;
