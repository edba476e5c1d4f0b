import {
  add,
  and,
  anyOf,
  byte,
  declare,
  item,
  leaveIf,
  mul,
  op,
  set,
  setWord,
  step,
  sub,
  type Value,
  when,
  word,
} from "./code.ts";
import { COUNT_A_TURN, spendTurns } from "./loop-counter.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** libjpeg's `decompress_onepass` for samples of 8 bits. That for 12 has the same instructions. */
const ONE_PASS = "$f3958";
/** There, before it zeroes the blocks of the unit in column `$l6`. The last column is `$l12`. */
const BEFORE_UNIT = "HERE, local.get $l13, i32.load, local.get $l28, i32.load, i32.const 7, i32.shl";

/** Byte offsets in `jpeg_decompress_struct`, and in its parts. */
const Decoder = {
  SOURCE: 24,
  ROW: 148,
  RESTART_INTERVAL: 276,
  ROWS: 320,
  RANGE: 324,
  COUNT: 328,
  COMPONENTS: 332,
  MARKER: 416,
  MASTER: 420,
  ENTROPY: 444,
  TRANSFORMS: 448,
};
const Source = { NEXT: 0, LEFT: 4 };
const Master = { FIRST_COLUMN: 16, LAST_COLUMN: 20 };
const Entropy = { DECODE: 4, STARVED: 16, BITS: 20, COUNT: 24, LEVELS: 28, TO_RESTART: 44, DC: 80, AC: 120 };
const Component = { INDEX: 4, SIDE: 36, NEEDED: 48, ACROSS: 52, DOWN: 56, WIDTH: 64, QUANTISER: 80 };
const Table = { LARGEST_CODES: 0, OFFSETS: 72, STATED: 144, SYMBOLS: 17, LOOKAHEAD: 148 };
/** The `DECODE` of sequential Huffman coding. Any other keeps other fields. */
const HUFFMAN = 2117;
/** The address of `jpeg_natural_order`. */
const ZIGZAG = 887_616;
/** Bits that libjpeg holds at the most. A symbol and its value take no more. */
const HELD = 32;
const SIXTEEN_ZEROS = 0xf0;

const wide = (value: Value): string => op("i64.extend_i32_u", value);
const top = (count: string): string =>
  op("i32.wrap_i64", op("i64.shr_u", "(i64.shr_u (local.get $bits) (i64.const 1))", wide(sub(63, count))));
const drop = (count: string): string =>
  `${set("$bits", op("i64.shl", "$bits", wide(count)))} ${set("$count", sub("$count", count))}`;
const take = (value: string, count: number): string => `
  ${set("$bits", op("i64.or", "$bits", op("i64.shl", wide(value), wide(sub(64 - count, "$count")))))}
  ${step("$count", count)}`;

const HAS_255 = and(and(sub(~0x01010101, "$value"), "$value"), 0x80808080);
const BIG_ENDIAN = op(
  "i32.or",
  and(op("i32.rotl", "$value", 8), 0x00ff00ff),
  and(op("i32.rotr", "$value", 8), 0xff00ff00),
);
const IS_LOW = op("i32.lt_u", "$count", HELD);
const STOP_AT_END = leaveIf("$stop", op("i32.ge_u", "$at", "$end"));

/** A byte of 255 is followed by a zero, or else starts a marker. */
const REFILL = when(
  IS_LOW,
  `${STOP_AT_END} ${set("$value", word("$at"))}
  ${when(
    HAS_255,
    `(loop $bytes
      ${STOP_AT_END} ${set("$value", byte("$at"))} ${step("$at")}
      ${when(op("i32.eq", "$value", 255), `${leaveIf("$stop", byte("$at"))} ${step("$at")}`)}
      ${take("$value", 8)} ${leaveIf("$bytes", IS_LOW)})`,
    `${take(BIG_ENDIAN, 32)} ${step("$at", 4)}`,
  )}`,
);

const LONG_CODE = `(loop $longer
    ${leaveIf("$stop", op("i32.gt_u", "$length", 16))}
    ${set("$symbol", top("$length"))}
    ${when(op("i32.gt_s", "$symbol", word(item("$table", "$length"), Table.LARGEST_CODES)), `${step("$length")} (br $longer)`)})
  ${step("$symbol", word(item("$table", "$length"), Table.OFFSETS))}
  ${set("$symbol", byte(add(word("$table", Table.STATED), and("$symbol", 255)), Table.SYMBOLS))}`;

const READ_SYMBOL = `${REFILL}
  ${set("$symbol", word(item("$table", "(i32.wrap_i64 (i64.shr_u (local.get $bits) (i64.const 56)))"), Table.LOOKAHEAD))}
  ${set("$length", op("i32.shr_u", "$symbol", 8))} ${set("$symbol", and("$symbol", 255))}
  ${when(op("i32.gt_u", "$length", 8), LONG_CODE)}
  ${drop("$length")} ${set("$length", and("$symbol", 15))}`;

/** One that starts with a zero bit is negative. */
const READ_VALUE = `${set(
  "$value",
  add(
    top("$length"),
    op("select", 0, sub(1, op("i32.shl", 1, "$length")), "(i64.lt_s (local.get $bits) (i64.const 0))"),
  ),
)} ${drop("$length")}`;

const LEVEL = item("$entropy", "$index");
const READ_BLOCK = `${set("$table", word("$tables", Entropy.DC))} ${READ_SYMBOL} ${READ_VALUE}
  ${setWord(LEVEL, Entropy.LEVELS, add("$value", word(LEVEL, Entropy.LEVELS)))}
  ${set("$table", word("$tables", Entropy.AC))} ${set("$place", 0)}
  (block $whole (loop $coefficient
    ${READ_SYMBOL}
    ${leaveIf("$whole", and(op("i32.eqz", "$length"), op("i32.ne", "$symbol", SIXTEEN_ZEROS)))}
    ${step("$place", add(op("i32.shr_u", "$symbol", 4), 1))} ${READ_VALUE}
    ${when("$length", op("i32.store16", add("$block", mul(word(mul("$place", 4), ZIGZAG), 2)), "$value"))}
    ${leaveIf("$coefficient", op("i32.lt_u", "$place", 63))}))`;

const eachOf = (count: number, write: (at: number) => string): string =>
  Array.from({ length: count }, (_: unknown, at: number): string => write(at)).join(" ");
const ZERO_BLOCK = eachOf(8, (row: number): string =>
  op(`v128.store offset=${16 * row}`, "$block", "(v128.const i64x2 0 0)"),
);

const TRANSFORM = `${op("i32.store16", "$block", word(LEVEL, Entropy.LEVELS))}
  ${op(
    "call_indirect (type $t9)",
    ...["$decoder", "$component", "$block", "$rows", "$x"],
    word(item(word("$decoder", Decoder.TRANSFORMS), word("$component", Component.INDEX)), 4),
  )} ${ZERO_BLOCK}`;

const FIRST = mul(op(`i32.load16_s offset=${Entropy.LEVELS}`, LEVEL), word(word("$component", Component.QUANTISER)));
const SHADE = byte(add(word("$decoder", Decoder.RANGE), and(op("i32.shr_u", add(FIRST, 4), 3), 1023)), 128);
/** What the transform of any size makes of a block that has only its first coefficient. */
const FILL = `${set("$shades", op("i8x16.splat", SHADE))} ${[1, 2, 4, 8].reduce(
  (other: string, side: number): string => {
    const store = (row: number): string =>
      op(`v128.store${8 * side}_lane 0`, add(word("$rows", 4 * row), "$x"), "$shades");
    return when(op("i32.eq", "$side", side), eachOf(side, store), other);
  },
  TRANSFORM,
)}`;

const repeat = (counter: string, times: string, body: string): string => `${set(counter, times)}
  (loop ${counter}s ${body} ${step(counter, -1)} ${leaveIf(`${counter}s`, counter)})`;

const READ_COMPONENT = `${set("$component", word(item("$decoder", "$index"), Decoder.COMPONENTS))}
  ${leaveIf("$stop", op("i32.eqz", word("$component", Component.NEEDED)))}
  ${set("$side", word("$component", Component.SIDE))}
  ${set("$rows", item(word(item("$planes", word("$component", Component.INDEX))), mul("$side", "$band")))}
  ${repeat(
    "$down",
    word("$component", Component.DOWN),
    `${set("$x", mul("$column", word("$component", Component.WIDTH)))}
    ${repeat(
      "$across",
      word("$component", Component.ACROSS),
      `${READ_BLOCK} ${when("$place", TRANSFORM, FILL)} ${step("$tables", 4)} ${step("$x", "$side")}`,
    )}
    ${set("$rows", item("$rows", "$side"))}`,
  )}`;

/** The state before the unit, to go back to. */
const KEPT = ["at", "bits", "count"];
const HAS_RESTARTS = word("$decoder", Decoder.RESTART_INTERVAL);
const READ_UNIT = `${KEPT.map((name: string): string => set(`$kept.${name}`, `$${name}`)).join(" ")}
  ${set("$levels", op(`v128.load offset=${Entropy.LEVELS}`, "$entropy"))}
  ${leaveIf("$stop", op("i32.ge_u", "$column", "$last"))}
  ${set("$tables", "$entropy")} ${set("$index", 0)}
  (loop $components
    ${READ_COMPONENT} ${step("$index")}
    ${leaveIf("$components", op("i32.lt_u", "$index", word("$decoder", Decoder.COUNT)))})
  ${step("$column")}`;

const IS_STUFFED = op("i32.eq", op("i32.load16_u", sub("$at", 2)), 255);
const GIVE_BACK = `(loop $back ${when(
  op("i32.gt_u", "$count", HELD),
  `${set("$at", sub("$at", add(IS_STUFFED, 1)))} ${step("$count", -8)} (br $back)`,
)})`;

const MASTER = word("$decoder", Decoder.MASTER);
/** The last row of units may be partly outside the image. A bad code can leave libjpeg with a count of bits below 0. */
const IS_UNUSUAL = anyOf(
  op("i32.ne", word("$entropy", Entropy.DECODE), HUFFMAN),
  word("$decoder", Decoder.MARKER),
  word("$entropy", Entropy.STARVED),
  op("i32.gt_u", word("$entropy", Entropy.COUNT), HELD),
  word(MASTER, Master.FIRST_COLUMN),
  op("i32.lt_u", word(MASTER, Master.LAST_COLUMN), "$last"),
  op("i32.ge_u", add(word("$decoder", Decoder.ROW), 1), word("$decoder", Decoder.ROWS)),
);

/** Decodes units from `$first` on, short of `$last`. Gives the column of the first that it leaves to libjpeg. */
const READ_UNITS = `(func $jpeg.units ${declare("param", "$decoder $planes $block $first $last $band")} (result i32)
  ${declare("local", "$entropy $source $at $end $count $kept.at $kept.count $table $tables $symbol $length $value $place")}
  ${declare("local", "$column $index $component $side $rows $x $down $across")}
  ${declare("local", "$bits $kept.bits", "i64")} ${declare("local", "$levels $shades", "v128")}
  ${set("$entropy", word("$decoder", Decoder.ENTROPY))} ${set("$source", word("$decoder", Decoder.SOURCE))}
  ${when(IS_UNUSUAL, op("return", "$first"))}
  ${set("$column", "$first")} ${set("$value", add("$first", word("$entropy", Entropy.TO_RESTART)))}
  ${when(HAS_RESTARTS, set("$last", op("select", "$value", "$last", op("i32.lt_u", "$value", "$last"))))}
  ${set("$at", word("$source", Source.NEXT))} ${set("$end", sub(add("$at", word("$source", Source.LEFT)), 4))}
  ${set("$count", word("$entropy", Entropy.COUNT))}
  ${set("$bits", op("i64.shl", op("i64.shl", wide(word("$entropy", Entropy.BITS)), wide(32)), wide(sub(32, "$count"))))}
  ${ZERO_BLOCK}
  (block $stop (loop $unit ${READ_UNIT} ${spendTurns("(i32.const 8)")} ${COUNT_A_TURN} (br $unit)))
  ${KEPT.map((name: string): string => set(`$${name}`, `$kept.${name}`)).join(" ")}
  ${op(`v128.store offset=${Entropy.LEVELS}`, "$entropy", "$levels")}
  ${GIVE_BACK}
  ${setWord("$entropy", Entropy.BITS, top("$count"))} ${setWord("$entropy", Entropy.COUNT, "$count")}
  ${when(HAS_RESTARTS, setWord("$entropy", Entropy.TO_RESTART, sub(word("$entropy", Entropy.TO_RESTART), sub("$column", "$first"))))}
  ${setWord("$source", Source.NEXT, "$at")} ${setWord("$source", Source.LEFT, sub(add("$end", 4), "$at"))}
  (local.get $column))`;

/**
 * Most blocks of a scan are blank paper, and have only their first coefficient. libjpeg zeroes, decodes and transforms
 * each through calls that cost more than its few bits. This reads a row of units in one loop, and fills such blocks in.
 */
export function decodeRowsOfBlocks(lines: Wat): string[] {
  const call = op("call $jpeg.units", "$p0", "$p1", word("$l13"), "$l6", "$l12", "$l8");
  return addFields(addAt(lines, BEFORE_UNIT, set("$l6", call), ONE_PASS), READ_UNITS);
}
