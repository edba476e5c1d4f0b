import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Section } from "../../src/model/sections.ts";
import { PREAMBLE, shape, structure } from "./support.ts";

const outline = (source: string) => shape(structure(source).outline);
const letters = (labels: string) => [...labels].map((label) => `(${label}) it keeps the goods dry;`).join("\n");

describe("the numbering", () => {
  test("(i) is a letter after (h), unless (ii) follows", () => {
    expect(outline(`1. Duties:\n${letters("abcdefghij")}`)).toContain("1(h) 1(i) 1(j)");
    expect(outline(`1. Duties:\n${letters("abcdefghi")}\n(ii) and cool;\n${letters("i")}`)).toContain(
      "1(h){1(h)(i) 1(h)(ii)} 1(i)",
    );
  });

  test("a reference at the start of a line is no clause", () => {
    const source =
      "1.1 The fees are set out in Section\n1.3 Schedule prices apply.\n1.2 Tax is added.\nSection 1.3 shall survive.\n1.3 Prices are fixed.";
    const { outline: sections } = structure(source);
    expect(shape(sections)).toBe("1.1 1.2 1.3");
    expect(sections[2].text).toBe("1.3 Prices are fixed.");
  });

  test.each([
    ["with page numbers", "1. Goods 2\n2. Price 2\n3. Term 3"],
    ["without them", "1. Goods\n2. Price\n3. Term"],
  ])("a contents page %s is no clauses", (_, contents) => {
    const body = `# 1. Goods\n${PREAMBLE}\n# 2. Price\n${PREAMBLE}\n# 3. Term\n${PREAMBLE}`;
    expect(outline(`${contents}\n\n${body}`)).toBe("1 2 3");
  });

  test("a numbered list within a clause does not take the next clause's number", () => {
    const source = "1. Goods. These are:\n 1. apples;\n 2. pears.\n2. Price. It is fixed.\n3. Term. One year.";
    expect(outline(source)).toBe("1{1(1) 1(2)} 2 3");
  });

  test("the recitals do not take in the clauses", () => {
    const source =
      "A. One sells fruit.\nB. The other buys it.\n1. Goods. Apples.\n2. Price. Fixed.\n3. Term. One year.\n4. Law. Swiss.";
    expect(outline(source)).toBe("A B 1 2 3 4");
  });

  test("a first sub-clause may run on after the title", () => {
    const found = structure("1. Fees. (a) They are due monthly.\n(b) Tax is added.");
    expect(shape(found.outline)).toBe("1{1(a) 1(b)}");
    expect(found.section("1(a)")?.text).toBe("(a) They are due monthly.");
  });

  test("articles count on through chapters, and sections start again in each article", () => {
    expect(
      outline("# Chapter I\nArticle 1. Aim. Trade.\nArticle 2. Seat. Bern.\n# Chapter II\nArticle 3. Shares. Ten."),
    ).toBe("Chapter I{Article 1 Article 2} Chapter II{Article 3}");
    const bylaws = structure(
      "# ARTICLE ONE\nSection 1. Seat. Bern.\nSection 2. Seal. None.\n# ARTICLE TWO\nSection 1. Meetings. Yearly.",
    );
    for (const ref of ["Article 2, Section 1", "2.1", "Art. II § 1"])
      expect(bylaws.section(ref)?.title).toBe("Meetings");
  });

  test.each([
    [
      "German",
      "# § 1 Gegenstand\n(1) Der Verkäufer liefert.\n(2) Der Käufer zahlt.\n# § 2 Preis\nEr ist fest.",
      "§ 1 Abs. 2",
      "(2) Der Käufer zahlt.",
    ],
    [
      "French",
      "# Article 1er - Objet\nLa vente.\n# Article 2 - Prix\nIl est ferme.",
      "article 1",
      "Article 1er - Objet\nLa vente.",
    ],
    [
      "Spanish",
      "PRIMERA.- Objeto. La venta.\nSEGUNDA.- Precio. Es fijo.",
      "cláusula segunda",
      "SEGUNDA.- Precio. Es fijo.",
    ],
    ["Russian", "Статья 1. Предмет\nа) поставка;\nб) оплата.\nСтатья 2. Цена", "статья 1 (б)", "б) оплата."],
    ["Japanese", "第一条（目的）売買する。\n第二条（代金）固定とする。", "第2条", "第二条（代金）固定とする。"],
    [
      "a language with no word that we know",
      "# Kifungu 1 Bidhaa\nMatunda.\n# Kifungu 2 Bei\nHaibadiliki.",
      "2",
      "Kifungu 2 Bei\nHaibadiliki.",
    ],
  ])("is found in %s", (_, source, ref, text) => {
    expect(structure(source).section(ref)?.text).toBe(text);
  });

  test("every section lies within its parent and after its elder sibling", () => {
    const starts = [
      "1.",
      "2.",
      "3.",
      "1.1",
      "1.2",
      "2.1",
      "(a)",
      "(b)",
      "(i)",
      "(ii)",
      "Article I",
      "Exhibit A",
      "Annex 1",
      "",
      "By:",
    ];
    const line = fc.tuple(
      fc.constantFrom("", "# ", "## ", " "),
      fc.constantFrom(...starts),
      fc.constantFrom("", " Fees", " Fees. (a) Due; (b) paid. 1.2 Tax.", " it is due:", ` ${PREAMBLE}`),
    );
    const check = (sections: readonly Section[], parent?: Section) => {
      for (const [index, section] of sections.entries()) {
        const before = sections[index - 1]?.end ?? parent?.start ?? section.start;
        expect(section.start.block - before.block || section.start.offset - before.offset).toBeGreaterThanOrEqual(0);
        expect(parent?.text ?? section.text).toContain(section.text);
        expect(section.text).not.toBe("");
        check(section.children, section);
      }
    };
    const sources = fc
      .array(line, { maxLength: 14 })
      .map((lines) => lines.map(([lead, ...rest]) => lead + (rest.join("").trim() || "Fees")).join("\n"));
    fc.assert(
      fc.property(sources, (source) => check(structure(source).outline)),
      { seed: 7, numRuns: 400 },
    );
  });
});

describe("section", () => {
  const contract = structure(`Exhibit 10.4
${PREAMBLE}
# ARTICLE I GOODS
1.1 Supply. The Seller shall (a) pack the goods, (b) label them as clause (a) requires, and (c) ship them. It bears the cost.
1.2 Returns. The Buyer may return:
 (a) spoiled goods; and
 (b) late goods.
The Seller pays the freight.
# ARTICLE II PRICE
2.1 Governing Law. Swiss law applies.
IN WITNESS WHEREOF the parties sign.

# EXHIBIT A PRICES
1.1 Apples. Two francs.
1.2 Pears. Three francs.
1.3 Plums. Four francs.`);

  test.each(["1.2(b)", "§ 1.2 (b)", "Section 1.2(B)", "clause 1.2.b", "Article I, Section 1.2(b)"])("%s", (ref) => {
    expect(contract.section(ref)).toMatchObject({ ref: "1.2(b)", text: "(b) late goods.", pages: [1] });
  });

  test.each([
    ["Article 2", "Article II"],
    ["2", "Article II"],
    ["s. 2.1", "2.1"],
    ["cl 1.2(b)", "1.2(b)"],
    ["Ex. A", "Exhibit A"],
    ["governing law", "2.1"],
    ["Section 2.1 (Governing Law)", "2.1"],
    ["1.1", "1.1"],
    ["Section 1.1 of Exhibit A", "Exhibit A, 1.1"],
    ["exhibit a", "Exhibit A"],
    ["1.3", "Exhibit A, 1.3"],
    ["1.2(c)", undefined],
    ["Schedule A", undefined],
    ["Exhibit 10.4", undefined],
    ["", undefined],
  ])("%j means %s", (citation, ref) => {
    expect(contract.section(citation)?.ref).toBe(ref);
  });

  test("finds an item within a sentence, which the outline leaves out", () => {
    expect(contract.section("1.1")?.children).toEqual([]);
    expect(contract.section("1.1(b)")?.text).toBe("(b) label them as clause (a) requires, and");
    expect(contract.section("1.1(c)")?.text).toBe("(c) ship them.");
  });

  test("the text after a list is its parent's, and the signatures are no clause's", () => {
    expect(contract.section("1.2")?.text).toMatch(/pays the freight\.$/);
    expect(contract.section("Article II")?.text).toMatch(/Swiss law applies\.$/);
  });

  test("refuses what is no string", () => {
    expect(() => contract.section(2 as never)).toThrow(expect.objectContaining({ code: "invalid_option" }));
  });
});

test("parts of a schedule that each start again are cited with their part", () => {
  const part = (number: number) => `# Part ${number} Depots\n1. Scope\n1.1 Depot ${number} is served.\n${PREAMBLE}`;
  const found = structure(`${PREAMBLE}\n\n# Schedule 1\n${part(1)}\n${part(2)}`).section(
    "paragraph 1.1 of Part 2 of Schedule 1",
  );
  expect(found).toMatchObject({ ref: "Schedule 1, Part 2, 1.1", text: expect.stringContaining("Depot 2") });
});

describe("a number that is not the one that was meant", () => {
  const clauses = (numbers: string) =>
    numbers
      .split(",")
      .map((number) => `${number} The goods are kept dry.`)
      .join("\n");

  test.each([
    ["l.,2.,3.", "1 2 3"],
    ["9.,1O.,ll.,l2.,13.", "9 10 11 12 13"],
    ["10.1,10.2,1O.3,10.4", "10.1 10.2 10.3 10.4"],
    ["Article 9,Article l0,Article 11", "Article 9 Article 10 Article 11"],
    ["(j),(k),(1),(m)", "(j) (k) (l) (m)"],
    ["(j),(k),(l),(m)", "(j) (k) (l) (m)"],
    ["(j),(k),(1),(2),(l)", "(j) (k){(k)(1) (k)(2)} (l)"],
    ["1.,2.,8.,4.,5.", "1 2 3 4 5"],
    ["6.01,6.02,5.03,6.04", "6.01 6.02 6.03 6.04"],
    ["1.,2.,2.,4.", "1 2 3 4"],
    ["1.,2.,2.,3.", "1 2 2 3"],
    ["1.,2.,4.,5.", "1 2 4 5"],
    ["1.,2.,l7.,3.", "1 2 3"],
  ])("%s is read as %s", (numbers, expected) => {
    expect(outline(clauses(numbers))).toBe(expected);
  });

  test("stays as printed in the text", () => {
    expect(structure(clauses("11.,l2.,13.")).section("12")?.text).toBe("l2. The goods are kept dry.");
  });
});

describe("an amendment", () => {
  const amendment = (second: string) => `1. Terms. They keep their meanings.\n2. ${second}\n3. Law. Swiss law applies.`;

  test.each([
    "Clause 2 now says:\n“2.1 Fees. They are “net” sums.\n2.2 Tax. It is added to:\n(a) fees; and\n(b) costs.”",
    'Clause 7 now says:\n"7.1 Fees. They are due.\n"7.2 Tax. It is added.\n7.3 Costs. They are shared."',
    "Section 7 is amended to read as follows:\n7.1 Fees. They are:\n(a) due; and\n(b) net.\n7.2 Tax. It is added.",
    "Section 7.1 is deleted and replaced with the following:\n(a) Fees are due.\n(b) Tax is added.",
  ])("does not own the clauses that it quotes: %j", (second) => {
    const found = structure(amendment(second));
    expect(shape(found.outline)).toBe("1 2 3");
    expect(found.section("2")?.text).toBe(`2. ${second}`);
  });

  test("owns its list of changes", () => {
    expect(outline(amendment("Section 7 is amended as follows:\n(a) Fees rise.\n(b) Tax falls."))).toBe(
      "1 2{2(a) 2(b)} 3",
    );
  });

  test("keeps its clauses after a quotation that is never closed", () => {
    expect(outline(amendment("Clause 7 now says:\n“7.1 Fees. They are called “Fees”"))).toBe("1 2 3");
  });

  test("that restates a whole agreement has that agreement's clauses", () => {
    const recitals = "A. One sells fruit.\nB. Every section of their contract is restated to read as follows:";
    expect(outline(`${recitals}\n1. Goods. Apples.\n2. Price. Fixed.\n3. Term. One year.`)).toMatch(/1.*2.*3/);
  });
});
