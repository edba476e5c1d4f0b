import { spendTurns } from "./loop-counter.ts";
import { addAt, type Wat } from "./wat.ts";

/** In FreeType's `cff_get_name_index`, before it compares the name `$p1` with that of glyph `$l3`. */
const BEFORE_NAME = `HERE, block $B3, block $B4 (result i32), local.get $l6, i32.load, local.get $l3, i32.const 1, i32.shl,
  i32.add, i32.load16_u, local.tee $p0, i32.const 391`;
/** The standard names: how many there are, and the addresses of their offsets and of their letters. */
const STANDARD = { count: 391, offsets: 544_512, letters: 540_288 };

/**
 * To load a Type 1 font, PDFium seeks each of 256 names among all its glyphs, with two calls for each pair.
 * This passes over the glyphs whose name has another first letter. `$l2` leads to their count, and `$l6` to their names.
 */
export function skipOtherNames(lines: Wat): string[] {
  const next = "(i32.add (local.get $l3) (i32.const 1))";
  const name = "(i32.load16_u (i32.add (i32.load (local.get $l6)) (i32.shl (local.get $l3) (i32.const 1))))";
  const start = `(i32.load16_s offset=${STANDARD.offsets} (i32.shl (local.get $p0) (i32.const 1)))`;
  return addAt(
    lines,
    BEFORE_NAME,
    `(block $alike (loop $other
      (br_if $alike (i32.ge_u ${next} (i32.load (local.get $l2))))
      (br_if $alike (i32.ge_u (local.tee $p0 ${name}) (i32.const ${STANDARD.count})))
      (br_if $alike (i32.eq (i32.load8_u offset=${STANDARD.letters} ${start}) (i32.load8_u (local.get $p1))))
      (local.set $l3 ${next})
      ${spendTurns("(i32.const 1)")}
      (br $other)))`,
  );
}
