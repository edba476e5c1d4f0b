import { add, and, byte, declare, item, leaveIf, op, set, setWord, step, sub, when, word } from "./code.ts";
import { spendTurns } from "./loop-counter.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** In zlib's `inflate`, in its state `LEN`, before it may call `inflate_fast`. After `$B187` it decodes one symbol. */
const BEFORE_SYMBOL = "block $B187, HERE, local.get $l8, i32.const 6, i32.lt_u, br_if $B187";
/** Its variables, by zlib's names. */
const LOCALS = {
  state: "$l3",
  next: "$l4",
  have: "$l8",
  put: "$l12",
  left: "$l13",
  out: "$l20",
  hold: "$l5",
  bits: "$l1",
};
/** Byte offsets in `inflate_state`. */
const State = {
  WRAP: 12,
  WSIZE: 44,
  WHAVE: 48,
  WNEXT: 52,
  WINDOW: 56,
  LENCODE: 80,
  DISTCODE: 84,
  LENBITS: 88,
  DISTBITS: 92,
};
/** The bit of `WRAP` that asks for a checksum. PDFium keeps the data whether that is right or not. */
const VALIDATES = 4;
/** Bytes that a read and a write may reach beyond those that they need. */
const OVERSHOOT = { in: 8, out: 16 };
/** Bytes that are written before the loop counter has its turn, and that count as one turn. */
const BYTES = { perCall: 32_768, perTurn: 16 };
/** Bits of a table entry's first byte. With none it is a literal, and with neither of these a link to a second table. */
const Op = { BASE: 16, SPECIAL: 64 };

const maskOf = (count: string): string => sub(op("i32.shl", 1, count), 1);
const low = (mask: string): string => and("(i32.wrap_i64 (local.get $wide))", mask);
const drop = (count: string): string => `${set("$wide", op("i64.shr_u", "$wide", op("i64.extend_i32_u", count)))}
  ${set("$count", sub("$count", count))}`;
const OP = and("$code", 255);
const EXTRA = and("$code", 15);
const WIDTH = and(op("i32.shr_u", "$code", 8), 255);
const VALUE = op("i32.shr_u", "$code", 16);

const lookUp = (table: string): string => set("$code", word(item(table, low(`${table}.mask`))));
const followLink = (table: string): string =>
  `${drop(WIDTH)} ${when(
    op("i32.lt_u", sub(OP, 1), Op.BASE - 1),
    `${set("$code", word(item(table, add(VALUE, low(maskOf(EXTRA))))))} ${drop(WIDTH)}`,
  )}`;
const withExtraBits = (name: string): string => `
  ${leaveIf("$stop", op("i32.ne", and("$code", Op.BASE | Op.SPECIAL), Op.BASE))}
  ${set(name, add(VALUE, low(maskOf(EXTRA))))} ${drop(EXTRA)}`;
const copy = (bytes: number, store: string, value: string, stride: number = bytes): string => `(loop $copy
  ${op(store, "$to", value)} ${step("$from", stride)} ${step("$to", bytes)}
  ${leaveIf("$copy", op("i32.lt_u", "$to", "$put"))})`;
const WRITE_LITERAL = `${op("i32.store8", "$put", VALUE)} ${step("$put")}`;

/** It starts `$to` bytes back in the window, and must lie there in one piece. */
const FROM_WINDOW = `${leaveIf("$stop", op("i32.gt_u", "$to", word("$state", State.WHAVE)))}
  ${set("$from", add(word("$state", State.WINDOW), sub(word("$state", State.WNEXT), "$to")))}
  ${when(
    op("i32.gt_u", "$to", word("$state", State.WNEXT)),
    `${step("$from", word("$state", State.WSIZE))} ${set("$to", sub("$to", word("$state", State.WNEXT)))}`,
  )}
  ${leaveIf("$stop", op("i32.gt_u", "$length", "$to"))}`;

const MATCH = `${withExtraBits("$length")} ${lookUp("$distances")} ${followLink("$distances")} ${withExtraBits("$distance")}
  ${leaveIf("$stop", op("i32.gt_u", add("$put", "$length"), "$end"))}
  ${set("$from", sub("$put", "$distance"))} ${set("$to", sub("$distance", sub("$put", "$begin")))}
  ${when(op("i32.gt_s", "$to", 0), FROM_WINDOW)}
  ${set("$to", "$put")} ${step("$put", "$length")}
  ${when(
    op("i32.ge_u", "$distance", 16),
    copy(16, "v128.store", op("v128.load", "$from")),
    when(
      op("i32.eq", "$distance", 1),
      copy(16, "v128.store", op("v128.load8_splat", "$from"), 0),
      copy(1, "i32.store8", byte("$from")),
    ),
  )}`;

/** One refill leaves 56 bits: enough for a match, or for three literals. */
const SYMBOLS = `${lookUp("$lengths")} ${followLink("$lengths")} ${when(
  OP,
  MATCH,
  `${WRITE_LITERAL} (block $other ${`${lookUp("$lengths")} ${leaveIf("$other", OP)} ${drop(WIDTH)} ${WRITE_LITERAL}`.repeat(2)})`,
)}`;

/** `$held` and `$bits` are as before the symbol, so that zlib can decode one that this gives up on. */
const RUN = `(func $inflate.run ${declare("param", "$state $next $have $put $left $out $hold $bits")}
  (result i32 i32 i32 i32 i32 i32)
  ${declare("local", "$first $last $start $begin $end $lengths $lengths.mask $distances $distances.mask")}
  ${declare("local", "$count $code $length $distance $from $to")} ${declare("local", "$held $wide", "i64")}
  ${setWord("$state", State.WRAP, and(word("$state", State.WRAP), ~VALIDATES))}
  ${set("$lengths", word("$state", State.LENCODE))} ${set("$lengths.mask", maskOf(word("$state", State.LENBITS)))}
  ${set("$distances", word("$state", State.DISTCODE))} ${set("$distances.mask", maskOf(word("$state", State.DISTBITS)))}
  ${set("$first", "$next")} ${set("$last", sub(add("$next", "$have"), OVERSHOOT.in))}
  ${set("$start", "$put")} ${set("$begin", sub("$put", sub("$out", "$left")))}
  ${set("$end", sub(add("$put", op("select", "$left", BYTES.perCall, op("i32.lt_u", "$left", BYTES.perCall))), OVERSHOOT.out))}
  ${set("$held", op("i64.extend_i32_u", "$hold"))}
  (block $stop (loop $symbol
    ${leaveIf("$stop", op("i32.or", op("i32.ge_u", "$next", "$last"), op("i32.ge_u", "$put", "$end")))}
    ${set("$held", op("i64.or", "$held", op("i64.shl", op("i64.load", "$next"), op("i64.extend_i32_u", "$bits"))))}
    ${step("$next", op("i32.shr_u", sub(63, "$bits"), 3))} ${set("$bits", op("i32.or", "$bits", 56))}
    ${set("$wide", "$held")} ${set("$count", "$bits")}
    ${SYMBOLS}
    ${set("$held", "$wide")} ${set("$bits", "$count")}
    (br $symbol)))
  ${spendTurns(op("i32.div_u", sub("$put", "$start"), BYTES.perTurn))}
  ${set("$next", sub("$next", op("i32.shr_u", "$bits", 3)))} ${set("$bits", and("$bits", 7))} ${set("$wide", "$held")}
  (local.get $next) ${sub("$have", sub("$next", "$first"))} (local.get $put) ${sub("$left", sub("$put", "$start"))}
  ${low(maskOf("$bits"))} (local.get $bits))`;

/**
 * zlib as built for wasm reads two bytes at a time and copies one, and is slower yet near the end of each row of a
 * picture. This reads eight and copies sixteen, and leaves to zlib one symbol wherever anything is unusual.
 */
export function inflateWidely(lines: Wat): string[] {
  const { next, have, put, left, hold, bits } = LOCALS;
  const results = [bits, hold, left, put, have, next].map((local: string): string => `local.set ${local}`);
  const call = `${op("call $inflate.run", ...Object.values(LOCALS))} ${results.join(" ")} (br $B187)`;
  return addFields(addAt(lines, BEFORE_SYMBOL, call), RUN);
}
