// On workerd: the size of the extraction bundle, and the memory for a 10 MB encrypted scan at the full pixel budget.
// Then the same with OCR, on a full page of print.
// Usage: node bench/workerd.ts (needs qpdf, to encrypt the scans)
import { execFileSync } from "node:child_process";
import { createCipheriv } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { openPdf } from "pdfglean";
import { rawPdf, show, stream } from "../test/support/raw-pdf.ts";
import { bundleWorker, startWorker } from "../test/support/workerd.ts";
import { homeOf } from "./readers.ts";

const MEGABYTE = 1e6;
const FILE_BYTES = 10 * MEGABYTE;
/** A letter page at 300 dpi. */
const [WIDTH, HEIGHT] = [2550, 3300];

// Imported late, so that a library which keeps the typed array classes for itself gets the watched ones.
const EXTRACTION = `const read = async (request) =>
  (await import("pdfglean")).extractPdf(await request.arrayBuffer(), { password: "scan", ocr: false, image: { dpi: 300 } });`;
const RECOGNITION = `const read = async (request) => {
  await import("pdfglean/ocr");
  return (await import("pdfglean")).extractPdf(await request.arrayBuffer(), { password: "scan", mode: "text", timeoutMs: Infinity });
};`;

// Buffers are the file and every typed array made during the call, as if none were ever collected.
const MEASURING = `
  const memories = [];
  let buffers = 0;
  const watch = (owner, name, note) => {
    owner[name] = new Proxy(owner[name], { construct: (Class, args) => note(new Class(...args), args[0]) });
  };
  watch(WebAssembly, "Instance", (instance) => (memories.push(instance.exports.memory), instance));
  for (const name of ["Uint8Array", "Uint16Array", "Int32Array", "Uint32Array", "Float32Array", "Float64Array"]) {
    watch(globalThis, name, (array, from) => ((buffers += from === array.buffer ? 0 : array.byteLength), array));
  }
  export default {
    async fetch(request) {
      const { images, text, warnings } = await read(request);
      const sum = (items, size) => items.reduce((total, item) => total + size(item), 0);
      return Response.json({
        wasm: sum(memories, (memory) => memory.buffer.byteLength),
        buffers: buffers + Number(request.headers.get("content-length")),
        pixels: sum(images, (image) => image.width * image.height),
        chars: text.length,
        failed: warnings.filter((warning) => warning.errorCode).length,
      });
    },
  };`;

function scan(pageCount: number, colorSpace: "DeviceGray" | "DeviceRGB"): Uint8Array {
  const rowBytes = WIDTH * (colorSpace === "DeviceRGB" ? 3 : 1);
  const noisyBytes = Math.min(rowBytes, Math.floor(FILE_BYTES / pageCount / HEIGHT));
  const noise = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
  const objects = Array.from({ length: pageCount }, () => {
    const pixels = Buffer.alloc(rowBytes * HEIGHT, 0xe0);
    for (let row = 0; row < HEIGHT; row++) noise.update(Buffer.alloc(noisyBytes)).copy(pixels, row * rowBytes);
    return stream(
      pixels,
      `/Subtype /Image /Width ${WIDTH} /Height ${HEIGHT} /ColorSpace /${colorSpace} /BitsPerComponent 8`,
    );
  });
  const content = "612 0 0 792 0 0 cm /X Do";
  return rawPdf(
    objects.map((_, index) => ({ content, resources: `/XObject << /X ${index + 1} 0 R >>` })),
    { objects },
  );
}

async function printedScan(colorSpace: "DeviceGray" | "DeviceRGB"): Promise<Uint8Array> {
  const line =
    "The Supplier shall deliver the goods within thirty days of each order, and the Customer shall pay for them.";
  const content = Array.from({ length: 48 }, (_, at) => show(line, 60, 730 - 14 * at, 11, "F3")).join("");
  using pdf = await openPdf(rawPdf([`1 0.02 -0.02 1 8 -6 cm ${content}`]));
  const { rgba } = pdf.page(1).render({ dpi: 300 });
  const pixels = rgba.filter((_, at) => (colorSpace === "DeviceRGB" ? at % 4 < 3 : at % 4 === 0));
  const entries = `/Subtype /Image /Width ${WIDTH} /Height ${HEIGHT} /ColorSpace /${colorSpace} /BitsPerComponent 8`;
  const page = { content: "612 0 0 792 0 0 cm /X Do", resources: "/XObject << /X 1 0 R >>" };
  return rawPdf([page], { objects: [stream(Buffer.from(pixels), entries)] });
}

function encrypted(bytes: Uint8Array): Buffer<ArrayBuffer> {
  const folder = mkdtempSync(join(tmpdir(), "pdfglean-"));
  writeFileSync(join(folder, "plain.pdf"), bytes);
  execFileSync("qpdf", ["--encrypt", "scan", "owner", "256", "--", "plain.pdf", "locked.pdf"], { cwd: folder });
  const locked = readFileSync(join(folder, "locked.pdf"));
  rmSync(folder, { recursive: true });
  return locked;
}

function megabytes(bytes: number, digits: number = 1): string {
  return `${(bytes / MEGABYTE).toFixed(digits)} MB`;
}

async function measure(name: string, reader: string, scans: Record<string, Uint8Array>): Promise<void> {
  const { script, files } = await bundleWorker(`${reader} export default { fetch: read };`, homeOf("pdfglean"));
  const size = [script, ...Object.values(files)].reduce((sum: number, part) => sum + gzipSync(part).length, 0);
  console.log(`${name} bundle: ${megabytes(size, 2)} gzipped`);
  const measuring = await bundleWorker(reader + MEASURING, homeOf("pdfglean"));
  for (const [kind, bytes] of Object.entries(scans)) {
    const body = encrypted(bytes);
    const worker = startWorker(measuring);
    const response = await worker.dispatchFetch("http://worker/", { method: "POST", body });
    const text = await response.text();
    await worker.dispose();
    const title = `${kind}, ${megabytes(body.length)}`;
    if (!response.ok) throw new Error(`${title}: ${text.slice(0, 300)}`);
    const used: Record<string, number> = JSON.parse(text);
    const parts = `wasm ${megabytes(used.wasm)} + buffers ${megabytes(used.buffers)}`;
    const outcome = `${used.pixels} px, ${used.chars} characters, ${used.failed} failed`;
    console.log(`${title}: ${parts} = ${megabytes(used.wasm + used.buffers)}; ${outcome}`);
  }
}

await measure("extraction", EXTRACTION, {
  "10 x DeviceGray": scan(10, "DeviceGray"),
  "4 x DeviceRGB": scan(4, "DeviceRGB"),
  "1 x DeviceGray": scan(1, "DeviceGray"),
  "1 x DeviceRGB": scan(1, "DeviceRGB"),
});
await measure("OCR", RECOGNITION, {
  "1 x DeviceGray": await printedScan("DeviceGray"),
  "1 x DeviceRGB": await printedScan("DeviceRGB"),
});
