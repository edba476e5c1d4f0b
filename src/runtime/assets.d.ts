// What a bundler makes of these imports. `imports` in package.json names their files.

declare module "#wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "#worker" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*/pdfium.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
