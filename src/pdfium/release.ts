/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "9282a0f6591f3366cff60da2a35a2497f76f542f8d3c2278205d2b62ed898903";
