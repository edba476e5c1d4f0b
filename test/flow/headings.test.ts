import { expect, test } from "vitest";
import { show } from "../support/raw-pdf.ts";
import { paragraph, prose, read, stack } from "./support.ts";

const section = (title: string, y: number, size = 11, font = "F2") =>
  show(title, 72, y, size, font) + paragraph(`Text${y}${title.length}`, y - 22);

test("a style has the same level on every page", async () => {
  const { headings } = await read([
    section("Supply Agreement", 700, 20) + section("Delivery", 600, 14) + section("Packing", 500),
    section("Labels", 680) + section("Payment", 580, 14),
  ]);
  expect(headings).toEqual(["1 Supply Agreement", "2 Delivery", "3 Packing", "3 Labels", "2 Payment"]);
});

test("numbers set the levels of headings in one type", async () => {
  const { headings } = await read([section("1. Goods", 700) + section("1.1 Quality", 600) + section("2. Price", 500)]);
  expect(headings).toEqual(["1 1. Goods", "2 1.1 Quality", "1 2. Price"]);
});

test("a heading's number and its title on the next line are one heading", async () => {
  const content = show("ARTICLE 7", 250, 700) + show("INSURANCE", 247, 684) + paragraph("Cover", 660);
  expect((await read([content])).headings).toEqual(["1 ARTICLE 7 INSURANCE"]);
});

test("an underlined line is a heading", async () => {
  const content = `${paragraph("Intro", 700) + section("Late payment", 620, 11, "F1")}72 618 65 .5 re f\n`;
  expect((await read([content])).headings).toEqual(["1 Late payment"]);
});

test("a title that runs into its clause is a heading when its neighbours' titles are", async () => {
  const runIn = `BT /F2 11 Tf 72 600 Td (2. Price. ) Tj /F1 11 Tf (The Buyer pays on delivery.) Tj ET\n`;
  const { headings, texts } = await read([section("1. Goods.", 700) + runIn + section("3. Term.", 560)]);
  expect(headings).toEqual(["1 1. Goods.", "1 2. Price.", "1 3. Term."]);
  expect(texts).toContain("The Buyer pays on delivery.");
});

test("a bold sentence, a caption and a signatory are not headings", async () => {
  const content = [
    paragraph("Intro", 720, 6),
    stack(prose("Warning", 2), 72, 620, 11, "F2").join(""),
    `.6 g 72 440 200 130 re f 0 g\n${show("Figure 2. The site", 72, 425, 11, "F2")}`,
    paragraph("More", 390),
    show("TERVANO FOODS", 72, 320, 11, "F2") + show("By: Ann Lee", 72, 300),
  ];
  expect((await read([content.join("")])).headings).toEqual([]);
});

const PLAIN = section("Late payment", 700, 11, "F1");

test("a bookmark makes a heading of the line that it names, and of no other", async () => {
  const objects = [
    "<< /First 2 0 R /Last 2 0 R >>",
    "<< /Title (Not on the page) /Dest [5 0 R /Fit] /First 3 0 R /Next 2 0 R >>",
    "<< /Title (Late Payment) /Dest [5 0 R /Fit] /First 2 0 R >>",
  ];
  expect((await read([PLAIN])).headings).toEqual([]);
  expect((await read([PLAIN], { objects, catalog: "/Outlines 1 0 R" })).headings).toEqual(["2 Late payment"]);
});

test("a tag makes a heading of a line, but not of a whole clause", async () => {
  const content = `/P <</MCID 0>> BDC ${show("Late payment", 72, 700)} EMC /P <</MCID 1>> BDC ${paragraph("Clause", 678, 4)} EMC`;
  const objects = [
    "<< /Type /StructTreeRoot /K [2 0 R 3 0 R] /ParentTree << /Nums [0 [2 0 R 3 0 R]] >> >>",
    "<< /S /H3 /P 1 0 R /Pg 5 0 R /K 0 >>",
    "<< /S /H4 /P 1 0 R /Pg 5 0 R /K 1 >>",
  ];
  const { headings } = await read([{ content, entries: "/StructParents 0" }], { objects, catalog: TAGGED });
  expect(headings).toEqual(["3 Late payment"]);
});

const TAGGED = "/StructTreeRoot 1 0 R /MarkInfo << /Marked true >>";
const marked = (id, content) => `/P <</MCID ${id}>> BDC ${content} EMC `;
const tagged = async (content, objects, before = []) => {
  const pages = [...before, { content, entries: "/StructParents 7" }];
  return (await read(pages, { objects, catalog: TAGGED })).headings;
};
const TITLED = marked(0, show("Late payment", 72, 700)) + marked(1, paragraph("Clause", 678, 4));

test.each([
  ["a style that is mapped twice", "/S /Kop /P 1 0 R", "/S /P /P 1 0 R", ["3 Late payment"]],
  ["a span in a heading", "/S /Span /P 3 0 R", "/S /H2 /P 1 0 R", ["2 Late payment"]],
  ["a heading in a table", "/S /H2 /P 3 0 R", "/S /Table /P 1 0 R", []],
  ["parents in a circle", "/S /H2 /P 3 0 R", "/S /Sect /P 2 0 R", []],
  ["styles that are mapped in a circle", "/S /Ping /P 1 0 R", "/S /P /P 1 0 R", []],
])("tags: %s", async (_, element, other, headings) => {
  const objects = [
    "<< /RoleMap << /Kop /Heading /Heading /H3 /Ping /Pong /Pong /Ping >> /ParentTree 4 0 R >>",
    `<< ${element} >>`,
    `<< ${other} >>`,
    "<< /Kids [4 0 R << /Nums [0 []] >> << /Kids [<< /Nums [7 [2 0 R]] >>] >>] >>",
  ];
  expect(await tagged(TITLED, objects)).toEqual(headings);
});

test("the short last line of a clause that is tagged as a heading is none", async () => {
  const content = marked(0, paragraph("Clause", 700, 5)) + marked(1, show("Late payment", 72, 600));
  const objects = (first) => [`<< /ParentTree << /Nums [7 [${first} 2 0 R]] >> >>`, "<< /S /H3 /P 1 0 R >>"];
  const page = content + paragraph("Terms", 578, 4);
  expect(await tagged(page, objects("null"))).toEqual(["3 Late payment"]);
  expect(await tagged(page, objects("2 0 R"))).toEqual([]);
});

test("tags are read in a document of any length", async () => {
  const objects = ["<< /ParentTree << /Nums [7 [2 0 R]] >> >>", "<< /S /H3 /P 1 0 R >>"];
  expect(await tagged(TITLED, objects, Array(400).fill(""))).toEqual(["3 Late payment"]);
});

/** Pages of one section each. A title may end in its size. */
const outline = async (...titles: string[]) => {
  const pages = titles.map((entry, index) => {
    const [title, size = 11] = entry.split("@");
    return (title ? show(title, 72, 600, Number(size), "F2") : "") + paragraph("X".repeat(index + 1), 578);
  });
  return (await read(pages)).headings.map((heading) => heading[0]).join("");
};

test("unnumbered headings in the clauses' type are their equals, unless some stand between the clauses", async () => {
  expect(await outline("Terms@20", "1. Goods", "2. Price", "Schedule: Fees")).toBe("1222");
  expect(await outline("Terms@20", "1. Goods", "Packing", "2. Price", "Discounts")).toBe("12323");
});

test("headings that count the parts stand above others in their type", async () => {
  expect(await outline("Item 1. Trade", "Stores", "Item 1A. Risks", "Weather", "Item 2. Land")).toBe("12121");
  expect(await outline("SUPPLY TERMS", "Fees", "Schedule 1", "Schedule 2", "Schedule 3")).toMatch(/^1/);
});

test("neither a cover nor a chart's title pushes the sections down", async () => {
  const blank = Array.from({ length: 24 }, () => "");
  expect(await outline("Report@24", "Contents@18", ...blank, "Trade", "Risks")).toBe("1222");
  expect(await outline("Report@24", "Trade", "Sales by year@14", "Risks", "Land", "Staff")).toBe("122222");
});

test("a line in the typeface of other headings is one, also where it stands over another", async () => {
  const content = [
    paragraph("Intro", 740),
    ...["Stores", "Leases", "Staff"].map((title, index) => section(title, 670 - index * 90, 11, "F3")),
    show("Debt", 72, 400, 11, "F3") + section("Loans", 370, 11, "F3"),
  ].join("");
  const { headings } = await read([content]);
  expect(headings).toEqual(["1 Stores", "1 Leases", "1 Staff", "1 Debt", "1 Loans"]);
});
