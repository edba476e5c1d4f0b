import { expect, test } from "vitest";
import { createAgentTools } from "../../src/entries/adapters.ts";
import { extractPdf } from "../../src/entries/index.ts";
import { fixturePath } from "../support/fixtures.ts";
import { codesOf, failure, GPT, LOCAL, optionsFor, pagesIn, server } from "../tool/harness.ts";

test("the pdf tool answers before OCR has read a long scan, and the work serves the next question", async () => {
  const gate = Promise.withResolvers();
  const recognitions = [];
  const ocr = async ({ page }) => {
    await gate.promise;
    return [{ text: page === 9 ? "Zebra" : "Nothing", box: { left: 200, top: 200, right: 420, bottom: 240 } }];
  };
  const extract = (input, options) => {
    if (options.ocr) recognitions.push(options);
    return extractPdf(input, options);
  };
  const options = {
    ...optionsFor([GPT], { pdfMaxPages: 2 }),
    workspaceDir: fixturePath("cases"),
    engine: { extract },
    ocr,
  };
  const ask = (maxWaitMs, signal?) =>
    createAgentTools({ ...options, maxWaitMs })
      .find(({ name }) => name === "pdf")
      .execute({ pdf: "scan-12-pages.pdf", pages: "7-10", prompt: "zebra" }, { signal });

  const stop = new AbortController();
  expect((await ask(100, stop.signal)).content[1].text).toMatch(/pages 9-10 could not be compared.*ask again/);
  stop.abort();
  gate.resolve();
  await ask(Infinity);
  expect(server.requests.map(pagesIn)).toEqual([
    [7, 8],
    [7, 9],
  ]);
  expect(recognitions).toHaveLength(1);
});

/** The pdf tool on a scan of 12 pages. Its OCR waits for `release`, having shown a result in which `early` are read. */
function heldOcr(model: string, early: number[] = []) {
  const [gate, shown] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const recognitions = [];
  const words = (page: number) => [{ text: `Zebra${page}`, box: { left: 200, top: 200, right: 420, bottom: 240 } }];
  const ocr = async ({ page }) => words(page);
  const extract = async (input, options) => {
    if (!options.ocr) return extractPdf(input, options);
    recognitions.push(options.pages);
    const [plain, read] = await Promise.all([false, ocr].map((ocr) => extractPdf(input, { ...options, ocr })));
    const pages = plain.pages.map((page, at) => (early.includes(page.number) ? read.pages[at] : page));
    options.onPartial({ ...plain, pages, warnings: [] });
    shown.resolve();
    await gate.promise;
    return read;
  };
  const options = {
    ...optionsFor([model], { pdfMaxPixels: 600_000 }),
    workspaceDir: fixturePath("cases"),
    engine: { extract },
    ocr,
  };
  const ask = (maxWaitMs: number) =>
    createAgentTools({ ...options, maxWaitMs })
      .find(({ name }) => name === "pdf")
      .execute({ pdf: "scan-12-pages.pdf", prompt: "Which animal?" });
  return { ask, shown: shown.promise, release: gate.resolve, recognitions };
}

test.each([GPT, LOCAL])("%s gets the chosen pages as far as OCR has come, and the rest are named", async (model) => {
  const { ask, shown, release, recognitions } = heldOcr(model, [1, 2]);
  await ask(1).catch(() => {});
  await shown;
  server.reset();
  const early = await ask(1500);
  expect(early.content[1].text).toContain("OCR has not yet read pages 3-12");
  expect(server.requests[0].text.match(/Zebra\d+/g)).toEqual(["Zebra1", "Zebra2"]);
  release();
  expect(codesOf(await ask(Infinity))).not.toContain("ocr_incomplete");
  expect(server.requests[1].text).toContain("Zebra12");
  expect(recognitions).toHaveLength(1);
});

test("a model that takes no images is not asked before OCR has read a page", async () => {
  const { ask, release } = heldOcr(LOCAL);
  expect(await failure(ask(1))).toMatchObject({ code: "timeout", message: expect.stringContaining("ask again") });
  expect(server.requests).toEqual([]);
  release();
  await ask(Infinity);
});
