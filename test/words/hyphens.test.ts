import { describe, expect, test } from "vitest";
import { extractPdf } from "../../src/entries/index.ts";
import { rawPdf, show } from "../support/raw-pdf.ts";
import { textOf } from "./support.ts";

const LEAD = "Each of the parties to this deed has agreed to the";

function wrapped(before: string, after: string) {
  return show(`${LEAD} ${before}`, 72, 500, 10, "F4") + show(`${after} as set out below.`, 72, 487, 10, "F4");
}

describe.each(["markdown", "text"] as const)("in %s", (format) => {
  const read = (...pages: string[]) => textOf(rawPdf(pages), format);

  test.each([
    ["compen-", "sation", "compensation"],
    ["TERMI-", "NATION", "TERMINATION"],
    ["self-", "insured", "self-insured"],
    ["royalty-", "free", "royalty-free"],
    ["Anglo-", "Dutch", "Anglo-Dutch"],
    ["e-", "mail", "e-mail"],
    ["state-of-", "the-art", "state-of-the-art"],
    ["INV-20-", "77", "INV-20-77"],
    ["pre-", "and post-closing", "pre- and post-closing"],
  ])("%s %s", async (before, after, expected) => {
    expect(await read(wrapped(before, after))).toContain(`the ${expected} as`);
  });

  test("another page's spelling decides, either way", async () => {
    const broken = wrapped("sub-", "licensee");
    expect(await read(broken, show("It may sub-license.", 72, 400))).toContain("the sub-licensee as");
    expect(await read(broken, show("Sublicenses end.", 72, 400))).toContain("the sublicensee as");
    expect(await read(wrapped("non-", "profit"), show("A nonprofit.", 72, 400))).toContain("the nonprofit as");
  });

  test("halves that the document uses as words keep their hyphen", async () => {
    const page = wrapped("purchase-", "money");
    expect(await read(page, show("The money for the purchase.", 72, 400))).toContain("purchase-money");
  });

  test("a long document that breaks no other word keeps its hyphens", async () => {
    const filler = (page: number) =>
      Array.from({ length: 50 }, (_, row) =>
        show(`${"abcdefgh"[page].repeat(4)} ${LEAD} and so on`, 72, 720 - 13 * row, 10),
      );
    const pages = Array.from({ length: 5 }, (_, page) => filler(page).join(""));
    expect(await read(wrapped("hold-", "harmless"), ...pages)).toContain("hold-harmless");
  });
});

test("blocks and their spans hold the settled text", async () => {
  const { pages } = await extractPdf(rawPdf([wrapped("compen-", "sation")]), { mode: "text", blocks: true });
  const text = `${LEAD} compensation as set out below.`;
  expect(pages[0].blocks).toMatchObject([{ text, spans: [{ text }] }]);
});

test("a table's cells and its own text are settled alike", async () => {
  const grid =
    [500, 470, 440].map((y) => `72 ${y} m 272 ${y} l S `).join("") +
    [72, 172, 272].map((x) => `${x} 440 m ${x} 500 l S `).join("");
  const cells =
    show("Item", 76, 488) +
    show("Cap", 176, 488) +
    show("Compen-", 76, 458) +
    show("sation", 76, 445) +
    show("900", 176, 458);
  const { pages } = await extractPdf(rawPdf([grid + cells]), { mode: "text", blocks: true });
  expect(pages[0].blocks).toMatchObject([{ type: "table", text: "Item\tCap\nCompensation\t900" }]);
  expect(pages[0].text).toContain("| Compensation | 900 |");
});
