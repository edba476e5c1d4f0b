import { describe, expect, test } from "vitest";
import { extractPdf, readPdf } from "../../src/entries/index.ts";
import { paragraph, prose, read, stack } from "../flow/support.ts";
import { rawPdf, show } from "../support/raw-pdf.ts";
import { grid } from "./support.ts";

const HEADER = "*Item|Place|Fee";
const FIRST =
  show("Table 1. Fees", 72, 215) +
  grid(200, HEADER, "Storage|Bern|10.00", "Packing|Chur|20.00", "Freight to the|Sion|30.00");
const REST = ["Labels|Thun|40.00", "Customs|Biel|50.00", "Returns|Zug|60.00"];
const cells = async (...pages: string[]) =>
  (await readPdf(rawPdf(pages))).tables.map(({ rows }) => rows.map((row) => row.map(({ text }) => text).join("|")));

describe("a table that runs over pages", () => {
  test.each([
    ["is printed again", [HEADER]],
    ["is not", []],
  ])("is one, and each part has the header, where that %s", async (_, header) => {
    const document = await readPdf(rawPdf([FIRST, grid(720, ...header, ...REST)]));
    expect(document.tables).toMatchObject([
      { headerRows: 1, pages: [1, 2], caption: "Table 1. Fees", rows: { length: 7 } },
    ]);
    expect(document.markdown({ pages: [2] })).toContain("\n\n| Item | Place | Fee |\n| --- | --- | --- |\n| Labels |");
  });

  test("has the row that the break cut whole", async () => {
    const [rows] = await cells(FIRST, grid(720, HEADER, "northern depot||", ...REST));
    expect(rows.slice(3, 5)).toEqual(["Freight to the northern depot|Sion|30.00", REST[0]]);
  });

  test("takes in a last row that is too little to be a table by itself", async () => {
    const row = ["Labels", "Thun", "40.00"].map((text, at) => show(text, [76, 264, 404][at], 706, 10)).join("");
    expect((await cells(FIRST, row + paragraph("After", 660)))[0].at(-1)).toBe(REST[0]);
    expect((await cells(FIRST, show("Signed in Bern", 76, 706, 10) + paragraph("After", 660)))[0]).toHaveLength(4);
  });

  test("takes in no label of a form that happens to stand in its columns", async () => {
    const field = show("Signed at:", 76, 706, 10) + show("Thun", 264, 706, 10);
    expect((await cells(FIRST, field + paragraph("After", 660)))[0]).toHaveLength(4);
  });

  test("keeps a subheading after the break as a row", async () => {
    const first = grid(200, HEADER, "Storage|Bern|10.00", "Packing|Chur|20.00", "Freight|Sion|30.00");
    expect((await cells(first, grid(720, HEADER, "Extras||", ...REST)))[0]).toContain("Freight|Sion|30.00");
  });

  test("is not joined to one with a header or a title of its own", async () => {
    expect(await cells(FIRST, grid(720, "*Rebate|Depot|Sum", ...REST))).toHaveLength(2);
    expect(await cells(grid(200, "Item||In 2030", ...REST), grid(720, "Item||In 2031", ...REST))).toHaveLength(2);
    expect(await cells(FIRST, show("Rebates", 72, 735, 12, "F2") + grid(720, HEADER, ...REST))).toHaveLength(2);
  });

  test("is not joined to one whose own header has tiers", async () => {
    const cell = (text: string, x: number, y: number, width: number, font = "F1") =>
      `${x} ${y - 20} ${width} 20 re S\n${text && show(text, x + 4, y - 14, 10, font)}`;
    const row = (texts: string[], y: number, font?: string) =>
      texts.map((text, at) => cell(text, 72 + 90 * at, y, 90, font)).join("");
    const body = (y: number) =>
      row(["Fruit", "1.50", "2.50", "3.50", "4.50"], y) + row(["Milk", "5.50", "6.50", "7.50", "8.50"], y - 20);
    const first = row(["Item", "Bern", "Chur", "Sion", "Thun"], 200, "F2") + body(180);
    const groups = cell("", 72, 720, 90) + cell("Summer", 162, 720, 180, "F2") + cell("Winter", 342, 720, 180, "F2");
    expect(
      await cells(first, groups + row(["Goods", "Day", "Night", "Day", "Night"], 700, "F2") + body(680)),
    ).toHaveLength(2);
  });

  test("with no header gives a later page an empty one", async () => {
    const { text } = await extractPdf(
      rawPdf([grid(200, ...REST), grid(720, "Tax|Bern|70.00", "Fuel|Chur|80.00", "Tolls|Sion|90.00")]),
      { mode: "text" },
    );
    expect(text).toContain("<!-- page 2 -->\n\n|  |  |  |\n| --- | --- | --- |\n| Tax |");
  });
});

test("a paragraph that crosses a page stays one, and the footer stands where it parts nothing", async () => {
  const lines = prose("Long", 8);
  const footer = show("Pay to account 4471 by 30 June", 72, 30, 8);
  const first = show("1. Goods", 72, 200, 11, "F2") + stack(lines.slice(0, 4), 72, 180).join("");
  const document = await readPdf(rawPdf([first + footer, stack(lines.slice(4)).join("") + footer]));
  expect(document.markdown()).toContain(`${lines[3]}\n<!-- page 2 -->\n${lines[4]}`);
  expect(document.markdown().split("Pay to account")).toEqual([
    expect.stringMatching(/Long ends\.\n\n$/),
    " 4471 by 30 June",
  ]);
  expect(document.section("1")).toMatchObject({ text: `1. Goods\n${lines.join(" ")}`, pages: [1, 2] });
});

test("an amount that recurs at the foot of each page is that page's own", async () => {
  const pages = ["Alpha", "Bravo", "Coast"].map(
    (name) => paragraph(name, 700) + show("Total to pay: EUR 90.00", 72, 90),
  );
  expect((await read(pages)).markdown.match(/EUR 90\.00/g)).toHaveLength(3);
});

test("the same last word of a paragraph at the top of two pages is no header", async () => {
  const pages = ["Alpha", "Bravo", "Coast"].map(
    (name, index) => (index ? show("days.", 72, 705) : "") + paragraph(name, 670),
  );
  expect((await read(pages)).running).toEqual([]);
});

test("search finds a running footer once", async () => {
  const pages = ["Alpha", "Bravo", "Coast"].map(
    (name) => paragraph(name, 700) + show("Pay to account 4471", 72, 30, 8),
  );
  expect((await readPdf(rawPdf(pages))).search("account")).toHaveLength(1);
});

test("plain titles of typewritten clauses are headings, and a list's items are not", async () => {
  const titles = ["1. Goods", "2. Price", "3. Term"];
  const clauses = titles.map(
    (title, index) => show(title, 72, 700 - index * 100) + paragraph(`Text${index}`, 678 - index * 100),
  );
  expect((await read([clauses.join("")])).headings).toEqual(titles.map((title) => `1 ${title}`));
  expect((await read([paragraph("Intro", 700) + stack(titles, 72, 640).join("")])).headings).toEqual([]);
});

test("a heading whose number OCR has misread opens its clause", async () => {
  const titles = ["9. Goods", "1O. Price", "ll. Term", "12. Notices"];
  const page = titles.map(
    (title, at) => show(title, 72, 700 - at * 100, 11, "F2") + paragraph(`Text${at}`, 678 - at * 100),
  );
  const document = await readPdf(rawPdf([page.join("")]));
  expect(document.outline.map(({ ref, title }) => `${ref} ${title}`)).toEqual([
    "9 Goods",
    "10 Price",
    "11 Term",
    "12 Notices",
  ]);
  for (const title of titles) expect(document.markdown()).toContain(`# ${title}\n`);
});

test("a cover's title is its one heading", async () => {
  const lines = ["Exhibit 10.2", "SUPPLY AGREEMENT", "between", "TERVANO FOODS", "and", "ORLIK STORES"];
  const cover = lines.map((line, index) => show(line, 300 - line.length * 3.4, 600 - index * 14, 11, "F2")).join("");
  expect((await read([cover, paragraph("Alpha", 700), paragraph("Bravo", 700)])).headings).toEqual([
    "1 SUPPLY AGREEMENT",
  ]);
});

describe("footnotes between the parts of a paragraph", () => {
  const lines = prose("Long", 12);
  const note = show("1 See the schedule of fees.", 72, 110, 8);

  test("stay on their page, ahead of the paragraph and its heading", async () => {
    const first =
      paragraph("Above", 300) + show("Goods", 72, 220, 14, "F2") + stack(lines.slice(0, 4), 72, 195).join("");
    const document = await readPdf(rawPdf([first + note, stack(lines.slice(4)).join("")]));
    expect(document.markdown()).toContain("Above ends.\n\n1 See the schedule of fees.\n\n# Goods");
    expect(document.markdown()).toContain(`${lines[3]}\n<!-- page 2 -->\n${lines[4]}`);
    expect(document.section("Goods")?.text).toBe(`Goods\n${lines.join(" ")}`);
  });

  test("stay at the foot of a page that the paragraph fills", async () => {
    const pages = [0, 4, 8].map(
      (from) => stack(lines.slice(from, from + 4), 72, 195).join("") + (from === 4 ? note : ""),
    );
    expect((await read(pages)).markdown).toContain(`${lines[7]}\n\n1 See the schedule of fees.\n\n<!-- page 3 -->`);
  });
});
