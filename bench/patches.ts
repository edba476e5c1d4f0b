// What each speed patch of the engine gains by itself: the calling thread's CPU time for its job without it, over that with it.
// Usage: node bench/patches.ts CORPUS [--rounds N] [--only PATTERN]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createEngine, type PdfEngine } from "../src/entries/index.ts";
import { rawPdf } from "../test/support/raw-pdf.ts";
import { derive, readUpstream } from "../wasm/derive.ts";
import { indexFieldNames } from "../wasm/field-index.ts";
import { addFreeLists } from "../wasm/free-lists.ts";
import { blendGlyphsAtOnce } from "../wasm/glyph-blend.ts";
import { skipOtherNames } from "../wasm/glyph-names.ts";
import { keepWholeImages } from "../wasm/image-cache.ts";
import { skipPlainBits, weighPixelsInVectors } from "../wasm/image-scaling.ts";
import { halveAnyJpeg } from "../wasm/image-size.ts";
import { inflateWidely } from "../wasm/inflate.ts";
import { skipBlankBytes } from "../wasm/jbig2-blanks.ts";
import { decodeRowsOfBlocks } from "../wasm/jpeg-blocks.ts";
import { readPlainOperands } from "../wasm/operands.ts";
import type { Patch } from "../wasm/patch.ts";
import { layOutInVectors } from "../wasm/text-layout.ts";
import { showTextAtOnce } from "../wasm/text-operators.ts";
import { median, threadMs } from "./clocks.ts";
import { WHOLE } from "./readers.ts";

const PAGES_PICTURED = 4;
const FIELDS = 20_000;
/** A round is repeated until it has taken this long, so that the clock's grain does not count. */
const LEAST_ROUND_MS = 150;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "31" }, only: { type: "string", default: "" } },
});

interface Job {
  name: string;
  files: Uint8Array[];
  run(engine: PdfEngine, bytes: Uint8Array): Promise<unknown>;
}

function filesOf(set: string, pattern: RegExp): Uint8Array[] {
  const names = readdirSync(join(positionals[0], set)).filter((name) => name.endsWith(".pdf") && pattern.test(name));
  return names.map((name) => readFileSync(join(positionals[0], set, name)));
}

function text(name: string, files: Uint8Array[]): Job {
  const options = { ...WHOLE, mode: "text", format: "text", ocr: false } as const;
  return { name: `text of ${name}`, files, run: (engine, bytes) => engine.extract(bytes, options) };
}

function png(name: string, files: Uint8Array[]): Job {
  const run = async (engine: PdfEngine, bytes: Uint8Array): Promise<void> => {
    using pdf = await engine.open(bytes);
    for (const page of pdf.pages({ to: Math.min(PAGES_PICTURED, pdf.pageCount) })) page.pngSync();
  };
  return { name: `PNGs of ${name}`, files, run };
}

function manyFields(): Uint8Array {
  const objects = Array.from({ length: FIELDS }, (_, at) => `<< /FT /Tx /T (field${at}) /V (${at}) >>`);
  const references = objects.map((_, at) => `${at + 1} 0 R`).join(" ");
  return rawPdf([""], { objects, catalog: `/AcroForm << /Fields [${references}] >>` });
}

const contracts = text("contracts", filesOf("contracts", /^(?!cuad-2[34])/));
const jpegScans = text("JPEG scans with a text layer", filesOf("contracts", /cuad-2[34]/));
const JOBS: [Patch, Job][] = [
  [addFreeLists, contracts],
  [readPlainOperands, contracts],
  [showTextAtOnce, contracts],
  [layOutInVectors, contracts],
  [inflateWidely, text("papers and reports", filesOf("realworld", /^columns|^tagged/))],
  [skipOtherNames, text("a page in standard fonts", [readFileSync("fixtures/cases/table-ruled.pdf")])],
  [indexFieldNames, text(`${FIELDS} form fields`, [manyFields()])],
  [keepWholeImages, text("scans with a text layer", filesOf("realworld", /scan-(?:newspaper|jpx-jbig2)|rotated-scan/))],
  [halveAnyJpeg, jpegScans],
  [decodeRowsOfBlocks, jpegScans],
  [weighPixelsInVectors, png("colour scans", filesOf("contracts", /cuad-23/))],
  [blendGlyphsAtOnce, png("contracts", filesOf("contracts", /cuad-0[1-4]/))],
  [skipPlainBits, png("black-and-white scans", filesOf("realworld", /^scan-(?:jbig2|ccitt)\./))],
  [skipBlankBytes, png("JBIG2 scans", filesOf("realworld", /^scan-jbig2/))],
];

async function timeOf({ files, run }: Job, engine: PdfEngine): Promise<number> {
  const start = threadMs();
  let times = 0;
  for (; threadMs() - start < LEAST_ROUND_MS; times++) for (const bytes of files) await run(engine, bytes);
  return (threadMs() - start) / times;
}

const upstream = readUpstream();
const whole = await derive(upstream);
for (const [index, [patch, job]] of JOBS.entries()) {
  if (!new RegExp(flags.only).test(patch.name)) continue;
  // With an empty section of its own, V8 compiles it anew, and it has no lead from the jobs before.
  await using shipped = await createEngine({
    workers: 0,
    wasmBinary: Buffer.concat([whole, Buffer.of(0, 2, 1, 65 + index)]),
  });
  await using lacking = await createEngine({ workers: 0, wasmBinary: await derive(upstream, patch) });
  const ratios: number[] = [];
  // The first rounds are V8's, to compile.
  for (let round = -4; round < Number(flags.rounds); round++) {
    const ratio = (await timeOf(job, lacking)) / (await timeOf(job, shipped));
    if (round >= 0) ratios.push(ratio);
  }
  console.log(`${patch.name}: ${median(ratios).toFixed(3)}x on ${job.name}`);
}
