/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "04332eed118541de6a5493a89d47f5791c85d4bae6ffae68ece13f8e1bb441da";
