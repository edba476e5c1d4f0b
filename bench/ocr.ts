// OCR beside native Tesseract on the same pixels: CPU time for a page, and the gain from a second core.
// Usage: node bench/ocr.ts SCAN.pdf... (upright pages of one image each; needs tesseract, pdfimages and bash)
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { PDFDocument } from "pdf-lib";
import { createEngine } from "pdfglean";
import { cpuMs } from "./clocks.ts";

const run = promisify(execFile);
const files = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "pdfglean-"));

/** Seconds of CPU, on one thread. */
async function native(image: string): Promise<number> {
  const script = 'TIMEFORMAT="%U %S"; time OMP_THREAD_LIMIT=1 tesseract "$0" - 2>/dev/null';
  const [user, system] = (await run("bash", ["-c", script, image])).stderr.split(" ").map(Number);
  return user + system;
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const images: string[] = [];
const all = await PDFDocument.create();
for (const [index, file] of files.entries()) {
  await run("pdfimages", ["-png", "-l", "1", file, join(folder, String(index))]);
  images.push(join(folder, `${index}-000.png`));
  all.addPage((await all.copyPages(await PDFDocument.load(await readFile(file)), [0]))[0]);
}
const options = { mode: "text", maxPages: Infinity, timeoutMs: Infinity } as const;

// The first page also pays for compiling both engines, and is listed by itself.
await using here = await createEngine({ workers: 0 });
const totals = { ours: 0, native: 0 };
for (const [round, index] of [0, ...files.keys()].entries()) {
  const before = cpuMs();
  await here.extract(files[index], options);
  const [ours, theirs] = [(cpuMs() - before) / 1000, await native(images[index])];
  if (round > 0) Object.assign(totals, { ours: totals.ours + ours, native: totals.native + theirs });
  const name = `${basename(files[index])}${round === 0 ? ", cold" : ""}`;
  console.log(`${name}: ${ours.toFixed(2)} s, native ${theirs.toFixed(2)} s, ratio ${(ours / theirs).toFixed(2)}`);
}
console.log(
  `CPU for a page: ${(totals.ours / files.length).toFixed(2)} s, ratio ${(totals.ours / totals.native).toFixed(2)}`,
);

const bytes = await all.save();
const walls = { ours: [] as number[], native: [] as number[] };
for (const count of [1, 2]) {
  await using engine = await createEngine({ workers: count });
  await engine.extract(bytes, { ...options, maxPages: 2 });
  walls.ours.push(await secondsOf(() => engine.extract(bytes, options)));
  const open = images.values();
  const work = async (): Promise<void> => {
    for (const image of open) await native(image);
  };
  walls.native.push(await secondsOf(() => Promise.all(Array.from({ length: count }, work))));
}
for (const [name, [one, two]] of Object.entries(walls)) {
  console.log(
    `${name}: ${one.toFixed(1)} s on one core, ${two.toFixed(1)} s on two, ${(one / two).toFixed(2)} times as fast`,
  );
}
rmSync(folder, { recursive: true });
