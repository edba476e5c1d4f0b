import { expect, test } from "vitest";
import { show } from "../support/raw-pdf.ts";
import { paragraph, prose, read, stack } from "./support.ts";

test("an indent starts a paragraph where no space does", async () => {
  const [first, second] = [prose("First", 3), prose("Second", 3)];
  const lines = [...first, ...second].map((line, i) => show(line, i % 3 ? 72 : 92, 700 - i * 14));
  expect((await read([lines.join("")])).texts).toEqual([first.join(" "), second.join(" ")]);
});

test("double-spaced lines make one paragraph", async () => {
  const lines = prose("Wide", 6).with(3, `Tervano ${prose("Wide", 6)[3]}`);
  const { texts } = await read([lines.map((line, i) => show(line, 72, 700 - i * 26)).join("")]);
  expect(texts).toEqual([lines.join(" ")]);
});

test("the lines of an address stay apart", async () => {
  const address = ["Tervano Foods", "12 Harbour Road", "Attention: Legal"];
  expect((await read([paragraph("Notice", 700) + stack(address, 72, 640).join("")])).texts.slice(1)).toEqual(address);
});

test("a number that a sentence wraps onto starts no clause", async () => {
  const lines = [
    "(a) The Supplier shall deliver the goods to the place that the Buyer names within thirty",
    "(30) days of the order, and shall insure them on the terms that are set out under Section",
    "7.2 of this Agreement.",
  ];
  expect((await read([stack(lines).join("")])).items).toEqual([`0 ${lines.join(" ")}`]);
});

test("clauses nest by their numbers, and (i) is a letter only after (h)", async () => {
  const markers = ["7.", "7.1", "(g)", "(h)", "(i)", "7.2", "(a)", "(i)", "(ii)", "(b)", "8."];
  const { items } = await read([
    markers.map((marker, i) => show(`${marker} Some terms apply.`, 72, 700 - i * 20)).join(""),
  ]);
  expect(items.map((item) => Number(item[0]))).toEqual([0, 1, 2, 2, 2, 1, 2, 3, 3, 2, 0]);
  expect(items.map((item) => item.split(" ")[1])).toEqual(markers);
});

test("bullets that are drawn as shapes make a list, nested by indent", async () => {
  const item = (text: string, x: number, y: number) => `${x - 12} ${y + 2} 3.5 3.5 re f\n${show(text, x, y)}`;
  const { markdown } = await read([item("fruit", 90, 700) + item("pears", 120, 686) + item("bread", 90, 672)]);
  expect(markdown).toContain("- fruit\n  - pears\n- bread");
});

test("a drop cap opens its word", async () => {
  const lines = prose("he", 4, 70);
  const content = show("T", 72, 672, 48) + lines.map((line, i) => show(line, i < 3 ? 104 : 72, 700 - i * 14)).join("");
  expect((await read([content])).texts).toEqual([`T${lines.join(" ")}`]);
});

test("a typed underline stays out of the sentence", async () => {
  const lines = ["1. Term. This Agreement starts on the day on which both", "   ----", "parties have signed it."];
  const { texts } = await read([stack(lines, 72, 700, 10, "F4").join("")]);
  expect(texts).toEqual([`${lines[0]} ${lines[2]}`]);
});

test("a word that a page break parts is whole on its first page", async () => {
  const first = [...prose("Cover", 4).slice(0, 3), `${prose("Cover", 4)[1]} indem-`];
  const { markdown } = await read([stack(first).join(""), show("nification of the buyer follows.")]);
  expect(markdown).toContain("indemnification\n<!-- page 2 -->\nof the buyer follows.");
});

test("the tab after a clause number in two words does not end the paragraph", async () => {
  const [first, second, ...rest] = prose("Clause", 3).with(0, prose("Clause", 3, 66)[0]);
  const lines = [`Tervano ${second.slice(8)}`, ...rest];
  const content = show("2.2 (d)", 72, 700) + show(first, 150, 700) + stack(lines, 72, 686).join("");
  expect((await read([content])).texts).toEqual([["2.2 (d)", first, ...lines].join(" ")]);
});

test("a star alone marks a footnote, and stars in a row are bullets", async () => {
  const list = stack(["* Frozen goods", "* Chilled goods"], 72, 700).join("");
  const { markdown } = await read([list + paragraph("Fees", 650) + show("* Before tax.", 72, 590)]);
  expect(markdown).toContain("- Frozen goods\n- Chilled goods");
  expect(markdown).toContain("\\* Before tax.");
});

test.each([
  [["- 5%"], "\\- 5%"],
  [["\x96 1,200", "\x96 350"], "– 1,200\n\n– 350"],
  [["- 2.5% on fruit", "- $40 on freight"], "\\- 2.5% on fruit\n\n\\- $40 on freight"],
  [["- Free freight", "- 5% off fruit"], "- Free freight\n- 5% off fruit"],
])("a dash before a figure is a minus unless its list shows a bullet: %j", async (lines, written) => {
  const { markdown } = await read([paragraph("Above", 740) + stack(lines, 72, 680).join("") + paragraph("Below", 630)]);
  expect(markdown).toContain(`Above ends.\n\n${written}\n\nBelow starts`);
});
