/** The Chromium branch of PDFium in the engine binary. */
export const PDFIUM_RELEASE: string = "8046";

/** The hash of the engine binary as shipped, after our changes to it. */
export const PDFIUM_WASM_SHA256: string = "f3fb7dc78c9c3185b5be46f4c33230d4f2d2caeb1d4082593b1ffec519217d04";
