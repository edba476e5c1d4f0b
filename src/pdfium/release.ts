/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "79d5b484c8ed50705593716cf367a3e6a5d57d55918b6a3f32d46cfdfb9a2182";
