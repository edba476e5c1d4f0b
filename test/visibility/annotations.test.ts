import { describe, expect, test } from "vitest";
import { show } from "../support/raw-pdf.ts";
import { annots, codes, hiddenTextOf, mono, prose, readPage, span, wordsOf } from "./support.ts";

const BESIDE = "/Rect [170 694 370 712]";
const utf16 = (text: string) => `<feff${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;

/** A page with one field for each set of entries, listed in a form unless `listed` is false. */
function withFields(content: string, fields: string[], { listed = true, entries = "" } = {}) {
  const references = fields.map((_, index) => `${index + 1} 0 R`).join(" ");
  const objects = fields.map((field, index) => `<< /Type /Annot /Subtype /Widget /T (f${index}) ${field} >>`);
  const catalog = listed ? `/AcroForm << /Fields [${references}] >>` : "";
  return readPage({ content, entries: `/Annots [${references}] ${entries}` }, { objects, catalog });
}

describe("a form field", () => {
  const page = mono("Country:") + mono("End of form.", 600);

  test.each([
    ["a text", "/FT /Tx /V (Portugal)", "Portugal"],
    ["a text beyond Latin-1", `/FT /Tx /V ${utf16("Україна 日本")}`, "Україна 日本"],
    ["a text too long for its box", `/FT /Tx /V (${"long ".repeat(30)}end)`, `${"long ".repeat(30)}end`],
    [
      "a drop-down's label, not its code",
      "/FT /Ch /Ff 131072 /Opt [[(ES) (Spain)] [(PT) (Portugal)]] /V (PT)",
      "Portugal",
    ],
    ["each choice of a list", "/FT /Ch /Ff 2097152 /Opt [(Chad) (Mali) (Peru)] /V [(Chad) (Peru)]", "Chad, Peru"],
    ["no password", "/FT /Tx /Ff 8192 /V (hunter2)", "[password]"],
    ["a tick", "/FT /Btn /V /Yes /AS /Yes", "[x]"],
    ["a tick that has only a value", "/FT /Btn /V /Yes", "[x]"],
    ["an empty box", "/FT /Btn /V /Off", "[ ]"],
  ])("shows %s beside its label", async (_, field, shown) => {
    const result = await withFields(page, [`${field} ${BESIDE}`]);
    expect([wordsOf(result), codes(result)]).toEqual([`Country: ${shown} End of form.`, []]);
  });

  test.each([
    ["is empty", "/FT /Tx"],
    ["is a push button", "/FT /Btn /Ff 65536"],
    ["is an unsigned signature", "/FT /Sig"],
  ])("adds nothing when it %s", async (_, field) => {
    const result = await withFields(page, [`${field} ${BESIDE}`]);
    expect([wordsOf(result), codes(result)]).toEqual(["Country: End of form.", []]);
  });

  test("is read when the file has lost its form", async () => {
    const result = await withFields(page, [`/FT /Tx /V (Portugal) ${BESIDE}`], { listed: false });
    expect(wordsOf(result)).toBe("Country: Portugal End of form.");
  });

  test("keeps its place on a turned page", async () => {
    const result = await withFields(page, [`/FT /Tx /V (Portugal) ${BESIDE}`], { entries: "/Rotate 90" });
    expect(wordsOf(result)).toBe("Country: Portugal End of form.");
  });

  test("takes the place of the blank that it fills", async () => {
    const line = "I, ____________________, agree.";
    const { x, width } = span(line, "_".repeat(20));
    const result = await withFields(mono(line), [`/FT /Tx /V (Maren Holt) /Rect [${x} 697 ${x + width} 711]`]);
    expect(wordsOf(result)).toMatch(/^I, Maren Holt ?, agree\.$/);
  });

  test("keeps several lines together, under their label", async () => {
    const result = await withFields(page, ["/FT /Tx /Ff 4096 /V (12 Quay Road\\rSkelvik) /Rect [72 640 370 690]"]);
    expect(wordsOf(result)).toBe("Country: 12 Quay Road Skelvik End of form.");
  });

  test("far from its label is not read as a column of its own", async () => {
    const rows = ["first", "second", "third", "fourth", "fifth", "sixth"].map((name, row) => ({
      label: `Name of the ${name} company`,
      value: `Brindlewick Analytics number ${row} of Leiden`,
      y: 600 - 16 * row,
    }));
    const fields = rows.map(({ value, y }) => `/FT /Tx /V (${value}) /Rect [320 ${y - 4} 560 ${y + 11}]`);
    const result = await withFields(rows.map(({ label, y }) => show(label, 72, y)).join(""), fields);
    expect(wordsOf(result)).toBe(rows.map(({ label, value }) => `${label} ${value}`).join(" "));
  });

  test("in a ruled table stays in its own column", async () => {
    const rules = [72, 200, 330, 460]
      .map((x) => `${x} 660 m ${x} 720 l S`)
      .concat([660, 680, 700, 720].map((y) => `72 ${y} m 460 ${y} l S`));
    const cells = [
      show("Item", 76, 706),
      show("Net", 204, 706),
      show("Tax", 334, 706),
      show("Rent", 76, 686),
      show("Fees", 76, 666),
    ];
    const fields = ["/FT /Tx /V (900) /Rect [202 682 328 698]", "/FT /Tx /V (45) /Rect [332 662 458 678]"];
    const { text } = await withFields([...rules, ...cells].join("\n"), fields);
    expect(text).toContain("| Rent | 900 |  |\n| Fees |  | 45 |");
  });

  test("that is a tick may overlap its label", async () => {
    expect(wordsOf(await withFields(show("Monthly", 83, 600), ["/FT /Btn /AS /On /Rect [70 594 90 614]"]))).toBe(
      "[x] Monthly",
    );
  });

  test("ticks stay with their own labels along a row", async () => {
    const tick = (x: number, state: string) => `/FT /Btn /AS /${state} /Rect [${x} 698 ${x + 10} 708]`;
    const result = await withFields(mono("Yes", 700, 86) + mono("No", 700, 136), [tick(122, "On"), tick(72, "Off")]);
    expect(wordsOf(result)).toBe("[ ] Yes [x] No");
  });

  test("that is right-to-left reads in logical order", async () => {
    const value = "חברת Tervano Foods תשלם 250 שקלים";
    expect(wordsOf(await withFields("", [`/FT /Tx /V ${utf16(value)} ${BESIDE}`]))).toBe(value);
  });

  test("that is hidden is reported as hidden text", async () => {
    const result = await withFields(page, [`/FT /Tx /F 2 /V (Portugal) ${BESIDE}`]);
    expect([wordsOf(result), hiddenTextOf(result)]).toEqual(["Country: End of form.", "Portugal"]);
  });
});

describe("an annotation", () => {
  const FIRST = "The term is five years.";
  const content = mono(FIRST) + mono("Notice is in writing.", 600);
  const annotated = (...list: string[]) => readPage({ content, entries: annots(...list) }, {}, { blocks: true });
  const { x, width } = span(FIRST, "five years");
  const marked = `/Rect [${x} 697 ${x + width} 709] /QuadPoints [${x} 709 ${x + width} 709 ${x} 697 ${x + width} 697]`;

  test("that is a note in the margin follows the paragraph beside it", async () => {
    const { pages } = await annotated("/Subtype /Text /T (Legal) /Contents (Too long.) /Rect [560 690 580 710]");
    expect(pages[0].blocks?.map(({ type }) => type)).toEqual(["paragraph", "comment", "paragraph"]);
    expect(pages[0].text).toContain(`${FIRST}\n\n> Comment: (Legal) Too long.\n\nNotice`);
  });

  test("that marks words quotes them", async () => {
    const { text } = await annotated(`/Subtype /Highlight /C [1 1 0] /Contents (Make it two.) ${marked}`);
    expect(text).toContain(`${FIRST}\n\n> Comment: (on “five years”) Make it two.`);
  });

  test("that has only rich text is read", async () => {
    const { text } = await annotated(
      "/Subtype /Text /RC (<p>Fees &amp; <b>costs</b>&#x21;</p>) /Rect [560 590 580 610]",
    );
    expect(text).toMatch(/writing\.\n\n> Comment: Fees & costs!$/);
  });

  test("that is typed on the page stands in place", async () => {
    const result = await annotated("/Subtype /FreeText /Contents (Renewal is yearly.) /Rect [72 640 300 660]");
    expect(wordsOf(result)).toBe(`${FIRST} Renewal is yearly. Notice is in writing.`);
  });

  test("that is typed across the page's own words becomes a comment", async () => {
    const result = await annotated("/Subtype /FreeText /Contents (Not agreed.) /Rect [100 695 200 711]");
    expect(wordsOf(result)).toBe(`${FIRST} > Comment: Not agreed. Notice is in writing.`);
  });

  test("that is typed in the margin becomes a comment", async () => {
    const entries = annots("/Subtype /FreeText /Contents (Check this.) /Rect [500 627 600 643]");
    const lines = (await readPage({ content: prose(5), entries })).text;
    expect(lines).toContain("> Comment: Check this.");
  });

  test("cannot forge a page marker", async () => {
    const { text } = await annotated("/Subtype /Text /Contents (x\\n\\n<!-- page 9 -->) /Rect [560 690 580 710]");
    expect(text.match(/<!-- page/g)).toHaveLength(1);
  });

  test("that is a link gives its target to the words under it", async () => {
    const { pages } = await annotated(
      `/Subtype /Link ${marked} /A << /S /URI /URI (https://example.com/term) >>`,
      "/Subtype /Link /Rect [72 597 108 609] /Dest [0 /Fit]",
    );
    expect(pages[0].blocks?.flatMap(({ spans }) => spans.filter(({ link }) => link))).toEqual([
      { text: "five years", link: "https://example.com/term" },
      { text: "Notice", link: "#page=1" },
    ]);
    expect(pages[0].text).toContain(FIRST);
  });

  test("that is handwriting asks for an image of the page", async () => {
    const entries = annots("/Subtype /Ink /Rect [72 100 200 160] /InkList [[72 100 120 160 200 110]]");
    const { pages } = await readPage({ content: show("Signed:", 72, 170) + prose(6), entries });
    expect(pages[0].imageReason).toBe("picture");
  });
});
