/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "2921b87b7c6bf5d8864df203ecd78454eb5109877abf2d9f50a5aa42fe16b064";
