import { PdfLimitError } from "../core/errors.ts";
import { MEBIBYTE } from "../core/limits.ts";
import { advise, raise } from "../core/message.ts";
import type { Bindings, Pointer } from "./bindings.ts";

const WASM_PAGE_BYTES = 65_536;
/** Memory grows by at least this share, so that a large document does not grow it thousands of times. */
const GROWTH = 1.1;
const BAD_FILE_DESCRIPTOR = 8;
const NO_SUCH_FILE = -44;

/** Thrown through wasm frames to carry out a C `longjmp`, which the JPEG and font decoders use on bad data. */
const LONGJMP = Symbol("longjmp");

/** What Emscripten's glue would supply, for an engine with no files, environment or time zone. */
export function emscriptenImports(
  module: WebAssembly.Module,
  bindings: () => Bindings,
  maxMemoryMb: () => number,
): WebAssembly.Imports {
  const write = (pointer: Pointer, value: number): void =>
    new DataView(bindings().memory.buffer).setUint32(pointer, value, true);

  const implemented: WebAssembly.ModuleImports = {
    emscripten_resize_heap: (bytes: number): number => grow(bindings().memory, bytes >>> 0, maxMemoryMb()),
    emscripten_date_now: Date.now,
    _emscripten_throw_longjmp: (): never => {
      throw LONGJMP;
    },
    _abort_js: (): never => {
      throw new WebAssembly.RuntimeError("PDFium gave up");
    },
    environ_sizes_get: (count: Pointer, size: Pointer): number => {
      write(count, 0);
      write(size, 0);
      return 0;
    },
    environ_get: (): number => 0,
  };
  const invoke = (index: number, ...args: number[]): number => invokeCatchingLongjmp(bindings(), index, args);

  const imports: WebAssembly.Imports = { env: {}, wasi_snapshot_preview1: {} };
  for (const { module: namespace, name } of WebAssembly.Module.imports(module)) {
    if (!(namespace in imports)) continue;
    const refusal = name.startsWith("fd_") ? BAD_FILE_DESCRIPTOR : NO_SUCH_FILE;
    imports[namespace][name] = implemented[name] ?? (name.startsWith("invoke_") ? invoke : (): number => refusal);
  }
  return imports;
}

function invokeCatchingLongjmp(api: Bindings, index: number, args: number[]): number {
  const stack = api.emscripten_stack_get_current();
  try {
    return api.__indirect_function_table.get(index)(...args);
  } catch (thrown) {
    if (thrown !== LONGJMP) throw thrown;
    api._emscripten_stack_restore(stack);
    api.setThrew(1, 0);
    return 0;
  }
}

/** Throws at the cap. Told that memory has run out, PDFium would leave images out and report success. */
function grow(memory: WebAssembly.Memory, wanted: number, maxMemoryMb: number): number {
  const cap = maxMemoryMb * MEBIBYTE;
  if (wanted > cap) throw memoryLimit(maxMemoryMb);
  const current = memory.buffer.byteLength;
  const target = Math.min(cap, Math.max(wanted, current * GROWTH));
  memory.grow(Math.ceil((target - current) / WASM_PAGE_BYTES));
  return 1;
}

export function memoryLimit(maxMemoryMb: number): PdfLimitError {
  const message = advise(`This PDF needs more than ${maxMemoryMb} MiB of engine memory.`, raise("maxMemoryMb"));
  return new PdfLimitError("memory_limit", message);
}
