/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "3a166279d41a77107997b8934f7cc6c7515982bb85a65d24e232936c83fab1a2";
