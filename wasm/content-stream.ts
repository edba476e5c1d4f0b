// What the patches that read a page's content share.

import { addFields, type Wat } from "./wat.ts";

/** Byte offsets in `CPDF_StreamParser`, and in `CPDF_StreamContentParser`. */
const Stream = { PLACE: 0, BYTES: 16, SIZE: 20 };
export const Content = { FIRST: 64, COUNT: 68, STREAM: 72, OPERANDS: 196 };
/** An `FX_Number` is a word of value, and then one of these. */
export const Kind = { UNSIGNED: 0, SIGNED: 1, FLOAT: 2 };
/** The table of each byte's type, and two of its values. */
export const Types = { ADDRESS: 520_320, SPACE: 87, DELIMITER: 68 };
/** With no more digits, a quotient of doubles rounds to the nearest float. */
const MOST_DIGITS = 8;

export const byteAt = (place: string): string => `(i32.load8_u (local.get ${place}))`;
export const advance = (local: string): string => `(local.set ${local} (i32.add (local.get ${local}) (i32.const 1)))`;
export const is = (value: string, character: string): string =>
  `(i32.eq ${value} (i32.const ${character.charCodeAt(0)}))`;
export const typeOf = (byte: string): string => `(i32.load8_u offset=${Types.ADDRESS} ${byte})`;
const field = (offset: number): string => `(i32.load offset=${offset} (local.get $stream))`;
export const moveTo = (place: string): string =>
  `(i32.store offset=${Stream.PLACE} (local.get $stream) (i32.sub ${place} ${field(Stream.BYTES)}))`;
export const AT_END = "(i32.ge_u (local.get $at) (local.get $end))";
export const START = `(local.set $at (i32.add ${field(Stream.BYTES)} ${field(Stream.PLACE)}))
  (local.set $end (i32.add ${field(Stream.BYTES)} ${field(Stream.SIZE)}))`;

/** Skips white space. Then reads a number such as `-12.5` as an `FX_Number`, or gives -1. */
const NUMBER = `(func $operands.number (param $stream i32) (result i64)
  (local $at i32) (local $end i32) (local $byte i32) (local $minus i32) (local $value i32) (local $digits i32)
  (local $scale i32) (local $float f32)
  ${START}
  (block $other
    (loop $space
      (br_if $other ${AT_END})
      (if (i32.eq ${typeOf(`(local.tee $byte ${byteAt("$at")})`)} (i32.const ${Types.SPACE})) (then ${advance("$at")} (br $space))))
    ${moveTo("(local.get $at)")}
    (local.set $at (i32.add (local.get $at) (local.tee $minus ${is("(local.get $byte)", "-")})))
    (loop $digit
      (br_if $other ${AT_END})
      (local.set $byte ${byteAt("$at")})
      (if (i32.lt_u (i32.sub (local.get $byte) (i32.const 48)) (i32.const 10)) (then
        (local.set $value (i32.add (i32.mul (local.get $value) (i32.const 10)) (i32.sub (local.get $byte) (i32.const 48))))
        (local.set $scale (i32.mul (local.get $scale) (i32.const 10)))
        ${advance("$digits")} ${advance("$at")}
        (br_if $digit (i32.le_u (local.get $digits) (i32.const ${MOST_DIGITS})))
        (br $other)))
      (if (i32.and ${is("(local.get $byte)", ".")} (i32.eqz (local.get $scale))) (then
        (local.set $scale (i32.const 1)) ${advance("$at")} (br $digit))))
    (br_if $other (i32.eqz (local.get $digits)))
    (local.set $byte ${typeOf("(local.get $byte)")})
    (br_if $other (i32.and
      (i32.ne (local.get $byte) (i32.const ${Types.SPACE})) (i32.ne (local.get $byte) (i32.const ${Types.DELIMITER}))))
    ${moveTo("(local.get $at)")}
    (if (i32.eqz (local.get $scale)) (then (return (i64.or
      (i64.extend_i32_u (select (i32.sub (i32.const 0) (local.get $value)) (local.get $value) (local.get $minus)))
      (select (i64.const ${Kind.SIGNED * 2 ** 32}) (i64.const ${Kind.UNSIGNED * 2 ** 32}) (local.get $minus))))))
    (local.set $float (f32.demote_f64 (f64.div (f64.convert_i32_s (local.get $value)) (f64.convert_i32_s (local.get $scale)))))
    (return (i64.or (i64.const ${Kind.FLOAT * 2 ** 32})
      (i64.extend_i32_u (i32.or (i32.reinterpret_f32 (local.get $float)) (i32.shl (local.get $minus) (i32.const 31)))))))
  (i64.const -1))`;

export function addNumberReader(lines: Wat): string[] {
  return addFields(lines, NUMBER);
}
