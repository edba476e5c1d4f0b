import { PdfLimitError } from "../core/errors.ts";
import { MEBIBYTE } from "../core/limits.ts";
import { advise, raise } from "../core/message.ts";

type Pointer = number;

/** As `wasm/ocr/names.ts` names them. */
export interface Exports {
  memory: WebAssembly.Memory;
  table: WebAssembly.Table;
  construct(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;
  setStack(top: Pointer): void;
  create(): Pointer;
  init(api: Pointer, folder: Pointer, languages: Pointer, mode: number): number;
  setVariable(api: Pointer, name: Pointer, value: Pointer): number;
  setPageSegMode(api: Pointer, mode: number): void;
  setImage(
    api: Pointer,
    pixels: Pointer,
    width: number,
    height: number,
    pixelBytes: number,
    rowBytes: number,
    exif: number,
    angle: number,
  ): void;
  setSourceResolution(api: Pointer, dpi: number): void;
  recognize(api: Pointer, monitor: Pointer): number;
  getTsvText(api: Pointer, page: number): Pointer;
  clear(api: Pointer): void;
}

const WASM_PAGE_BYTES = 65_536;
/** Memory grows by at least this share, so that a large page does not grow it thousands of times. */
const GROWTH = 1.05;
const NO_SUCH_FILE = -44;
/** The one file that is open at a time. */
const DESCRIPTOR = 3;
const VECTOR_BYTES = 8;

/** What Emscripten's glue would supply, for an engine that can read its models and nothing else. */
export function tesseractImports(
  module: WebAssembly.Module,
  exports: () => Exports,
  files: ReadonlyMap<string, Uint8Array>,
  maxMemoryMb: number,
): WebAssembly.ModuleImports {
  const memory = (): WebAssembly.Memory => exports().memory;
  const bytes = (): Uint8Array => new Uint8Array(memory().buffer);
  const view = (): DataView => new DataView(memory().buffer);
  let file: Uint8Array | undefined;
  let position = 0;

  /** Calls `move` for each buffer of a C `iovec` list, and stores the sum of its results. */
  const transfer = (list: Pointer, count: number, total: Pointer, move: (buffer: Uint8Array) => number): number => {
    let moved = 0;
    for (let at = list; at < list + count * VECTOR_BYTES; at += VECTOR_BYTES) {
      moved += move(new Uint8Array(memory().buffer, view().getUint32(at, true), view().getUint32(at + 4, true)));
    }
    view().setUint32(total, moved, true);
    return 0;
  };

  const implemented: WebAssembly.ModuleImports = {
    openat(_: number, path: Pointer): number {
      file = files.get(new TextDecoder().decode(bytes().subarray(path, bytes().indexOf(0, path))));
      position = 0;
      return file ? DESCRIPTOR : NO_SUCH_FILE;
    },
    fd_read: (_: number, list: Pointer, count: number, total: Pointer): number =>
      transfer(list, count, total, (buffer: Uint8Array): number => {
        const part = file?.subarray(position, position + buffer.length) ?? [];
        buffer.set(part);
        position += part.length;
        return part.length;
      }),
    // Its log may hold the page's words, so it goes nowhere.
    fd_write: (_: number, list: Pointer, count: number, total: Pointer): number =>
      transfer(list, count, total, (buffer: Uint8Array): number => buffer.length),
    fd_seek(_: number, offset: bigint, whence: number, result: Pointer): number {
      position = Number(offset) + [0, position, file?.length ?? 0][whence];
      view().setBigInt64(result, BigInt(position), true);
      return 0;
    },
    environ_sizes_get(count: Pointer, size: Pointer): number {
      view().setUint32(count, 0, true);
      view().setUint32(size, 0, true);
      return 0;
    },
    resize_heap: (wanted: number): number => grow(memory(), wanted >>> 0, maxMemoryMb),
  };
  // Only a damaged image makes it jump, and it reads none but its own.
  const invoke = (index: number, ...args: number[]): number => exports().table.get(index)(...args);
  const succeed = (): number => 0;
  const refuse = (): number => NO_SUCH_FILE;
  const giveUp = (name: string): never => {
    throw new WebAssembly.RuntimeError(`Tesseract called ${name}`);
  };
  for (const { name } of WebAssembly.Module.imports(module)) {
    if (name.startsWith("invoke_")) implemented[name] = invoke;
    else if (name.startsWith("fatal_")) implemented[name] = (): never => giveUp(name);
    else implemented[name] ??= /^(?:fstat|getcwd|ioctl)/.test(name) ? refuse : succeed;
  }
  return implemented;
}

/** Throws at the cap. Told that memory has run out, Tesseract would leave text out and report success. */
function grow(memory: WebAssembly.Memory, wanted: number, maxMemoryMb: number): number {
  const cap = maxMemoryMb * MEBIBYTE;
  if (wanted > cap) {
    const problem = `It needs more than ${maxMemoryMb} MiB of engine memory.`;
    throw new PdfLimitError("memory_limit", advise(problem, raise("maxMemoryMb")));
  }
  const current = memory.buffer.byteLength;
  memory.grow(Math.ceil((Math.min(cap, Math.max(wanted, current * GROWTH)) - current) / WASM_PAGE_BYTES));
  return 1;
}
