/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "5ad151116a466073a68262d09e474fe26703ab9ba2c1e81958400d80a027d33a";
