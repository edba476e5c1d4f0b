import { MEBIBYTE } from "../core/limits.ts";
import type { Bindings, Pointer } from "./bindings.ts";
import { emscriptenImports } from "./emscripten.ts";

/** A memory that grew past this goes back to the system, so that one heavy file does not hold it for good. */
const LARGEST_SPARE_BYTES = 32 * MEBIBYTE;
const CALLBACKS = ["getBlock", "mapFont", "getFontData"] as const;

export type CallbackName = (typeof CALLBACKS)[number];
export type Callback = (...args: number[]) => number;

/** What the binary asks of the one that it serves. */
export interface Owner {
  maxMemoryMb: number;
  tick(): void;
  callbacks: Partial<Record<CallbackName, Callback>>;
}

/** The binary, instantiated. It serves one owner after another, and starts afresh for each. */
export interface Machine {
  readonly module: WebAssembly.Module;
  readonly api: Bindings;
  /** The C function pointer that leads to each of the owner's callbacks. */
  readonly pointers: Record<CallbackName, Pointer>;
  /** Those of its table that were asked for. To ask the table costs more than most of them take. */
  readonly functions: Map<Pointer, Callback>;
  readonly seat: { owner: Owner };
}

const NOBODY: Owner = { maxMemoryMb: 0, tick: (): void => {}, callbacks: {} };

/** One is kept for the next document: to instantiate the binary and map its memory costs more than a short one. */
let spare: Machine | undefined;

/** Its memory and globals are as in a binary that has never run. */
export function takeMachine(module: WebAssembly.Module, owner: Owner): Machine {
  const fits = spare?.module === module && spare.api.memory.buffer.byteLength <= owner.maxMemoryMb * MEBIBYTE;
  const machine = (fits && spare) || instantiate(module);
  spare = undefined;
  machine.seat.owner = owner;
  machine.api.restart();
  return machine;
}

/** Zeroes all that was written. The owner must never call it again. */
export function returnMachine(machine: Machine): void {
  const { buffer } = machine.api.memory;
  new Uint8Array(buffer).fill(0, 0, machine.api.heapEnd());
  machine.seat.owner = NOBODY;
  if (buffer.byteLength <= LARGEST_SPARE_BYTES) spare = machine;
}

function instantiate(module: WebAssembly.Module): Machine {
  const seat = { owner: NOBODY };
  const host: WebAssembly.ModuleImports = { tick: (): void => seat.owner.tick() };
  for (const name of CALLBACKS) host[name] = (...args: number[]): number => seat.owner.callbacks[name]?.(...args) ?? 0;
  const glue = emscriptenImports(
    module,
    (): Bindings => api,
    (): number => seat.owner.maxMemoryMb,
  );
  const { exports } = new WebAssembly.Instance(module, { ...glue, host });
  const api = exports as unknown as Bindings;
  const pointerTo = (name: CallbackName): Pointer => api.__indirect_function_table.grow(1, exports[name]);
  const pointers = {
    getBlock: pointerTo("getBlock"),
    mapFont: pointerTo("mapFont"),
    getFontData: pointerTo("getFontData"),
  };
  return { module, api, pointers, functions: new Map(), seat };
}
