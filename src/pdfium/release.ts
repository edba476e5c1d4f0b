/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "84d88df045b4acf4e7cc7ebc87aec8e12e53ccb60c037945d4ca6d2f3c184d16";
