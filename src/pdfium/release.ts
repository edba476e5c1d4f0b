/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "cdef3c4e840149cfc32dc27f4649db8d7fbe518d3c56d25d6262eec61300dc28";
