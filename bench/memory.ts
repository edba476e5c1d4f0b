// The process's memory over 2,000 mixed documents, four at a time, with no forced garbage collection.
// Usage: node bench/memory.ts [COUNT]
import { MEBIBYTE } from "../src/core/limits.ts";
import type { ExtractOptions, PdfError } from "../src/entries/index.ts";
import { fixture } from "../test/support/fixtures.ts";
import { HEAVY_PDFS } from "../test/support/heavy-pdfs.ts";
import { numberedPdf } from "../test/support/raw-pdf.ts";
import { median } from "./clocks.ts";
import { load } from "./readers.ts";

const AT_ONCE = 4;
const PERIODS = 10;
/** Every so many documents, one is heavy. */
const HEAVY_EVERY = 20;

type Job = [bytes: Uint8Array, options: ExtractOptions];

const contract = fixture("contract.pdf");
const usual: Job[] = [
  [numberedPdf(12), { mode: "text" }],
  [fixture("cases/table-ruled.pdf"), { mode: "text", blocks: true }],
  [contract, { password: "saltgrass", image: { dpi: 50 } }],
  [fixture("cases/enc-aes-128.pdf"), { password: "otter128" }],
  [contract, { password: "wrong" }],
  [fixture("cases/truncated-tail.pdf"), { mode: "text" }],
  [fixture("cases/html-error-page.pdf"), {}],
];
const heavy = ["flate-1200mib", "forms-fanout-1e9", "paths-3m", "slow-fills", "slow-one-shading"].map(
  (name): Job => [HEAVY_PDFS[name](), { timeoutMs: 200 }],
);

const { extractPdf } = await load("pdfglean");
const perPeriod = Number(process.argv[2] ?? 2_000) / PERIODS;
const outcomes: Record<string, number> = {};
const medians: number[] = [];

for (let period = 1, next = 0; period <= PERIODS; period++) {
  const samples: number[] = [];
  const work = async (): Promise<void> => {
    while (next < period * perPeriod) {
      const index = next++;
      const [bytes, options] =
        index % HEAVY_EVERY ? usual[index % usual.length] : heavy[(index / HEAVY_EVERY) % heavy.length];
      const outcome = await extractPdf(bytes, { ...options, ocr: false }).then(
        () => "result",
        (error: PdfError) => error.code,
      );
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      samples.push(Math.round(process.memoryUsage.rss() / MEBIBYTE));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  samples.sort((a, b) => a - b);
  medians.push(median(samples));
  console.log(`${next} documents: RSS least ${samples[0]}, median ${medians.at(-1)}, most ${samples.at(-1)} MiB`);
}
console.log(outcomes);
console.log(`median RSS of the last tenth over the third: ${(medians[PERIODS - 1] / medians[2]).toFixed(2)}x`);
