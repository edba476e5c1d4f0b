import { advance, Content, Kind } from "./content-stream.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CPDF_StreamContentParser::Parse`, before the next element of the content parser `$l6`. */
const BEFORE_ELEMENT = `HERE, block $B75, block $B76 (result i32), block $B77, block $B78, block $B79, block $B80, block $B81,
  local.get $l6, i32.load offset=72`;
/** In `ParsePathObject`, before the next element of the stream parser `$l2`. `$l6` floats are at `$l1 + 32`. */
const BEFORE_COORDINATE = "HERE, block $B5, local.get $l6, local.set $l3, local.get $l2, call $f1106";
/** In `Parse` again, around the search of the tree at `$p1` for the operator `$l7`, whose node it leaves in `$l2`. */
const BEFORE_SEARCH = "local.tee $p1, i32.eqz, br_if $B115, HERE, loop $L116, local.get $l2, local.get $p1";
const AFTER_SEARCH = "br_if $L116, end, HERE, local.get $l2, local.get $l9, i32.eq, br_if $B115, local.get $l7";
/** The node that was last found for each of 64 hashes is kept here, after the free lists. A node has its key at 16. */
const NODES = 768;
const SLOT = "(i32.shl (i32.shr_u (i32.mul (local.get $l7) (i32.const 0x9e3779b1)) (i32.const 26)) (i32.const 2))";
const MOST_COORDINATES = 6;

/** Byte offsets in an operand, its size, the size of their ring, and the type of a number. */
const Operand = { VALUE: 4, TYPE: 12, BYTES: 16, MOST: 16, NUMBER: 1 };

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

/**
 * Most of a page's content is plain numbers. PDFium copies each a byte at a time, and then parses it.
 * This reads them where they lie, and leaves any that is at all unusual to PDFium.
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
  return addFields(patched, [PUSH, COORDINATES].join("\n"));
}
