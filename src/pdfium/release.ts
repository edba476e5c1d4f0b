/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "42dc39532098ac284a78c737f87bc6d67500598d784f6d50d3df915a7164f4b4";
