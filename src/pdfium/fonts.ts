import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";

export function hasShape({ api }: Instance, textObject: Pointer, code: number): boolean {
  return api.FPDFFont_GetGlyphPath(api.FPDFTextObj_GetFont(textObject), code, 1) !== 0;
}
