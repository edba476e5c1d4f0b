import { writeFileSync } from "node:fs";
import { inspect } from "node:util";
import { Document } from "@langchain/core/documents";
import { FakeEmbeddings, FakeVectorStore } from "@langchain/core/utils/testing";
import { expect, onTestFinished, test } from "vitest";
import { readPdf } from "../../src/entries/index.ts";
import { PdfLoader } from "../../src/entries/langchain.ts";
import { CONTRACT, casePath, CONTRACT_PASSWORD as password } from "../support/command.ts";
import { scratchFolder } from "../support/packed.ts";
import { numberedPdf } from "../support/raw-pdf.ts";

const options = { password, ocr: false, maxChars: 500 };

test("gives the document's chunks, which a LangChain store takes and gives back with their place", async () => {
  const loader = new PdfLoader(CONTRACT, options);
  const documents = await loader.load();
  const read = await readPdf(CONTRACT, { password, ocr: false });
  expect(documents.map(({ pageContent }) => pageContent)).toEqual(read.chunks(options).map(({ text }) => text));

  const embed = (text) => [Number(text.includes("Frozen storage")), 0.1];
  const embeddings = Object.assign(new FakeEmbeddings(), {
    embedQuery: async (text) => embed(text),
    embedDocuments: async (texts) => texts.map(embed),
  });
  const store = await FakeVectorStore.fromDocuments(documents, embeddings);
  const [found] = await store.asRetriever(1).invoke("Frozen storage");
  const [{ page }] = read.findQuote("Frozen storage").regions;
  expect(found).toBeInstanceOf(Document);
  expect(found.metadata).toMatchObject({
    source: CONTRACT,
    pdf: { totalPages: read.pageCount },
    loc: { pageNumber: page },
  });
  expect(found.metadata.pdf.warnings).toEqual(read.warnings.map(({ message }) => message));
  expect(inspect(loader) + JSON.stringify([loader, documents])).not.toContain(password);
});

test("names bytes and files", async () => {
  const bytes = numberedPdf(1);
  const loaders = [
    new PdfLoader(bytes),
    new PdfLoader(new File([bytes], "a.pdf")),
    new PdfLoader(bytes, { source: "b" }),
  ];
  const loaded = await Promise.all(loaders.map((loader) => loader.load()));
  expect(loaded.map(([{ metadata }]) => metadata.source)).toEqual(["document.pdf", "a.pdf", "b"]);
});

test.skipIf(process.platform === "win32")("a path with a colon is not taken for a URL", async () => {
  const before = process.cwd();
  process.chdir(scratchFolder());
  onTestFinished(() => process.chdir(before));
  writeFileSync("Re: offer.pdf", numberedPdf(1));
  expect((await new PdfLoader("Re: offer.pdf").load())[0].metadata.source).toBe("Re: offer.pdf");
});

test("a file that is locked or gives no text is an error, not an empty list", async () => {
  await expect(new PdfLoader(CONTRACT).load()).rejects.toMatchObject({ code: "password" });
  await expect(new PdfLoader(casePath("scan-12-pages.pdf"), { ocr: false }).load()).rejects.toMatchObject({
    code: "no_text",
  });
});
