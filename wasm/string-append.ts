import { addAt, type Wat } from "./wat.ts";

/** The start of `ByteString::operator+=(char)`, whose string is `$p0` and whose character is `$p1`. */
const START = `(local $l2 i32), HERE, global.get $g0, i32.const 16, i32.sub, local.tee $l2, global.set $g0, local.get $l2,
  local.get $p1, i32.store8 offset=15, local.get $p0, local.get $l2, i32.const 15, i32.add, i32.const 1, call $f82`;
/** Byte offsets in a string's data, after its count of references. */
const [LENGTH, CAPACITY, CHARACTERS] = [4, 8, 12];

/** PDFium reads each string of a page one character at a time, through three calls. Where there is room, this needs none. */
export function appendInPlace(lines: Wat): string[] {
  const length = `(i32.load offset=${LENGTH} (local.get $l2))`;
  return addAt(
    lines,
    START,
    `(block $slow
      (br_if $slow (i32.eqz (local.tee $l2 (i32.load (local.get $p0)))))
      (br_if $slow (i32.gt_s (i32.load (local.get $l2)) (i32.const 1)))
      (br_if $slow (i32.ge_u ${length} (i32.load offset=${CAPACITY} (local.get $l2))))
      (i32.store16 offset=${CHARACTERS} (i32.add (local.get $l2) ${length}) (i32.and (local.get $p1) (i32.const 255)))
      (i32.store offset=${LENGTH} (local.get $l2) (i32.add ${length} (i32.const 1)))
      return)`,
  );
}
