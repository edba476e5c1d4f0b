import { AT_END, advance, byteAt, Content, is, Kind, moveTo, START, Types, typeOf } from "./content-stream.ts";
import { COUNT_A_TURN } from "./loop-counter.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CPDF_StreamContentParser::Parse`, before the next element of the content parser `$l6`. `$B75` ends with it. */
const BEFORE_ELEMENT = `block $B75, HERE, block $B76 (result i32), block $B77, block $B78, block $B79, block $B80, block $B81,
  local.get $l6, i32.load offset=72`;
/** `AddTextObject`, of a span of strings, a span of the kernings after them, and the kerning before the first. */
const ADD_TEXT = "$f1219";
const MOST_STRINGS = 256;
/** Byte offsets on the stack: of the two spans, their items and the strings' data, and the size of it all. */
const Frame = { SPANS: 0, STRINGS: 16, KERNINGS: 16 + 4 * MOST_STRINGS, DATA: 16 + 8 * MOST_STRINGS, BYTES: 8192 };
/** Byte offsets in a string's data. PDFium reads nothing else of these. */
const Data = { LENGTH: 4, CHARACTERS: 12 };
const ESCAPES = { n: 10, r: 13, t: 9, b: 8, f: 12 };

const BYTE = "(local.get $byte)";
const NEXT_BYTE = `(br_if $other ${AT_END}) (local.set $byte ${byteAt("$at")}) ${advance("$at")}`;
const SKIP_SPACE = `(loop $space ${NEXT_BYTE} (br_if $space (i32.eq ${typeOf(BYTE)} (i32.const ${Types.SPACE}))))`;
const isOctal = (byte: string): string => `(i32.lt_u (i32.sub ${byte} (i32.const 48)) (i32.const 8))`;
const MORE_OCTAL = `(br_if $other ${AT_END})
  (br_if $escaped (i32.eqz ${isOctal(byteAt("$at"))}))
  (local.set $byte (i32.add (i32.shl ${BYTE} (i32.const 3)) (i32.sub ${byteAt("$at")} (i32.const 48)))) ${advance("$at")}`;
const KEEP_BYTE = `(br_if $other (i32.ge_u (local.get $to) (local.get $limit)))
  (i32.store8 (local.get $to) ${BYTE}) ${advance("$to")}`;
const RESULT = `(return (local.get $at) (local.get $to))`;
const SIGNATURE = "(param $at i32) (param $end i32) (param $to i32) (param $limit i32) (result i32 i32)";

const isHexDigit = (byte: string): string => `(i32.or (i32.lt_u (i32.sub ${byte} (i32.const 48)) (i32.const 10))
  (i32.lt_u (i32.sub (i32.or ${byte} (i32.const 32)) (i32.const 97)) (i32.const 6)))`;
const hexDigitAt = (offset: number): string => {
  const byte = `(i32.load8_u offset=${offset} (local.get $from))`;
  return `(i32.add (i32.and ${byte} (i32.const 15)) (i32.mul (i32.shr_u ${byte} (i32.const 6)) (i32.const 9)))`;
};

/** Copies a string from after its bracket. Gives where it and its copy end, or zeros. */
const LITERAL = `(func $text.literal ${SIGNATURE} (local $byte i32) (local $depth i32)
  (block $other (loop $next
    ${NEXT_BYTE}
    (if ${is(`(i32.or ${BYTE} (i32.const 1))`, ")")} (then
      (local.set $depth (i32.add (local.get $depth) (select (i32.const -1) (i32.const 1) ${is(BYTE, ")")})))
      (if (i32.lt_s (local.get $depth) (i32.const 0)) (then ${RESULT}))))
    (if $escaped ${is(BYTE, "\\")} (then
      ${NEXT_BYTE}
      (br_if $other (i32.or ${is(BYTE, "\r")} ${is(BYTE, "\n")}))
      (if ${isOctal(BYTE)} (then
        (local.set $byte (i32.sub ${BYTE} (i32.const 48))) ${MORE_OCTAL} ${MORE_OCTAL} (br $escaped)))
      ${Object.entries(ESCAPES)
        .map(([letter, code]): string => `(if ${is(BYTE, letter)} (then (local.set $byte (i32.const ${code}))))`)
        .join(" ")}))
    ${KEEP_BYTE}
    (br $next)))
  (i32.const 0) (i32.const 0))`;

/** The same for whole hexadecimal pairs. */
const HEXADECIMAL = `(func $text.hexadecimal ${SIGNATURE} (local $byte i32) (local $from i32)
  (block $other (loop $next
    (local.set $from (local.get $at))
    ${NEXT_BYTE}
    (if ${is(BYTE, ">")} (then ${RESULT}))
    (br_if $other (i32.eqz ${isHexDigit(BYTE)}))
    ${NEXT_BYTE}
    (br_if $other (i32.eqz ${isHexDigit(BYTE)}))
    (local.set $byte (i32.or (i32.shl ${hexDigitAt(0)} (i32.const 4)) ${hexDigitAt(1)}))
    ${KEEP_BYTE}
    (br $next)))
  (i32.const 0) (i32.const 0))`;

const inFrame = (offset: number): string => `(i32.add (local.get $frame) (i32.const ${offset}))`;
const LAST_ITEM = "(i32.add (local.get $frame) (i32.shl (i32.sub (local.get $count) (i32.const 1)) (i32.const 2)))";
const CHARACTERS = `(i32.add (local.get $data) (i32.const ${Data.CHARACTERS}))`;
const readWith = (reader: string): string =>
  `(call $text.${reader} (local.get $at) (local.get $end) ${CHARACTERS} ${inFrame(Frame.BYTES)})`;

/** A string whose opening bracket is `$byte`. An empty one has effects of its own in PDFium. */
const ADD_STRING = `(br_if $other (i32.eq (local.get $count) (i32.const ${MOST_STRINGS})))
  (if (result i32 i32) ${is(BYTE, "(")} (then ${readWith("literal")}) (else ${readWith("hexadecimal")}))
  local.set $to local.set $at
  (br_if $other (i32.le_u (local.get $to) ${CHARACTERS}))
  (i32.store offset=${Data.LENGTH} (local.get $data) (i32.sub (local.get $to) ${CHARACTERS}))
  ${advance("$count")}
  (i32.store offset=${Frame.STRINGS} ${LAST_ITEM} (local.get $data))
  (f32.store offset=${Frame.KERNINGS} ${LAST_ITEM} (f32.const 0))
  (local.set $data (local.get $to))`;

const ADD_KERNING = `${moveTo("(i32.sub (local.get $at) (i32.const 1))")}
  (br_if $other (i64.lt_s (local.tee $number (call $operands.number (local.get $stream))) (i64.const 0)))
  ${START}
  (local.set $kerning (select
    (f32.reinterpret_i32 (i32.wrap_i64 (local.get $number))) (f32.convert_i32_s (i32.wrap_i64 (local.get $number)))
    (i64.ge_u (local.get $number) (i64.const ${Kind.FLOAT * 2 ** 32}))))
  (if (local.get $count)
    (then (f32.store offset=${Frame.KERNINGS} ${LAST_ITEM}
      (f32.add (local.get $kerning) (f32.load offset=${Frame.KERNINGS} ${LAST_ITEM}))))
    (else (local.set $first (f32.add (local.get $first) (local.get $kerning)))))`;

const OPENS_STRING = `(i32.or ${is(BYTE, "(")} ${is(BYTE, "<")})`;
const span = (offset: number, items: number): string => `
  (i32.store offset=${Frame.SPANS + offset} (local.get $frame) ${inFrame(items)})
  (i32.store offset=${Frame.SPANS + offset + 4} (local.get $frame) (local.get $count))`;

/** Whether it has carried out a `Tj` or a `TJ`. If not, the stream is where it was. */
const SHOW = `(func $text.show (param $content i32) (result i32)
  (local $stream i32) (local $start i32) (local $at i32) (local $end i32) (local $byte i32) (local $isArray i32)
  (local $frame i32) (local $data i32) (local $to i32) (local $count i32)
  (local $number i64) (local $kerning f32) (local $first f32)
  (local.set $stream (i32.load offset=${Content.STREAM} (local.get $content)))
  ${START}
  (local.set $start (local.get $at))
  (local.set $frame (i32.sub (global.get $g0) (i32.const ${Frame.BYTES})))
  (local.set $data ${inFrame(Frame.DATA)})
  (block $other
    (br_if $other (i32.load offset=${Content.COUNT} (local.get $content)))
    ${SKIP_SPACE}
    (local.set $isArray ${is(BYTE, "[")})
    (br_if $other (i32.eqz (i32.or (local.get $isArray) ${OPENS_STRING})))
    (block $read (loop $item
      ${COUNT_A_TURN}
      (if (local.get $isArray) (then ${SKIP_SPACE} (br_if $read ${is(BYTE, "]")})))
      (if ${OPENS_STRING} (then ${ADD_STRING}) (else ${ADD_KERNING}))
      (br_if $item (local.get $isArray))))
    (br_if $other (i32.eqz (local.get $count)))
    ${SKIP_SPACE}
    (br_if $other (i32.eqz ${is(BYTE, "T")}))
    ${NEXT_BYTE}
    (br_if $other (i32.eqz (select ${is(BYTE, "J")} ${is(BYTE, "j")} (local.get $isArray))))
    (br_if $other ${AT_END})
    (local.set $byte ${typeOf(byteAt("$at"))})
    (br_if $other (i32.and (i32.ne ${BYTE} (i32.const ${Types.SPACE})) (i32.ne ${BYTE} (i32.const ${Types.DELIMITER}))))
    ${moveTo("(local.get $at)")}
    ${span(0, Frame.STRINGS)} ${span(8, Frame.KERNINGS)}
    (global.set $g0 (local.get $frame))
    (call ${ADD_TEXT} (local.get $content) ${inFrame(Frame.SPANS)} ${inFrame(Frame.SPANS + 8)} (local.get $first))
    (global.set $g0 ${inFrame(Frame.BYTES)})
    (return (i32.const 1)))
  ${moveTo("(local.get $start)")}
  (i32.const 0))`;

/**
 * To show text, PDFium makes an object of each string and each kerning, and an array of those, only to take them
 * apart again. This reads them onto the stack, and leaves anything unusual or very long to PDFium.
 */
export function showTextAtOnce(lines: Wat): string[] {
  const patched = addAt(lines, BEFORE_ELEMENT, "(br_if $B75 (call $text.show (local.get $l6)))");
  return addFields(patched, [LITERAL, HEXADECIMAL, SHOW].join("\n"));
}
