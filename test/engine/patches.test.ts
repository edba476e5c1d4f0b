import { createHash } from "node:crypto";
import { constants, deflateSync } from "node:zlib";
import { PDFiumLibrary } from "@hyzyla/pdfium";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/core/limits.ts";
import { openPdf } from "../../src/entries/index.ts";
import { EngineDocument } from "../../src/pdfium/document.ts";
import { objectsOfPage } from "../../src/pdfium/page-object.ts";
import { runtime } from "../../src/runtime/node.ts";
import { fixture } from "../support/fixtures.ts";
import { jpeg, jpegOfBytes, STRIPED } from "../support/jpeg.ts";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";

const OPAQUE = 3;
const LCD_TEXT = 2;

/** The bounds of each object of a page, by the API of either binary. */
function boundsOn(page, call, scratch, floats) {
  return Array.from({ length: call("FPDFPage_CountObjects", page) }, (_, index) => {
    const edges = [0, 4, 8, 12].map((offset) => scratch + offset);
    call("FPDFPageObj_GetBounds", call("FPDFPage_GetObject", page, index), ...edges);
    return edges.map((address) => floats()[address / 4]);
  });
}

/** The first page's text as PDFium's own text page has it, and the bounds of its objects, in our binary. */
async function textPageOf(bytes) {
  const never = () => {};
  const source = { module: await runtime.loadWasm(), limits: DEFAULT_LIMITS, bytes, password: "" };
  const document = new EngineDocument(source, never);
  const text = document.withPage(1, never, ({ instance, handle }) => {
    const page = instance.api.FPDFText_LoadPage(handle);
    const count = instance.api.FPDFText_CountChars(page);
    const text = instance.readUtf16(
      (buffer) => 2 * (buffer ? instance.api.FPDFText_GetText(page, 0, count, buffer) : count + 1),
    );
    const objects = objectsOfPage(instance.view, handle);
    const own = { FPDFPage_CountObjects: () => objects.length, FPDFPage_GetObject: (_, index) => objects[index] };
    const call = (name, ...args) => (own[name] ?? instance.api[name])(...args);
    return { text, bounds: boundsOn(handle, call, instance.scratch, () => new Float32Array(instance.bytes.buffer)) };
  });
  document.close();
  return text;
}

/** The widths decide where the letters stand. Some letters fall before, between and after the listed ones. */
function withWidths(widths: string) {
  const font = `<< /Type /Font /Subtype /Type0 /BaseFont /Helvetica /Encoding /Identity-H /DescendantFonts [<<
    /Subtype /CIDFontType2 /BaseFont /Helvetica /DW 700 /W [${widths}] >>] >>`;
  const codes = Array.from({ length: 14 }, (_, at) => (33 + at).toString(16).padStart(4, "0")).join("");
  return rawPdf([{ content: `/Form Do`, resources: "/XObject << /Form 1 0 R >>" }], {
    objects: [
      stream(
        `BT /W 20 Tf 72 700 Td <${codes}> Tj 9 Tw [<002000> 70 (\\0A\\0 \\4A)] TJ /H 20 Tf (The end) Tj ET`,
        `/Subtype /Form /BBox [0 0 612 792] /Resources << /Font << /W ${font}
          /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>`,
      ),
    ],
  });
}

const inArray = (items: string) => rawPdf([`BT /F1 0.15 Tf 5 700 Td [${items}] TJ /F1 20 Tf (The end) Tj ET`]);

function withImage(entries: string, data: Buffer, size = "300 0 0 200") {
  const head = `<< /Subtype /Image ${entries} /Length ${data.length} >>\nstream\n`;
  const image = Buffer.concat([Buffer.from(head), data, Buffer.from("\nendstream")]);
  const page = { content: `q ${size} 50.3 400.6 cm /Picture Do Q`, resources: "/XObject << /Picture 1 0 R >>" };
  return rawPdf([page], { objects: [image] });
}

/** Seeded bytes, of which one in `rarity` is not `plain`. */
function speckled(length: number, plain: number, rarity: number) {
  const noise = createHash("shake128", { outputLength: 2 * length })
    .update("seed")
    .digest();
  return Buffer.from(Array.from({ length }, (_, at) => (noise[2 * at] % rarity === 0 ? noise[2 * at + 1] : plain)));
}

const BITS = "/Width 808 /Height 300 /ColorSpace /DeviceGray /BitsPerComponent 1";

/** Any bytes are a valid code. These give a few rows of paper, and then noise that any slip would change. */
function jbig2(template: number) {
  const words = (...values: number[]) => values.flatMap((value) => [0, 0, value >> 8, value & 255]);
  const segment = (number: number, type: number, body: number[]) => [
    ...words(number),
    type,
    0,
    1,
    ...words(body.length),
    ...body,
  ];
  const neighbours = [
    [3, -1, -3, -1, 2, -2, -2, -2],
    [3, -1],
    [2, -1],
  ][template];
  const region = [...words(808, 300, 0, 0), 0, template << 1, ...neighbours, 0xab, 0xc0, ...speckled(9000, 0, 1)];
  const data = [...segment(0, 48, [...words(808, 300, 0, 0), 0, 0, 0]), ...segment(1, 38, region)];
  return withImage(`${BITS} /Filter /JBIG2Decode`, Buffer.from(data), "404 0 0 150");
}

/** In several colours and at every third of a pixel, over a tint and over each edge of the page. */
const lettering = rawPdf([
  {
    content: `0.9 0.8 0.3 rg 0 0 150 60 re f 0 g ${[-3, 20.2, 40.5, 60.8, 96].map((y, row) => `${row / 5} 0.2 ${1 - row / 4} rg ${row === 2 ? "/Pale gs" : ""} ${show("Wafting jumpy quiz, boldly vexed by the glyphs", y / 10 - 3, y, 9 + row)}`).join("")}`,
    size: [200, 100],
    resources: "/ExtGState << /Pale << /ca 0.6 >> >>",
  },
]);

/** Numbers and strings as producers write them, and as none should. Any slip moves a letter or a corner. */
const operandPages = await (async () => {
  const spelt = (characters: string, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(...characters), maxLength });
  const digits = (most: number) => spelt("0123456789", most);
  const number = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.tuple(fc.constantFrom("", "", "-", "+"), digits(2), fc.constantFrom("", "."), digits(9)),
    },
    { weight: 1, arbitrary: fc.tuple(spelt("0123456789.-+e", 5)) },
  );
  const gap = fc.constantFrom(" ", " ", "\n", "\r\n", "\0", "  ", "%note\n", "");
  const numbers = (count: number) =>
    fc
      .array(fc.tuple(number, gap), { minLength: count, maxLength: count })
      .map((all) => all.map(([parts, after]) => parts.join("") + after).join(""));
  const string = fc.oneof(
    spelt("abcXY 12", 6).map((text) => `(${text})`),
    fc
      .array(
        fc.constantFrom("a", "7", "(b)", "\\)", "\\101", "\\61", "\\501", "\\q", "\\t", "\\\n", "\\\r\n", "\\\\"),
        { maxLength: 4 },
      )
      .map((all) => `(${all.join("")})`),
    spelt("44556677aBcD", 8).map((hex) => `<${hex}>`),
    spelt("4567 z", 6).map((hex) => `<${hex}>`),
  );
  const operation = fc.oneof(
    fc
      .tuple(numbers(1), numbers(1), fc.constantFrom("F1", "F2"), string, numbers(1), string)
      .map(([c, w, font, ...parts]) => `q BT /${font} 7 Tf ${c} Tc ${w} Tw [ ${parts.join("")}-90 8]\nTJ(a b)Tj ET Q`),
    fc.tuple(string, fc.constantFrom("TJ", "Tjx", "'", "5 Tj", "Tj%\n")).map((parts) => `BT ${parts.join(" ")} ET`),
    fc.tuple(numbers(2), string).map(([place, text]) => `BT /F1 9 Tf ${place} Td ${text}Tj ET`),
    fc
      .tuple(numbers(2), fc.array(fc.oneof(string, numbers(1)), { maxLength: 5 }))
      .map(([place, parts]) => `BT /F1 9 Tf ${place} Td [${parts.join("")}]TJ ET`),
    fc.tuple(numbers(2), numbers(6), numbers(8)).map(([from, curve, more]) => `${from} m ${curve} c ${more} l S`),
    numbers(18).map((many) => `/Name ${many} re S`),
  );
  const pages = await fc.sample(fc.array(operation, { minLength: 60, maxLength: 60 }), { seed: 7, numRuns: 6 });
  return pages.map((all) =>
    rawPdf([{ content: `2 0 0 2 200 200 cm 0.2 w ${all.join("\n")} 1 1 m 9 9`, size: [400, 400] }]),
  );
})();

/** On a page so small that a larger JPEG is decoded at a half, a quarter or an eighth. */
function onSmallPage(picture: Buffer) {
  const page = {
    content: "q 96 0 0 96 0 0 cm /Picture Do Q",
    size: [96, 96],
    resources: "/XObject << /Picture 1 0 R >>",
  };
  return rawPdf([page], { objects: [picture] });
}

/** Blocks of every shade among striped ones. */
const stripedJpeg = (side: number, zigzag?: number) =>
  onSmallPage(jpeg(side, side, (x, y) => ((x + y) % 40 === 0 ? STRIPED : (x * 5 + y) % 256), zigzag));

/** Blank blocks among busy ones, with long codes, stuffed bytes, and here and there a code that is none. */
const JPEG_DATA = speckled(60_000, 0, 2).map((byte, at) => (at % 97 === 0 || at % 1009 < 3 ? 255 : byte));
const SAMPLINGS = {
  grey: [0x11],
  "doubly sampled grey": [0x22],
  "4:4:4": [0x11, 0x11, 0x11],
  "4:2:2": [0x21, 0x11, 0x11],
  "4:2:0": [0x22, 0x11, 0x11],
};
/** Some parts end before their units do, and some have bytes to spare. */
const JPEG_PARTS = Array.from({ length: 400 }, (_, at) =>
  JPEG_DATA.subarray(100 * at, 100 * at + 3 + ((at * 37) % 90)),
);

/** Noise, runs, and repeats from near and far. */
const REPETITIVE = speckled(600 * 200, 0, 1);
for (let at = 700, turn = 0; at < REPETITIVE.length - 300; at += 9 + REPETITIVE[at], turn++) {
  const back = 1 + ((turn * REPETITIVE[at]) % (turn % 3 ? 20 : Math.min(at, 32_000)));
  for (let to = at + 1; to < at + REPETITIVE[at] + 3; to++) REPETITIVE[to] = REPETITIVE[to - back];
}

/** Drawn pixel for pixel. Under a second filter it is inflated at once, and not row by row. */
function deflated(options: object, { damagedAt = -1, atOnce = false } = {}) {
  const data = deflateSync(atOnce ? REPETITIVE.toString("hex") : REPETITIVE, options);
  if (damagedAt >= 0) data[Math.floor((data.length - 1) * damagedAt)] ^= 0x5a;
  const filter = atOnce ? "[/FlateDecode /ASCIIHexDecode]" : "/FlateDecode";
  const entries = `/Width 600 /Height 200 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter ${filter}`;
  return withImage(entries, data, "600 0 0 200");
}

const palette = (colours: number) =>
  `[/Indexed /DeviceRGB ${colours - 1} <${speckled(3 * colours, 0, 1).toString("hex")}>]`;
const SPACES = {
  grey: "/DeviceGray",
  colour: "/DeviceRGB",
  "256 colours": palette(256),
  "9 colours": palette(9),
  CMYK: "/DeviceCMYK",
};
const scaled = (space: string, size: string) =>
  withImage(`/Width 61 /Height 47 /ColorSpace ${space} /BitsPerComponent 8`, speckled(61 * 47 * 4, 0, 1), size);

test.each([
  // The first coefficient of each row that a reduced block uses.
  ...[2, 3, 9, 20, 21, 35].map((zigzag) => [`a JPEG with coefficient ${zigzag}`, stripedJpeg(192, zigzag)]),
  ["a string longer than PDFium keeps", rawPdf([show("abcdefghij".repeat(3300), 1, 400, 0.03)])],
  ...[192, 384].map((side) => [`a JPEG ${side} wide`, stripedJpeg(side)]),
  ...[256, 257].map((count) => [`${count} strings in one array`, inArray("(ab)40".repeat(count))]),
  ...[6110, 6140].map((length) => [`a string of ${length} in an array`, inArray(`(a)(${"b".repeat(length)})(c)`)]),
  ...operandPages.map((bytes, at) => [`odd operands ${at + 1}`, bytes]),
  ["lettering", lettering],
  ["a JPEG with many bad codes", onSmallPage(jpegOfBytes(91, [0x11], [JPEG_DATA], 0, true))],
  ...Object.entries(SPACES).flatMap(([name, space]) =>
    ["301 0 0 203", "23 0 0 17", "4 0 0 5", "-70 0 0 -500"].map((size) => [
      `a picture in ${name} at ${size}`,
      scaled(space, size),
    ]),
  ),
  ...Object.entries(SAMPLINGS).flatMap(([name, sampling]) => [
    ...[91, 192, 384, 768].map((side) => [
      `a ${name} JPEG ${side} wide`,
      onSmallPage(jpegOfBytes(side, sampling, [JPEG_DATA])),
    ]),
    // Few of these blocks end before their last coefficient.
    [`a dense ${name} JPEG`, onSmallPage(jpegOfBytes(91, sampling, [speckled(30_000, 0xaa, 9)]))],
    [`a ${name} JPEG with restarts`, onSmallPage(jpegOfBytes(192, sampling, JPEG_PARTS, 7))],
    [`a ${name} JPEG that is cut short`, onSmallPage(jpegOfBytes(192, sampling, [JPEG_DATA.subarray(0, 300)]))],
  ]),
  ...[false, true].flatMap((atOnce) => [
    [`a deflated picture (at once: ${atOnce})`, deflated({}, { atOnce })],
    [`one with fixed codes (at once: ${atOnce})`, deflated({ strategy: constants.Z_FIXED }, { atOnce })],
    [`one with a small window (at once: ${atOnce})`, deflated({ windowBits: 10, memLevel: 1 }, { atOnce })],
    // The last byte is part of the checksum.
    ...[0.1, 0.5, 0.9, 1].map((damagedAt) => [
      `one damaged at ${damagedAt} (at once: ${atOnce})`,
      deflated({}, { damagedAt, atOnce }),
    ]),
  ]),
  ...[90, 333, 500].map((width) => [
    `a scan ${width} wide`,
    withImage(BITS, speckled(30_300, 255, 6), `${width} 0 0 120`),
  ]),
  ["a dark scan", withImage(BITS, speckled(30_300, 0, 6))],
  ...[0, 1, 2].map((template) => [`JBIG2 with template ${template}`, jbig2(template)]),
  ...["table-ruled.pdf", "rtl-arabic.pdf", "scan-bates-stamp.pdf"].map((name) => [name, fixture(`cases/${name}`)]),
  ["widths in order", withWidths("35 [300 900 450] 40 42 1200 44 [150]")],
  ["one width", withWidths("40 42 1200")],
  ["widths out of order, and given twice", withWidths("44 [150] 35 45 1000 36 [300 900]")],
])("our binary gives the text, bounds and pixels of the unpatched one on %s", async (_, bytes) => {
  const library = await PDFiumLibrary.init();
  // Text is blended by other code on an opaque bitmap, and without LCD smoothing, which is how we draw.
  const { _FPDFBitmap_CreateEx: create, _FPDF_RenderPageBitmap: draw } = library.module;
  library.module._FPDFBitmap_CreateEx = (width, height, _, ...rest) => create(width, height, OPAQUE, ...rest);
  library.module._FPDF_RenderPageBitmap = (...all) => draw(...all.slice(0, -1), all.at(-1) & ~LCD_TEXT);
  const theirs = await library.loadDocument(bytes);
  using ours = await openPdf(bytes);
  const drawn = ours.page(1).render({ scale: 1, forms: false });
  const expected = await theirs.getPage(0).render({ width: drawn.width, height: drawn.height, render: "bitmap" });
  expect(Buffer.from(drawn.rgba).equals(expected.data)).toBe(true);
  const { module } = library;
  const page = theirs.getPage(0);
  const call = (name, ...args) => module[`_${name}`](...args);
  const floats = () => new Float32Array(module.HEAPU8.buffer);
  const bounds = boundsOn(page.pageIdx, call, module.wasmExports.malloc(16), floats);
  expect(await textPageOf(bytes)).toEqual({ text: page.getText(), bounds });
  library.destroy();
});

test("the host is called while many characters are measured in a long list of widths", async () => {
  const widths = Array.from({ length: 300 }, (_, at) => `${at} ${at} 500`).join(" ");
  const font = `<< /Type /Font /Subtype /Type0 /BaseFont /Helvetica /Encoding /Identity-H /DescendantFonts [<<
    /Subtype /CIDFontType2 /BaseFont /Helvetica /W [${widths}] >>] >>`;
  const module = await runtime.loadWasm();
  const ticksFor = (codeAt: (at: number) => number) => {
    const codes = Array.from({ length: 15_000 }, (_, at) => codeAt(at).toString(16).padStart(4, "0")).join("");
    const page = { content: "/Form Do", resources: "/XObject << /Form 1 0 R >>" };
    const form = stream(
      `BT /W 9 Tf <${codes}> Tj ET`,
      `/Subtype /Form /BBox [0 0 9 9] /Resources << /Font << /W ${font} >> >>`,
    );
    let ticks = 0;
    const tick = () => void ticks++;
    const bytes = rawPdf([page], { objects: [form] });
    const document = new EngineDocument({ module, limits: DEFAULT_LIMITS, bytes, password: "" }, tick);
    document.withPage(1, tick, tick);
    document.close();
    return ticks;
  };
  expect(ticksFor((at) => 20_000 + at) - ticksFor(() => 20_000)).toBeGreaterThanOrEqual(40);
});
