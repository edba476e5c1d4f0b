import {
  add,
  allOf,
  anyOf,
  byte,
  declare,
  item,
  leaveIf,
  mul,
  op,
  set,
  step,
  sub,
  type Value,
  when,
  word,
} from "./code.ts";
import { COUNT_A_TURN, spendTurns } from "./loop-counter.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** In `CStretchEngine::ContinueStretchHorz`, before it weighs the `$l6` bits from `$l5` on, of the row `$l12`. */
const BEFORE_BITS = `local.get $l14, i32.load offset=8, local.set $l12, local.get $l14, i32.load offset=12,
  local.set $l8, i32.const 0, local.set $l4, HERE, loop $L15`;
/** This many bits always lie within two bytes. */
const MOST_BITS = 9;
/** There again, before it scales the row whose address and length are at `$l14 + 8` into `$l18`. */
const BEFORE_ROW = "local.set $l18, block $B7, HERE, block $B8, block $B9";
/** In `StretchVert`, around the making of row `$l13`, with the table of weights at `$l8 + 24`. */
const BEFORE_COLUMNS =
  "HERE, block $B63, block $B64, local.get $l8, i32.load offset=36, local.get $l8, i32.load offset=28";
const AFTER_COLUMNS = "br_if $L98, end, end, HERE, local.get $p0, i32.load offset=52, local.set $l3";

/** Byte offsets in `CStretchEngine`: its own fields, the clip of the result, that of the source, and the rows between. */
const Engine = { BITS: 4, SOURCE_BITS: 8, PALETTE: 20, COLOURS: 24, ROW: 64, METHOD: 112, WEIGHTS: 120 };
const Clip = { LEFT: 48, RIGHT: 56 };
const SourceClip = { TOP: 88, RIGHT: 92, BOTTOM: 96 };
const Between = { ROWS: 76, PITCH: 100 };
/** Byte offsets in a `WeightTable`, and in each of its items. A weight has 16 bits after the point. */
const Table = { FIRST: 0, STRIDE: 4, ITEMS: 12 };
const Item = { FROM: 0, TO: 4, WEIGHTS: 8 };
/** Values of `TransMethod`. Those before `GREY` also give one byte for each pixel. */
const Method = { GREY: 2, INDEXED: 3, COLOUR: 4 };

const lanes = (...bytes: number[]): string =>
  `(v128.const i8x16 ${bytes.flatMap((at: number): number[] => [at, 128, 128, 128]).join(" ")})`;
const itemOf = (table: string, index: string): string =>
  add(word(table, Table.ITEMS), mul(word(table, Table.STRIDE), sub(index, word(table, Table.FIRST))));
const weighInto = (sums: string, bytes: string, ...places: number[]): string =>
  set(
    sums,
    op(
      "i32x4.add",
      sums,
      op("i32x4.mul", op("i8x16.swizzle", bytes, lanes(...places)), op("v128.load32_splat", "$weight")),
    ),
  );
const eachWeight = (stride: Value, body: string): string => `${set("$weight", add("$item", Item.WEIGHTS))}
  ${set("$last", item("$weight", sub(word("$item", Item.TO), word("$item", Item.FROM))))}
  ${when(
    op("i32.le_s", word("$item", Item.FROM), word("$item", Item.TO)),
    `(loop $weights ${body} ${step("$at", stride)} ${step("$weight", 4)} ${leaveIf("$weights", op("i32.le_u", "$weight", "$last"))})`,
  )}`;
const NOTHING = "(v128.const i64x2 0 0)";

/** A source pixel has `size` bytes, and `pixel` is the address of its channels. */
function scaleRow(method: number, size: number, pixel: string, channels: number): string {
  const isSuch = allOf(
    op("i32.eq", byte("$engine", Engine.METHOD), method),
    op("i32.eq", word("$engine", Engine.SOURCE_BITS), 8 * size),
    op("i32.eq", word("$engine", Engine.BITS), 8 * channels),
    op("i32.ge_u", "$length", mul(word("$engine", SourceClip.RIGHT), size)),
    op("i32.ge_u", word("$engine", Engine.COLOURS), method === Method.INDEXED ? 256 : 0),
  );
  const store = (channel: number): string =>
    op(`v128.store8_lane offset=${channel} ${4 * channel + 2}`, "$to", "$sums");
  return when(
    isSuch,
    `(loop $pixels
      ${set("$at", add("$from", mul(word("$item", Item.FROM), size)))} ${set("$sums", NOTHING)}
      ${eachWeight(size, weighInto("$sums", op("v128.load32_zero", pixel), 0, 1, 2, 3))}
      ${[0, 1, 2].slice(0, channels).map(store).join(" ")}
      ${step("$to", channels)} ${step("$item", "$stride")} ${step("$width", -1)} ${leaveIf("$pixels", "$width")})
    (return (i32.const 1))`,
  );
}

const WIDTH = sub(word("$engine", Clip.RIGHT), word("$engine", Clip.LEFT));
/** Each of these two says whether it has done the work. */
const ROW = `(func $scaling.row ${declare("param", "$engine $from $length $to")} (result i32)
  ${declare("local", "$item $stride $width $at $weight $last $palette")} (local $sums v128)
  ${set("$width", WIDTH)} ${when(op("i32.le_s", "$width", 0), "(return (i32.const 0))")}
  ${set("$item", itemOf(add("$engine", Engine.WEIGHTS), word("$engine", Clip.LEFT)))}
  ${set("$stride", word("$engine", Engine.WEIGHTS + Table.STRIDE))} ${set("$palette", word("$engine", Engine.PALETTE))}
  ${spendTurns(op("i32.shr_u", add("$width", "$length"), 2))}
  ${scaleRow(Method.GREY, 1, "$at", 1)}
  ${scaleRow(Method.INDEXED, 1, item("$palette", byte("$at")), 3)}
  ${scaleRow(Method.COLOUR, 3, "$at", 3)}
  (i32.const 0))`;

const SUMS = ["$sums0", "$sums1", "$sums2", "$sums3"];
const pack = (a: string, b: string): string => op("i8x16.shuffle 2 6 10 14 18 22 26 30 0 0 0 0 0 0 0 0", a, b);
const METHOD = byte("$engine", Engine.METHOD);
const CHANNELS = op("select", 1, 3, op("i32.le_u", METHOD, Method.GREY));
/** Pixels with alpha or a spare byte, rows narrower than a vector, and weights that PDFium would stop at. */
const IS_OTHER = anyOf(
  op("i32.ne", word("$engine", Engine.BITS), mul(CHANNELS, 8)),
  op("i32.lt_s", "$final", 0),
  op("i32.lt_s", word("$item", Item.FROM), word("$engine", SourceClip.TOP)),
  op("i32.ge_s", word("$item", Item.TO), word("$engine", SourceClip.BOTTOM)),
);
/** Sixteen bytes at a time. The last sixteen overlap those before them. */
const COLUMNS = `(func $scaling.columns ${declare("param", "$engine $table $row")} (result i32)
  ${declare("local", "$item $pitch $first $final $x $at $weight $last")} ${declare("local", `$bytes ${SUMS.join(" ")}`, "v128")}
  ${set("$item", itemOf("$table", "$row"))} ${set("$final", sub(mul(WIDTH, CHANNELS), 16))}
  ${when(IS_OTHER, "(return (i32.const 0))")}
  ${set("$pitch", word("$engine", Between.PITCH))}
  ${set("$first", add(word("$engine", Between.ROWS), mul("$pitch", sub(word("$item", Item.FROM), word("$engine", SourceClip.TOP)))))}
  (loop $columns
    ${spendTurns(op("i32.shr_s", sub(word("$item", Item.TO), word("$item", Item.FROM)), 2))} ${COUNT_A_TURN}
    ${set("$x", op("select", "$x", "$final", op("i32.lt_u", "$x", "$final")))} ${set("$at", add("$first", "$x"))}
    ${SUMS.map((sums: string): string => set(sums, NOTHING)).join(" ")}
    ${eachWeight(
      "$pitch",
      `${set("$bytes", op("v128.load", "$at"))}
      ${SUMS.map((sums: string, at: number): string => weighInto(sums, "$bytes", 4 * at, 4 * at + 1, 4 * at + 2, 4 * at + 3)).join(" ")}`,
    )}
    ${op(
      "v128.store",
      add(word("$engine", Engine.ROW), "$x"),
      op("i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23", pack(SUMS[0], SUMS[1]), pack(SUMS[2], SUMS[3])),
    )}
    ${step("$x", 16)} ${leaveIf("$columns", op("i32.lt_u", "$x", add("$final", 16)))})
  (i32.const 1))`;

/** Most of a black-and-white scan is all white or all black. Two weights or more add up to one, so none need be read. */
export function skipPlainBits(lines: Wat): string[] {
  const first = "(i32.shr_u (local.get $l5) (i32.const 3))";
  const pair = `(i32.load16_s (i32.add (local.get $l12) ${first}))`;
  return addAt(
    lines,
    BEFORE_BITS,
    `(block $mixed
      (br_if $mixed (i32.gt_u (i32.sub (local.get $l6) (i32.const 2)) (i32.const ${MOST_BITS - 2})))
      (br_if $mixed (i32.ge_u (i32.add ${first} (i32.const 1)) (local.get $l8)))
      (br_if $mixed (i32.gt_u (i32.add ${pair} (i32.const 1)) (i32.const 1)))
      (br $B14 ${pair}))`,
  );
}

/** PDFium weighs one channel at a time, and checks its bounds for each pixel. This scales whole rows in vectors. */
export function weighPixelsInVectors(lines: Wat): string[] {
  const places = [
    [BEFORE_ROW, leaveIf("$B7", op("call $scaling.row", "$p0", word("$l14", 8), word("$l14", 12), "$l18"))],
    [BEFORE_COLUMNS, `block $scaled ${leaveIf("$scaled", op("call $scaling.columns", "$p0", add("$l8", 24), "$l13"))}`],
    [AFTER_COLUMNS, "end"],
  ];
  const patched = places.reduce((wat: Wat, [place, code]: string[]): Wat => addAt(wat, place, code), lines);
  return addFields(patched, [ROW, COLUMNS].join("\n"));
}
