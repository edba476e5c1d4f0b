import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { extractPdf } from "../../src/entries/index.ts";
import { fixture, fixturePath } from "../support/fixtures.ts";
import { rawPdf, show } from "../support/raw-pdf.ts";

const cases = JSON.parse(readFileSync(fixturePath("cases/cases.json"), "utf8"));

async function tablesIn(bytes) {
  const { text, pages } = await extractPdf(bytes, { mode: "text", blocks: true });
  return { text, tables: pages.flatMap((page) => page.blocks).filter((block) => block.type === "table") };
}

test.each(["table-ruled.pdf", "table-unruled.pdf", "table-drawn-by-column.pdf"])("%s", async (file) => {
  const { tableRows } = cases.find((entry) => entry.file === file).expect;
  const { text, tables } = await tablesIn(fixture(`cases/${file}`));
  expect(tables.map(({ rows }) => rows.map((row) => row.map((cell) => cell.text)))).toEqual([tableRows]);
  for (const row of tableRows) expect(text).toContain(`| ${row.join(" | ")} |`);
});

test.each(["numbered-clauses.pdf", "two-columns-interleaved.pdf", "running-header-footer.pdf"])(
  "%s has no table",
  async (file) => {
    expect((await tablesIn(fixture(`cases/${file}`))).tables).toEqual([]);
  },
);

test("on a page that is shown turned, a table's boxes are those of the page as shown", async () => {
  const cells = [0, 1].flatMap((r) =>
    [0, 1].map(
      (c) => `${100 + 100 * c} ${680 - 20 * r} 100 20 re S ${show(`Cell ${r}${c}`, 105 + 100 * c, 686 - 20 * r)}`,
    ),
  );
  const { tables } = await tablesIn(rawPdf([{ content: cells.join("\n"), entries: "/Rotate 90" }]));
  expect(tables[0].text).toBe("Cell 00\tCell 01\nCell 10\tCell 11");
  expect(tables[0].box).toEqual({ left: 660, top: 100, right: 700, bottom: 300 });
  expect(tables[0].rows[0][1].box).toEqual({ left: 680, top: 200, right: 700, bottom: 300 });
});

test("a frame with rounded corners closes its cells, and a circle is a drawing", async () => {
  const frame =
    "110 600 m 290 600 l 296 600 300 604 300 610 c 300 690 l 300 696 296 700 290 700 c 110 700 l 104 700 100 696 100 690 c 100 610 l 100 604 104 600 110 600 c S";
  const circle =
    "200 610 m 222 610 240 628 240 650 c 240 672 222 690 200 690 c 178 690 160 672 160 650 c 160 628 178 610 200 610 c S";
  const cells = [show("North", 105, 680), show("Open", 205, 680), show("South", 105, 630), show("Shut", 205, 630)].join(
    "",
  );
  const banner =
    "0.9 g 110 650 m 290 650 l 296 650 300 654 300 660 c 300 690 l 300 696 296 700 290 700 c 110 700 l 104 700 100 696 100 690 c 100 660 l 100 654 104 650 110 650 c f 0 g";
  const page = `${banner} ${frame} 200 600 m 200 700 l S ${cells}`;
  expect((await tablesIn(rawPdf([page]))).tables.map((table) => table.text)).toEqual(["North\tOpen\nSouth\tShut"]);
  expect((await tablesIn(rawPdf([`${page} ${circle}`]))).tables).toEqual([]);
});
