/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "7b6265edb97d9544ac58154b3ced7440c4936f8e84bb589e9634216c832815e6";
