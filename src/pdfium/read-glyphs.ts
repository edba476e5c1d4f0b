import { allocateGlyphs, GlyphFlag, type Glyphs } from "../core/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { type LoadedPage, withTextPage } from "./page.ts";
import type { RunTable } from "./read-runs.ts";

const HYPHEN = 0x2d;
const REPLACEMENT = 0xfffd;

function isSpace(code: number): boolean {
  return code === 0x20 || code === 0xa0 || code === 0x09 || code === 0x3000 || (code >= 0x2000 && code <= 0x200a);
}

/** PDFium puts one of two marks in place of a hyphen at the end of a line. */
function cleanCode(code: number): number {
  if (code === 0x02 || code === 0xfffe) return HYPHEN;
  const isControl = code < 0x20 || (code >= 0x7f && code < 0xa0);
  return isControl || (code >= 0xd800 && code < 0xe000) || code > 0x10ffff ? REPLACEMENT : code;
}

export function readGlyphs(page: LoadedPage, runs: RunTable): Glyphs {
  const { api } = page.instance;
  return withTextPage(page, (text: Pointer, count: number): Glyphs => {
    const glyphs = allocateGlyphs(count);
    let flags = 0;
    let lastObject = -1;
    let run = 0;
    for (let char = 0; char < count; char++) {
      let code = api.FPDFText_GetUnicode(text, char);
      if (isSpace(code) || code === 0x0a || code === 0x0d) {
        if (!api.FPDFText_IsGenerated(text, char)) flags |= GlyphFlag.SPACE_BEFORE;
        else flags |= code === 0x20 ? GlyphFlag.GAP_BEFORE : GlyphFlag.BREAK_BEFORE;
        continue;
      }
      const object = api.FPDFText_GetTextObject(text, char);
      if (object !== lastObject) run = runs.indexOf(object, text, char);
      lastObject = object;

      const index = glyphs.count++;
      readPlace(page, text, char, glyphs, index);
      if (code >> 10 === 0xd800 >> 10) {
        const low = api.FPDFText_GetUnicode(text, char + 1);
        if (low >> 10 === 0xdc00 >> 10) {
          code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
          char++;
        }
      }
      glyphs.code[index] = cleanCode(code);
      glyphs.run[index] = run;
      glyphs.flags[index] = flags;
      flags = 0;
    }
    return glyphs;
  });
}

function readPlace(page: LoadedPage, text: Pointer, char: number, glyphs: Glyphs, index: number): void {
  const { instance } = page;
  const { api, scratch } = instance;
  const { a, b, c, d, e, f } = page.toDisplay;
  api.FPDFText_GetLooseCharBox(text, char, scratch);
  api.FPDFText_GetCharOrigin(text, char, scratch + 16, scratch + 24);
  const { view } = instance;
  const left = view.getFloat32(scratch, true);
  const top = view.getFloat32(scratch + 4, true);
  const right = view.getFloat32(scratch + 8, true);
  const bottom = view.getFloat32(scratch + 12, true);
  const x = view.getFloat64(scratch + 16, true);
  const y = view.getFloat64(scratch + 24, true);
  // The page turns by right angles only, so two corners are enough.
  const x0 = a * left + c * top + e;
  const x1 = a * right + c * bottom + e;
  const y0 = b * left + d * top + f;
  const y1 = b * right + d * bottom + f;
  glyphs.left[index] = Math.min(x0, x1);
  glyphs.right[index] = Math.max(x0, x1);
  glyphs.top[index] = Math.min(y0, y1);
  glyphs.bottom[index] = Math.max(y0, y1);
  glyphs.x[index] = a * x + c * y + e;
  glyphs.y[index] = b * x + d * y + f;
}
