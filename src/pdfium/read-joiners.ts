import { allocateGlyphs, type Glyphs } from "../core/page-content.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";
import type { LoadedPage } from "./page.ts";
import type { RunTable } from "./read-runs.ts";
import { isRightToLeftCode } from "./visual-order.ts";

const NON_JOINER = 0x200c;
/** U+200C as a PDF text string. */
const ACTUAL_TEXT = 0xfeff200c;

/**
 * Puts back the non-joiners that Persian spelling needs. Browsers and word processors write each as a text object
 * that draws nothing, between the letters on its left and on its right, and PDFium skips such objects.
 */
export function restoreJoiners({ instance }: LoadedPage, runs: RunTable, glyphs: Glyphs): Glyphs {
  const followers = new Set<number>();
  instance.withCString("ActualText", (key: Pointer): void => {
    for (const { object, next } of runs.skipped()) if (isNonJoiner(instance, object, key)) followers.add(next);
  });
  if (followers.size === 0) return glyphs;
  const restored = allocateGlyphs(glyphs.count + followers.size);
  const copy = (index: number): number => {
    for (const name of ["code", "left", "top", "right", "bottom", "x", "y", "run", "flags"] as const) {
      restored[name][restored.count] = glyphs[name][index];
    }
    return restored.count++;
  };
  for (let index = 0; index < glyphs.count; index++) {
    if (followers.delete(glyphs.run[index]) && glyphs.flags[index] === 0 && isRightToLeftCode(glyphs.code[index])) {
      restored.code[copy(index)] = NON_JOINER;
    }
    copy(index);
  }
  return restored;
}

function isNonJoiner(instance: Instance, object: Pointer, key: Pointer): boolean {
  const { api, scratch } = instance;
  const marks = api.FPDFPageObj_CountMarks(object);
  if (marks < 1) return false;
  const mark = api.FPDFPageObj_GetMark(object, marks - 1);
  if (!api.FPDFPageObjMark_GetParamBlobValue(mark, key, scratch, 4, scratch + 4)) return false;
  return instance.view.getUint32(scratch + 4, true) === 4 && instance.view.getUint32(scratch) === ACTUAL_TEXT;
}
