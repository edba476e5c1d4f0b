/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "d54fecf2a96b3fa95dbfa94086b020fd8eefce1a7fb93abf0d993a410a0650de";
