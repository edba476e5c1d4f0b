import wasmBytes from "#wasm" with { type: "bytes" };
import workerBytes from "#worker" with { type: "bytes" };

export const wasm: Uint8Array<ArrayBuffer> = wasmBytes;
export const worker: string = new TextDecoder().decode(workerBytes);
