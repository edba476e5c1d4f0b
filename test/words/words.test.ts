import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GlyphFlag } from "../../src/model/page-content.ts";
import { joinInlines, toInline } from "../../src/page/text/inline.ts";
import { findWords } from "../../src/page/text/words.ts";
import { fixture } from "../support/fixtures.ts";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";
import { contentOf, lineOf, mappedPdf, never, pageOf } from "./support.ts";

const text = (operators: string, font = "F1") => `BT /${font} 10 Tf 72 700 Td ${operators} ET\n`;
/** In Courier at 10 pt, each character is 6 pt wide. */
const typed = (characters: string, column: number, y = 700) => show(characters, 72 + 6 * column, y, 10, "F4");
const turned = (words: string, degrees: number, x: number, y: number, size = 10) => {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180).toFixed(4));
  return `BT /F4 ${size} Tf ${cos} ${sin} ${-sin} ${cos} ${x} ${y} Tm (${words}) Tj ET\n`;
};

describe("gaps", () => {
  test.each([
    ["kerning", "[(W) 80 (a) -60 (iver of) ( cl) -70 (aims)] TJ", "Waiver of claims"],
    ["no space characters", "[(net) -220 (thirty) -180 (days)] TJ", "net thirty days"],
    ["a space that takes no room", "[(confi ) 278 (dential terms)] TJ", "confidential terms"],
    ["tight tracking", "-0.9 Tc -1 Tw (END OF TERM) Tj", "END OF TERM"],
    ["letter-spacing", "3 Tc (TERMS OF SALE) Tj", "TERMS OF SALE"],
    ["letter-spaced figures", "3 Tc (INVOICE NO. 2026-00153 4,250.00) Tj", "INVOICE NO. 2026-00153 4,250.00"],
    ["letter-spaced years", "3 Tc (2026 2027) Tj", "2026 2027"],
    ["spaced figures after a label", "[(N) -300 (e) -300 (t) -300 (1) -300 (5) -300 (2) -300 (9)] TJ", "N e t 1 5 2 9"],
    ["letter-spacing of just the least space", "/F4 10 Tf 1.5 Tc (12.50) Tj", "12.50"],
    ["letter-spacing without space characters", "3 Tc [(TERMS) -400 (APPLY)] TJ", "TERMS APPLY"],
    ["typed letter-spacing", "(the W I T N E S S E T H clause) Tj", "the WITNESSETH clause"],
    ["single letters", "(grades A B C D E F G and X X X X X X X) Tj", "grades A B C D E F G and X X X X X X X"],
    ["single figures", "[(1) -300 (5) -300 (2) -300 (9) -300 (4)] TJ", "1 5 2 9 4"],
    ["a formula", "[(x) -280 (=) -280 (a) -280 (b) -280 (c)] TJ", "x = a b c"],
  ])("%s", (_, operators, expected) => {
    expect(lineOf(text(operators))).toBe(expected);
  });

  test("an OCR layer's spaces count, even where its words touch", () => {
    expect(lineOf(text("3 Tr [(annual ) 278 (rent)] TJ"))).toBe("annual rent");
  });

  test("words do not depend on the order in which their glyphs are drawn", () => {
    const lines = ["Goods travel at the buyer's risk", "until 12 noon on delivery day"];
    const glyphs = lines.flatMap((line, row) =>
      [...line].flatMap((character, column) => (character === " " ? [] : typed(character, column, 700 - 14 * row))),
    );
    const property = fc.property(fc.shuffledSubarray(glyphs, { minLength: glyphs.length }), (shuffled) => {
      const words = pageOf(shuffled.join("")).words.toSorted((a, b) => a.baseline - b.baseline || a.left - b.left);
      expect(words.map((word) => word.text).join(" ")).toBe(lines.join(" "));
    });
    fc.assert(property, { seed: 4, numRuns: 15 });
  });

  test("a letter that one text object prints twice is read once", () => {
    expect(lineOf(text("[(Fe) 556 (ee due)] TJ"))).toBe("Fee due");
  });

  test("a text printed over another is not shuffled into it", () => {
    const { words } = pageOf(typed("xxxxxxxxxxxx", 0) + typed("elsewhere", 0, 600) + typed("Orvane", 2));
    expect(words.map((word) => word.text)).toEqual(["xxxxxxxxxxxx", "elsewhere", "Orvane"]);
  });
});

describe("characters", () => {
  test("accents printed over letters join them, and those beside letters do not", () => {
    expect(lineOf(text("[(caf) -110 (\\264) 445 (e na) (\\250) 305 (ive x^2 `a`)] TJ"))).toBe("café naïve x^2 `a`");
    expect(lineOf(text("[(fac) 420 (\\270) -87 (ade)] TJ"))).toBe("façade");
  });

  test.each([
    ["Symbol", { a: "\uf0b7", b: "\uf0b3", c: "\uf06d" }, "• ≥ μ"],
    ["Wingdings-Regular", { a: "\uf0a7", b: "\uf0fe", c: "ü" }, "▪ ☑ ✓"],
    ["Minion", { a: "\uf761", b: "\uf737", c: "\uf8ea" }, "a 7 ™"],
    ["Icons", { a: "\uf0b7", b: "\uf041", c: "ü" }, "• \uf041 ü"],
  ])("private characters of %s", (name, map, expected) => {
    expect(lineOf(mappedPdf(map, text("[(a) -900 (b) -900 (c)] TJ", "M"), name))).toBe(expected);
  });

  test("a soft hyphen counts only where it is drawn", () => {
    expect(lineOf(mappedPdf({ "-": "\u00ad" }, text("[(co-owner lia-) 333 (bility)] TJ", "M")))).toBe(
      "co-owner liability",
    );
  });

  test("unseen characters are dropped and counted, but the non-joiner stays", () => {
    const page = pageOf(mappedPdf({ x: "\u202e", y: "\u{e0041}", z: "\u200c" }, text("(x y Aufzlage) Tj", "M")));
    expect(page.words.map((word) => word.text)).toEqual(["Auf\u200clage"]);
    expect(page.dropped.blank).toBe(2);
  });

  test.each([
    ["presentation forms", { a: "\ufeb3", b: "\ufefc", c: "\ufee1" }, "سلام"],
    ["a ligature mapped to two letters", { a: "س", b: "لا", c: "م" }, "سلام"],
    ["another ligature", { a: "ع", b: "لم", c: "ي" }, "علمي"],
  ])("Arabic in %s", (_, map, expected) => {
    expect(lineOf(mappedPdf(map, text("(cba) Tj", "M")))).toBe(expected);
  });
});

test("digits grouped by a space stay one number in a right-to-left line", () => {
  expect(lineOf(mappedPdf({ a: "א", b: "ב" }, text("(ab 12 500 ba) Tj", "M")))).toBe("אב 12 500 בא");
});

test("an OCR layer that draws Hebrew mirrored is read upright, and in order", () => {
  const word = (letters: string, x: number) => `BT 3 Tr /M 10 Tf -1 0 0 1 ${x} 700 Tm (${letters} ) Tj ET `;
  const bytes = mappedPdf({ a: "א", b: "ב", d: "ד" }, word("abd", 300) + word("ba", 280));
  expect(lineOf(bytes)).toBe("אבד בא");
  expect(pageOf(bytes).words[0].baseline).toBe(92);
});

test("a tick box keeps its shape in a right-to-left line", () => {
  const content = contentOf(mappedPdf({ a: "א", b: "ב" }, text("(ba [ ]) Tj", "M")));
  for (const index of [2, 3]) {
    content.glyphs.code[index] = "[]".charCodeAt(index - 2);
    content.glyphs.flags[index] |= GlyphFlag.SYMBOL;
  }
  expect(toInline([findWords(content, never).words]).text).toBe("[ ] אב");
});

describe("fonts", () => {
  const withFont = (objects: (string | Buffer)[], operators: string) =>
    rawPdf([{ content: "/X Do", resources: "/XObject << /X 1 0 R >>" }], {
      objects: [
        stream(
          `BT 72 700 Td ${operators} ET`,
          "/Subtype /Form /BBox [0 0 612 792] /Resources << /Font << /T 2 0 R >> >>",
        ),
        ...objects,
      ],
    });

  test("a Type 3 font is measured, whatever size it states", () => {
    const font =
      "<< /Subtype /Type3 /FontBBox [0 -20 50 60] /FontMatrix [1 0 0 1 0 0] /FirstChar 97 /LastChar 97 /Widths [42] /Encoding << /Differences [97 /a] >> /CharProcs << /a 3 0 R >> /Type /Font >>";
    const { words } = pageOf(
      withFont([font, stream("42 0 4 0 38 38 d1 4 0 34 38 re f")], "/T 0.12 Tf [(aa) -2000 (a) -28000 (aa)] TJ"),
    );
    expect(words.map((word) => word.text)).toEqual(["aaa", "aa"]);
    expect(words[0].size).toBeCloseTo(9.6);
  });

  test("a font that claims five lines of height gets boxes of one", () => {
    const descriptor = "<< /FontName /Tall /Flags 32 /Ascent 3100 /Descent -2400 /FontBBox [-1000 -2400 2000 3100] >>";
    const font = `<< /Type /Font /Subtype /TrueType /BaseFont /Tall /FontDescriptor ${descriptor} >>`;
    const [word] = pageOf(withFont([font], "/T 10 Tf (Term) Tj")).words;
    expect(word.bottom - word.top).toBeCloseTo(12);
  });

  test("an embedded font with a made-up name is bold if its file says so", () => {
    const original = Buffer.from(fixture("words/latin-chromium.pdf")).toString("latin1");
    const renamed = original
      .replaceAll("DejaVuSerif-Bold", "CIDFontF2xxxxxxx")
      .replaceAll("DejaVuSerif", "CIDFontF1xx");
    const bold = pageOf(new Uint8Array(Buffer.from(renamed, "latin1"))).words.filter((word) => word.bold);
    expect(bold.map((word) => [word.text, word.font.name])).toEqual([["buyer", "CIDFontF2xxxxxxx"]]);
  });
});

describe("bold", () => {
  const bold = (content: string) => pageOf(content).words.map((word) => [word.text, word.bold]);

  test("by font, by stroke and by a second print", () => {
    expect(bold(show("One", 72, 700, 10, "F2") + show("Two", 72, 680))).toEqual([
      ["One", true],
      ["Two", false],
    ]);
    expect(bold(text("2 Tr (Stroked) Tj"))).toEqual([["Stroked", true]]);
    expect(bold(show("Twice", 72) + show("Twice", 72.3))).toEqual([["Twice", true]]);
    expect(bold(show("Same", 72) + show("Same", 72))).toEqual([["Same", false]]);
  });

  test("a second print that comes much later is dropped and counted", () => {
    const between = Array.from({ length: 8 }, (_, row) => typed("x", 0, 600 - 20 * row)).join("");
    const page = pageOf(typed("Full fee", 0) + between + typed("Full fee", 0.05));
    expect(page.words.filter((word) => word.bold).map((word) => word.text)).toEqual(["Full", "fee"]);
    expect(page.words).toHaveLength(10);
    expect(page.dropped.overprinted).toBe(7);
  });
});

describe("superscripts", () => {
  const raised = (mark: string) => `/F1 6 Tf 4 Ts (${mark}) Tj /F1 10 Tf 0 Ts`;

  test.each([
    [`(EUR 250) Tj ${raised("12")} (, net) Tj`, "EUR 250¹², net"],
    [`${raised("3")} (15 days) Tj`, "³ 15 days"],
    [`(the 2) Tj ${raised("nd")} ( payment) Tj ${raised("a")}`, "the 2nd payment a"],
    ["(rate 40) Tj 4 Ts (7) Tj", "rate 40⁷"],
  ])("%s", (operators, expected) => {
    expect(lineOf(text(operators))).toBe(expected);
  });

  test("a mark takes the baseline of its word", () => {
    const [word, mark] = pageOf(text(`(fee) Tj ${raised("1")}`)).words;
    expect(mark).toMatchObject({ superscript: true, attached: true, baseline: word.baseline });
  });
});

describe("angles", () => {
  test("a sideways page is turned upright with its shapes, and boxes map back", () => {
    const page = pageOf(`${turned("Annex C", 90, 100, 200)} 102 200 1 42 re f`);
    expect([page.width, page.height]).toEqual([792, 612]);
    expect(page.words[0]).toMatchObject({ text: "Annex", left: 200, baseline: 100 });
    expect(page.shapes[0]).toMatchObject({ left: 200, right: 242, top: 102, bottom: 103 });
    expect(page.toDisplay(page.shapes[0])).toEqual({ left: 102, right: 103, top: 550, bottom: 592 });
  });

  test("a watermark and a margin note come back apart", () => {
    const body = typed("The tenant pays the rent monthly in advance", 0, 400);
    const page = pageOf(turned("NOT FINAL", 40, 80, 330, 40) + body + turned("Ref 7 of 9", 90, 30, 380));
    expect(toInline([page.words]).text).toBe("The tenant pays the rent monthly in advance");
    expect(page.turned.map((line) => [line.angle, toInline([line.words]).text])).toEqual([
      [270, "Ref 7 of 9"],
      [320, "NOT FINAL"],
    ]);
    expect(page.turned[0]).toMatchObject({ top: 352, bottom: 412 });
  });

  test("the lines of a skewed scan stay in the body", () => {
    const page = pageOf(turned("first line", 1, 72, 700) + turned("second line", 2, 72, 680) + typed("third", 0, 660));
    expect([page.words.length, page.turned.length]).toEqual([5, 0]);
  });

  test("letters round a seal make one line", () => {
    const letters = [..."NOTARY PUBLIC"].map((letter, at) => {
      const angle = 60 - at * 10;
      const radians = (angle * Math.PI) / 180;
      return letter === " " ? "" : turned(letter, angle, 300 - 35 * Math.sin(radians), 300 + 35 * Math.cos(radians));
    });
    const page = pageOf(typed("Signed before me on this day", 0) + letters.join(""));
    expect(page.turned.map((line) => toInline([line.words]).text)).toEqual(["NOTARY PUBLIC"]);
    expect(page.words).toHaveLength(6);
  });
});

describe("spans", () => {
  /** `marks` has a letter under each glyph that is struck, hidden or linked. */
  function marked(line: string, marks: string) {
    const content = contentOf(rawPdf([typed(line, 0)]));
    const linked = content.runs.push({ ...content.runs[0], link: "https://example.com/terms" }) - 1;
    [...marks]
      .filter((_, at) => line[at] !== " ")
      .forEach((mark, index) => {
        if (mark === "l") content.glyphs.run[index] = linked;
        else if (mark !== " ") content.glyphs.flags[index] |= mark === "s" ? GlyphFlag.STRUCK : GlyphFlag.HIDDEN;
      });
    const { text, spans } = toInline([findWords(content, never).words]);
    return { text, spans };
  }

  test("struck text does not fuse with the new text, and is not in force", () => {
    expect(marked("in 9030 days or more.", "   ss        ss ssss")).toEqual({
      text: "in 30 days .",
      spans: [
        { text: "in " },
        { text: "90 ", struck: true },
        { text: "30 days " },
        { text: "or more", struck: true },
        { text: "." },
      ],
    });
  });

  test("an edit or a hidden letter inside a word does not break the word", () => {
    expect(marked("$9030 and 1,2500 terxm", " ss         s       h ").text).toBe("$30 and 1,500 term");
    expect(marked("125", " s ").spans).toEqual([{ text: "1" }, { text: "2", struck: true }, { text: "5" }]);
  });

  test("a link covers its own glyphs only", () => {
    expect(marked("(our terms) x", " lll lllll  h")).toEqual({
      text: "(our terms)",
      spans: [
        { text: "(" },
        { text: "our terms", link: "https://example.com/terms" },
        { text: ") " },
        { text: "x", hidden: true },
      ],
    });
  });

  test.each([
    ["ends here", "and goes on", "ends here and goes on"],
    ["from 2031–", "2034", "from 2031–2034"],
    ["a dash -", "apart", "a dash - apart"],
    ["契約期", "間は", "契約期間は"],
    ["계약", "기간은", "계약 기간은"],
  ])("%s joins %s", (first, second, expected) => {
    const inline = (words: string) => ({ text: words, spans: [{ text: words }], lines: [] });
    expect(joinInlines(inline(first), inline(second))).toEqual(inline(expected));
  });
});

test("each glyph is in one word, or is counted as dropped", () => {
  const piece = fc.record({
    words: fc.stringMatching(/^[a-e1^x y-]{1,12}$/),
    angle: fc.constantFrom(0, 0, 0, 1, 45, 90, 180),
    x: fc.integer({ min: 100, max: 130 }),
    y: fc.integer({ min: 400, max: 412 }),
    size: fc.constantFrom(6, 10, 10, 30),
  });
  const map = { a: "א", b: "\u05b8", c: "契", d: "\u0301", x: "\u200b", y: "\u00ad" };
  const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
    const drawn = pieces.map(({ words, angle, x, y, size }) => turned(words, angle, x, y, size).replace("F4", "M"));
    const content = contentOf(mappedPdf(map, drawn.join("")));
    const { words, turned: lines, dropped } = findWords(content, never);
    const all = [...words, ...lines.flatMap((line) => line.words)];
    expect(all.reduce((sum, word) => sum + word.glyphs, dropped.blank + dropped.overprinted)).toBe(
      content.glyphs.count,
    );
    for (const word of all) expect(word.text).toMatch(/^\S+$/);
    for (const word of all) expect(word.left + word.top + word.right + word.bottom + word.baseline).not.toBeNaN();
    expect(toInline([all]).text.replaceAll(" ", "").length).toBe(all.reduce((sum, word) => sum + word.text.length, 0));
  });
  fc.assert(property, { seed: 4, numRuns: 50 });
});
