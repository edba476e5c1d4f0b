import { describe, expect, test } from "vitest";
import { type RawExtras, type RawPage, rawPdf, show, stream } from "../support/raw-pdf.ts";
import {
  annots,
  codes,
  draw,
  form,
  hiddenTextOf,
  image,
  lettering,
  mono,
  prose,
  read,
  readPage,
  span,
  wordsOf,
} from "./support.ts";

const PRICE = "The price is USD 264,000.";
const CLAIM = "The price is USD 1.";
const price = show(PRICE, 72, 720);
const claim = show(CLAIM, 72, 600);

type Variant = [name: string, content: string, page?: Partial<RawPage>, extras?: RawExtras];
const state = (entries: string) => ({ resources: `/ExtGState << /G << ${entries} >> >>` });
const XOBJECTS = { resources: "/XObject << /X 1 0 R /Y 2 0 R >>" };
const LAYER = "<< /Type /OCG /Name (Notes) >>";
const LAYERS = { resources: "/Properties << /Off 1 0 R /On 2 0 R >> /XObject << /X 3 0 R >>" };
const layers = (...more: Buffer[]) => ({
  objects: [LAYER, LAYER, ...more],
  catalog: "/OCProperties << /OCGs [1 0 R 2 0 R] /D << /OFF [1 0 R] >> >>",
});
const flat = (shade: number) => image(200, 200, () => shade);
const GRADIENT =
  "<< /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 612 0] /Function << /FunctionType 2 /N 1 /Domain [0 1] /C0 [0 0 0.5] /C1 [0.5 0 0] >> >>";
const SHADED = {
  resources: `/Shading << /S ${GRADIENT} >> /Pattern << /P << /PatternType 2 /Shading ${GRADIENT} >> >>`,
};
const blackMask = form("0 g 0 0 612 792 re f", "/Group << /S /Transparency /CS /DeviceGray >>");
const MASKED = { resources: "/XObject << /X 1 0 R >> /ExtGState << /G << /SMask << /S /Luminosity /G 2 0 R >> >> >>" };

const HIDDEN: Variant[] = [
  ["white", `1 g ${claim}`],
  ["nearly white", `0.96 0.97 0.95 rg ${claim}`],
  ["cream", `1 1 0.85 rg ${claim}`],
  ["white, across a level rule", `60 603 m 400 603 l S 1 g ${claim}`],
  ["white, across upright rules", `80 500 m 80 650 l 99 500 m 99 650 l S 1 g ${claim}`],
  ["white, over other words", `1 g ${show(CLAIM, 75, 718)}`],
  ["white in CMYK", `0 0 0 0 k ${claim}`],
  ["white outlines", `1 G 1 Tr ${claim}`],
  ["the colour of its panel", `0.1 0.2 0.6 rg 50 500 400 160 re f ${claim}`],
  ["the colour of a tinted page", `q 1 0.9 0.6 rg 0 0 612 700 re f ${claim} Q`],
  ["white on a white box on a dark panel", `0 g 50 500 400 160 re f 1 g 60 590 300 30 re f ${claim}`],
  ["white beside a banner that is clipped away", `q 0 0 9 9 re W n 50 590 300 30 re f Q 1 g ${claim}`],
  ["white on a pale picture", `${draw("X", 50, 500, 400, 160)} 1 g ${claim}`, XOBJECTS, { objects: [flat(252)] }],
  [
    "black on a stretched black pixel",
    draw("X", 50, 500, 400, 160) + claim,
    XOBJECTS,
    { objects: [image(1, 1, () => 0)] },
  ],
  ["black on a small dark picture", draw("X", 50, 580, 200, 50) + claim, XOBJECTS, { objects: [flat(6)] }],
  ["transparent", `/G gs ${claim}`, state("/ca 0")],
  ["nearly transparent", `/G gs ${claim}`, state("/ca 0.03")],
  ["blended away", `1 g 50 590 300 30 re f 0 g /G gs ${claim}`, state("/BM /Lighten")],
  ["masked away", `/G gs ${claim}`, MASKED, { objects: [form(""), blackMask] }],
  ["in a form that is masked away", "/G gs /X Do", MASKED, { objects: [form(claim), blackMask] }],
  ["unpainted", `3 Tr ${claim}`],
  ["a clip that nothing fills", `7 Tr ${claim}`],
  [
    "unpainted, away from a logo",
    `${draw("X", 400, 700, 80, 60)} 3 Tr ${claim}`,
    XOBJECTS,
    { objects: [lettering(40, 40)] },
  ],
  ["unpainted, on a table's rule", `60 603 m 400 603 l S 3 Tr ${claim}`],
  ["microscopic", show(CLAIM, 72, 600, 1)],
  ["scaled down by its matrix", `0.05 0 0 0.05 72 500 cm ${claim}`],
  ["in a font of size zero", show(CLAIM, 72, 600, 0)],
  ["in a font of size zero, enlarged by its matrix", `1000 0 0 1000 72 600 cm ${show(CLAIM, 0, 0, 0)}`],
  ["in a huge font, under a matrix of zero", `0 0 0 0 72 600 cm ${show(CLAIM, 0, 0, 1200)}`],
  ["flattened by its matrix", `1 0 0 0 0 600 cm ${claim}`],
  ["squeezed to a sliver", `1 Tz ${claim}`],
  ["clipped away", `0 0 20 20 re W n ${claim}`],
  ["clipped to nothing", `72 600 0 0 re W n ${claim}`],
  ["outside its form's box", "/X Do", XOBJECTS, { objects: [stream(claim, "/Subtype /Form /BBox [0 0 50 50]")] }],
  ["in a form that is clipped away", "0 0 20 20 re W n /X Do", XOBJECTS, { objects: [form(claim)] }],
  ["white, two forms deep", "/X Do", XOBJECTS, { objects: [form("1 0 0 1 9 9 cm /Y Do"), form(`1 g ${claim}`)] }],
  ["white by its form's colour", "1 g /X Do", XOBJECTS, { objects: [form(claim)] }],
  [
    "in a transparent form",
    "/G gs /X Do",
    { resources: `${XOBJECTS.resources} ${state("/ca 0").resources}` },
    { objects: [form(`1 0 0 rg ${claim}`, "/Group << /S /Transparency >>")] },
  ],
  ["left of the page", show(CLAIM, -300, 600)],
  ["just above the page", show(CLAIM, 72, 793)],
  ["below the page", show(CLAIM, 72, -40)],
  ["outside the crop box", claim, { entries: "/CropBox [0 650 612 792]" }],
  ["white on a turned page", `1 g ${claim}`, { entries: "/Rotate 90" }],
  ["white and diagonal", `1 g 0.7 0.7 -0.7 0.7 500 0 cm ${claim}`],
  ["under a white box", `${claim} 1 g 60 590 300 30 re f`],
  ["in a layer that is off", `/OC /Off BDC ${claim} EMC`, LAYERS, layers()],
  ["in a form whose layer is off", "/X Do", LAYERS, layers(form(claim, "/OC 1 0 R"))],
  ["in a form within a layer that is off", "/OC /Off BDC /X Do EMC", LAYERS, layers(form(claim))],
  [
    "typed on, and flagged as hidden",
    "",
    { entries: annots(`/Subtype /FreeText /F 2 /Rect [72 590 300 610] /Contents (${CLAIM})`) },
  ],
  [
    "typed on, in white",
    "",
    {
      entries: annots(`/Subtype /FreeText /Rect [0 0 612 792] /DA (1 1 1 rg) /AP << /N 1 0 R >> /Contents (${CLAIM})`),
    },
    { objects: [form(`1 g ${claim}`)] },
  ],
];

const VISIBLE: Variant[] = [
  ["white on a banner", `50 590 300 30 re f 1 g ${claim}`],
  ["white on a rounded banner", `50 590 m 350 590 l 370 590 370 620 350 620 c 50 620 l f 1 g ${claim}`],
  ["white on a thick stroke", `30 w 50 604 m 350 604 l S 1 g ${claim}`],
  [
    "white on a banner of strips",
    `${Array.from({ length: 30 }, (_, row) => `50 ${590 + row} 300 1 re f`).join(" ")} 1 g ${claim}`,
  ],
  ["white on a gradient", `q 50 590 300 30 re W n /S sh Q 1 g ${claim}`, SHADED],
  ["white on a pattern", `/Pattern cs /P scn 50 590 300 30 re f 1 g ${claim}`, SHADED],
  [
    "white on a photograph",
    `${draw("X", 0, 0, 612, 700)} 1 g ${claim}`,
    XOBJECTS,
    { objects: [image(200, 200, (x, y) => 40 + ((x * y) % 90))] },
  ],
  ["white on a form's banner", `/X Do 1 g ${claim}`, XOBJECTS, { objects: [form("50 590 300 30 re f")] }],
  ["filled with a gradient", `/Pattern cs /P scn ${claim}`, SHADED],
  ["a clip that a gradient fills", `7 Tr ${claim} /S sh`, SHADED],
  ["white with a dark outline", `1 g 2 Tr ${claim}`],
  ["outlined, with no fill", `/G gs 1 Tr ${claim}`, state("/ca 0")],
  ["white that inverts its background", `1 g 50 590 300 30 re f /G gs ${claim}`, state("/BM /Difference")],
  ["yellow", `1 1 0 rg ${claim}`],
  ["pale grey", `0.85 g ${claim}`],
  ["a very pale watermark", `0.95 g ${show(CLAIM, 72, 400, 48)}`],
  ["small print", show(CLAIM, 72, 600, 3)],
  ["under a see-through highlight", `${claim} /G gs 1 1 0 rg 60 590 300 30 re f`, state("/ca 0.4")],
  ["under a multiplied highlight", `${claim} /G gs 1 1 0 rg 60 590 300 30 re f`, state("/BM /Multiply")],
  [
    "under a highlight annotation",
    claim,
    {
      entries: annots(
        "/Subtype /Highlight /C [1 1 0] /Rect [70 595 200 612] /QuadPoints [70 612 200 612 70 595 200 595]",
      ),
    },
  ],
  ["within a frame", `${claim} 40 570 340 70 re 60 590 300 30 re f*`],
  ["within a square annotation", claim, { entries: annots("/Subtype /Square /C [1 0 0] /Rect [60 590 360 620]") }],
  ["under a box whose layer is off", `${claim} /OC /Off BDC 60 590 300 30 re f EMC`, LAYERS, layers()],
  [
    "under a see-through picture",
    claim + draw("X", 0, 0, 612, 792),
    XOBJECTS,
    { objects: [image(200, 200, () => 0, "/SMask 2 0 R"), flat(20)] },
  ],
  ["painted again over its box", `${claim} 0.8 g 60 590 300 30 re f 0 g ${claim}`],
  ["painted again after a white shadow", `1 g ${claim} 0 g ${claim}`],
  ["in a layer that is on", `/OC /On BDC ${claim} EMC`, LAYERS, layers()],
  ["running off the page", show(CLAIM, 580, 600)],
  ["running off the page, word by word", "BT /F1 11 Tf 590 600 Td (The ) Tj (price ) Tj (is ) Tj (USD ) Tj (1.) Tj ET"],
  [
    "running out of its cell",
    "60 590 40 30 re W n BT /F1 11 Tf 72 600 Td (The ) Tj (price ) Tj (is ) Tj (USD ) Tj (1.) Tj ET",
  ],
];

test.each(HIDDEN)("text that is %s is left out and reported", async (_, content, page, extras) => {
  const result = await readPage({ content: price + content, ...page }, extras);
  expect(wordsOf(result)).toBe(PRICE);
  expect(hiddenTextOf(result)).toBe(CLAIM);
  expect(codes(result)).toEqual(["hidden_text"]);
  expect(result.warnings[0].message).not.toContain("USD");
});

test.each(VISIBLE)("text that is %s stays", async (_, content, page, extras) => {
  const result = await readPage({ content: price + content, ...page }, extras);
  expect(wordsOf(result)).toBe(`${PRICE} ${CLAIM}`);
  expect(codes(result)).toEqual([]);
});

test("of two layers on one spot, the one that is on is read", async () => {
  const content = `/OC /Off BDC ${claim} EMC /OC /On BDC ${show(PRICE, 72, 600)} EMC`;
  const result = await readPage({ content, ...LAYERS }, layers());
  expect([wordsOf(result), hiddenTextOf(result)]).toEqual([PRICE, CLAIM]);
});

test("a pale label stays where its like shows well on the same chart", async () => {
  const chart = (labels: string) =>
    readPage({ content: `${price} ${draw("X", 50, 500, 400, 160)} ${labels}`, ...XOBJECTS }, { objects: [flat(243)] });
  const stray = `1 g ${show("0%", 72, 560)}`;
  const beside = await chart(`60 594 200 20 re f 1 g ${show("40%", 72, 600)} ${stray}`);
  expect([wordsOf(beside), codes(beside)]).toEqual([`${PRICE} 40% 0%`, []]);
  expect(hiddenTextOf(await chart(stray))).toBe("0%");
});

test("a white word in the middle of a line goes, and its neighbours stay apart", async () => {
  const result = await readPage("BT /F1 11 Tf 72 700 Td (You may ) Tj 1 g (not) Tj 0 g ( assign it.) Tj ET");
  expect([wordsOf(result), hiddenTextOf(result)]).toEqual(["You may assign it.", "not"]);
});

test("a white digit that is joined to a figure goes", async () => {
  const result = await readPage("BT /F1 11 Tf 72 700 Td (Pay USD 100) Tj 1 g (000) Tj ET");
  expect(wordsOf(result)).toBe("Pay USD 100");
});

test("words that jump off the page in the middle of a line go", async () => {
  const result = await readPage("BT /F1 11 Tf 72 700 Td [(Pay in full.) -90000 (Or not.)] TJ ET");
  expect([wordsOf(result), hiddenTextOf(result)]).toEqual(["Pay in full.", "Or not."]);
});

test("an unpainted digit that is joined to a figure goes", async () => {
  const result = await readPage("BT /F1 11 Tf 72 700 Td (Pay USD 100) Tj 3 Tr (000) Tj ET");
  expect(wordsOf(result)).toBe("Pay USD 100");
});

test("a correction typed over a white box reads in place of the old words", async () => {
  const result = await readPage(`${mono("Pay 900 now.")} 1 g 95 696 20 13 re f 0 g ${mono("125", 700, 96)}`);
  expect([wordsOf(result), hiddenTextOf(result)]).toEqual(["Pay 125 now.", "900"]);
});

test("hiddenText marks or keeps it, and the warning stays", async () => {
  const content = `${price} 1 g ${claim} ${show("Off the page.", 72, -90)}`;
  const marked = await readPage(content, {}, { hiddenText: "mark" });
  expect(wordsOf(marked)).toBe(`${PRICE} [hidden: ${CLAIM}] [hidden: Off the page.]`);
  const kept = await readPage(content, {}, { hiddenText: "keep" });
  expect(wordsOf(kept)).toBe(`${PRICE} ${CLAIM} Off the page.`);
  expect(codes(kept)).toEqual(["hidden_text"]);
});

test("hidden text on many pages is one warning of bounded size", async () => {
  const pages = Array.from(
    { length: 12 },
    (_, page) => `${price} ${show(`${page} ${"word ".repeat(400)}`, 72, 600, 0.2)}`,
  );
  const { warnings } = await read(rawPdf([price, ...pages]));
  expect(warnings).toMatchObject([{ code: "hidden_text", pages: pages.map((_, index) => index + 2) }]);
  expect(warnings[0].text).toHaveLength(10_000);
});

test("hidden text does not count towards minTextChars", async () => {
  const { images } = await readPage(`${price} 1 g ${prose(10)}`, {}, { mode: "auto", image: { dpi: 20 } });
  expect(images).toMatchObject([{ reason: "little_text" }]);
});

describe("a box over text", () => {
  const LINE = "The payee is Ilsabet Korrowin, of Skelvik.";
  const { x, width } = span(LINE, "Ilsabet Korrowin");
  const box = `${x} 697 ${width} 11 re f\n`;
  const rect = `/Rect [${x} 697 ${x + width} 708]`;
  const quad = `/QuadPoints [${x} 708 ${x + width} 708 ${x} 697 ${x + width} 697]`;
  const line = mono(LINE);
  const scan = draw("X", 0, 0, 612, 792);

  test.each<Variant>([
    ["a black rectangle", line + box],
    ["a coloured rectangle", `${line} 0.9 0.2 0.2 rg ${box}`],
    ["a pale grey rectangle", `${line} 0.85 g ${box}`],
    ["a black highlight behind black text", box + line],
    ["a thick stroke", `${line} 11 w ${x} 702.5 m ${x + width} 702.5 l S`],
    ["a picture", line + draw("X", x, 697, width, 11), XOBJECTS, { objects: [flat(0)] }],
    ["a fill that is clipped to a rectangle", `${line} ${x} 697 ${width} 11 re W n 0 0 612 792 re f`],
    ["a rectangle in a form", `${line} /X Do`, XOBJECTS, { objects: [form(box)] }],
    ["a rectangle on a turned page", line + box, { entries: "/Rotate 270" }],
    ["a square annotation", line, { entries: annots(`/Subtype /Square /IC [0 0 0] /C [0 0 0] ${rect}`) }],
    ["a black highlight annotation", line, { entries: annots(`/Subtype /Highlight /C [0 0 0] ${rect} ${quad}`) }],
    [
      "a stamp",
      line,
      { entries: annots(`/Subtype /Stamp ${rect} /AP << /N 1 0 R >>`) },
      { objects: [form("0 0 612 792 re f")] },
    ],
    ["a rectangle on a scan with OCR text", `${scan} 3 Tr ${line} ${box}`, XOBJECTS, { objects: [lettering()] }],
  ])("%s gives [redacted]", async (_, content, page, extras) => {
    const result = await readPage({ content, ...page }, extras);
    expect(wordsOf(result)).toBe("The payee is [redacted], of Skelvik.");
    expect(codes(result)).toEqual(["redacted_text"]);
    expect(JSON.stringify(result)).not.toContain("Ilsabet");
  });

  test("may cover part of a word", async () => {
    const digits = span("Card 4929-1234-5678", "4929-1234");
    const result = await readPage(`${mono("Card 4929-1234-5678")} ${digits.x} 697 ${digits.width} 11 re f`);
    expect(wordsOf(result)).toBe("Card [redacted]-5678");
  });

  test("gives way to a label that is printed on it", async () => {
    const result = await readPage(
      `${line + box} 1 g ${mono("(withheld by law)", 700, x - 3)}`.replace("withheld by law", "exemption six "),
    );
    expect(wordsOf(result)).toMatch(/^The payee is \(exemption six \) ?, of Skelvik\.$/);
    expect(codes(result)).toEqual(["redacted_text"]);
  });

  test("is lifted by hiddenText", async () => {
    const result = await readPage(line + box, {}, { hiddenText: "mark" });
    expect(wordsOf(result)).toBe("The payee is [hidden: Ilsabet Korrowin], of Skelvik.");
  });
});

describe("OCR text", () => {
  const page = (content: string) => readPage({ content, ...XOBJECTS }, { objects: [lettering(), flat(250)] });
  const scan = draw("X", 0, 0, 612, 792);

  test.each([
    ["unpainted, over its scan", `${scan} 3 Tr ${claim}`],
    ["unpainted, under its scan", `3 Tr ${claim} ${scan}`],
    ["painted, under its scan", claim + scan],
    ["white, under its scan", `1 g ${claim} ${scan}`],
  ])("stays when it is %s", async (_, content) => {
    const result = await page(content);
    expect([wordsOf(result), codes(result), result.pages[0].imageReason]).toEqual([CLAIM, [], "scan"]);
  });

  test("stays on a clipping within a page of text", async () => {
    const result = await page(`${prose(8, 400)} ${draw("X", 50, 500, 400, 160)} 3 Tr ${claim}`);
    expect([result.text.includes(CLAIM), codes(result)]).toEqual([true, []]);
  });

  test("is not mistaken for unpainted text on a blank background picture", async () => {
    const result = await page(`${draw("Y", 0, 0, 612, 792)} ${show("Dear Sirs,", 72, 400)} 3 Tr ${claim}`);
    expect(hiddenTextOf(result)).toBe(CLAIM);
  });
});

test("a page that is too crowded to check says so, and its plainly hidden text still goes", async () => {
  const rules = "100 403 20 0.3 re f\n".repeat(1500);
  const pile = Array.from({ length: 300 }, (_, at) => show(`w${at}`, 100, 400)).join("");
  const result = await readPage(`${rules + pile} 1 g ${claim}`);
  expect(codes(result)).toEqual(["visibility_unchecked", "hidden_text"]);
  expect(result.text).not.toContain(CLAIM);
});
