/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "3bccdf9c6e0b8f03ae21b5afe4812d34b430c17dc63d5b743f64b49225a57c10";
