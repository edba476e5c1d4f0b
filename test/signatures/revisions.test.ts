import { expect, test, vi } from "vitest";
import { createEngine, extractPdf } from "../../src/entries/index.ts";
import * as rendering from "../../src/pdfium/render.ts";
import { timestamp } from "../support/cms.ts";
import { show, stream } from "../support/raw-pdf.ts";
import { agreement, feePage, GrowingPdf } from "../support/signed-pdf.ts";

vi.mock("../../src/pdfium/render.ts", { spy: true });

const engine = await createEngine({ workers: 0 });
const read = ({ bytes }: GrowingPdf, options = {}) => extractPdf(bytes, { engine, mode: "text", ...options });
const warningOf = ({ warnings }, wanted = "changed_after_signing") => warnings.find(({ code }) => code === wanted);
const OVER_TEXT = "70 714 270 734";
const BELOW = "70 100 270 120";

function withField(pdf: GrowingPdf, page: number, rect: string, entries: string) {
  const [field, look] = [pdf.annotate(page, true), pdf.reserve()];
  const widget = `<< /Subtype /Widget /T (f${field}) /Rect [${rect}] /AP << /N ${look} 0 R >> ${entries} >>`;
  return pdf.update({ [field]: widget, [look]: pdf.appearance("Nothing is owed.") });
}

const CHANGES: Record<string, [(pdf: GrowingPdf) => unknown, number[]]> = {
  "a comma that becomes a point": [(pdf) => pdf.rewrite(2, feePage("EUR 7.500")), [2]],
  "a line drawn beside the same words": [(pdf) => pdf.rewrite(2, `${feePage("EUR 7,500")} 70 300 m 90 300 l S`), [2]],
  "a font that draws other digits": [
    (pdf) =>
      pdf.update({
        3: "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [55 /nine] >> >>",
      }),
    [2],
  ],
  "a comment that shows only when opened": [
    (pdf) => pdf.update({ [pdf.annotate(3)]: "<< /Subtype /Square /Rect [0 0 0 0] /Contents (Void) >>" }),
    [3],
  ],
  "a form field": [(pdf) => withField(pdf, 3, BELOW, "/FT /Tx /V (Nothing is owed.)"), [3]],
  "an unsigned signature field over the text": [(pdf) => withField(pdf, 2, OVER_TEXT, "/FT /Sig"), [2]],
  "another look for the signature itself": [
    (pdf) => pdf.update({ [pdf.reserve() - 1]: pdf.appearance("Nothing is owed.") }),
    [1],
  ],
  "a page put in": [(pdf) => pdf.update(pdf.newPage(show("No fee is owed."), 1)), [2]],
  "two pages swapped": [(pdf) => pdf.pages.push(...pdf.pages.splice(1, 1)) && pdf.update(), [2, 3]],
};

test.each(Object.entries(CHANGES))("%s is a change after signing", async (_, [change, pages]) => {
  const pdf = agreement().sign({ rect: BELOW });
  change(pdf);
  const result = await read(pdf, { pages: [1] });
  expect(result.signatures).toMatchObject([{ intact: true, coversWholeFile: false, changedSince: { pages } }]);
  expect(warningOf(result).pages).toEqual(pages);
});

test("so is a page taken out", async () => {
  const pdf = agreement().sign();
  pdf.pages.pop();
  const result = await read(pdf.update());
  expect(result.signatures[0].changedSince).toEqual({ pages: [], removedPages: 1 });
  expect(warningOf(result).message).toContain("1 page was removed");
});

test("taking the form away does not hide a signature that still shows", async () => {
  const pdf = agreement().sign({ rect: BELOW }).rewrite(2, feePage("EUR 9,500"));
  expect(warningOf(await read(pdf.update({ 1: "<< /Type /Catalog /Pages 2 0 R >>" }))).pages).toEqual([2]);
});

test("so is a layer that is switched on", async () => {
  const pdf = agreement();
  const [layer, note, look] = [pdf.reserve(), pdf.annotate(2), pdf.reserve()];
  pdf.catalog = `/OCProperties << /OCGs [${layer} 0 R] /D << /OFF [${layer} 0 R] >> >>`;
  const stamp = `<< /Subtype /Stamp /Rect [${OVER_TEXT}] /OC ${layer} 0 R /AP << /N ${look} 0 R >> >>`;
  pdf
    .update({ [layer]: "<< /Type /OCG /Name (L) >>", [note]: stamp, [look]: pdf.appearance("Nothing is owed.") })
    .sign();
  pdf.catalog = `/OCProperties << /OCGs [${layer} 0 R] /D << >> >>`;
  expect(warningOf(await read(pdf.update())).pages).toEqual([2]);
});

const DRAWINGS: Record<string, (pdf: GrowingPdf) => unknown> = {
  "a visible signature": (pdf) => pdf.sign({ rect: "300 100 500 120" }),
  "a signature that writes a new term on blank paper": (pdf) =>
    pdf.sign({ rect: "70 690 270 710", drawing: show("The fee is waived.", 2, 6) }),
  "a pen stroke across the text, in a nested field": (pdf) =>
    pdf.sign({ rect: OVER_TEXT, nested: true, drawing: "0 0 .7 RG 1.5 w 5 2 m 40 40 60 -20 90 16 c 190 6 l S" }),
  "a signer's name across the text": (pdf) => pdf.sign({ rect: OVER_TEXT, drawing: show("Digitally signed", 9, 9, 9) }),
  "an unsigned signature field with words in it": (pdf) => withField(pdf, 1, "70 300 270 320", "/FT /Sig"),
};

test.each(Object.entries(DRAWINGS))("%s is no change, but its page is named as unchecked", async (_, add) => {
  const pdf = agreement().sign({ rect: BELOW });
  add(pdf);
  const result = await read(pdf);
  expect(result.signatures[0].changedSince).toEqual({ pages: [], removedPages: 0 });
  expect(warningOf(result)).toBeUndefined();
  expect(warningOf(result, "signature_unchecked")).toMatchObject({
    pages: [1],
    message: expect.stringContaining("a signature field was put or drawn on page 1"),
  });
});

const HARMLESS: Record<string, (pdf: GrowingPdf) => unknown> = {
  "an invisible signature": (pdf) => pdf.sign(),
  "an empty field for the next signer": (pdf) =>
    pdf.update({ [pdf.annotate(3, true)]: `<< /Subtype /Widget /FT /Sig /T (next) /Rect [${BELOW}] >>` }),
  "a timestamp": (pdf) => pdf.sign({ format: "ETSI.RFC3161", make: timestamp }),
  "validation data": (pdf) => {
    const list = pdf.reserve();
    pdf.catalog = `/DSS << /CRLs [${list} 0 R] >>`;
    pdf.update({ [list]: stream("a revocation list") });
  },
  "a page written again as it was": (pdf) => pdf.rewrite(2, `q ${feePage("EUR 7,500")} Q`),
};

test.each(Object.entries(HARMLESS))("%s is none", async (_, add) => {
  const pdf = agreement().sign({ rect: BELOW });
  add(pdf);
  const result = await read(pdf);
  expect(result.signatures[0]).toMatchObject({ coversWholeFile: false, changedSince: { pages: [], removedPages: 0 } });
  expect([warningOf(result), warningOf(result, "signature_unchecked")]).toEqual([undefined, undefined]);
});

const FEE = show("EUR 3,500", 72, 720);
const SCANNED_FEE = `q 48 0 0 8 72 720 cm BI /W 24 /H 1 /BPC 1 /IM true /F /AHx ID 5A6B55> EI Q`;
const WHITE = "1 g 0 0 200 20 re f 0 g ";

test.each([
  ["whites out a fee", FEE, WHITE, [1]],
  ["blacks out a fee", FEE, "0 0 200 20 re f", [1]],
  ["prints another fee", FEE, WHITE + show("EUR 9,500", 2, 6), [1]],
  ["makes an 8 of a 3", FEE, show("8", 28.28, 6), [1]],
  ["whites out a scanned fee", SCANNED_FEE, WHITE, [1]],
  ["covers a line to sign on", `${show("_".repeat(20))} ${show(". ".repeat(9), 200)} 72 716 150 16 re S`, WHITE, []],
])("a further signature that %s", async (_, content, drawing, pages) => {
  const result = await read(new GrowingPdf([content]).sign().sign({ rect: OVER_TEXT, drawing }), { pages: [] });
  expect(result.signatures.map(({ changedSince }) => changedSince.pages)).toEqual([pages, []]);
});

test.each([
  ["one digit", "EUR 17,500", "99 719.5 102.5 728.5"],
  ["a decimal point", "EUR 3.500", "105 719.5 107 722"],
])("a further signature as small as %s cannot hide it", async (_, fee, rect) => {
  const result = await read(new GrowingPdf([show(fee)]).sign().sign({ rect, drawing: WHITE }), { pages: [] });
  expect(warningOf(result).pages).toEqual([1]);
});

test("each signature has its own changes, and its revision is a PDF", async () => {
  const pdf = agreement().sign().rewrite(2, feePage("EUR 9,500")).sign();
  const result = await read(pdf);
  expect(result.signatures.map(({ changedSince }) => changedSince.pages)).toEqual([[2], []]);
  expect(warningOf(result).message).toContain("After signature 1 of 2, page 2");
  expect((await extractPdf(pdf.bytes.subarray(0, result.signatures[0].signedLength))).text).toContain("7,500");
});

test("only pages whose objects differ are drawn", async () => {
  const pdf = new GrowingPdf(Array.from({ length: 60 }, (_, page) => feePage(`EUR ${page}`)))
    .sign()
    .rewrite(41, feePage("EUR 0"));
  vi.mocked(rendering.renderPage).mockClear();
  expect(warningOf(await read(pdf, { pages: [] })).pages).toEqual([41]);
  expect(vi.mocked(rendering.renderPage).mock.calls.map(([page]) => page.number)).toEqual([41, 41]);
});

test("a page that cannot be compared is said to be so, and the text is read", async () => {
  const pdf = agreement()
    .sign()
    .rewrite(3, show("x".repeat(500)));
  await using limited = await createEngine({ workers: 0, maxGlyphsPerPage: 100 });
  const result = await read(pdf, { engine: limited });
  expect(result.text).toContain("7,500");
  expect(result.signatures[0]).not.toHaveProperty("changedSince");
  expect(warningOf(result, "signature_unchecked").message).toContain("kept some pages from being compared");
});
