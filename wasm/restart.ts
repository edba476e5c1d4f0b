import { addAt, addFields, type Wat } from "./wat.ts";

/** In `sbrk`, the one function that grows the heap, before it stores the heap's new end `$l1`. */
const BEFORE_NEW_END = "return, end, HERE, i32.const 1949964, local.get $l1, i32.store, local.get $p0)";
/** `sbrk` keeps the end in memory, where an overflow of the stack can overwrite it. Nothing can overwrite a global. */
const NOTE_END = "(if (i32.gt_u (local.get $l1) (global.get $heap.end)) (then (global.set $heap.end (local.get $l1))))";
const DATA = /^ {2}\(data \S+ \(i32\.const (\d+)\) "(.*)"\)\)?$/;
/** Upstream's, and those that other patches add. */
const MUTABLE_GLOBAL = /\(global (\S+) \(mut i32\) (\(i32\.const -?\d+\))\)/g;

/**
 * Exports `restart`, which gives a zeroed memory its data and each global its first value, so that one instance can
 * serve many documents. `heapEnd` tells how much of the memory must be zeroed.
 */
export function addRestart(given: Wat): string[] {
  const lines = addFields(addAt(given, BEFORE_NEW_END, NOTE_END), "(global $heap.end (mut i32) (i32.const 0))");
  const globals = lines.flatMap((line: string): RegExpExecArray[] => [...line.matchAll(MUTABLE_GLOBAL)]);
  const { start, length, text } = joinData(lines);
  const fields = `(func (export "heapEnd") (result i32) (global.get $heap.end))
    (func (export "restart")
      (memory.init $data (i32.const ${start}) (i32.const 0) (i32.const ${length}))
      ${globals.map(([, name, value]: RegExpExecArray): string => `(global.set ${name} ${value})`).join(" ")})`;
  // The last segment's line closed the module.
  return [...addFields(lines, fields).filter((line: string): boolean => !DATA.test(line)), `(data $data "${text}"))`];
}

/** Upstream's thousands of segments as one, with zeros between them. */
function joinData(lines: Wat): { start: number; length: number; text: string } {
  const segments = lines.map((line: string): RegExpExecArray | null => DATA.exec(line)).filter((found) => !!found);
  const start = Number(segments[0][1]);
  let [end, text] = [start, ""];
  for (const [, address, bytes] of segments) {
    text += "\\00".repeat(Number(address) - end) + bytes;
    end = Number(address) + bytes.replace(/\\../g, "x").length;
  }
  return { start, length: end - start, text };
}
