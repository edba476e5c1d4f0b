import { afterEach, describe, expect, test, vi } from "vitest";
import { Camera } from "../../src/page/visibility/pixels.ts";
import { bilevel, CLAUSE, grain, imagePage, lines, type Scanner, SIZE, scanned, scanOf } from "../ocr/scans.ts";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";
import { codes, read, wordsOf } from "./support.ts";

const LINE = "The tenant may not assign a part of the lease.";
const [LEFT, BASELINE, EM, ADVANCE] = [40, 200, 10, 6];
const PRINT = lines(CLAUSE, 260) + show(LINE, LEFT, BASELINE, EM, "F4");

/** A line along `part` of `LINE`, from one height above the baseline to another, in ems. */
function stroke(part: string, from = 0.25, to = from, overshoot = 0) {
  const left = LEFT + ADVANCE * LINE.indexOf(part);
  const right = left + ADVANCE * part.length;
  return `${left - overshoot} ${BASELINE + from * EM} m ${right + overshoot} ${BASELINE + to * EM} l S `;
}

/** Reads a scan of the print and the ink, under a layer of the print alone. `layerShift` moves the layer up. */
async function readScan(ink: string, scanner: Scanner = {}, print = PRINT, layerShift = 0) {
  const radians = (-(scanner.turn ?? 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map((value) => Number(value.toFixed(6)));
  const [width, height] = Math.abs(sin) > 0.7 ? SIZE.toReversed() : SIZE;
  const turned = `${cos} ${sin} ${-sin} ${cos} ${width / 2} ${height / 2} cm`;
  const layer = `${turned} 1 0 0 1 ${-SIZE[0] / 2} ${layerShift - SIZE[1] / 2} cm 3 Tr ${print}`;
  return read(await scanOf(`${print} 0.8 w ${ink}`, scanner, layer));
}

const repeat = (count: number, write: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => write(at)).join("");

const struckIn = (result: { text: string }) => Array.from(wordsOf(result).matchAll(/~~(.*?)~~/g), ([, words]) => words);

function worn(): Scanner["shade"] {
  const noise = grain(18);
  return (shade) => 30 + 0.75 * shade + noise();
}

afterEach(() => vi.restoreAllMocks());

describe("in a scan with an OCR layer", () => {
  test("a struck word is marked, and the rest of its line stands", async () => {
    const result = await readScan(`1.1 w ${stroke("not", 0.2, 0.3, 1)}`);
    expect(wordsOf(result)).toContain("The tenant may ~~not~~ assign a part of the lease.");
    expect(codes(result)).toEqual([]);
  });

  test.each<[string, string, Scanner]>([
    ["a printed line", stroke("assign a part of"), {}],
    ["a slanting pen", `1.1 w ${stroke("assign a part of", 0.18, 0.34, 2)}`, {}],
    ["a red pen", `1 0 0 RG ${stroke("assign a part of")}`, {}],
    ["a line on grey, grainy paper", stroke("assign a part of"), { shade: worn(), dpi: 150 }],
    ["a line in black and white", stroke("assign a part of"), { shade: bilevel, dpi: 300 }],
    ["a line on a skewed page", stroke("assign a part of"), { turn: 2 }],
    ["a line on a page that lies on its side", stroke("assign a part of"), { turn: 90 }],
    ["a line on a page that is upside down", stroke("assign a part of"), { turn: 180 }],
  ])("%s strikes a phrase, with its short words", async (_, ink, scanner) => {
    expect(struckIn(await readScan(ink, scanner))).toEqual(["assign a part of"]);
  });

  test("a pen that overshoots into the bar of a digit does not strike it", async () => {
    const print = lines(CLAUSE, 260) + show("Pay within 4 days", LEFT, BASELINE, 12, "F2");
    expect(struckIn(await readScan("1.2 w 63 202.6 m 103 202.6 l S", {}, print))).toEqual(["within"]);
  });

  // Each page also has a true strike, so that its other words get the closer look.
  test.each([
    ["an underline", stroke("assign a part of", -0.12), 0],
    ["an underline that touches the letters", stroke("assign a part of", 0), 0],
    ["an underline that the layer took for the baseline", stroke("assign a part of", -0.05), -2],
    ["a line above the letters", stroke("assign a part of", 0.75), 0],
    ["a line through half of a word", stroke("ten"), 0],
    ["ruled paper", "0.5 w 5 202.5 m 395 202.5 l S", 0],
    ["a form's line that the words were typed across", "170 202.5 m 380 202.5 l S", 0],
    ["a blank that is two ems longer than its words", "20 202.5 m 100 202.5 l S", 0],
    ["hatched shading", `0.3 w ${repeat(9, (at) => `36 ${189 + 3.4 * at} m 320 ${189 + 3.4 * at} l S `)}`, 0],
  ])("%s strikes nothing", async (_, ink, layerShift) => {
    const print = PRINT + show("would only", LEFT, 150, EM, "F4");
    const result = await readScan(`40 152.2 m 100 152.2 l S ${ink}`, {}, print, layerShift);
    expect(struckIn(result)).toEqual(["would only"]);
  });

  test.each([
    ["dashes", show("one -- two - three ---- non-exclusive", LEFT, BASELINE, 12, "F1")],
    ["bold letters that run together", `-0.9 Tc ${show("see fees 444-4488 effect", LEFT, BASELINE, 11, "F2")} 0 Tc `],
    ["letters of small print", `-0.3 Tc ${show(CLAUSE[0], LEFT, BASELINE, 6, "F2")} 0 Tc `],
  ])("%s are not struck", async (_, words) => {
    const print = lines(CLAUSE, 260) + words + show("would only", LEFT, 150, EM, "F4");
    const heavy = (shade: number) => (shade < 200 ? 0 : 255);
    expect(struckIn(await readScan("40 152.2 m 100 152.2 l S", { shade: heavy }, print))).toEqual(["would only"]);
  });

  test("a strike is found between the borders of a cell", async () => {
    const borders = "30 196 m 330 196 l S 30 210 m 330 210 l S";
    expect(struckIn(await readScan(stroke("assign a part of") + borders))).toEqual(["assign a part of"]);
  });

  test("a faint strike is found on a page that has a plain one", async () => {
    const print = PRINT + show("would only", LEFT, 150, EM, "F4");
    const faint = `0.4 w ${stroke("tenant")}`;
    expect(struckIn(await readScan(faint, {}, print))).toEqual([]);
    expect(struckIn(await readScan(`40 152.2 m 100 152.2 l S ${faint}`, {}, print))).toEqual(["tenant", "would only"]);
  });

  test("letters that have a level stroke of their own are not struck", async () => {
    const cmap =
      "begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <61> <7a> <0915> endbfrange endcmap";
    const { object, size } = await scanned(`${PRINT} 0.8 w ${stroke("assign a part of")}`);
    const page = imagePage(1, size, `3 Tr ${lines(CLAUSE, 260)} ${show(LINE, LEFT, BASELINE, EM, "G")}`);
    page.resources += " /Font << /G << /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode 2 0 R >> >>";
    const result = await read(rawPdf([page], { objects: [object, stream(cmap)] }));
    expect([/\p{sc=Devanagari}{6}/u.test(result.text), struckIn(result)]).toEqual([true, []]);
  });

  test("a page with more struck words than are looked at says so", async () => {
    const size: [number, number] = [1220, 640];
    const print = repeat(50, (row) => show("lot ".repeat(50), 10, 620 - 12 * row, EM, "F4"));
    const ink = repeat(50, (row) => `10 ${622.5 - 12 * row} m 1204 ${622.5 - 12 * row} l S `);
    const result = await read(await scanOf(`${print} 0.8 w ${ink}`, { size, dpi: 150 }, `3 Tr ${print}`));
    expect(struckIn(result).join(" ").split(" ").length).toBeGreaterThan(1500);
    expect(codes(result)).toContain("visibility_unchecked");
  });

  test("only a page with a trace of a strike is rendered again", async () => {
    const shoot = vi.spyOn(Camera.prototype, "shoot");
    const rendersOf = async (ink: string) => {
      shoot.mockClear();
      await readScan(ink);
      return shoot.mock.calls.length;
    };
    expect(await rendersOf(stroke("assign a part of", -0.12))).toBe(await rendersOf(""));
    expect(await rendersOf(stroke("assign a part of"))).toBeGreaterThan(await rendersOf(""));
  });
});
