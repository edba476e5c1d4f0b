/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "72194b7be382fcb4dcce4f104de9a70b3d7b593988df0d3b4bf663aea72b8f81";
