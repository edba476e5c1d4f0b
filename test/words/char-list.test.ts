import { expect, test } from "vitest";
import { CharList } from "../../src/pdfium/char-list.ts";
import { withTextPage } from "../../src/pdfium/page.ts";
import { rawPdf } from "../support/raw-pdf.ts";
import { withFirstPage } from "./support.ts";

test("characters read from the engine's memory are those that its getters give", () => {
  const source = "BT /F1 12 Tf 72 700 Td [(Two words) -900 (apart)] TJ 0 1 -1 0 300 400 Tm (caf\\351) Tj ET";
  withFirstPage(rawPdf([source]), (page) =>
    withTextPage(page, (text, count) => {
      const { instance } = page;
      const { api, scratch } = instance;
      const chars = new CharList(instance, text, count);
      const all = [...Array(count).keys()];
      expect(new Set(all.map((char) => chars.isGenerated(char)))).toEqual(new Set([true, false]));
      for (const char of all) {
        expect(chars.unicode(char)).toBe(api.FPDFText_GetUnicode(text, char));
        expect(chars.isGenerated(char)).toBe(api.FPDFText_IsGenerated(text, char) === 1);
        expect(chars.object(char)).toBe(api.FPDFText_GetTextObject(text, char));
        api.FPDFText_GetLooseCharBox(text, char, scratch);
        expect([0, 3, 2, 1].map((side) => chars.box(char, side))).toEqual([0, 1, 2, 3].map((at) => instance.float(at)));
        api.FPDFText_GetCharOrigin(text, char, scratch, scratch + 8);
        const origin = [0, 8].map((at) => instance.view.getFloat64(scratch + at, true));
        expect([chars.origin(char, 0), chars.origin(char, 1)]).toEqual(origin);
      }
    }),
  );
});
