import { expect, test } from "vitest";
import { across, down, fill, grid, lines, PROSE, read, stroke, text } from "./support.ts";

const FEES = ["Service|Setup|Monthly", "Storage|4,200|1,150", "Filing||380", "Delivery|750|"];
const XS = [50, 150, 250, 350];
const YS = [86, 106, 126, 146, 166];
const fees = () => lines(FEES, [55, 155, 255], 100, 20);

test("a grid keeps its empty cells", () => {
  expect(read(fees(), grid(XS, YS))).toEqual({ tables: [FEES], rest: "" });
});

test("rules drawn cell by cell as thin fills, a little out of true, make the same grid", () => {
  const shapes = [
    ...YS.flatMap((y) => XS.slice(1).map((x, i) => fill(XS[i] + 1, y + (i % 2) * 0.6, x - 1, y + 1, 0xff))),
    ...XS.flatMap((x) => YS.slice(1).map((y, i) => fill(x, YS[i] + 1, x + 0.5, y - 1, 0xff))),
  ];
  expect(read(fees(), shapes).tables).toEqual([FEES]);
});

test("a double border and open sides add no cells", () => {
  expect(read(fees(), [...grid(XS, YS), ...grid([47, 353], [83, 169])]).tables).toEqual([FEES]);
  expect(read(fees(), [...across(YS, 50, 350), ...down([150, 250], 86, 166)]).tables).toEqual([FEES]);
});

test("shaded cells make a grid without any line, whatever shades their text", () => {
  const rows = ["Party|Role", "Acme|buys the goods", "Birch|sells the goods", "Cole|holds the funds"];
  const shapes = YS.slice(1).flatMap((y, r) =>
    [0, 1].flatMap((c) => [
      fill(XS[c] + 7, YS[r] + 1, XS[c + 1] - 7, y - 7),
      fill(XS[c] + 1, YS[r] + 1, XS[c + 1] - 1, y - 1),
    ]),
  );
  expect(read(lines(rows, [58, 158], 100, 20), shapes).tables).toEqual([rows]);
});

test("cells span where rules are missing, up to the last row and column", () => {
  const words = [
    ...text("Site", 55, 110),
    ...text("Fees for the year in euros", 195, 100),
    ...lines(["|Setup|Monthly", "North|10|20", "|30|40"], [55, 155, 255], 120, 20),
  ];
  const shapes = [...grid([50, 150, 350], [86, 126, 166]), ...across([106, 146], 150, 350), ...down([250], 106, 166)];
  expect(read(words, shapes).tables).toEqual([
    ["Site 1x2|Fees for the year in euros 2x1", "Setup|Monthly", "North 1x2|10|20", "30|40"],
  ]);
});

test("the lines of a wrapped cell stay together, even with a number among them", () => {
  const words = lines(
    ["Term|Meaning", "Notice|A letter sent", "Period|30", "|days ahead", "Fee|The price"],
    [55, 155],
    100,
    20,
  );
  expect(read(words, grid([50, 150, 350], [86, 106, 166, 186])).tables).toEqual([
    ["Term|Meaning", "Notice Period|A letter sent 30 days ahead", "Fee|The price"],
  ]);
});

test("ruled columns with unruled rows are parted by their lines", () => {
  expect(read(fees(), grid(XS, [86, 106, 166])).tables).toEqual([FEES]);
});

test("columns of figures that share a ruled column are parted", () => {
  const rows = ["Site|Low|High", "North|10|20", "South|30|40", "East|50|60"];
  expect(read(lines(rows, [55, 155, 255], 100, 20), grid([50, 150, 350], YS)).tables).toEqual([rows]);
});

test("a header above the rules belongs to the table, and a note inside the frame does not", () => {
  const note = "All of these fees are stated before any tax";
  const shapes = [...grid(XS, YS.slice(1)), ...grid([50, 350], [166, 186])];
  expect(read([...fees(), ...text(note, 55, 180)], shapes)).toEqual({ tables: [FEES], rest: note });
});

test("sideways headings go into their cells", () => {
  const heading = (label, left) => {
    const box = { left, right: left + 10, top: 40, bottom: 100 };
    return { ...box, angle: 270, words: text(label, 0, 0).map((word) => ({ ...word, ...box })) };
  };
  const turned = [heading("fee", 172), heading("Setup", 160), heading("Monthly", 260), heading("Margin", 5)];
  const words = lines(["Service", ...FEES.slice(1)], [55, 155, 255], 100, 20);
  const { tables } = read(words, grid(XS, [30, ...YS.slice(1)]), turned);
  expect(tables).toEqual([["Service|Setup fee|Monthly", ...FEES.slice(1)]]);
});

test("a right-to-left table starts at its right edge, on a page of either direction", () => {
  const words = lines(["מחיר|כמות|פריט", "10|2|שולחן", "30|4|כיסא", "50|6|מנורה"], [55, 155, 255], 100, 20);
  const expected = [["פריט|כמות|מחיר", "שולחן|2|10", "כיסא|4|30", "מנורה|6|50"]];
  expect(read(words, grid(XS, YS)).tables).toEqual(expected);
  expect(read(words).tables).toEqual(expected);
  expect(read([...words, ...lines(PROSE, [50], 300)], grid(XS, YS)).tables).toEqual(expected);
});

test("frames around prose are no table", () => {
  const words = lines([...PROSE, ...PROSE], [55], 100, 20);
  expect(read(words, grid([50, 350], [86, 326])).tables).toEqual([]);
  expect(read(words, grid([50, 350], [86, 146, 206, 266, 326])).tables).toEqual([]);
});

test("a chart's grid lines and labels are no table", () => {
  const labels = lines(["12|15|19", "11|14|18", "9|13|17", "8|10|16"], [55, 155, 255], 100, 20);
  const curve = { ...stroke(60, 105, 300, 150), kind: "other" };
  const bars = [0, 1, 2, 3].map((i) => fill(75 + 50 * i, 95 + 12 * i, 90 + 50 * i, 166));
  expect(read(labels, grid(XS, YS)).tables).toHaveLength(1);
  expect(read(labels, [...grid(XS, YS), curve]).tables).toEqual([]);
  expect(read(labels, [...grid(XS, YS), ...bars]).tables).toEqual([]);
});

test("the boxes in the corners of a form are no table", () => {
  const words = [...lines(["Ref|Date", "A7|May"], [255, 305], 100, 20), ...lines(PROSE, [55], 150)];
  const shapes = [...grid([50, 350], [86, 300]), ...grid([250, 300, 350], [86, 106, 126])];
  const { rest } = read(words, shapes);
  expect(rest).toContain(PROSE.join(" "));
});
