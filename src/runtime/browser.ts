import { PdfSourceError } from "../core/errors.ts";
import type { Runtime } from "../core/runtime.ts";
import { codec } from "./web-codec.ts";

/** Pages and web workers. */
export const runtime: Runtime = {
  codec,
  // A path here is a relative URL, as it is for `fetch`.
  async readFile(path: string | URL, maxInputBytes: number, signal?: AbortSignal): Promise<Uint8Array> {
    const { fetchInput } = await import("../source/fetch-input.ts");
    return fetchInput(new URL(path, globalThis.document?.baseURI ?? location.href), { maxInputBytes, signal });
  },
  async loadWasm(): Promise<WebAssembly.Module> {
    // Bundlers know this form, and copy the file to their output.
    const url = new URL("../../wasm/pdfium.wasm", import.meta.url);
    try {
      // Streaming compilation would insist on a content type that not every server gives.
      return await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
    } catch (cause) {
      const message = `The engine did not load from ${url}. Serve pdfglean/pdfium.wasm there, or name its place with wasmUrl.`;
      throw new PdfSourceError("download_failed", message, { cause });
    }
  },
  // A timer would be slowed to one a second in a background tab.
  pause: (): Promise<void> =>
    new Promise((resolve: () => void): void => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => {
        port1.close();
        resolve();
      };
      port2.postMessage(0);
    }),
};
