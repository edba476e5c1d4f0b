import { expect, test } from "vitest";
import { openPdf } from "../../src/entries/index.ts";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";

const FORM = "/AcroForm << /Fields [1 0 R] >>";
const LOOK = stream(
  "BT /H 12 Tf 2 10 Td (Ada Quill) Tj ET",
  "/Subtype /Form /BBox [0 0 200 30] /Resources << /Font << /H << /Subtype /Type1 /BaseFont /Helvetica >> >> >>",
);

/** A widget under two fields. `top` and `own` are entries of the upper field and of the widget. */
async function read(top: string, own: string, catalog = FORM) {
  const objects = [
    `<< /T (form) ${top} /Kids [2 0 R] >>`,
    "<< /T (part) /Parent 1 0 R /Kids [3 0 R] >>",
    `<< /Subtype /Widget /T (name) /Parent 2 0 R /DA (/Helv 10 Tf 0 g) /Rect [100 500 300 530] ${own} >>`,
    LOOK,
  ];
  using pdf = await openPdf(rawPdf([{ content: show("Body"), entries: "/Annots [3 0 R]" }], { objects, catalog }));
  const belowBody = pdf
    .page(1)
    .render({ scale: 1 })
    .rgba.subarray(4 * 612 * 200);
  return { text: pdf.text(), ink: belowBody.filter((value) => value < 128).length };
}

test.each([
  ["a signature", "/FT /Sig", "/V << /Type /Sig >> /AP << /N 4 0 R >>", "[digital signature, not verified]"],
  ["a text", "/FT /Tx", "/V (Ada Quill)", "Ada Quill"],
  ["a password", "/FT /Tx /Ff 8192", "/V (saltgrass)", "[password]"],
])("%s field that inherits its type from two levels up is read and drawn", async (_, type, own, text) => {
  const nested = await read(type, own);
  expect(nested).toEqual(await read("", `${type} ${own}`));
  expect(nested.text).toContain(text);
  expect(nested.ink).toBeGreaterThan(0);
});

test("a widget inherits its type and flags in a file that has lost its form", async () => {
  expect((await read("/FT /Tx /Ff 8192", "/V (saltgrass)", "")).text).toBe("Body\n[password]");
  expect((await read("/FT /Btn", "/V /Yes", "")).text).toBe("Body\n[x]");
});

test("a widget is drawn in a file that has lost its form, unless it is hidden", async () => {
  const own = "/V (Ada Quill) /AP << /N 4 0 R >>";
  const orphan = await read("/FT /Tx", own, "");
  const inForm = await read("/FT /Tx", own);
  expect(orphan.text).toBe(inForm.text);
  // A form's text is smoothed in another way.
  expect(Math.abs(orphan.ink - inForm.ink)).toBeLessThan(inForm.ink / 10);
  expect((await read("/FT /Tx", `${own} /F 2`, "")).ink).toBe(0);
});
