import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CPDF_CIDFont::GetCharWidth`, before it scans from `$l2` to `$l3` for the character `$p1`. */
const BEFORE_SCAN = `i32.const 12, i32.rem_u, local.tee $l4, i32.ne, if $I3, local.get $l2, local.get $l3, local.get $l4,
  i32.sub, i32.add, local.set $l3, local.get $p1, i32.const 65535, i32.and, local.set $p1, HERE, loop $L4`;
/** An entry of the list is three words: the first character, the last, and their width. */
const ENTRY_BYTES = 12;
/** A slot of the cache has room for the list, the character, and the entry that matched. */
const SLOT_BYTES = 16;
const SLOTS = 1024;

/**
 * PDFium scans a composite font's whole list of widths for each character. This starts the scan at the entry that
 * matched last time. A hit is checked against the list, since a new font may lie where a freed one did.
 */
export function addWidthCache(lines: Wat): string[] {
  const seek = "(local.set $l2 (call $widths.seek (local.get $l2) (local.get $l3) (local.get $p1)))";
  const matches = `(i32.and (i32.le_s (i32.load (local.get $entry)) (local.get $char))
    (i32.ge_s (i32.load offset=4 (local.get $entry)) (local.get $char)))`;
  return addFields(
    addAt(lines, BEFORE_SCAN, seek),
    `(global $widths.slots (mut i32) (i32.const 0))
    (func $widths.seek (param $list i32) (param $end i32) (param $char i32) (result i32) (local $slot i32) (local $entry i32)
      (if (i32.eqz (global.get $widths.slots)) (then
        (global.set $widths.slots (call $malloc (i32.const ${SLOTS * SLOT_BYTES})))
        (if (i32.eqz (global.get $widths.slots)) (then (return (local.get $list))))
        (memory.fill (global.get $widths.slots) (i32.const 0) (i32.const ${SLOTS * SLOT_BYTES}))))
      (local.set $slot (i32.add (local.get $char) (i32.shr_u (local.get $list) (i32.const 3))))
      (local.set $slot (i32.add (global.get $widths.slots)
        (i32.mul (i32.rem_u (local.get $slot) (i32.const ${SLOTS})) (i32.const ${SLOT_BYTES}))))
      (local.set $entry (i32.load offset=8 (local.get $slot)))
      (block $miss
        (br_if $miss (i32.ne (i32.load (local.get $slot)) (local.get $list)))
        (br_if $miss (i32.ne (i32.load offset=4 (local.get $slot)) (local.get $char)))
        (br_if $miss (i32.ge_u (local.get $entry) (local.get $end)))
        (if ${matches} (then (return (local.get $entry)))))
      (local.set $entry (local.get $list))
      (block $found (loop $next
        (br_if $found ${matches})
        (br_if $found (i32.eq (i32.add (local.get $entry) (i32.const ${ENTRY_BYTES})) (local.get $end)))
        (local.set $entry (i32.add (local.get $entry) (i32.const ${ENTRY_BYTES})))
        (br $next)))
      (i32.store (local.get $slot) (local.get $list))
      (i32.store offset=4 (local.get $slot) (local.get $char))
      (i32.store offset=8 (local.get $slot) (local.get $entry))
      (local.get $entry))`,
  );
}
