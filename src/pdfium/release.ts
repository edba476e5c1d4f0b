/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "7455270f6e9bd0811d6658838f6956b50f798ea2a5bcf6124151986bf9074e6f";
