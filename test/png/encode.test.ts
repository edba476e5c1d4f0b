import * as fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { encodePng, openPdf } from "../../src/entries/index.ts";
import { rawPdf, show } from "../support/raw-pdf.ts";

const decode = (bytes) => PNG.sync.read(Buffer.from(bytes));
const ramp = Array.from({ length: 300 }, (_, i) => `${i / 300} ${(i % 7) / 7} 1 rg ${i * 2} 0 2 50 re f\n`).join("");

test.each([
  ["grey", show("Black text"), "white", 0],
  ["palette", `${show("Black text")} 1 0 0 rg 72 72 72 72 re f`.replace("BT", "0.5 g BT"), "white", 3],
  ["RGB", ramp, "white", 2],
  ["grey with alpha", show("Black text"), "transparent", 4],
  ["RGBA", ramp, "transparent", 6],
])("a page that needs %s decodes to the rendered pixels", async (_, content, background, colorType) => {
  using pdf = await openPdf(rawPdf([content]));
  const options = { dpi: 72, background };
  const decoded = decode(await pdf.page(1).png(options));
  expect(decoded).toMatchObject({ width: 612, height: 792, colorType });
  expect(decoded.data.equals(pdf.page(1).render(options).rgba)).toBe(true);
});

test("any pixels survive, compressed or not, wherever their buffer starts", async () => {
  const sample = fc.oneof(fc.constantFrom(0, 255), fc.integer({ min: 0, max: 255 }));
  const pixel = fc.oneof(
    sample.map((v) => [v, v, v, 255]),
    fc.tuple(sample, sample, sample, sample),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(pixel, { minLength: 2, maxLength: 12 }),
      fc.nat(3),
      fc.boolean(),
      async (all, offset, compress) => {
        const width = all.length >> 1;
        const rgba = Uint8Array.from([...Array(offset), ...all.flat()]).subarray(offset, offset + width * 8);
        expect([...decode(await encodePng(rgba, { width, height: 2, compress })).data]).toEqual([...rgba]);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("a buffer of the wrong length is refused", async () => {
  expect(() => encodePng(new Uint8Array(5), { width: 1, height: 1, compress: false })).toThrow(/5 bytes/);
  await expect(encodePng(new Uint8Array(5), { width: 1, height: 1 })).rejects.toMatchObject({ code: "format" });
});
