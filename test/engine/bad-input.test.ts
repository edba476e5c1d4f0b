import { describe, expect, test } from "vitest";
import { extractPdf, PdfFormatError, PdfPageRangeError, PdfSourceError } from "../../src/entries/index.ts";
import { fixture, fixturePath } from "../support/fixtures.ts";
import { numberedPdf, rawPdf } from "../support/raw-pdf.ts";

const failure = (...args: Parameters<typeof extractPdf>) =>
  extractPdf(...args).then(
    () => undefined,
    (error) => error,
  );

describe("input that cannot be read", () => {
  test.each([
    ["empty-file.pdf", "empty", /empty/],
    ["html-error-page.pdf", "not_pdf", /HTML page/],
    ["truncated-head.pdf", "truncated", /cut short/],
  ])("%s", async (name, reason, message) => {
    const error = await failure(fixture(`cases/${name}`));
    expect(error).toBeInstanceOf(PdfFormatError);
    expect(error).toMatchObject({ code: "format", reason, message: expect.stringMatching(message) });
  });

  test("a PDF without pages", async () => {
    expect(await failure(rawPdf([]))).toMatchObject({ code: "format", reason: "no_pages" });
  });

  test.each([
    ["cases", "not_a_file"],
    ["absent.pdf", "not_found"],
  ])("the path %s", async (name, code) => {
    const error = await failure(fixturePath(name));
    expect(error).toBeInstanceOf(PdfSourceError);
    expect(error.code).toBe(code);
  });

  test("a page past the end", async () => {
    const error = await failure(numberedPdf(3), { pages: [2, 4] });
    expect(error).toBeInstanceOf(PdfPageRangeError);
    expect(error).toMatchObject({ requested: 4, pageCount: 3 });
  });

  test("an encrypted file that lost its key is never passed off as a plain one", async () => {
    const whole = Buffer.from(fixture("cases/enc-aes-128.pdf"));
    const error = await failure(whole.subarray(0, whole.lastIndexOf("endobj") + 7), { password: "otter128" });
    expect(error).toMatchObject({ code: "format", reason: "truncated" });
  });

  test.each([
    [{ maxPages: 0 }, "budget"],
    [{ image: { dpi: -1 } }, "budget"],
    [{ image: { dpi: 72, scale: 1 } }, "size_conflict"],
    [{ mode: "all" }, "invalid_option"],
    [{ pages: "3-1" }, "invalid_option"],
    [{ password: 1234 }, "invalid_option"],
    [{ format: "text", blocks: true }, "invalid_option"],
  ])("the options %j", async (options, code) => {
    expect(await failure(numberedPdf(3), options)).toMatchObject({ code });
  });
});

describe("repairs", () => {
  const clean = Buffer.from(numberedPdf(3));

  test.each([
    ["a little junk before the header", Buffer.concat([Buffer.from("HTTP/1.1 200 OK\r\n\r\n"), clean])],
    ["much junk before the header", Buffer.concat([Buffer.alloc(5000, "x"), clean])],
    ["no cross-reference table", clean.subarray(0, clean.lastIndexOf("\nxref"))],
    ["a wrong table offset", Buffer.from(clean.toString("latin1").replace(/startxref\n\d+/, "startxref\n7"), "latin1")],
  ])("%s gives the clean file's text, and a warning", async (_, bytes) => {
    const [repaired, expected] = await Promise.all([bytes, clean].map((input) => extractPdf(input, { mode: "text" })));
    expect(repaired.text).toBe(expected.text);
    expect(repaired.warnings.map((warning) => warning.code)).toEqual(["repaired"]);
    expect(expected.warnings).toEqual([]);
  });
});
