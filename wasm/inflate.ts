import { spendTurns } from "./loop-counter.ts";
import { addAt, addFields, type Wat } from "./wat.ts";

/** In zlib's `inflate_fast`, before each symbol. */
const BEFORE_SYMBOL = `HERE, local.get $l5, i32.const 14, i32.le_u, if $I189 (result i32), local.get $l11, i32.load8_u,
  local.get $l5, i32.shl, local.get $l15`;
/** Its variables, by zlib's names. The first four change with each symbol. */
const LOCALS = {
  in: "$l11",
  out: "$l9",
  hold: "$l15",
  bits: "$l5",
  last: "$l36",
  end: "$l35",
  beg: "$l42",
  lcode: "$l39",
  lmask: "$l47",
  dcode: "$l38",
  dmask: "$l46",
  window: "$l18",
  wsize: "$l43",
  whave: "$l48",
  wnext: "$l16",
};
/** Bytes that are left to zlib: it needs room for one more symbol after a wide read, and after the longest match. */
const MARGIN = { in: 16, out: 258 + 16 };
/** Bytes that are written before the loop counter has its turn, and that count as one turn. */
const BYTES = { perCall: 32_768, perTurn: 64 };
/** Bits of a table entry's first byte. With none it is a literal, and with neither of these a link to a second table. */
const Op = { BASE: 16, SPECIAL: 64 };

const get = (name: string): string => `(local.get $${name})`;
const plus = (name: string, amount: string): string => `(local.set $${name} (i32.add ${get(name)} ${amount}))`;
const low = (count: string): string =>
  `(i32.and (i32.wrap_i64 ${get("wide")}) (i32.sub (i32.shl (i32.const 1) ${count}) (i32.const 1)))`;
const drop = (count: string): string => `(local.set $wide (i64.shr_u ${get("wide")} (i64.extend_i32_u ${count})))
  (local.set $left (i32.sub ${get("left")} ${count}))`;
const entryAt = (table: string, index: string): string =>
  `(local.set $code (i32.load (i32.add ${get(table)} (i32.shl ${index} (i32.const 2)))))`;
const OP = `(i32.and ${get("code")} (i32.const 255))`;
const EXTRA = `(i32.and ${get("code")} (i32.const 15))`;
const WIDTH = `(i32.and (i32.shr_u ${get("code")} (i32.const 8)) (i32.const 255))`;
const VALUE = `(i32.shr_u ${get("code")} (i32.const 16))`;
const IS_LINK = `(i32.lt_u (i32.sub ${OP} (i32.const 1)) (i32.const ${Op.BASE - 1}))`;

const decode = (table: string, mask: string): string => `
  ${entryAt(table, `(i32.and (i32.wrap_i64 ${get("wide")}) ${get(mask)})`)} ${drop(WIDTH)}
  (if ${IS_LINK} (then ${entryAt(table, `(i32.add ${VALUE} ${low(EXTRA)})`)} ${drop(WIDTH)}))`;
const withExtraBits = (name: string): string => `
  (br_if $stop (i32.ne (i32.and ${get("code")} (i32.const ${Op.BASE | Op.SPECIAL})) (i32.const ${Op.BASE})))
  (local.set $${name} (i32.add ${VALUE} ${low(EXTRA)})) ${drop(EXTRA)}`;
const copy = (bytes: number, load: string, store: string): string => `(loop $copy
  (${store} ${get("to")} (${load} ${get("from")}))
  ${plus("from", `(i32.const ${bytes})`)} ${plus("to", `(i32.const ${bytes})`)}
  (br_if $copy (i32.lt_u ${get("to")} ${get("out")})))`;

/** `$held` and `$bits` are as before the symbol, so that zlib can decode one that this gives up on. */
const RUN = `(func $inflate.run ${Object.keys(LOCALS)
  .map((name: string): string => `(param $${name} i32)`)
  .join(" ")} (result i32 i32 i32 i32)
  (local $held i64) (local $wide i64) (local $left i32) (local $code i32) (local $length i32) (local $distance i32)
  (local $from i32) (local $to i32) (local $start i32)
  (local.set $held (i64.extend_i32_u ${get("hold")}))
  (local.set $start ${get("out")})
  ${plus("last", `(i32.const -${MARGIN.in})`)} ${plus("end", `(i32.const -${MARGIN.out})`)}
  (local.set $to (i32.add ${get("out")} (i32.const ${BYTES.perCall})))
  (local.set $end (select ${get("to")} ${get("end")} (i32.lt_u ${get("to")} ${get("end")})))
  (block $stop (loop $symbol
    (br_if $stop (i32.or (i32.ge_u ${get("in")} ${get("last")}) (i32.ge_u ${get("out")} ${get("end")})))
    (local.set $wide (local.tee $held
      (i64.or ${get("held")} (i64.shl (i64.load ${get("in")}) (i64.extend_i32_u ${get("bits")})))))
    ${plus("in", `(i32.shr_u (i32.sub (i32.const 63) ${get("bits")}) (i32.const 3))`)}
    (local.set $left (local.tee $bits (i32.or ${get("bits")} (i32.const 56))))
    ${decode("lcode", "lmask")}
    (if (i32.eqz ${OP})
      (then (i32.store8 ${get("out")} ${VALUE}) ${plus("out", "(i32.const 1)")})
      (else
        ${withExtraBits("length")}
        ${decode("dcode", "dmask")}
        ${withExtraBits("distance")}
        (local.set $from (i32.sub ${get("out")} ${get("distance")}))
        (local.set $to (i32.sub ${get("distance")} (i32.sub ${get("out")} ${get("beg")})))
        (if (i32.gt_s ${get("to")} (i32.const 0)) (then
          ;; It starts so many bytes back in the window, and must lie there in one piece.
          (br_if $stop (i32.gt_u ${get("to")} ${get("whave")}))
          (local.set $from (i32.add ${get("window")} (i32.sub ${get("wnext")} ${get("to")})))
          (if (i32.gt_u ${get("to")} ${get("wnext")}) (then
            ${plus("from", get("wsize"))} (local.set $to (i32.sub ${get("to")} ${get("wnext")}))))
          (br_if $stop (i32.gt_u ${get("length")} ${get("to")}))))
        (local.set $to ${get("out")})
        ${plus("out", get("length"))}
        (if (i32.ge_u ${get("distance")} (i32.const 16))
          (then ${copy(16, "v128.load", "v128.store")})
          (else ${copy(1, "i32.load8_u", "i32.store8")}))))
    (local.set $held ${get("wide")}) (local.set $bits ${get("left")})
    (br $symbol)))
  ${spendTurns(`(i32.div_u (i32.sub ${get("out")} ${get("start")}) (i32.const ${BYTES.perTurn}))`)}
  (local.set $wide ${get("held")})
  (i32.sub ${get("in")} (i32.shr_u ${get("bits")} (i32.const 3)))
  ${get("out")}
  ${low(`(i32.and ${get("bits")} (i32.const 7))`)}
  (i32.and ${get("bits")} (i32.const 7)))`;

/** zlib as built for wasm reads two bytes at a time, and copies one. This reads eight, and copies sixteen. */
export function inflateWidely(lines: Wat): string[] {
  const locals = Object.values(LOCALS);
  const call = `(call $inflate.run ${locals.map((local: string): string => `(local.get ${local})`).join(" ")})`;
  const results = locals.slice(0, 4).map((local: string): string => `local.set ${local}`);
  return addFields(addAt(lines, BEFORE_SYMBOL, `${call} ${results.reverse().join(" ")}`), RUN);
}
