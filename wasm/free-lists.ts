import { addFields, onlyLine, type Wat } from "./wat.ts";

/** PDFium allocates mostly strings and objects below this size, and frees them within the page. */
const LARGEST_CHUNK = 248;
/** The head of the list for chunks of n bytes is the word at `HEADS + n`. The binary's data starts at 1024. */
const HEADS = 512;

/**
 * Puts a list of freed blocks for each small size in front of dlmalloc. To dlmalloc those blocks are
 * still in use, so its other functions work as before. The arithmetic is its own: a chunk is the request
 * plus a four-byte header, rounded up to eight and at least sixteen, and the header holds that size.
 */
export function addFreeLists(lines: Wat): string[] {
  const patched = [...lines];
  for (const name of ["malloc", "free"]) {
    const head = onlyLine(lines, `  (func $${name} `);
    patched[head] = lines[head].replace(`$${name}`, `$dl.${name}`);
  }
  return addFields(
    patched,
    `(func $malloc (param $size i32) (result i32) (local $chunk i32) (local $block i32)
      (if (i32.le_u (local.get $size) (i32.const ${LARGEST_CHUNK - 4})) (then
        (local.set $chunk (select (i32.const 16)
          (i32.and (i32.add (local.get $size) (i32.const 11)) (i32.const -8))
          (i32.lt_u (local.get $size) (i32.const 11))))
        (if (local.tee $block (i32.load offset=${HEADS} (local.get $chunk))) (then
          (i32.store offset=${HEADS} (local.get $chunk) (i32.load (local.get $block)))
          (return (local.get $block))))))
      (call $dl.malloc (local.get $size)))
    (func $free (param $block i32) (local $chunk i32)
      (br_if 0 (i32.eqz (local.get $block)))
      (local.set $chunk (i32.and (i32.load (i32.sub (local.get $block) (i32.const 4))) (i32.const -8)))
      (if (i32.gt_u (local.get $chunk) (i32.const ${LARGEST_CHUNK})) (then (call $dl.free (local.get $block)) return))
      (i32.store (local.get $block) (i32.load offset=${HEADS} (local.get $chunk)))
      (i32.store offset=${HEADS} (local.get $chunk) (local.get $block)))`,
  );
}
