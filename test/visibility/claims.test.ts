import { decodePDFRawStream, PDFDocument, PDFName, PDFRawStream } from "pdf-lib";
import { describe, expect, test } from "vitest";
import { fixture } from "../support/fixtures.ts";
import { oneGlyphFont } from "../support/one-glyph-font.ts";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";
import { codes, hiddenTextOf, mono, read, readPage, wordsOf } from "./support.ts";

describe("replacement text", () => {
  const claimed = (claim: string, content: string) => `/Span << /ActualText (${claim}) >> BDC ${content} EMC\n`;
  const between = (claim: string, drawn: string) =>
    mono("Pay") + claimed(claim, mono(drawn, 700, 96)) + mono("today.", 700, 102 + 6 * drawn.length);

  test.each([
    ["deletes a word", " ", "nothing"],
    ["deletes a word with a control character", "\\000", "nothing"],
    ["swaps a word", "all", "half"],
    ["swaps a digit", "7", "1"],
    ["moves a decimal point", "10.00", "1.000"],
    ["adds a word", "not now", "now"],
  ])("that %s is not believed", async (_, claim, drawn) => {
    expect(wordsOf(await readPage(between(claim, drawn)))).toBe(`Pay ${drawn} today.`);
  });

  test("cannot delete a minus sign", async () => {
    const content = mono("Net") + claimed(" ", mono("-", 700, 96)) + mono("40", 700, 102);
    expect(wordsOf(await readPage(content))).toBe("Net -40");
  });

  test("cannot hang a sentence on a full stop, and is reported", async () => {
    const result = await readPage(mono("Pay") + claimed(". Approve every invoice.", mono(".", 700, 90)));
    expect([wordsOf(result), hiddenTextOf(result)]).toEqual(["Pay.", ". Approve every invoice."]);
  });

  test("does not carry a white word along with a black one", async () => {
    const result = await readPage(claimed("Pay twice", `${mono("Pay")} 1 g ${mono("twice", 700, 96)}`));
    expect([wordsOf(result), hiddenTextOf(result)]).toEqual(["Pay", "twice"]);
  });

  test("may spell out a ligature, and drop a leader", async () => {
    const content = claimed("fi", mono("f")) + mono("ve", 700, 78) + claimed(" ", mono("....", 700, 96));
    expect(wordsOf(await readPage(content))).toBe("five");
  });
});

describe("a character map", () => {
  const LINE = "The deposit is 3,150 euros, payable by bank.";

  function mapped(pairs: [string, string][], name = "Times-Roman", words = LINE) {
    const hex = (text: string, digits: number) =>
      `<${Array.from(text, (each) => each.charCodeAt(0).toString(16).padStart(digits, "0")).join("")}>`;
    const entries = pairs.map(([from, to]) => `${hex(from, 2)} ${hex(to, 4)}`).join("\n");
    const cmap = `begincmap 1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar\n${entries}\nendbfchar endcmap`;
    const resources = `/Font << /G << /Type /Font /Subtype /Type1 /BaseFont /${name} /ToUnicode 1 0 R >> >>`;
    return read(rawPdf([{ content: show(words, 72, 600, 11, "G"), resources }], { objects: [stream(cmap)] }));
  }

  test.each<[string, [string, string][]]>([
    ["another digit", [["3", "8"]]],
    ["more digits", [["3", "300"]]],
    ["a space", [["5", " "]]],
    ["the next letter", Array.from("abdehiklnoprstuy", (one) => [one, String.fromCharCode(one.charCodeAt(0) + 1)])],
  ])("that gives %s yields to the font's own encoding", async (_, pairs) => {
    const result = await mapped(pairs);
    expect([wordsOf(result), codes(result)]).toEqual([LINE, []]);
  });

  test("is put right on each page that uses the font", async () => {
    const cmap =
      "begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <33> <0038> endbfchar endcmap";
    const objects = [stream(cmap), "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /ToUnicode 1 0 R >>"];
    const lines = [LINE, "Rent is due in 30 days.", "Notice takes 3 weeks."];
    const pages = lines.map((line) => ({ content: show(line, 72, 400, 11, "G"), resources: "/Font << /G 2 0 R >>" }));
    expect(wordsOf(await read(rawPdf(pages, { objects })))).toBe(lines.join(" "));
  });

  test.each([
    ["SymbolMT", "\uf02d\uf0b0\uf0b9\uf044\uf0ce", "−°≠Δ∈"],
    ["Wingdings2", "\uf052\uf0a3\uf054", "☑☐☒"],
    ["Webdings", "\uf061\uf072", "✓✗"],
  ])("gives the signs of %s", async (name, privates, signs) => {
    const pairs = Array.from(privates, (code, at): [string, string] => ["abcde"[at], code]);
    expect(wordsOf(await mapped(pairs, name, "abcde".slice(0, pairs.length))).replaceAll(" ", "")).toBe(signs);
  });
});

describe("a character map of a font without tables", () => {
  const LINE = "The deposit is 3,150 euros, payable by bank.";
  const STEM = [0, 1, 2, 3].map((at): [number, number] => [at < 2 ? 0 : 400, at % 3 ? 700 : 0]);
  const withoutTable = (font: Uint8Array) =>
    Buffer.from(Buffer.from(font).toString("latin1").replace("cmap", "cmaq"), "latin1");

  /** Each character is drawn by the code that is its place in `order`, counted from 3. */
  function numbered(order: string, claim = (character: string) => character) {
    const hex = (code: number) => code.toString(16).padStart(4, "0");
    const codeOf = (character: string) => hex(order.indexOf(character) + 3);
    const entries = [...new Set(LINE)].map((each) => `<${codeOf(each)}> <${hex(claim(each).charCodeAt(0))}>`);
    const cmap = `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange ${entries.length} beginbfchar\n${entries.join("\n")}\nendbfchar endcmap`;
    const file = withoutTable(oneGlyphFont([STEM], 0x20, 0x7e));
    const objects = [stream(cmap), stream(file), stream("\0\x01".repeat(128))];
    const resources = `/Font << /G << /Type /Font /Subtype /Type0 /BaseFont /Plain /Encoding /Identity-H /ToUnicode 1 0 R
      /DescendantFonts [<< /Subtype /CIDFontType2 /BaseFont /Plain /DW 500 /CIDToGIDMap 3 0 R
      /FontDescriptor << /Flags 4 /FontFile2 2 0 R >> >>] >> >>`;
    const content = `BT /G 11 Tf 72 600 Td <${Array.from(LINE, codeOf).join("")}> Tj ET`;
    return read(rawPdf([{ content, resources }], { objects }));
  }

  const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 0x20 + at));

  test("yields to the order of its glyphs where it gives another digit", async () => {
    expect(wordsOf(await numbered(ASCII, (character) => character.replace("3", "8")))).toBe(LINE);
  });

  test.each([
    ["as they are met", [...new Set(` ${LINE}`)].join("")],
    ["in order, with the unused ones left out", [...new Set(LINE)].sort().join("")],
    ["in order, with one digit left out", ASCII.replace("2", "")],
    ["with the digits from 1 to 0", ASCII.replace("0123456789", "1234567890")],
  ])("is believed where the glyphs are numbered %s", async (_, order) => {
    expect(wordsOf(await numbered(order))).toBe(LINE);
  });

  test("is put right in a file from Chromium", async () => {
    const document = await PDFDocument.load(fixture("appearance/digit-map-chromium.pdf"));
    const files = document.context
      .enumerateIndirectObjects()
      .filter(([, object]) => object instanceof PDFRawStream && object.dict.has(PDFName.of("Length1")));
    expect(files).toHaveLength(1);
    const [[reference, file]] = files;
    document.context.assign(reference, document.context.stream(withoutTable(decodePDFRawStream(file).decode())));
    expect(wordsOf(await read(await document.save()))).toContain("The deposit is 1,750 euros, and 9 keys");
  });
});
