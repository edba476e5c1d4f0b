/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "554a349e3284fdfec43090c42cd30d3e71dcf5ad1a13112b6e94521ffd7b4bbe";
