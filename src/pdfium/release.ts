/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "6dc77e2e284f6358d644c1f249964423d4b6d2029461a8ff1b0912cc485317e7";
