import { expect, test } from "vitest";
import { fixturePath } from "../support/fixtures.ts";
import { numberedPdf, rawPdf, show } from "../support/raw-pdf.ts";
import { ask, CLAUDE, codesOf, failure, GEMINI, GPT, LOCAL, PLAIN, pagesIn, range, server, sizeOf } from "./harness.ts";

const LINE = "The supplier shall deliver the goods to the named place within the agreed period.";
const densePdf = (pages: number) =>
  rawPdf(
    range(1, pages).map((n) =>
      range(1, 30)
        .map((row) => show(`${LINE} ${n}`, 72, 700 - row * 14))
        .join(""),
    ),
  );

test.each([
  [CLAUDE, { maxPdfPages: 25 }, "25 pages"],
  [CLAUDE, { maxRequestMb: 0.02 }, "0.02 MB"],
  [GEMINI, { maxPdfMb: 0.001 }, "0.001 MB for a PDF"],
])("over a limit of %s (%j), the files are extracted, with a warning", async (model, limits, limit) => {
  const providers = { [model.split("/")[0]]: limits };
  const { details } = await ask([model], { pdfs: [numberedPdf(13), numberedPdf(13)], providers });
  expect(details).toMatchObject({ model, native: false, attempts: [] });
  expect(details.warnings[0]).toMatchObject({ code: "extraction_used", message: expect.stringContaining(limit) });
  expect(server.requests).toMatchObject([{ pdfs: [] }]);
});

test("the table's page limits hold for each model, and no page budget applies below them", async () => {
  const pdf = numberedPdf(101);
  expect((await ask(["anthropic/claude-haiku-4-5"], { pdf })).details.native).toBe(false);
  expect((await ask([CLAUDE], { pdf })).details).toMatchObject({ native: true, documents: [{ pages: range(1, 101) }] });
});

test("the pages that a file over a limit left out can be asked for", async () => {
  const providers = { anthropic: { maxPdfPages: 25 } };
  await ask([CLAUDE], { pdf: numberedPdf(26), pages: "26", providers }, { pdfMaxPixels: 10_000 });
  expect(pagesIn(server.requests[0])).toEqual([26]);
});

test.each([
  [{ contextTokens: 20_000 }, 5000],
  [{ contextTokens: 400_000 }, 16_384],
  [{ contextTokens: 20_000, maxOutputTokens: 9000 }, 9000],
])("a built-in provider under %j may answer in %d tokens", async (openai, cap) => {
  await ask([GPT], { providers: { openai } });
  expect(server.requests[0].body.max_output_tokens).toBe(cap);
});

test("images keep to the provider's longest side", async () => {
  await ask([CLAUDE], { pdf: rawPdf([{ content: "0 0 9000 9 re f", size: [9000, 20] }]) }, { pdfMode: "extract" });
  expect(sizeOf(server.requests[0].images[0]).width).toBe(2000);
});

test("images over a server's cap are dropped and named", async () => {
  const pdf = rawPdf(Array(3).fill({ content: "0 0 9 9 re f", size: [50, 50] }));
  const { details } = await ask(
    [LOCAL],
    { pdf },
    { pdfOverflow: "first" },
    { models: { "acme/reader:8b": { images: true, maxImages: 1 } } },
  );
  expect(server.requests[0].images).toHaveLength(1);
  expect(details.warnings).toMatchObject([{ code: "images_dropped", pages: [2, 3] }]);
});

test("what does not fit a declared context is left out and named, and the documents share it", async () => {
  const { details } = await ask(
    [LOCAL],
    { pdfs: [densePdf(10), PLAIN] },
    { pdfOverflow: "first" },
    { contextTokens: 4096 },
  );
  const [{ text, system, body }] = server.requests;
  const [{ pages }, second] = details.documents;
  expect((text.length + system.length) / 4 + body.max_tokens).toBeLessThan(4096);
  expect(pages.length).toBeGreaterThan(0);
  expect(pagesIn({ text })).toEqual([...pages, ...second.pages]);
  expect(details.warnings).toMatchObject([{ code: "context_truncated", pages: range(pages.length + 1, 10) }]);
});

test("a page larger than the context is cut, and a context with no room is an error", async () => {
  expect(codesOf(await ask([LOCAL], { pdf: densePdf(1) }, {}, { contextTokens: 1200 }))).toEqual(["context_truncated"]);
  expect(server.requests[0].text).toContain(LINE);
  expect((await failure(ask([LOCAL], {}, {}, { contextTokens: 300 }))).message).toContain("contextTokens");
});

test("pdfMaxTextChars cuts the text, and the pages seen say so", async () => {
  const result = await ask([LOCAL], { pdf: densePdf(5) }, { pdfMaxTextChars: 4000 });
  expect(codesOf(result)).toEqual(["text_truncated"]);
  expect(result.details.documents[0].pages).toEqual([1, 2]);
});

test("a model that may get no image is said to have missed the scan", async () => {
  const options = { pdf: fixturePath("contract.pdf"), password: "saltgrass", ocr: false };
  const { details } = await ask([LOCAL], options, { pdfOverflow: "first" }, { images: true, maxImages: 0 });
  expect(details.warnings).toContainEqual(expect.objectContaining({ code: "images_dropped", pages: [4] }));
});

test("a Blob that is over the cap is refused unread", async () => {
  const pdf = Object.assign(new Blob([new Uint8Array(2000)]), { arrayBuffer: () => expect.unreachable() });
  expect(await failure(ask([GPT], { pdf, maxBytesMb: 0.001 }))).toMatchObject({ code: "input_too_large" });
});
