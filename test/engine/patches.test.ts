import { PDFiumLibrary } from "@hyzyla/pdfium";
import { expect, test } from "vitest";
import wabt from "wabt";
import { openPdf } from "../../src/entries/index.ts";
import { inlineSmallCopies } from "../../wasm/small-copies.ts";
import { fixture } from "../support/fixtures.ts";

test.each(["table-ruled.pdf", "rtl-arabic.pdf", "scan-bates-stamp.pdf"])(
  "our binary gives the text and pixels of the unpatched one on %s",
  async (name) => {
    const library = await PDFiumLibrary.init();
    const theirs = await library.loadDocument(fixture(`cases/${name}`));
    using ours = await openPdf(fixture(`cases/${name}`));
    const drawn = ours.page(1).render({ scale: 1, forms: false });
    const expected = await theirs.getPage(0).render({ width: drawn.width, height: drawn.height, render: "bitmap" });
    expect(Buffer.from(drawn.rgba).equals(expected.data)).toBe(true);
    expect(ours.page(1).text()).toBe(theirs.getPage(0).getText().replaceAll("\r", ""));
    library.destroy();
  },
);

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
