// A document of 2,600 pages beside one of 260: time, and memory, each in a process of its own.
// Usage: node bench/scaling.ts
import { execFileSync } from "node:child_process";
import { rawPdf, show } from "../test/support/raw-pdf.ts";
import { load, WHOLE } from "./readers.ts";

const SIZES = [260, 2_600];
const ROUNDS = 3;
const WORDS = "the supplier shall deliver each order within thirty days unless both parties agree otherwise".split(" ");

interface Cost {
  wallMs: number;
  cpuMs: number;
  peakMb: number;
  outputMb: number;
}

/** A running header and footer, a heading, and five numbered clauses. */
function page(number: number): string {
  const lines = Array.from({ length: 40 }, (_, line) => {
    const words = Array.from({ length: 13 }, (_, word) => WORDS[(number * 7 + line * 3 + word * word) % WORDS.length]);
    const label = line % 8 === 0 ? `${number}.${line / 8 + 1} ` : "";
    return show(label + words.join(" "), 72, 690 - line * 13 - (line >> 3) * 12, 10);
  });
  const frame = show("Supply Agreement", 72, 760, 8) + show(`Page ${number}`, 290, 30, 8);
  return frame + show(`Article ${number}`, 72, 715, 15, "F2") + lines.join("");
}

async function measure(pages: number): Promise<Cost> {
  const make = (count: number): Uint8Array => rawPdf(Array.from({ length: count }, (_, index) => page(index + 1)));
  const [warmUp, bytes] = [make(SIZES[0]), make(pages)];
  const { extractPdf } = await load("pdfglean");
  for (let round = 0; round < ROUNDS; round++) await extractPdf(warmUp, WHOLE);
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  const { text } = await extractPdf(bytes, WHOLE);
  const { user, system } = process.cpuUsage(cpuBefore);
  return {
    wallMs: performance.now() - start,
    cpuMs: (user + system) / 1000,
    peakMb: process.resourceUsage().maxRSS / 1024,
    outputMb: text.length / 2 ** 20,
  };
}

function inOwnProcess(pages: number): Cost {
  const args = [...process.execArgv, import.meta.filename, String(pages)];
  const costs = Array.from({ length: ROUNDS }, (): Cost => JSON.parse(`${execFileSync(process.execPath, args)}`));
  const cost = costs.sort((a, b) => a.wallMs - b.wallMs)[ROUNDS >> 1];
  const times = `${cost.wallMs.toFixed(0)} ms wall, ${cost.cpuMs.toFixed(0)} ms CPU`;
  console.log(`${pages} pages: ${times}, peak RSS ${cost.peakMb.toFixed(0)} MiB, text ${cost.outputMb.toFixed(1)} MiB`);
  return cost;
}

if (process.argv[2]) {
  console.log(JSON.stringify(await measure(Number(process.argv[2]))));
} else {
  const [short, long] = SIZES.map(inOwnProcess);
  const perPageKb = ((long.peakMb - short.peakMb) * 1024) / (SIZES[1] - SIZES[0]);
  const ratios = `${(long.wallMs / short.wallMs).toFixed(1)}x wall, ${(long.cpuMs / short.cpuMs).toFixed(1)}x CPU`;
  console.log(`ten times the pages: ${ratios}, ${perPageKb.toFixed(0)} KiB of memory for each further page`);
}
