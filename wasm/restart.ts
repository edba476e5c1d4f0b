import { addFields, type Wat } from "./wat.ts";

const DATA = /^ {2}\(data \S+ \(i32\.const (\d+)\) "(.*)"\)\)?$/;
/** Upstream's, and those that other patches add. */
const MUTABLE_GLOBAL = /\(global (\S+) \(mut i32\) (\(i32\.const -?\d+\))\)/g;

/**
 * Exports `restart`, which gives a zeroed memory its data and each global its first value, so that one instance can
 * serve many documents. `heapEnd` tells how much of the memory must be zeroed.
 */
export function addRestart(lines: Wat): string[] {
  const globals = lines.flatMap((line: string): RegExpExecArray[] => [...line.matchAll(MUTABLE_GLOBAL)]);
  const { start, length, text } = joinData(lines);
  const fields = `(func (export "heapEnd") (result i32) (i32.load (i32.const ${breakAddress(lines)})))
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

/** Where `sbrk`, the one function that grows the heap, keeps its end. This allocator never moves it back. */
function breakAddress(lines: Wat): number {
  const call = lines.findIndex((line: string): boolean => line.trim() === "call $env.emscripten_resize_heap");
  const start = lines.findLastIndex(
    (line: string, index: number): boolean => index < call && line.startsWith("  (func "),
  );
  const address = /i32\.const (\d+)\s+i32\.load\s/.exec(lines.slice(start, call).join("\n"));
  if (!address) throw new Error("sbrk does not read the heap's end as expected.");
  return Number(address[1]);
}
