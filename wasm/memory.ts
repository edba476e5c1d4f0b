import { addFields, onlyLine, type Wat } from "./wat.ts";

/**
 * Lets the host supply the memory, so that a zeroed one can serve the next instance, and exports
 * `heapEnd`, so that zeroing can stop where the engine's writing did.
 */
export function importMemory(lines: Wat): string[] {
  const defined = onlyLine(lines, "  (memory $memory ");
  const firstImport = lines.findIndex((line: string): boolean => line.startsWith("  (import "));
  const imported = lines.toSpliced(defined, 1).toSpliced(firstImport, 0, `(import "host" "memory" ${lines[defined]})`);
  return addFields(imported, `(func (export "heapEnd") (result i32) (i32.load (i32.const ${breakAddress(lines)})))`);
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
