import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CPDF_StreamContentParser::Parse`, before the next element of the content parser `$l6`. */
const BEFORE_ELEMENT = `HERE, block $B75, block $B76 (result i32), block $B77, block $B78, block $B79, block $B80, block $B81,
  local.get $l6, i32.load offset=72`;
/** In `ParsePathObject`, before the next element of the stream parser `$l2`. `$l6` floats are at `$l1 + 32`. */
const BEFORE_COORDINATE = "HERE, block $B5, local.get $l6, local.set $l3, local.get $l2, call $f1106";
/** The start of `CPDF_StreamParser::ReadNextObject`, whose parser is `$p0` and whose depth is `$p3`. */
const BEFORE_OBJECT =
  "HERE, global.get $g0, i32.const 32, i32.sub, local.tee $l7, global.set $g0, local.get $p0, call $f1111";
/** In `Parse` again, around the search of the tree at `$p1` for the operator `$l7`, whose node it leaves in `$l2`. */
const BEFORE_SEARCH = "local.tee $p1, i32.eqz, br_if $B115, HERE, loop $L116, local.get $l2, local.get $p1";
const AFTER_SEARCH = "br_if $L116, end, HERE, local.get $l2, local.get $l9, i32.eq, br_if $B115, local.get $l7";
/** The node that was last found for each of 64 hashes is kept here, after the free lists. A node has its key at 16. */
const NODES = 768;
const SLOT = "(i32.shl (i32.shr_u (i32.mul (local.get $l7) (i32.const 0x9e3779b1)) (i32.const 26)) (i32.const 2))";
const MOST_COORDINATES = 6;
const DEEPEST = 64;

/** Byte offsets in `CPDF_StreamParser`, and in `CPDF_StreamContentParser` with its ring of operands. */
const Stream = { PLACE: 0, BYTES: 16, SIZE: 20 };
const Content = { FIRST: 64, COUNT: 68, STREAM: 72, OPERANDS: 196 };
const Operand = { VALUE: 4, TYPE: 12, BYTES: 16, MOST: 16, NUMBER: 1 };
/** An `FX_Number` is a word of value, and then one of these. */
const Kind = { UNSIGNED: 0, SIGNED: 1, FLOAT: 2 };
/** The table of each byte's type, and two of its values. */
const Types = { ADDRESS: 520_320, SPACE: 87, DELIMITER: 68 };
const VirtualTable = { NUMBER: 519_776, STRING: 520_216 };
/** `operator new`, and `StringDataTemplate::Create` of a length. */
const [NEW, NEW_STRING] = ["$f5030", "$f61"];
/** With no more digits, a quotient of doubles rounds to the nearest float. */
const MOST_DIGITS = 8;
/** PDFium cuts a longer string. */
const LONGEST_STRING = 32_767;

const byteAt = (place: string): string => `(i32.load8_u (local.get ${place}))`;
const advance = (local: string): string => `(local.set ${local} (i32.add (local.get ${local}) (i32.const 1)))`;
const is = (value: string, character: string): string => `(i32.eq ${value} (i32.const ${character.charCodeAt(0)}))`;
const typeOf = (byte: string): string => `(i32.load8_u offset=${Types.ADDRESS} ${byte})`;
const field = (offset: number): string => `(i32.load offset=${offset} (local.get $stream))`;
const moveTo = (place: string): string =>
  `(i32.store offset=${Stream.PLACE} (local.get $stream) (i32.sub ${place} ${field(Stream.BYTES)}))`;
const AT_END = "(i32.ge_u (local.get $at) (local.get $end))";
const START = `(local.set $at (i32.add ${field(Stream.BYTES)} ${field(Stream.PLACE)}))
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

/** Adds numbers to the operands. A slot that still holds a name or an object is left to PDFium, which frees it. */
const PUSH = `(func $operands.push (param $content i32) (local $count i32) (local $slot i32) (local $number i64)
  (loop $next
    (br_if 1 (i32.eq (local.tee $count (i32.load offset=${Content.COUNT} (local.get $content))) (i32.const ${Operand.MOST})))
    (local.set $slot (i32.add (local.get $content) (i32.mul (i32.const ${Operand.BYTES}) (i32.rem_u
      (i32.add (i32.load offset=${Content.FIRST} (local.get $content)) (local.get $count)) (i32.const ${Operand.MOST})))))
    (br_if 1 (i32.and
      (i32.ne (i32.load8_u offset=${Content.OPERANDS + Operand.TYPE} (local.get $slot)) (i32.const ${Operand.NUMBER}))
      (i32.ne (i32.load offset=${Content.OPERANDS + Operand.VALUE} (local.get $slot)) (i32.const 0))))
    (local.set $number (call $operands.number (i32.load offset=${Content.STREAM} (local.get $content))))
    (br_if 1 (i64.lt_s (local.get $number) (i64.const 0)))
    (i64.store offset=${Content.OPERANDS + Operand.VALUE} (local.get $slot) (local.get $number))
    (i32.store8 offset=${Content.OPERANDS + Operand.TYPE} (local.get $slot) (i32.const ${Operand.NUMBER}))
    (i32.store offset=${Content.COUNT} (local.get $content) (i32.add (local.get $count) (i32.const 1)))
    (br $next)))`;

/** Adds numbers to the `$count` floats at `$floats`, and gives their new count. */
const COORDINATES = `(func $operands.coordinates (param $stream i32) (param $floats i32) (param $count i32) (result i32)
  (local $number i64)
  (block $done (loop $next
    (br_if $done (i32.eq (local.get $count) (i32.const ${MOST_COORDINATES})))
    (br_if $done (i64.lt_s (local.tee $number (call $operands.number (local.get $stream))) (i64.const 0)))
    (f32.store (i32.add (local.get $floats) (i32.shl (local.get $count) (i32.const 2))) (select
      (f32.reinterpret_i32 (i32.wrap_i64 (local.get $number))) (f32.convert_i32_s (i32.wrap_i64 (local.get $number)))
      (i64.ge_u (local.get $number) (i64.const ${Kind.FLOAT * 2 ** 32}))))
    ${advance("$count")}
    (br $next)))
  (local.get $count))`;

/** A `CPDF_Object` with one reference, and two words of its own. */
const WRAP = `(func $operands.wrap (param $table i32) (param $words i64) (result i32) (local $object i32)
  (i32.store (local.tee $object (call ${NEW} (i32.const 24))) (local.get $table))
  (i32.store offset=4 (local.get $object) (i32.const 1))
  (i64.store offset=8 (local.get $object) (i64.const 0))
  (i64.store offset=16 (local.get $object) (local.get $words))
  (local.get $object))`;

const isHexDigit = (byte: string): string => `(i32.or (i32.lt_u (i32.sub ${byte} (i32.const 48)) (i32.const 10))
  (i32.lt_u (i32.sub (i32.or ${byte} (i32.const 32)) (i32.const 97)) (i32.const 6)))`;
const hexDigitAt = (offset: number): string => {
  const byte = `(i32.load8_u offset=${offset} (local.get $from))`;
  return `(i32.add (i32.and ${byte} (i32.const 15)) (i32.mul (i32.shr_u ${byte} (i32.const 6)) (i32.const 9)))`;
};

/** A number, a string with no escape or bracket in it, or one of whole hexadecimal pairs. For anything else, 0. */
const OBJECT = `(func $operands.object (param $stream i32) (result i32)
  (local $number i64) (local $at i32) (local $end i32) (local $from i32) (local $byte i32) (local $hex i32)
  (local $length i32) (local $data i32) (local $to i32)
  (if (i64.ge_s (local.tee $number (call $operands.number (local.get $stream))) (i64.const 0)) (then
    (return (call $operands.wrap (i32.const ${VirtualTable.NUMBER}) (local.get $number)))))
  ${START}
  (block $other
    (br_if $other ${AT_END})
    (local.set $hex ${is(byteAt("$at"), "<")})
    (br_if $other (i32.eqz (i32.or (local.get $hex) ${is(byteAt("$at"), "(")})))
    (local.set $from (i32.add (local.get $at) (i32.const 1)))
    (loop $scan
      ${advance("$at")}
      (br_if $other ${AT_END})
      (local.set $byte ${byteAt("$at")})
      (br_if $scan (if (result i32) (local.get $hex) (then ${isHexDigit("(local.get $byte)")})
        (else (i32.eqz (i32.or ${is("(i32.or (local.get $byte) (i32.const 1))", ")")} ${is("(local.get $byte)", "\\")}))))))
    (br_if $other (i32.eqz (select ${is("(local.get $byte)", ">")} ${is("(local.get $byte)", ")")} (local.get $hex))))
    (br_if $other (i32.and (local.tee $length (i32.sub (local.get $at) (local.get $from))) (local.get $hex)))
    (local.set $length (i32.shr_u (local.get $length) (local.get $hex)))
    (br_if $other (i32.ge_u (i32.sub (local.get $length) (i32.const 1)) (i32.const ${LONGEST_STRING})))
    ${moveTo("(i32.add (local.get $at) (i32.const 1))")}
    (local.set $to (local.tee $data (call ${NEW_STRING} (local.get $length))))
    (loop $copy
      (i32.store16 offset=12 (local.get $to) (if (result i32) (local.get $hex)
        (then (i32.or (i32.shl ${hexDigitAt(0)} (i32.const 4)) ${hexDigitAt(1)}))
        (else ${byteAt("$from")})))
      ${advance("$to")}
      (local.set $from (i32.add (local.get $from) (i32.add (local.get $hex) (i32.const 1))))
      (br_if $copy (i32.lt_u (local.get $from) (local.get $at))))
    (return (call $operands.wrap (i32.const ${VirtualTable.STRING})
      (i64.or (i64.extend_i32_u (local.get $data)) (i64.shl (i64.extend_i32_u (local.get $hex)) (i64.const 32))))))
  (i32.const 0))`;

/**
 * Most of a page's content is plain numbers and strings. PDFium copies each a byte at a time, and then parses it or
 * files it in a pool. This reads them where they lie, and leaves any that is at all unusual to PDFium.
 * It also spares most operators the search of a tree.
 */
export function readPlainOperands(lines: Wat): string[] {
  const places = [
    [BEFORE_ELEMENT, "(call $operands.push (local.get $l6))"],
    [
      BEFORE_COORDINATE,
      "(local.set $l6 (call $operands.coordinates (local.get $l2) (i32.add (local.get $l1) (i32.const 32)) (local.get $l6)))",
    ],
    [
      BEFORE_OBJECT,
      `(if (i32.le_u (local.get $p3) (i32.const ${DEEPEST})) (then
        (if (local.tee $l4 (call $operands.object (local.get $p0))) (then (return (local.get $l4))))))`,
    ],
    [
      AFTER_SEARCH,
      `(if (i32.ne (local.get $l2) (local.get $l9)) (then (i32.store offset=${NODES} ${SLOT} (local.get $l2)))) end`,
    ],
    [
      BEFORE_SEARCH,
      `block $known
      (if (local.tee $l2 (i32.load offset=${NODES} ${SLOT})) (then
        (br_if $known (i32.eq (i32.load offset=16 (local.get $l2)) (local.get $l7)))))
      (local.set $l2 (local.get $l9))`,
    ],
  ];
  const patched = places.reduce((wat: Wat, [place, code]: string[]): Wat => addAt(wat, place, code), lines);
  return addFields(patched, [NUMBER, PUSH, COORDINATES, WRAP, OBJECT].join("\n"));
}
