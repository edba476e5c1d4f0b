// What a thread keeps from one document to the next: the binary's instance, the scratch buffer and the blank objects.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS, MEBIBYTE } from "../../src/core/limits.ts";
import { keepBlank, makeBlanksWhenDue, PAGES_WITHOUT_BLANKS, Resident } from "../../src/core/resident.ts";
import { allocate, withScratch } from "../../src/core/scratch.ts";
import { readPage } from "../../src/engine/pipeline/page-stage.ts";
import { toSettings } from "../../src/engine/pipeline/settings.ts";
import { EngineDocument } from "../../src/pdfium/document.ts";
import { Instance } from "../../src/pdfium/instance.ts";
import { runtime } from "../../src/runtime/node.ts";
import { fixture } from "../support/fixtures.ts";
import { rawPdf, show } from "../support/raw-pdf.ts";

const module = await runtime.loadWasm();
const never = () => {};
const open = (bytes: Uint8Array) =>
  new EngineDocument({ module, limits: { ...DEFAULT_LIMITS, maxMemoryMb: 30 }, bytes, password: "" }, never);
const long = rawPdf([show("Saltgrass").repeat(20_000)]);

/** The whole memory once a page is loaded, and how often the binary called the host on the way. */
function runLong() {
  let ticks = 0;
  const document = open(long);
  const state = document.withPage(
    1,
    () => void ticks++,
    ({ instance: { api, bytes } }) => {
      const end = api.heapEnd();
      const rest = Buffer.from(bytes.subarray(end));
      expect(rest.equals(Buffer.alloc(rest.length))).toBe(true);
      return { api, end, hash: createHash("sha256").update(bytes.subarray(0, end)).digest("hex") };
    },
  );
  document.close();
  return { ...state, ticks };
}

const fresh = runLong();

test.each<[string, (instance: Instance) => unknown]>([
  ["a trap", ({ api }) => api.FPDF_GetPageCount(2 ** 30)],
  ["the memory limit", (instance) => instance.allocate(40 * MEBIBYTE)],
  [
    "an abort inside the binary",
    (instance) => {
      instance.checkpoint = () => {
        throw new Error("Stop.");
      };
      for (;;)
        instance.withCString("x", (text) => instance.api.FPDF_LoadCustomDocument(instance.struct([9, 0, 0]), text));
    },
  ],
  [
    "an overflow of the stack into the binary's data",
    ({ api, bytes, scratch }) => {
      new Uint32Array(bytes.buffer, 0, scratch >> 2).fill(0x1000);
      api.FPDF_GetPageCount(2 ** 30);
    },
  ],
])("after %s, the next document finds the same instance as if it had never run", (_, spoil) => {
  const spoilt = open(fixture("cases/table-ruled.pdf"));
  expect(() => spoilt.withPage(1, never, ({ instance }) => spoil(instance))).toThrow();
  const { api, ...state } = runLong();
  expect(api === fresh.api).toBe(true);
  expect(state).toEqual({ end: fresh.end, hash: fresh.hash, ticks: fresh.ticks });
});

test("a second wipe leaves the next document alone", () => {
  const first = new Instance(module, 30, never);
  first.wipe();
  const next = open(rawPdf([show("Still here")]));
  first.wipe();
  const other = new Instance(module, 30, never);
  expect(other.api === first.api).toBe(false);
  other.wipe();
  expect(readPage(next, 1, toSettings({ format: "text" }), never).text).toBe("Still here");
  next.close();
});

test("scratch memory is aligned, apart, and zeroed for the next page, also after a throw", () => {
  const take = (length: number) => {
    const { buffer, offset } = allocate(length);
    return new Uint8Array(buffer, offset, length);
  };
  const taken: Uint8Array[] = [];
  const work = () => {
    taken.push(take(5).fill(1));
    withScratch(() => taken.push(take(9).fill(2)));
    taken.push(take(MEBIBYTE));
    expect(taken.map((bytes) => [bytes[0], bytes.byteOffset])).toEqual([
      [1, 0],
      [0, 8],
      [0, 0],
    ]);
    throw new RangeError("Stop.");
  };
  expect(() => withScratch(work)).toThrow(RangeError);
  expect([...taken[0]]).toEqual([0, 0, 0, 0, 0]);
  expect(withScratch(() => take(1).buffer === taken[0].buffer)).toBe(true);
  expect([taken[2], take(1)].some(({ buffer }) => buffer === taken[0].buffer)).toBe(false);
});

test.each(["table-ruled.pdf", "rtl-arabic.pdf", "scan-bates-stamp.pdf"])(
  "the reading of %s holds no scratch memory",
  (name) => {
    const seen = new Set<unknown>();
    const visit = (value: unknown) => {
      if (!(value instanceof Object) || seen.has(value)) return;
      seen.add(value);
      for (const part of value instanceof Map || value instanceof Set ? value : Object.values(value)) visit(part);
    };
    const document = open(fixture(`cases/${name}`));
    const reading = readPage(document, 1, toSettings({ hiddenText: "mark" }), never);
    document.close();
    visit(reading);
    expect(reading.chars).toBeGreaterThan(0);
    expect([...seen].filter((value) => ArrayBuffer.isView(value) || typeof value === "function")).toEqual([]);
  },
);

test("a class may miss its arguments when its blank is made, and works as usual afterwards", () => {
  const made: unknown[] = [];
  class Page extends Resident {
    readonly length: number;
    constructor(text: string) {
      super();
      made.push(text);
      this.length = text.length;
    }
  }
  keepBlank(Page);
  for (let page = 0; page <= PAGES_WITHOUT_BLANKS; page++) makeBlanksWhenDue();
  expect(new Page("four").length).toBe(4);
  expect(made).toEqual([undefined, "four"]);
});
