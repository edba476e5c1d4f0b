import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/core/limits.ts";
import { EngineDocument } from "../../src/pdfium/document.ts";
import { Probe } from "../../src/pdfium/probe.ts";
import { readObjects } from "../../src/pdfium/read-objects.ts";
import { renderPage } from "../../src/pdfium/render.ts";
import { runtime } from "../../src/runtime/node.ts";
import { jpeg, STRIPED } from "../support/jpeg.ts";
import { rawPdf } from "../support/raw-pdf.ts";
import { draw, hiddenTextOf, mono, read, span, wordsOf } from "./support.ts";

const resources = "/XObject << /Scan 1 0 R >>";

async function withPage(picture: Buffer, use) {
  const never = () => {};
  const bytes = rawPdf([{ content: draw("Scan", 0, 0, 100, 100), size: [100, 100], resources }], {
    objects: [picture],
  });
  const source = { module: await runtime.loadWasm(), limits: DEFAULT_LIMITS, bytes, password: "" };
  const document = new EngineDocument(source, never);
  document.withPage(1, never, (page) => use(page, new Probe(page, readObjects(page), [])));
  document.close();
}

const rangeOf = ({ rgba }) => {
  const reds = rgba.filter((_, at) => at % 4 === 0);
  return Math.max(...reds) - Math.min(...reds);
};
const corner = (side: number, page: number) => ({
  width: side,
  height: side,
  page: { left: 0, top: 0, width: page, height: page },
  quarterTurns: 0,
  transparent: false,
  forms: false,
});
const square = (side: number) => ({ left: 0, top: 0, right: side, bottom: side });

test.each([400, 403])("a close look at a corner of a JPEG %i pixels wide shows its finest detail", async (side) => {
  const picture = jpeg(side, side, () => STRIPED);
  await withPage(picture, (page) => expect(renderPage(page, corner(20, side), rangeOf)).toBeGreaterThan(200));
  await withPage(picture, (_, probe) => {
    expect(rangeOf(probe.render(square(20), 0.25, {}))).toBeLessThan(10);
    expect(rangeOf(probe.render(square(20), side / 100, {}))).toBeGreaterThan(200);
  });
});

test("a trial render decodes a JPEG of partial blocks at reduced size, and no other render does", async () => {
  // The last block holds one column, which reduction widens to eight.
  const picture = jpeg(401, 401, (x) => (x === 400 ? 0 : 255));
  await withPage(picture, (_, probe) => expect(rangeOf(probe.render(square(50), 0.5, {}))).toBeGreaterThan(128));
  await withPage(picture, (page, probe) => {
    probe.render(square(1), 0.5, { objects: [1] });
    expect(renderPage(page, corner(50, 50), rangeOf)).toBeLessThan(64);
  });
});

test.each([300, 600])("an OCR layer is held against a JPEG scan of %i dpi", async (dpi) => {
  const line = "The buyer pays Ghostwright ninety pounds Phantom on the first day of each month";
  const isIn = (x: number, word: string) => x >= span(line, word).x - 3 && x < span(line, word).x + 6 * word.length + 3;
  const scan = jpeg(8.5 * dpi + 1, dpi + 1, (column, row) => {
    const [x, y] = [(column * 72) / dpi, 72 - (row * 72) / dpi];
    if (y < 28 || y > 41 || x < 72 || isIn(x, "Phantom")) return 255;
    return isIn(x, "Ghostwright") || x % 6 < 2 ? 0 : 255;
  });
  const content = `${draw("Scan", 0, 0, 612, 72)} 3 Tr ${mono(line, 30)}`;
  const result = await read(rawPdf([{ content, size: [612, 72], resources }], { objects: [scan] }));
  expect(wordsOf(result)).toBe("The buyer pays [redacted] ninety pounds on the first day of each month");
  expect(hiddenTextOf(result)).toContain("Phantom");
});

test("labels that lie far apart on a picture are each judged by their own ground", async () => {
  const chart = jpeg(401, 401, (x) => (x < 200 ? 0 : 255));
  const labels = [
    mono("North", 690, 100),
    mono("Ghost", 600, 400),
    mono("Border", 500, 250),
    mono("Phantom", 330, 380),
  ];
  const content = `${draw("Scan", 72, 300, 400, 400)} 1 g ${labels.join("")}`;
  const result = await read(rawPdf([{ content, resources }], { objects: [chart] }));
  expect([wordsOf(result), hiddenTextOf(result)]).toEqual(["North Border", "Ghost\nPhantom"]);
});

test("a caption on a picture is judged by the rows that it lies on, on each page that has the picture", async () => {
  const photo = jpeg(400, 400, (_, y) => (y < 200 ? 0 : 255));
  const pages = [mono("Phantom", 320), mono("North", 680), mono("Ghost", 490)].map((caption) => ({
    content: `${draw("Scan", 60, 300, 400, 400)} 1 g ${caption} 0 g ${mono("Body", 100)}`,
    resources,
  }));
  for (const ordered of [pages, pages.slice(1)]) {
    const result = await read(rawPdf(ordered, { objects: [photo] }));
    expect(wordsOf(result)).toContain("North");
    expect(wordsOf(result)).not.toMatch(/Phantom|Ghost/);
    expect(hiddenTextOf(result)).toContain("Ghost");
  }
});
