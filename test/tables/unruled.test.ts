import { describe, expect, test } from "vitest";
import { countFillers } from "../../src/page/tables/index.ts";
import { across, fill, find, lines, PROSE, read, text } from "./support.ts";

const RATES = ["Role|Rate|Days", "Engineer|980|12", "Analyst|640|20", "Manager|710|5"];

test("a table between paragraphs takes none of their words, nor its caption or the page number", () => {
  const words = [
    ...lines(PROSE.slice(0, 2), [50], 40),
    ...lines(["Table 1:|Day rates agreed for the first year"], [50, 100], 80),
    ...lines(RATES, [50, 150, 220]),
    ...lines(PROSE.slice(2, 4), [50], 162),
    ...text("7", 190, 196),
  ];
  const { tables, rest } = read(words);
  expect(tables).toEqual([RATES]);
  expect(rest).toMatch(/^The supplier .* cost Table 1: Day .* year against .* for 7$/);
});

test.each([
  ["left", 50, 320],
  ["right", 320, 50],
])("a table in the %s column leaves the prose beside it alone", (_, tableLeft, proseLeft) => {
  const words = [...lines(RATES, [tableLeft, tableLeft + 100, tableLeft + 170]), ...lines(PROSE, [proseLeft], 86)];
  expect(read(words)).toEqual({ tables: [RATES], rest: PROSE.join(" ") });
});

test("two tables, one under the other, stay two", () => {
  const second = ["Site|Area|Rent|Term", "North|40|900|12", "South|55|700|6", "East|20|300|24"];
  const words = [...lines(RATES, [50, 150, 220]), ...lines(second, [50, 120, 190, 260], 168)];
  expect(read(words).tables).toEqual([RATES, second]);
});

test("stacked headings are one cell, and a heading spans the columns of its rule", () => {
  const words = [
    ...text("Year ended", 185, 72),
    ...lines(
      ["|June|June|Yearly", "Item|2023|2022|change", "Sales|140|120|17%", "Costs|90|80|13%", "Tax|9|8|12%"],
      [50, 160, 220, 300],
      86,
    ),
  ];
  expect(read(words, across([75], 155, 260)).tables[0].slice(0, 3)).toEqual([
    "Item 1x2|Year ended 2x1|Yearly change 1x2",
    "June 2023|June 2022",
    "Sales|140|120|17%",
  ]);
});

test("wrapped cells join their row, and a label for the rows below does not", () => {
  const rows = [
    "Item|Basis|Fee",
    "Storage:",
    "Goods held in the cold|Each pallet for|40",
    "store overnight|each night",
    "Goods held in the open|",
    "yard|Each week|15",
    "Filing|Each form|8",
  ];
  expect(read(lines(rows, [50, 200, 320])).tables).toEqual([
    [
      "Item|Basis|Fee",
      "Storage:||",
      "Goods held in the cold store overnight|Each pallet for each night|40",
      "Goods held in the open yard|Each week|15",
      "Filing|Each form|8",
    ],
  ]);
});

test.each([
  ["horizontal rules", across([88, 104, 132, 160, 174], 45, 400)],
  ["bands", [fill(45, 104, 400, 132), fill(45, 160, 400, 174)]],
])("%s part rows of text", (_, shapes) => {
  const rows = [
    "Party|Duty",
    "Acme|Buys the goods",
    "Holdings|Pays on time",
    "Birch|Sells the goods",
    "Trading|Ships them",
    "Cole|Holds the funds",
  ];
  expect(read(lines(rows, [50, 200]), shapes).tables).toEqual([
    [
      "Party|Duty",
      "Acme Holdings|Buys the goods Pays on time",
      "Birch Trading|Sells the goods Ships them",
      "Cole|Holds the funds",
    ],
  ]);
});

describe("financial statements", () => {
  test("signs and brackets stay with their figures", () => {
    const rows = [
      "||>2023|||>2022",
      "Sales|$|>14,694||$|>14,544",
      "Costs||>(11,969|)||>(11,724|)",
      "Margin||>18.5|%||>19.4|%",
      "Net|$|>—||$|>805",
    ];
    expect(read(lines(rows, [50, 150, 290, 298, 310, 450, 458])).tables).toEqual([
      ["|2023|2022", "Sales|$ 14,694|$ 14,544", "Costs|(11,969 )|(11,724 )", "Margin|18.5 %|19.4 %", "Net|$ —|$ 805"],
    ]);
  });

  test("a sign that follows its figure stays with that one", () => {
    const rows = ["Poste|Net|Brut", "Loyer|1 200 €|1 440 €", "Eau|80 €|96 €", "Gaz|150 €|180 €"];
    expect(read(lines(rows, [50, 150, 220])).tables).toEqual([rows]);
  });

  test("a heading centred over figures set right heads their column", () => {
    const rows = ["|2023||2022", "Phones||>43||>44", "Games||>30||>31", "Other||>27||>25"];
    expect(read(lines(rows, [50, 170, 240, 270, 340])).tables).toEqual([
      ["|2023|2022", "Phones|43|44", "Games|30|31", "Other|27|25"],
    ]);
  });

  test("dot leaders and typed rules are counted, and left out of the text", () => {
    const rows = [
      "Item|2023|2022",
      "------|----|----",
      "Sales . . . . . .|140|120",
      "Costs...............|90|80",
      "Tax ..........|9|8",
    ];
    const words = lines(rows, [50, 153, 220]);
    expect(read(words)).toEqual({ tables: [["Item|2023|2022", "Sales|140|120", "Costs|90|80", "Tax|9|8"]], rest: "" });
    expect(countFillers(find(words).tables)).toBe(14 + 6 + 15 + 10);
  });

  test("headings span the runs of years that repeat under them", () => {
    const rows = ["|Plan||Other", "|2023|2022|2023|2022", "Cost|14|12|7|6", "Gain|9|8|3|2", "Net|5|4|4|4"];
    expect(read(lines(rows, [50, 150, 210, 270, 330])).tables[0].slice(0, 2)).toEqual([
      "|Plan 2x1|Other 2x1",
      "|2023|2022|2023|2022",
    ]);
  });

  test("a bare total closes its column", () => {
    const words = lines(
      ["Item|>Amount", "Kite|>40.00", "Glider|>200.00", "String|>5.00", "|>245.00"],
      [50, 250],
      100,
      20,
    );
    expect(read(words).tables[0].at(-1)).toBe("|245.00");
  });
});

test.each([
  ["a contents page", ["Definitions|1", "Licences|4", "Payment|9", "Term|12"], [50, 400]],
  [
    "a numbered contents page",
    ["1.|Definitions ......|1", "2.|Licences ......|4", "3.|Payment ......|9"],
    [50, 80, 400],
  ],
  ["numbered clauses", PROSE.map((line, i) => `7.${i + 1}|${line}`), [50, 90]],
  ["short items", ["(a)|Storage", "(b)|Filing", "(c)|Delivery", "(d)|Audit"], [50, 90]],
  ["definitions", ["Goods", "Store", "Buyer", "Order"].map((term, i) => `“${term}”|means ${PROSE[i]}`), [50, 150]],
  ["two columns of prose", PROSE.map((line) => `${line}|${line}`), [50, 300]],
  ["three columns of prose", PROSE.map((line) => `${line}|${line}|${line}`), [20, 230, 440]],
  [
    "signatures",
    ["*Acme Ltd|*Birch Inc", "By: A. Reed|By: B. Lund", "Title: Director|Title: Owner", "Date: 4 May|Date: 5 May"],
    [50, 300],
  ],
  [
    "a chart's axis and labels",
    ["400|||374", "300||290", "200|187", "100", "0|||", "|2019|2020|2021"],
    [50, 120, 190, 260],
  ],
  ["equations", ["x = a + b|(1)", "y = a − b|(2)", "z = a × b|(3)"], [150, 400]],
])("%s: no table", (_, rows, xs) => {
  expect(read(lines(rows, xs)).tables).toEqual([]);
});

test("a sentence and a new heading part two tables whose columns line up", () => {
  const [first, second] = [
    ["North|40", "South|55", "East|20"],
    ["Upper|12", "Lower|31", "Outer|17"],
  ];
  const sentence = "The stores that we held abroad at the end of the year were as follows:";
  const words = [
    ...lines(["*Region|*Stores|*Staff", ...first.map((row) => `${row}|9`)], [50, 200, 450]),
    ...text(sentence, 50, 168),
    ...text("*>Stores", 460, 194),
    ...lines(second, [50, 450], 208),
  ];
  const { tables, rest } = read(words, across([198], 50, 480));
  expect(tables.map((rows) => rows.length)).toEqual([4, 4]);
  expect(tables[1]).toEqual(["|Stores", ...second]);
  expect(rest).toBe(sentence);
});

describe("figures that are set a little above their rows", () => {
  const raised = (rows: string[], figures: string[]) => [...lines(rows, [50, 130]), ...lines(figures, [400], 94.5)];

  test("are a column of their own", () => {
    const words = raised(
      ["Bern|Cold store", "Chur|Dry store", "Sion|Open yard", "Thun|Office"],
      ["7.50", "2.25", "9.00", "4.75"],
    );
    expect(read(words).tables).toEqual([
      ["Bern|Cold store|7.50", "Chur|Dry store|2.25", "Sion|Open yard|9.00", "Thun|Office|4.75"],
    ]);
  });

  test("make no table of a contents page", () => {
    const rows = ["*Part 1|*Goods", "*Part 2|*Price", "*Part 3|*Term", "*Part 4|*Notices"];
    expect(read(raised(rows, ["2", "3", "5", "8"]), across([88, 104, 118, 132, 146], 45, 410)).tables).toEqual([]);
  });
});

describe("the last rows of a table", () => {
  const xs = [50, 100, 330, 400];
  const rows = ["No.|Paper|Form|Filed", "1.1|Charter|A-2|Yes", "1.2|Rules|A-3|No", "2.1|Lease|B-1|No"];

  test("are no notes where a number has only a far cell beside it", () => {
    expect(read(lines([...rows, "2.2|||Yes"], xs)).tables).toEqual([[...rows, "2.2|||Yes"]]);
  });

  test("may fill two cells only, where the stripes go on", () => {
    const more = ["3.1|List of all the depots in use", "3.2|Map of the roads that lead there"];
    const stripes = [1, 3, 5].map((row) => fill(45, 90 + 14 * row, 440, 104 + 14 * row));
    const found = read(lines([...rows, ...more, "1|Filed with the report for last year"], xs), stripes);
    expect(found.tables).toEqual([[...rows, ...more.map((row) => `${row}||`)]]);
    expect(found.rest).toBe("1 Filed with the report for last year");
  });
});
