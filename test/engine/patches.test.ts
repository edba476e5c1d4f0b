import { PDFiumLibrary } from "@hyzyla/pdfium";
import { expect, test } from "vitest";
import wabt from "wabt";
import { openPdf } from "../../src/entries/index.ts";
import { inlineSmallCopies } from "../../wasm/small-copies.ts";
import { fixture } from "../support/fixtures.ts";
import { rawPdf, stream } from "../support/raw-pdf.ts";

/** The widths decide where the letters stand. Some letters fall before, between and after the listed ones. */
function withWidths(widths: string) {
  const font = `<< /Type /Font /Subtype /Type0 /BaseFont /Helvetica /Encoding /Identity-H /DescendantFonts [<<
    /Subtype /CIDFontType2 /BaseFont /Helvetica /DW 700 /W [${widths}] >>] >>`;
  const codes = Array.from({ length: 14 }, (_, at) => (33 + at).toString(16).padStart(4, "0")).join("");
  return rawPdf([{ content: `/Form Do`, resources: "/XObject << /Form 1 0 R >>" }], {
    objects: [
      stream(
        `BT /W 20 Tf 72 700 Td <${codes}> Tj /H 20 Tf (The end) Tj ET`,
        `/Subtype /Form /BBox [0 0 612 792] /Resources << /Font << /W ${font}
          /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>`,
      ),
    ],
  });
}

test.each([
  ...["table-ruled.pdf", "rtl-arabic.pdf", "scan-bates-stamp.pdf"].map((name) => [name, fixture(`cases/${name}`)]),
  ["widths in order", withWidths("35 [300 900 450] 40 42 1200 44 [150]")],
  ["one width", withWidths("40 42 1200")],
  ["widths out of order, and given twice", withWidths("44 [150] 35 45 1000 36 [300 900]")],
])("our binary gives the text and pixels of the unpatched one on %s", async (_, bytes) => {
  const library = await PDFiumLibrary.init();
  const theirs = await library.loadDocument(bytes);
  using ours = await openPdf(bytes);
  const drawn = ours.page(1).render({ scale: 1, forms: false });
  const expected = await theirs.getPage(0).render({ width: drawn.width, height: drawn.height, render: "bitmap" });
  expect(Buffer.from(drawn.rgba).equals(expected.data)).toBe(true);
  expect(ours.page(1).text()).toBe(theirs.getPage(0).getText().replaceAll("\r", ""));
  library.destroy();
});

test("small copies and fills match the instructions they replace, at every size and overlap", async () => {
  const source = ["copy", "fill"].flatMap((name) => [
    `  (func (export "${name}") (param i32 i32 i32) local.get 0 local.get 1 local.get 2`,
    `    memory.${name})`,
  ]);
  const text = inlineSmallCopies(["(module", ...source, "  (table 0 funcref)", '(memory (export "memory") 1))']).join(
    "\n",
  );
  const binary = (await wabt()).parseWat("copies.wat", text, { simd: true, bulk_memory: true }).toBinary({}).buffer;
  const { copy, fill, memory } = (await WebAssembly.instantiate(binary)).instance.exports;
  const actual = Buffer.from(memory.buffer, 0, 512);
  const pattern = Buffer.from(actual.map((_, index) => index % 251));

  for (let size = 0; size <= 140; size++) {
    for (const to of [0, 141, 149, 150, 151, 163, 300]) {
      actual.set(pattern);
      copy(to, 150, size);
      expect(actual.equals(Buffer.from(pattern).copyWithin(to, 150, 150 + size)), `copy ${size} to ${to}`).toBe(true);
      actual.set(pattern);
      fill(to, 0x1ab, size);
      expect(actual.equals(Buffer.from(pattern).fill(0xab, to, to + size)), `fill ${size} at ${to}`).toBe(true);
    }
  }
});
