import { degrees, PDFDocument, rgb, StandardFonts } from "pdf-lib";
import { describe, expect, test, vi } from "vitest";
import { Probe } from "../../src/pdfium/probe.ts";
import { executablePath, openPage } from "../runtimes/chromium.ts";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";
import { draw, figuresOf, prose } from "./support.ts";

const INKS = { red: [216, 35, 42], crimson: [150, 28, 48], blue: [42, 63, 157], gold: [215, 170, 30] } as const;
const WHITE = [255, 255, 255];

/** A square picture. `paint` gets the distance from its middle, 1 at the edge, and the direction in turns. */
function round(paint: (radius: number, turn: number) => readonly number[] | false) {
  const side = 200;
  const pixels = Array.from({ length: side * side }, (_, at) => {
    const [x, y] = [(2 * (at % side)) / side - 1, (2 * Math.floor(at / side)) / side - 1];
    return paint(Math.hypot(x, y), Math.atan2(y, x) / (2 * Math.PI) + 0.5) || WHITE;
  });
  const format = `/Width ${side} /Height ${side} /ColorSpace /DeviceRGB /BitsPerComponent 8`;
  return stream(Buffer.from(pixels.flat()), `/Type /XObject /Subtype /Image ${format}`);
}
const isRing = (radius: number) => radius > 0.88 && radius < 0.95;
const isLetter = (radius: number, turn: number) => radius > 0.58 && radius < 0.8 && turn < 0.7 && (turn * 24) % 1 < 0.5;
const seal = (ink: readonly number[]) => round((radius, turn) => (isRing(radius) || isLetter(radius, turn)) && ink);

const PICTURES = {
  Red: seal(INKS.red),
  Blue: seal(INKS.blue),
  Crimson: seal(INKS.crimson),
  Worn: round((radius, turn) => (isRing(radius) || isLetter(radius, turn)) && (turn * 5) % 1 > 0.15 && INKS.blue),
  Oval: round((radius, turn) => {
    const [along, across] = [Math.cos, Math.sin].map((wave) => radius * wave(2 * Math.PI * (turn - 0.06)));
    const isRim = isRing(Math.hypot(along, 2.3 * across)) && ((Math.atan2(2.3 * across, along) + 4) * 0.8) % 1 > 0.15;
    return (isRim || (Math.abs(along) < 0.66 && Math.abs(across) < 0.11 && ((along + 1) * 6) % 1 < 0.55)) && INKS.blue;
  }),
  Disc: round((radius, turn) => radius < 0.95 && !isLetter(radius, turn) && INKS.blue),
  Emblem: round((radius, turn) => (isRing(radius) ? INKS.blue : isLetter(radius, turn) && INKS.gold)),
  Target: round((radius) => (isRing(radius) || radius < 0.4) && INKS.blue),
};
const resources = `/XObject << ${Object.keys(PICTURES)
  .map((name, at) => `/${name} ${at + 1} 0 R`)
  .join(" ")} >>`;
const onPage = async (content: string) =>
  (await figuresOf(rawPdf([{ content: prose(6) + content, resources }], { objects: Object.values(PICTURES) })))[0];
const [head, foot] = [700, 12].map((y) => (name: string) => draw(name, 440, y, 80, 80));
const badges = [40, 77, 140, 177, 240, 277].map((x) => draw("Disc", x, 30, 36, 36)).join(" ");
const names = (y: number) => [0, 1, 2].map((row) => show("Saltgrass Trading Limited", 420, y + 14 * row)).join("");

describe("a picture", () => {
  test.each([
    ["of a seal at the foot", foot("Blue")],
    ["of a worn seal", foot("Worn")],
    ["of an oval seal", draw("Blue", 440, 12, 90, 72)],
    ["of an oval seal aslant", "q 90 36 -26 65 440 6 cm /Blue Do Q"],
    ["of a worn oval aslant at the head", draw("Oval", 440, 685, 100, 100)],
    ["of a seal after rows of badges", badges + foot("Blue")],
    ["of a red seal at the head", head("Red")],
    ["of a seal on a name at the foot", names(30) + foot("Red")],
    ["of a seal under a name in the body", draw("Red", 440, 300, 80, 80) + names(320)],
    ["of a seal that touches another picture", foot("Blue") + draw("Disc", 400, 30, 41, 30)],
  ])("%s is a figure", async (_, content) => {
    expect(await onPage(content)).toBe("picture");
  });

  test.each([
    ["of a blue crest at the head", head("Blue")],
    ["of a crimson crest at the head", head("Crimson")],
    ["of a lettered disc", foot("Disc")],
    ["of an emblem in two colours", foot("Emblem")],
    ["of a ring with no lettering", foot("Target")],
    ["of a badge under a name", draw("Red", 440, 300, 45, 45) + names(305)],
    ["of a ring behind a name", foot("Target") + names(30)],
  ])("%s is none", async (_, content) => {
    expect(await onPage(content)).toBe("");
  });

  test("of a seal on every page is rendered once", async () => {
    const render = vi.spyOn(Probe.prototype, "render");
    const page = { content: prose(6) + foot("Blue"), resources };
    const figures = await figuresOf(rawPdf([page, page, page], { objects: Object.values(PICTURES) }));
    expect([figures, render.mock.calls.length]).toEqual([["picture", "picture", "picture"], 1]);
    render.mockRestore();
  });
});

interface Drawn {
  y?: number;
  ink?: keyof typeof INKS;
  letters?: keyof typeof INKS;
  words?: string;
  outlined?: boolean;
  filled?: boolean;
}

async function drawn({ y = 50, ink = "blue", letters = ink, words = "NOTARY PUBLIC", outlined, filled }: Drawn) {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  const page = pdf.addPage([612, 792]);
  const [borderColor, color] = [INKS[ink], INKS[letters]].map(([r, g, b]) => rgb(r / 255, g / 255, b / 255));
  page.drawText("The supplier shall keep the asset register.", { x: 72, y: 600, size: 11, font });
  page.drawCircle({ x: 480, y, size: 38, borderColor, borderWidth: 2, color: filled ? borderColor : undefined });
  for (const [at, letter] of [...words].entries()) {
    const turn = 200 - 19 * at;
    const [across, up] = [Math.cos, Math.sin].map((wave) => 25 * wave((turn * Math.PI) / 180));
    const place = { x: 480 + across, y: y + up, rotate: degrees(turn - 97), color };
    if (outlined) page.drawSvgPath("M0 0L3 -8L6 0L3 -3Z", place);
    else page.drawText(letter, { ...place, size: 9, font });
  }
  return (await figuresOf(await pdf.save()))[0];
}

test.each<[string, Drawn, string]>([
  ["with text round it", {}, "drawing"],
  ["with outlined letters", { outlined: true }, "drawing"],
  ["in the body", { y: 300 }, "drawing"],
  ["in red at the head", { y: 745, ink: "red" }, "drawing"],
  ["in blue at the head", { y: 745 }, ""],
  ["with letters of another colour", { letters: "gold", outlined: true }, ""],
  ["with a monogram", { words: "AB" }, ""],
  ["that is filled", { filled: true, outlined: true }, ""],
])("a ring of pdf-lib's %s", async (_, options, kind) => {
  expect(await drawn(options)).toBe(kind);
});

test.skipIf(!executablePath)("Chromium's seals, amounts and stamped words are told from its logos", async () => {
  const page = await openPage();
  const picture = async (html: string) => {
    await page.setContent(`<div style="display:inline-block;padding:8px;zoom:3">${html}</div>`);
    const jpeg = await page.locator("body > div").screenshot({ type: "jpeg", quality: 60 });
    return `<img src="data:image/jpeg;base64,${jpeg.toString("base64")}" style="height:100%">`;
  };
  const notary = (ink: string, turn = 0) => `<svg viewBox="-100 -100 200 200" width="100" fill="${ink}">
    <g transform="rotate(${turn})" font-family="sans-serif" font-weight="bold" text-anchor="middle">
    <g fill="none" stroke="${ink}" stroke-width="3"><circle r="94"/><circle r="60"/></g>
    <path id="rim" fill="none" d="M0 70A70 70 0 1 1 0-70A70 70 0 1 1 0 70"/><text y="8" font-size="24">SEAL</text>
    <text font-size="17"><textPath href="#rim" startOffset="50%">ANN LEE, NOTARY PUBLIC</textPath></text></g></svg>`;
  const ringed = (words: string) =>
    `<div style="border:3px solid;border-radius:50%;width:84px;font:bold 18px/84px sans-serif;text-align:center;color:navy">${words}</div>`;
  const word = (words: string, ink: string) =>
    picture(`<b style="font:bold 40px sans-serif;color:${ink}">${words}</b>`);
  const [top, bottom] = ["top:10px;height:100px", "bottom:10px;height:100px"];
  const [high, low] = ["top:30px;height:50px", "bottom:30px;height:50px"];
  const cases = [
    ["drawing", notary("navy"), bottom],
    ["drawing", ringed("PAID"), bottom],
    ["picture", await picture(notary("navy", 20)), bottom],
    ["picture", await picture(notary("black")), bottom],
    ["picture", await picture(notary("#d22", -10)), top],
    ["picture", await picture(ringed("PAID")), bottom],
    ["picture", await word("VOID", "#d22"), low],
    ["picture", await word("$50,000", "black"), high],
    ["picture", await word("1.250,00 EUR", "navy"), low],
    ["", notary("navy"), top],
    ["", ringed("12"), bottom],
    ["", await picture(notary("navy")), top],
    ["", await picture(ringed("NW")), bottom],
    ["", await word("Northwind", "#d22"), low],
    ["", await word("ACME", "navy"), low],
    ["", await word("ACME", "#d22"), high],
    ["", await word("ACME.COM", "black"), low],
  ];
  const text = "<p>The supplier shall keep the asset register and the test results.</p>".repeat(4);
  const style = "position:relative;box-sizing:border-box;height:1050px;padding:200px 90px;break-after:page";
  const sheets = cases.map(
    ([, html, place]) =>
      `<div style="${style}">${text}<div style="position:absolute;right:90px;${place}">${html}</div></div>`,
  );
  await page.setContent(`<body style="margin:0">${sheets.join("")}`);
  expect(await figuresOf(new Uint8Array(await page.pdf()))).toEqual(cases.map(([kind]) => kind));
});
