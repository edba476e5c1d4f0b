import { expect, test } from "vitest";
import { type RawExtras, type RawPage, show } from "../support/raw-pdf.ts";
import { annots, draw, form, image, mono, readPage, span, wordsOf } from "./support.ts";

const LINE = "The Customer may not assign it.";
const line = mono(LINE);
const { x, width } = span(LINE, "not");
const rule = (y: number, from = x, to = x + width) => `0.6 w ${from} ${y} m ${to} ${y} l S\n`;
const dots = (from: number, to: number) =>
  Array.from({ length: (to - from) / 1.5 }, (_, at) => `${from + 1.5 * at} 702.5 0.75 0.75 re f\n`).join("");
const rect = `/Rect [${x} 697 ${x + width} 709]`;
const quad = `/QuadPoints [${x} 709 ${x + width} 709 ${x} 697 ${x + width} 697]`;
const XOBJECT = { resources: "/XObject << /X 1 0 R >>" };

type Variant = [name: string, content: string, page?: Partial<RawPage>, extras?: RawExtras];

test.each<Variant>([
  ["a black stroke", line + rule(703)],
  ["a hairline", `${line} 0 w ${x} 703 m ${x + width} 703 l S`],
  ["a pale green stroke, drawn first", `0.6 0.9 0.6 RG ${rule(703)} ${line}`],
  ["a thin rectangle", `${line} ${x} 702.5 ${width} 0.5 re f`],
  ["a heavy rule", `${line} ${x} 702 ${width} 2.6 re f`],
  ["a dotted rule", line + dots(x, x + width)],
  ["a dotted rule on a turned page", line + dots(x, x + width), { entries: "/Rotate 90" }],
  ["a row of hyphens", line + mono("---", 700, x)],
  ["a row of crosses, typed first", mono("XXX", 700, x) + line],
  ["a double rule", line + rule(702) + rule(704)],
  ["a rule that takes in the next space", line + rule(703, x, x + width + 6)],
  ["a rule for each letter", line + rule(703, x, x + 6) + rule(703, x + 6, x + 12) + rule(703, x + 12)],
  ["a stroke that leans", `${line} ${x} 702.2 m ${x + width} 703.6 l S`],
  ["a stretched pixel", line + draw("X", x, 702.5, width, 0.6), XOBJECT, { objects: [image(1, 1, () => 0)] }],
  ["a rule in a form", `${line} /X Do`, XOBJECT, { objects: [form(rule(703))] }],
  ["a rule on a turned page", line + rule(703), { entries: "/Rotate 90" }],
  ["a rule through sideways text", `0 1 -1 0 792 0 cm ${line}${rule(703)}`],
  ["a strike-out annotation", line, { entries: annots(`/Subtype /StrikeOut ${rect} ${quad}`) }],
  ["a strike-out annotation with no quads", line, { entries: annots(`/Subtype /StrikeOut ${rect}`) }],
  ["a line annotation", line, { entries: annots(`/Subtype /Line ${rect} /L [${x} 703 ${x + width} 703]`) }],
  [
    "a pen stroke",
    line,
    { entries: annots(`/Subtype /Ink ${rect} /InkList [[${x} 702 ${x + 9} 704 ${x + width} 703]]`) },
  ],
])("%s strikes a word out", async (_, content, page, extras) => {
  expect(wordsOf(await readPage({ content, ...page }, extras))).toBe("The Customer may ~~not~~ assign it.");
});

test.each<Variant>([
  ["an underline", line + rule(698.5)],
  ["an underline on the baseline", line + rule(700)],
  ["an overline", line + rule(708)],
  ["a table's rules", `${line} 66 696 300 14 re S`],
  ["a grid line that crosses the page", line + rule(703, 10, 600)],
  ["a dotted grid line", line + dots(10, 600)],
  ["a rule behind the label's box", `${rule(703, 60, 270)} 1 g 70 696 190 14 re f 0 g ${line}`],
  ["a white rule under the text", `1 G ${rule(703)} ${line}`],
  ["a rule that is clipped away", `${line} 0 0 9 9 re W n ${rule(703)}`],
  ["a highlight drawn as a thick stroke", `1 1 0 RG 10 w ${x} 703 m ${x + width} 703 l S ${line}`],
  ["an underline annotation", line, { entries: annots(`/Subtype /Underline ${rect} ${quad}`) }],
  ["a hidden strike-out annotation", line, { entries: annots(`/Subtype /StrikeOut /F 2 ${rect} ${quad}`) }],
])("%s strikes nothing", async (_, content, page, extras) => {
  expect(wordsOf(await readPage({ content, ...page }, extras))).toBe(LINE);
});

test("an underline does not strike the subscript that it crosses", async () => {
  const content = `${mono("Emissions of CO")} ${show("2", 162, 696.5, 7, "F4")} ${rule(698.6, 72, 167)}`;
  expect((await readPage(content)).text).not.toContain("~~");
});

test("hyphens under a heading, and crosses on a blank, cancel nothing", async () => {
  const content = mono("Fees") + mono("----", 694) + mono("Card: ______", 600) + mono("XXXX", 600, 108);
  const { text } = await readPage(content);
  expect(text).not.toContain("~~");
  expect(text.match(/X/g)).toHaveLength(4);
});

test("a strike runs across a line end", async () => {
  const [first, second] = ["The Supplier gives an unlimited and", "perpetual warranty for the goods."];
  const end = span(first, "unlimited and");
  const content = mono(first) + mono(second, 688) + rule(703, end.x, end.x + end.width) + rule(691, 72, 126);
  expect(wordsOf(await readPage(content))).toBe(
    "The Supplier gives an ~~unlimited and perpetual~~ warranty for the goods.",
  );
});

test("struck text does not fuse with the new text that touches it, nor count as the block's text", async () => {
  const { text, pages } = await readPage(mono("Pay in 9030 days.") + rule(703, 114, 126), {}, { blocks: true });
  expect(text).toMatch(/Pay in ~~90~~ ?30 days\./);
  expect(pages[0].blocks?.[0].text).toBe("Pay in 30 days.");
});
