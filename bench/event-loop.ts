// The delay of the event loop while 50 whole documents are extracted at once, from a cold start.
// Usage: node bench/event-loop.ts FOLDER...
import { monitorEventLoopDelay } from "node:perf_hooks";
import { pdfsInArguments } from "./folder.ts";
import { load, WHOLE } from "./readers.ts";

const DOCUMENTS = 50;
const NANOSECONDS_PER_MS = 1e6;

const pdfs = pdfsInArguments();
const { extractPdf } = await load("pdfglean");
for (const blocks of [false, true]) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const results = await Promise.all(
    Array.from({ length: DOCUMENTS }, (_, index) => extractPdf(pdfs[index % pdfs.length].bytes, { ...WHOLE, blocks })),
  );
  delay.disable();
  const pages = results.reduce((sum, result) => sum + result.pages.length, 0);
  const [p99, most] = [delay.percentile(99), delay.max].map((ns) => (ns / NANOSECONDS_PER_MS).toFixed(1));
  console.log(`${DOCUMENTS} documents, ${pages} pages${blocks ? ", with blocks" : ""}: p99 ${p99} ms, most ${most} ms`);
}
