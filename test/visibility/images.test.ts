import { expect, test } from "vitest";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";
import { codes, draw, image, lettering, prose, read, readPage, wordsOf } from "./support.ts";

const resources = "/XObject << /Ink 1 0 R /Tint 2 0 R /Pixel 3 0 R /Raw 4 0 R /Photo 5 0 R >>";
const rawTint = `<< /Subtype /Image /Width 100 /Height 100 /ColorSpace /DeviceGray /BitsPerComponent 8 /Length 10000 >>
stream\n${"\xe6".repeat(10_000)}\nendstream`;
const photo = image(100, 100, (x, y) => 150 + ((x * x * 7 + y * y * y * 3 + x * y) % 101));
const objects = [lettering(), image(200, 260, (_, y) => 255 - (y >> 3)), image(1, 1, () => 230), rawTint, photo];
const labelled = (name: string) => prose(6) + draw(name, 72, 200, 300, 250) + show("A label that lies on it", 90, 300);
const scan = draw("Ink", 0, 0, 612, 792);
const tint = draw("Tint", 0, 0, 612, 792);
const strips = Array.from({ length: 12 }, (_, row) => draw("Ink", 0, 66 * row, 612, 66)).join("");
const markers = Array.from(
  { length: 80 },
  (_, at) => `${72 + 5 * at} 300 m ${76 + 5 * at} 300 l ${74 + 5 * at} 304 l f `,
);

test.each([
  ["a scan in strips", "scan", strips],
  ["a scan with a stamp in its body", "scan", scan + prose(3, 400)],
  [
    "a scan under a diagonal stamp",
    "scan",
    `${scan} 0.7 0.7 -0.7 0.7 200 0 cm ${show("CONFIDENTIAL COPY", 72, 100, 70)}`,
  ],
  ["a small receipt on a blank page", "picture", draw("Ink", 200, 400, 120, 160)],
  ["a wide pasted table", "picture", prose(6) + draw("Ink", 72, 300, 460, 100)],
  ["a logo", undefined, prose(6) + draw("Ink", 400, 680, 150, 80)],
  ["a letterhead's banners", undefined, prose(6) + draw("Ink", 0, 700, 612, 92) + draw("Ink", 0, 0, 612, 80)],
  ["a large picture that is cropped to a logo", undefined, `${prose(6)} 400 680 99 60 re W n ${scan}`],
  ["a short letter on a tinted background", undefined, tint + prose(4)],
  ["a full page on a patterned background", undefined, scan + prose(40)],
  ["a photograph with a label", "picture", labelled("Photo")],
  ["an uncompressed tint with a label", undefined, labelled("Raw")],
  ["a stretched pixel", undefined, prose(6) + draw("Pixel", 72, 100, 460, 300)],
  ["a chart's markers", undefined, prose(6) + markers.join("")],
  ["a blank page", undefined, ""],
])("%s has the image reason %s", async (_, reason, content) => {
  const { pages } = await readPage({ content, resources }, { objects });
  expect(pages[0].imageReason).toBe(reason);
});

const SENTENCE = "The penalty is nine thousand euros for each week of delay, payable on demand by the Customer.";

/** A page whose second font says that the letter with this code is another character. */
function mapped(to: (code: number) => number, content: string) {
  const hex = (code: number, digits: number) => `<${code.toString(16).padStart(digits, "0")}>`;
  const pairs = Array.from({ length: 94 }, (_, at) => `${hex(33 + at, 2)} ${hex(to(33 + at), 4)}`).join("\n");
  const cmap = `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 94 beginbfchar\n${pairs}\nendbfchar endcmap`;
  const font = (name: string, entries = "") => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} ${entries} >>`;
  const fonts = `/Font << /F1 ${font("Helvetica")} /G ${font("Times-Roman", "/ToUnicode 1 0 R")} >>`;
  return read(rawPdf([{ content, resources: fonts }], { objects: [stream(cmap)] }));
}

test.each([
  ["private-use characters", (code: number) => 0xe000 + code],
  ["replacement characters", () => 0xfffd],
  ["punctuation", (code: number) => 33 + (code % 15)],
  ["accented letters", (code: number) => 0xc0 + (code % 23)],
])("a font that maps to %s is left out, and the rest of the page stays", async (_, to) => {
  const result = await mapped(to, show("Penalty") + show(SENTENCE, 72, 600, 10, "G"));
  expect([wordsOf(result), codes(result)]).toEqual(["Penalty [unreadable]", ["unreadable_text"]]);
  expect(result.pages[0].imageReason).toBe("unreadable_text");
});

test("private-use bullets are no gibberish", async () => {
  const bullets = [0, 1, 2, 3, 4, 5].map((row) => show("abcdef"[row], 60, 660 - 14 * row, 11, "G")).join("");
  expect(codes(await mapped((code) => 0xf000 + code, bullets + prose(6)))).toEqual([]);
});

test("nor are the marks of a filed contract", async () => {
  expect(codes(await readPage(show("[***] ".repeat(14))))).toEqual([]);
});
