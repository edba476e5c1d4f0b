/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "b162dd0cbca2f377caa9b75310f5f74f987025320f8738bbb7dd37fe4b557f9b";
