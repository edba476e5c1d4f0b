/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "e9be2005a58535dd7f4077a6b9d972faac2054a0c841c38d80898ab889f96807";
