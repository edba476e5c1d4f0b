import { addAt, type Wat } from "./wat.ts";

/** In `CPDF_InteractiveForm::AddTerminalField`, with the answer to whether the field's parent has `/FT` on the stack. */
const AFTER_PARENT_TYPE = `local.get $l3, local.get $l2, i32.const 96, i32.add, call $f751, HERE, local.set $l5,
  local.get $l3, i32.load offset=4, local.set $l4, local.get $l5, i32.eqz, br_if $B7`;

/**
 * A field inherits its type from any ancestor. PDFium reads it so, but first drops a field unless it or its parent
 * states one, and then never draws it. This keeps every field that has a parent.
 */
export function keepNestedFields(lines: Wat): string[] {
  return addAt(lines, AFTER_PARENT_TYPE, "drop (i32.const 1)");
}
