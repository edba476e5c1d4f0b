import type { Checkpoint } from "../core/deadline.ts";
import { MEBIBYTE } from "../core/limits.ts";
import { keepBlank, Resident } from "../core/resident.ts";
import { keepYoung } from "../core/young.ts";
import type { Bindings, Pointer } from "./bindings.ts";
import { memoryLimit } from "./emscripten.ts";
import { type Callback, type CallbackName, type Machine, type Owner, returnMachine, takeMachine } from "./machine.ts";

/** The binary's own stack is 64 KiB, which a deep page tree nearly fills; an overflow would corrupt its data. */
const STACK_BYTES = 512 * 1024;
const SCRATCH_BYTES = 256;
/** Share of the memory limit that one decoded image may keep, so that a colour scan leaves room for its render. */
const CACHED_IMAGE_SHARE = 0.2;

/** A PDFium getter of a string: it fills the buffer if that is large enough, and returns the size it needs. */
export type StringGetter = (buffer: Pointer, size: number) => number;

const encoder = new TextEncoder();
const utf8 = new TextDecoder();
const utf16 = new TextDecoder("utf-16le");

/** The engine as one document has it, from its start to its wipe. It is useless after any throw. */
export class Instance extends Resident {
  static {
    keepBlank(Instance);
  }

  readonly api: Bindings;
  /** Room for the out-parameters of one call, aligned for doubles. */
  readonly scratch: Pointer;
  checkpoint: Checkpoint;
  readonly #owner: Owner;
  readonly #machine: Machine;
  #bytes: Uint8Array;
  #view: DataView;
  #wiped = false;

  constructor(module: WebAssembly.Module, maxMemoryMb: number, checkpoint: Checkpoint) {
    super();
    this.checkpoint = checkpoint;
    this.#owner = keepYoung({ maxMemoryMb, tick: (): void => this.checkpoint(), callbacks: {} });
    this.#machine = takeMachine(module, this.#owner);
    this.api = this.#machine.api;
    this.#bytes = new Uint8Array(this.api.memory.buffer);
    this.#view = new DataView(this.api.memory.buffer);
    this.api.emscripten_stack_init();
    this.api.__wasm_call_ctors();
    this.api._emscripten_stack_restore((this.allocate(STACK_BYTES) + STACK_BYTES) & ~15);
    this.scratch = this.allocate(SCRATCH_BYTES);
    this.cacheImages(true);
    this.api.FPDF_InitLibrary();
  }

  /** An image that is not cached is converted only in the rows that are drawn. */
  cacheImages(isOn: boolean): void {
    this.api.limitImageCache(isOn ? CACHED_IMAGE_SHARE * this.#owner.maxMemoryMb * MEBIBYTE : 0);
  }

  /** Growth detaches a view of memory, so never hold one across a call into the engine. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#view;
  }

  #renewViews(): void {
    this.#bytes = new Uint8Array(this.api.memory.buffer);
    this.#view = new DataView(this.api.memory.buffer);
  }

  /** The float that the last call wrote at `scratch + 4 * slot`. */
  float(slot: number): number {
    return this.view.getFloat32(this.scratch + 4 * slot, true);
  }

  /** The integer that the last call wrote at `scratch + 4 * slot`. */
  int(slot: number): number {
    return this.view.getInt32(this.scratch + 4 * slot, true);
  }

  allocate(size: number): Pointer {
    const pointer = size < 2 ** 31 ? this.api.malloc(size) : 0;
    if (pointer === 0) throw memoryLimit(this.#owner.maxMemoryMb);
    return pointer;
  }

  /** A C struct of 32-bit fields, zeroed up to `size`. It lives as long as the instance. */
  struct(fields: readonly number[], size: number = fields.length * 4): Pointer {
    const pointer = this.allocate(size);
    this.bytes.fill(0, pointer, pointer + size);
    new Uint32Array(this.api.memory.buffer, pointer, fields.length).set(fields);
    return pointer;
  }

  /** The virtual method at this byte offset in the object's table. */
  methodOf(object: Pointer, offset: number): Callback {
    const { view } = this;
    const index = view.getUint32(view.getUint32(object, true) + offset, true);
    const { functions } = this.#machine;
    let method = functions.get(index);
    if (!method) {
      method = this.api.__indirect_function_table.get(index) as Callback;
      functions.set(index, method);
    }
    return method;
  }

  /** Returns a C function pointer. */
  addCallback(name: CallbackName, callback: Callback): Pointer {
    this.#owner.callbacks[name] = callback;
    return this.#machine.pointers[name];
  }

  withCString<T>(value: string | Uint8Array, use: (pointer: Pointer) => T): T {
    const encoded = typeof value === "string" ? encoder.encode(value) : value;
    const pointer = this.allocate(encoded.length + 1);
    this.bytes.set(encoded, pointer);
    this.bytes[pointer + encoded.length] = 0;
    const result = use(pointer);
    this.api.free(pointer);
    return result;
  }

  readUtf8(getter: StringGetter): string {
    return this.#readString(getter, utf8, 1);
  }

  readUtf16(getter: StringGetter): string {
    return this.#readString(getter, utf16, 2);
  }

  #readString(getter: StringGetter, decoder: TextDecoder, terminator: number): string {
    const size = getter(0, 0);
    if (size <= terminator) return "";
    const buffer = this.allocate(size);
    const written = getter(buffer, size);
    const text = decoder.decode(this.bytes.subarray(buffer, buffer + Math.min(size, written) - terminator));
    this.api.free(buffer);
    return text;
  }

  /** PDFium's own close leaves the password and the decrypted text in memory. */
  wipe(): void {
    // The machine may be serving another document by now.
    if (this.#wiped) return;
    this.#wiped = true;
    returnMachine(this.#machine);
  }
}
