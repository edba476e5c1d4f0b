import module from "../../wasm/pdfium.wasm";
import { MEBIBYTE } from "../core/limits.ts";
import type { Runtime } from "../core/runtime.ts";
import { basics } from "./web-basics.ts";
import { sleep, turns } from "./workerd-turns.ts";

/** Cloudflare Workers, which compile wasm only at deployment. */
export const runtime: Runtime = {
  ...basics,
  loadWasm: async (): Promise<WebAssembly.Module> => module,
  pause: (): Promise<void> => sleep(0),
  // An isolate has 128 MB and, by default, 30 s of CPU. Our typed errors should come before the platform's.
  limits: { maxMemoryMb: 96, maxInputBytes: 32 * MEBIBYTE, timeoutMs: 20_000 },
  turns,
};
