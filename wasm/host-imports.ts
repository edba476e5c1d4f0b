import type { Wat } from "./wat.ts";

/** The C callbacks that the host implements, with their counts of i32 arguments. */
const CALLBACKS = { getBlock: 4, mapFont: 7, getFontData: 5 };

/**
 * Imports the tick and the callbacks. Each callback is exported again: only a function that comes
 * out of a module can be put in its table, and Cloudflare Workers cannot compile one on demand.
 */
export function addHostImports(lines: Wat): string[] {
  const imports = ['(import "host" "tick" (func $host.tick))'];
  const exports: string[] = [];
  for (const [name, count] of Object.entries(CALLBACKS)) {
    imports.push(`(import "host" "${name}" (func $host.${name} (param${" i32".repeat(count)}) (result i32)))`);
    exports.push(`(export "${name}" (func $host.${name}))`);
  }
  const afterImports = lines.findLastIndex((line: string): boolean => line.startsWith("  (import ")) + 1;
  return lines.toSpliced(afterImports, 0, ...imports, ...exports);
}
