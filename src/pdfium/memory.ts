import { MEBIBYTE } from "../core/limits.ts";

/** In 64 KiB pages, as the binary declares them. */
const MEMORY_PAGES = { initial: 287, maximum: 32_768 };
/** A memory that grew past this goes back to the system, so that one heavy file does not hold it for good. */
const LARGEST_SPARE_BYTES = 32 * MEBIBYTE;

/** One zeroed memory is kept for the next instance: having the system map a new one costs more than a short document. */
let spare: WebAssembly.Memory | undefined;

export function takeMemory(maxMemoryMb: number): WebAssembly.Memory {
  const kept = spare;
  spare = undefined;
  return kept && kept.buffer.byteLength <= maxMemoryMb * MEBIBYTE ? kept : new WebAssembly.Memory(MEMORY_PAGES);
}

/** The memory must hold only zeros, and its instance must never run again. */
export function returnMemory(memory: WebAssembly.Memory): void {
  if (memory.buffer.byteLength <= LARGEST_SPARE_BYTES) spare = memory;
}
