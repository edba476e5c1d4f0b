import { PdfError } from "../core/errors.ts";
import { DEFAULT_LIMITS } from "../core/limits.ts";
import type { Runtime } from "../core/runtime.ts";
import { readInput } from "../source/input.ts";
import type { EngineOptions } from "./options.ts";

const bundledModules = new WeakMap<Runtime, WebAssembly.Module>();

export async function loadModule(
  runtime: Runtime,
  { wasmBinary, wasmUrl }: EngineOptions,
): Promise<WebAssembly.Module> {
  const custom = wasmBinary ?? wasmUrl;
  if (custom === undefined) {
    const module = bundledModules.get(runtime) ?? (await runtime.loadWasm());
    bundledModules.set(runtime, module);
    return module;
  }
  const bytes = new Uint8Array(await readInput(custom, DEFAULT_LIMITS, runtime.readFile));
  const module = WebAssembly.validate(bytes) ? await WebAssembly.compile(bytes) : undefined;
  const isTick = ({ name }: WebAssembly.ModuleImportDescriptor): boolean => name === "tick";
  if (module && WebAssembly.Module.imports(module).some(isTick)) return module;
  throw new PdfError(
    "invalid_option",
    "wasmBinary and wasmUrl must give pdfglean/pdfium.wasm: other builds of PDFium cannot be stopped. Leave the option out to use the bundled file.",
  );
}
