import { expect, test } from "vitest";
import { extractPdf } from "../../src/entries/index.ts";
import { blank } from "../../src/ocr/grey.ts";
import { mendRomanLabels } from "../../src/ocr/roman-labels.ts";
import { mend } from "../../src/ocr/spelling.ts";
import { show } from "../support/raw-pdf.ts";
import { bilevel, scanOf } from "./scans.ts";

const toWord = (text: string) => ({ text, confidence: 1, left: 0, top: 0, right: 1, bottom: 1 });

function relabelled(text: string) {
  const words = text.split(" ").map(toWord);
  mendRomanLabels(words);
  return words.map((word) => word.text).join(" ");
}

test.each([
  ["(i) rent; (11) tax; and (iii) fees", "(i) rent; (ii) tax; and (iii) fees"],
  ["(1) rent; (11) tax; (111) fees; (1v) dues", "(i) rent; (ii) tax; (iii) fees; (iv) dues"],
  ["(1) Sums: (i) rent; (1l) tax. (2) Dates", "(1) Sums: (i) rent; (ii) tax. (2) Dates"],
])("the labels of %s are Roman", (read, right) => expect(relabelled(read)).toBe(right));

test.each([
  "(i) pay in eleven (11) days; (ii) leave",
  "(i) pay in eleven (11) days",
  "(10) Sums: (i) rent. (11) Dates",
  "(1) Sums; (ii) tax. (2) Dates",
  "(k) rent; (l) tax; (ii) fees",
  "(i) rent: (I) base; (II) extra; (III) late",
  "(11) Dates",
])("the labels of %s stand", (text) => expect(relabelled(text)).toBe(text));

const respelled = (text: string) => mend(toWord(text), undefined, blank(1, 1), [])[0].text;

test.each([
  ["S500,000", "$500,000"],
  ["(§125,000.00)", "($125,000.00)"],
  ["5750,000.", "$750,000."],
  ["US5120,450.75", "US$120,450.75"],
])("%s is an amount in dollars", (read, right) => expect(respelled(read)).toBe(right));

test.each(["55,000", "S1,250", "5123,456", "5000,000", "S150", "§4.1"])("%s may be right, and stands", (text) =>
  expect(respelled(text)).toBe(text),
);

test.each([
  ["blurred", "F3", { dpi: 100, turn: 1 }],
  ["coarse", "F1", { dpi: 110, shade: bilevel }],
])("a %s scan keeps Roman labels and figures apart", async (_, font, scanner) => {
  const items = [
    "(i) a fee of $25,000 or $3.50 within 15 days;",
    "(ii) a sum of $8,500 and 5,500 shares;",
    "(iii) eleven (11) instalments of $150 or $55;",
  ];
  const content = items.map((item, at) => show(item, 14, 228 - 16 * at, 10, font)).join("");
  const { text } = await extractPdf(await scanOf(content, scanner), { mode: "text", format: "text" });
  expect(text.match(/\(\w+\)/g)).toEqual(["(i)", "(ii)", "(iii)", "(11)"]);
});
