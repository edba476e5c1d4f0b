/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "2667170f5466a5076776cafb8242e183f207bec8526fe43fef2d6d7128fe40d1";
