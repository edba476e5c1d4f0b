import { expect, test } from "vitest";
import { createEngine, extractPdf } from "../../src/entries/index.ts";
import { hugeGlyphs } from "../support/heavy-pdfs.ts";
import { numberedPdf, rawPdf, show } from "../support/raw-pdf.ts";

const endless = rawPdf(["0 0 m 612 792 l 0 792 l 612 0 l f\n".repeat(100_000)]);

test("the deadline reaches inside a page, and the next document is right", async () => {
  await expect(extractPdf(endless, { mode: "images", timeoutMs: 300 })).rejects.toMatchObject({ code: "timeout" });
  expect((await extractPdf(numberedPdf(1))).text).toContain("Sheet 1 says aaaaa.");
});

test("the deadline reaches inside a text object", async () => {
  await using engine = await createEngine({ workers: 0, timeoutMs: 500 });
  const pdf = await engine.open(hugeGlyphs());
  await expect(pdf.page(1).png({ scale: 1 })).rejects.toMatchObject({ code: "timeout" });
});

test("an abort ends the call", async () => {
  const controller = new AbortController();
  const call = extractPdf(numberedPdf(2000), {
    pages: "1-",
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(call).rejects.toMatchObject({ code: "aborted" });
});

test("a page that passes the memory cap is left out with a warning, and the others are read", async () => {
  await using engine = await createEngine({ workers: 0, maxMemoryMb: 32 });
  const result = await engine.extract(rawPdf([show("Before"), " ".repeat(40_000_000), show("After")]), {
    mode: "text",
  });
  expect(result.pages.map((page) => page.text)).toEqual(["Before", "", "After"]);
  expect(result.warnings).toMatchObject([{ code: "page_unreadable", pages: [2], message: /maxMemoryMb/ }]);
});
