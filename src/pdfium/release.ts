/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "6fa78bb682d4c51f0e2b789f0b818bdc8f1fc3a1f3d7599e3c86c5092d4b4940";
