import { addFields, type Wat } from "./wat.ts";

/** Up to this size, loads and stores beat `memory.copy` and `memory.fill`, each of which is a call out of wasm. */
const LARGEST_INLINE = 128;
const VECTOR = 16;

const BULK = /^(\s+)memory\.(copy|fill)(\)*)$/;

/** Replaces every bulk copy and fill by a function that does the small ones in place. */
export function inlineSmallCopies(lines: Wat): string[] {
  const patched = lines.map((line: string): string => line.replace(BULK, "$1call $$small.$2$3"));
  return addFields(patched, `${sizeTree("copy", copyEnds)}\n${sizeTree("fill", fillEnds)}`);
}

/** Handles any size from `width` to twice that, as two pieces that may overlap: one from each end. */
type Ends = (width: number) => string;

function sizeTree(name: string, ends: Ends): string {
  const from = (width: number, otherwise: string): string =>
    `(if (i32.ge_u (local.get $size) (i32.const ${width})) (then ${ends(width)} return)) ${otherwise}`;
  const tiny = from(4, from(2, from(1, "")));
  const medium = from(64, from(32, ends(16)));
  return `(func $small.${name} (param $to i32) (param $from i32) (param $size i32)
    (if (i32.lt_u (local.get $size) (i32.const ${VECTOR})) (then ${from(8, tiny)} return))
    (if (i32.le_u (local.get $size) (i32.const ${LARGEST_INLINE})) (then ${medium} return))
    (memory.${name} (local.get $to) (local.get $from) (local.get $size)))`;
}

interface Piece {
  load: string;
  store: string;
  /** The piece's address, given the local that holds the start. */
  at(base: string): string;
}

function piecesOf(width: number): Piece[] {
  const step = Math.min(width, VECTOR);
  const [load, store] =
    step === VECTOR ? ["v128.load", "v128.store"] : step === 8 ? ["i64.load", "i64.store"] : narrowAccess(step * 8);
  return Array.from({ length: width / step }, (_: unknown, index: number): Piece[] => {
    const [head, tail] = [index * step, index * step - width];
    return [
      { load, store, at: (base: string): string => `(i32.add (local.get ${base}) (i32.const ${head}))` },
      {
        load,
        store,
        at: (base: string): string => `(i32.add (i32.add (local.get ${base}) (local.get $size)) (i32.const ${tail}))`,
      },
    ];
  }).flat();
}

function narrowAccess(bits: number): string[] {
  return [`i64.load${bits}_u`, `i64.store${bits}`];
}

/** All loads come before any store, since the two ranges may overlap. */
function copyEnds(width: number): string {
  const pieces = piecesOf(width);
  const loads = pieces.map(({ load, at }: Piece): string => `${at("$to")} (${load} ${at("$from")})`);
  return [...loads, ...pieces.map(({ store }: Piece): string => store)].join(" ");
}

/** In a fill, `$from` is the byte. */
function fillEnds(width: number): string {
  const vector = "(i8x16.splat (local.get $from))";
  const value = width >= VECTOR ? vector : `(i64x2.extract_lane 0 ${vector})`;
  return piecesOf(width)
    .map(({ store, at }: Piece): string => `(${store} ${at("$to")} ${value})`)
    .join(" ");
}
