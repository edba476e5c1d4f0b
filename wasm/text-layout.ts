import { COUNT_A_TURN, spendTurns } from "./loop-counter.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CPDF_TextObject::SetSegments`, before it decodes the `$l4` bytes of the string `$l3` in the font `$l6`. */
const BEFORE_CODES = `local.get $l4, i32.store offset=32, local.get $l5, local.get $l3, i32.const 12, i32.add,
  i32.store offset=28, HERE`;
/** In `CalcPositionDataInternal`, before it places the characters of `$p0`. `$l10` is set in vertical writing. */
const BEFORE_PLACES = "local.set $l17, f32.const 0x1.388p+13 (;=10000;), local.set $l18, br $B1, end, HERE";
/** The start of `CPDF_Font::Create`. */
const NEW_FONT = `HERE, global.get $g0, i32.const 80, i32.sub, local.tee $l3, global.set $g0, local.get $l3, i32.const 7,
  i32.store offset=72, local.get $l3, i32.const 10249`;

/** Byte offsets in `CPDF_TextObject`, and in the virtual table of `CPDF_Font`. */
const TextObject = { CODES: 104, END_OF_CODES: 108, KERNINGS: 116, POSITIONS: 128 };
const Method = { IS_TYPE_3: 16, NEXT_CODE: 36, WIDTH_OF: 64, BOX_OF: 68 };
/** The `NEXT_CODE` of a simple font, and of a composite one. */
const Decoder = { SIMPLE: 2346, COMPOSITE: 2330 };
/** Byte offsets of a composite font's map and of the scheme in that, and the scheme of two bytes for each code. */
const Coding = { MAP: 164, SCHEME: 11, TWO_BYTES: 1 };
/** `CPDF_CIDFont::GetCharSize` of a space. Word spacing applies only where that is one byte. */
const SIZE_OF_SPACE = "$f4105";
/** Byte offsets in a slot of the cache, which starts with the box, and its size. */
const Slot = { WIDTH: 16, CODE: 20, FONT: 24, FONTS_MADE: 28, BYTES: 32 };
const SLOTS = 1024;
/** What the loop counter is charged: the scan of a long list of widths must not keep the host waiting. */
const TURNS = { measure: 64, stretch: 256 };
/** Characters that count as one stretch. */
const STRETCH = 1024;

const method = (offset: number, font: string = "$font"): string =>
  `(i32.load offset=${offset} (i32.load (local.get ${font})))`;
const charge = (turns: number): string => `${spendTurns(`(i32.const ${turns})`)} ${COUNT_A_TURN}`;
const plus = (local: string, step: number): string => `(i32.add (local.get ${local}) (i32.const ${step}))`;

/** Writes the codes of a string at `$to` and gives their count, or 0 unless all have one length. */
const DECODE = `(func $layout.decode (param $font i32) (param $from i32) (param $length i32) (param $to i32) (result i32)
  (local $wide i32) (local $end i32)
  (if (i32.ne ${method(Method.NEXT_CODE)} (i32.const ${Decoder.SIMPLE})) (then
    (if (i32.ne ${method(Method.NEXT_CODE)} (i32.const ${Decoder.COMPOSITE})) (then (return (i32.const 0))))
    (local.set $wide (i32.eq (i32.const ${Coding.TWO_BYTES})
      (i32.load8_u offset=${Coding.SCHEME} (i32.load offset=${Coding.MAP} (local.get $font)))))
    (if (i32.le_u (local.get $wide) (i32.and (local.get $length) (i32.const 1))) (then (return (i32.const 0))))))
  (local.set $end (i32.add (local.get $from) (local.get $length)))
  (loop $next
    (i32.store (local.get $to) (if (result i32) (local.get $wide)
      (then (i32.or (i32.shl (i32.load8_u (local.get $from)) (i32.const 8)) (i32.load8_u offset=1 (local.get $from))))
      (else (i32.load8_u (local.get $from)))))
    (local.set $to ${plus("$to", 4)})
    (br_if $next (i32.lt_u (local.tee $from (i32.add ${plus("$from", 1)} (local.get $wide))) (local.get $end))))
  ${spendTurns(`(i32.div_u (local.get $length) (i32.const ${STRETCH / TURNS.stretch}))`)}
  (i32.shr_u (local.get $length) (local.get $wide)))`;

/** Asks the font. */
const MEASURE = `(func $layout.measure (param $slot i32) (param $font i32) (param $code i32)
  ${charge(TURNS.measure)}
  (call_indirect (type $t6) (local.get $slot) (local.get $font) (local.get $code) ${method(Method.BOX_OF)})
  (v128.store (local.get $slot) (f32x4.convert_i32x4_s (v128.load (local.get $slot))))
  (f32.store offset=${Slot.WIDTH} (local.get $slot)
    (f32.convert_i32_s (call_indirect (type $t2) (local.get $font) (local.get $code) ${method(Method.WIDTH_OF)})))
  (i32.store offset=${Slot.CODE} (local.get $slot) (local.get $code))
  (i32.store offset=${Slot.FONT} (local.get $slot) (local.get $font))
  (i32.store offset=${Slot.FONTS_MADE} (local.get $slot) (global.get $layout.fontsMade)))`;

const item = (vector: number): string => `(i32.add (i32.load offset=${vector} (local.get $text)) (local.get $at))`;
const differs = (offset: number, value: string): string =>
  `(i32.xor (i32.load offset=${offset} (local.get $slot)) ${value})`;
const scaled = (thousandths: string, by: number): string =>
  `(f32.div (f32.mul (local.get $size) ${thousandths}) (f32.const ${by}))`;
/** The lanes of a box are left, top, right and bottom. Only the first and third are moved and scaled. */
const across = (value: string, other: number): string =>
  `(v128.bitselect (f32x4.splat ${value}) (f32x4.splat (f32.const ${other})) (v128.const i32x4 -1 0 -1 0))`;
const outermost = (side: "min" | "max", lane: number): string => {
  const turned = `(i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 (local.get $${side}) (local.get $${side}))`;
  return `(f32x4.extract_lane ${lane} (f32x4.p${side} (local.get $${side}) ${turned}))`;
};

/** The same arithmetic as PDFium's. Gives the advance, and the least and greatest x and y. */
const PLACE = `(func $layout.place (param $text i32) (param $font i32) (param $size f32) (param $letterSpace f32)
  (param $wordSpace f32) (result f32 f32 f32 f32 f32)
  (local $at i32) (local $code i32) (local $slot i32) (local $x f32) (local $box v128) (local $min v128) (local $max v128)
  (local.set $min (f32x4.splat (f32.const 10000)))
  (local.set $max (f32x4.splat (f32.const -10000)))
  (loop $next
    (local.set $code (i32.load ${item(TextObject.CODES)}))
    (local.set $slot (i32.add (global.get $layout.slots) (i32.mul (i32.const ${Slot.BYTES})
      (i32.rem_u (i32.add (local.get $code) (i32.shr_u (local.get $font) (i32.const 3))) (i32.const ${SLOTS})))))
    (if (i32.or (i32.or ${differs(Slot.CODE, "(local.get $code)")} ${differs(Slot.FONT, "(local.get $font)")})
        ${differs(Slot.FONTS_MADE, "(global.get $layout.fontsMade)")})
      (then (call $layout.measure (local.get $slot) (local.get $font) (local.get $code))))
    (f32.store ${item(TextObject.POSITIONS)} (local.get $x))
    (local.set $box (f32x4.add ${across("(local.get $x)", 0)}
      (f32x4.div (f32x4.mul ${across("(local.get $size)", 1)} (v128.load (local.get $slot))) (v128.const f32x4 1000 1 1000 1))))
    (local.set $min (f32x4.pmin (local.get $min) (local.get $box)))
    (local.set $max (f32x4.pmax (local.get $max) (local.get $box)))
    (local.set $x (f32.add (local.get $x) ${scaled(`(f32.load offset=${Slot.WIDTH} (local.get $slot))`, 1000)}))
    (local.set $x (f32.add (local.get $x) (f32.reinterpret_i32
      (select (i32.reinterpret_f32 (local.get $wordSpace)) (i32.const 0) (i32.eq (local.get $code) (i32.const 32))))))
    (local.set $x (f32.add (f32.add (local.get $letterSpace) (local.get $x)) ${scaled(`(f32.load ${item(TextObject.KERNINGS)})`, -1000)}))
    (local.set $at ${plus("$at", 4)})
    (if (i32.eqz (i32.rem_u (local.get $at) (i32.const ${4 * STRETCH}))) (then ${charge(TURNS.stretch)}))
    (br_if $next (i32.lt_u ${item(TextObject.CODES)} (i32.load offset=${TextObject.END_OF_CODES} (local.get $text)))))
  (local.get $x) ${outermost("min", 0)} ${outermost("max", 0)} ${outermost("min", 1)} ${outermost("max", 1)})`;

/** Whether the cache is there. */
const PREPARE = `(func $layout.prepare (result i32)
  (if (i32.eqz (global.get $layout.slots)) (then
    (global.set $layout.slots (call $malloc (i32.const ${SLOTS * Slot.BYTES})))
    (if (global.get $layout.slots) (then
      (memory.fill (global.get $layout.slots) (i32.const 0) (i32.const ${SLOTS * Slot.BYTES}))))))
  (i32.ne (global.get $layout.slots) (i32.const 0)))`;

/**
 * PDFium calls the font three times for each character: for its code, its box and its width. This decodes the usual
 * strings in one loop, and keeps the measures. A new font may lie where a freed one did, so each makes them stale.
 * A Type 3 font is left to PDFium, since its measures change while its glyphs load.
 */
export function layOutInVectors(lines: Wat): string[] {
  const font = "(local.tee $l6 (i32.load (local.get $p1)))";
  const isType3 = `(call_indirect (type $t1) ${font} ${method(Method.IS_TYPE_3, "$l6")})`;
  const hasWordSpace = `(if (result i32) (local.get $l5)
    (then (i32.eq (call ${SIZE_OF_SPACE} (local.get $l5)) (i32.const 1))) (else (i32.const 1)))`;
  const places = [
    [
      BEFORE_CODES,
      `(if (local.tee $l3 (call $layout.decode (local.get $l6) ${plus("$l3", 12)} (local.get $l4)
          (i32.add (i32.load (local.get $l13)) (i32.shl (local.get $p1) (i32.const 2)))))
        (then (local.set $p1 (i32.add (local.get $p1) (local.get $l3))) (br $B11)))`,
    ],
    [
      BEFORE_PLACES,
      `(if (i32.and (i32.eqz (i32.or (local.get $l10) ${isType3})) (call $layout.prepare)) (then
        (call $layout.place (local.get $p0) (local.get $l6) (local.get $l16) (local.get $l20)
          (select (local.get $l21) (f32.const 0) ${hasWordSpace}))
        local.set $l14 local.set $l13 local.set $l17 local.set $l18 local.set $l19 (br $B1)))`,
    ],
    [NEW_FONT, "(global.set $layout.fontsMade (i32.add (global.get $layout.fontsMade) (i32.const 1)))"],
  ];
  const patched = places.reduce((wat: Wat, [place, code]: string[]): Wat => addAt(wat, place, code), lines);
  const globals = ["slots", "fontsMade"].map((name: string) => `(global $layout.${name} (mut i32) (i32.const 0))`);
  return addFields(patched, [...globals, DECODE, MEASURE, PLACE, PREPARE].join("\n"));
}
