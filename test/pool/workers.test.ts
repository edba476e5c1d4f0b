import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { afterAll, describe, expect, test, vi } from "vitest";
import { createEngine, PdfDestroyedError, PdfError } from "../../src/entries/index.ts";
import { fixture } from "../support/fixtures.ts";
import { slowToLoad, slowToRender } from "../support/heavy-pdfs.ts";
import { numberedPdf } from "../support/raw-pdf.ts";
import { bundleWorkers, failureOf, freezeClock, watchWorkers } from "./support.ts";

const WHOLE = { mode: "text", pages: "1-" } as const;
const HOUR_MS = 3_600_000;
const PAGES = 120;
const long = numberedPdf(PAGES);
const everyPage = Array.from({ length: PAGES }, (_, index) => index + 1);

await bundleWorkers();
const here = await createEngine({ workers: 0 });

describe("on two running workers", async () => {
  const engine = await createEngine({ workers: 2 });
  await Promise.all([engine.extract(long, WHOLE), engine.extract(long, WHOLE)]);
  afterAll(() => engine.destroy());

  test.each([
    ["a long document", long, { ...WHOLE, blocks: true }],
    ["pages out of order", long, { ...WHOLE, pages: "80-110,7,1-40", format: "text" }],
    ["text that is cut", long, { ...WHOLE, maxTextChars: 900 }],
    ["an encrypted contract with a scan", fixture("contract.pdf"), { password: "saltgrass", blocks: true }],
    ["running headers", fixture("cases/running-header-footer.pdf"), WHOLE],
  ] as const)("%s gives what the calling thread gives", async (_, bytes, options) => {
    const digest = ({ images, ...result }) => ({ ...result, images: JSON.stringify(images) });
    expect(digest(await engine.extract(bytes, options))).toEqual(digest(await here.extract(bytes, options)));
  });

  test("documents that run at once keep apart, and the caller's bytes stay as they were", async () => {
    const files = Array.from({ length: 12 }, (_, index) => numberedPdf(1 + index * 2));
    const results = await Promise.all(files.map((file) => engine.extract(file, WHOLE)));
    for (const [index, result] of results.entries()) {
      expect(result.text).toBe((await here.extract(files[index], WHOLE)).text);
      expect(files[index]).toEqual(numberedPdf(1 + index * 2));
    }
  });

  test.each([
    ["a wrong password", fixture("contract.pdf"), { password: "no" }],
    ["an empty file", new Uint8Array(), {}],
    ["a web page", fixture("cases/html-error-page.pdf"), {}],
    ["an unknown handler", fixture("passwords/unknown-handler.pdf"), {}],
    ["a page past the end", long, { pages: [PAGES + 1] }],
    ["too many pixels", long, { pages: [1], mode: "images", image: { maxPixels: 1e9, dpi: 2000, maxDimension: 1e5 } }],
  ] as const)("the error for %s keeps its class and fields", async (_, bytes, options) => {
    const [error, expected] = await Promise.all([engine, here].map((one) => failureOf(one.extract(bytes, options))));
    expect(error).toBeInstanceOf(PdfError);
    expect(error.constructor).toBe(expected.constructor);
    expect({ ...error, message: error.message }).toEqual({ ...expected, message: expected.message });
  });

  test("documents that follow each other have one lead", async () => {
    const send = vi.spyOn(Worker.prototype, "postMessage");
    // The first may find a worker still busy with an earlier test.
    await engine.extract(long, WHOLE);
    await engine.extract(long, WHOLE);
    send.mockClear();
    for (let turn = 0; turn < 4; turn++) await engine.extract(long, WHOLE);
    const leads = send.mock.contexts.filter((_, at) => send.mock.calls[at][0].type === "lead");
    send.mockRestore();
    expect([leads.length, new Set(leads).size]).toEqual([4, 1]);
  });

  test("progress counts every page once, in order", async () => {
    const done = [];
    await engine.extract(long, { ...WHOLE, onProgress: (progress) => done.push(progress.done) });
    expect(done).toEqual(everyPage);
  });

  test("an error in onProgress ends the call", async () => {
    const own = new Error("mine");
    const onProgress = () => {
      throw own;
    };
    expect(await failureOf(engine.extract(long, { ...WHOLE, onProgress }))).toBe(own);
  });

  test("an abort reaches inside a page: the same workers go on", async () => {
    const started = watchWorkers();
    const signal = AbortSignal.timeout(150);
    const calls = [slowToLoad(), slowToRender()].map((bytes) => engine.extract(bytes, { mode: "both", signal }));
    for (const error of await Promise.all(calls.map(failureOf))) {
      expect(error).toMatchObject({ code: "aborted", cause: signal.reason });
    }
    expect((await engine.extract(long, WHOLE)).pages).toHaveLength(PAGES);
    expect(started).toEqual([]);
  });

  test("an assistant reads on while the lead is held by a page, and makes way for another document", async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const held = failureOf(engine.extract(slowToLoad(`x${"a".repeat(1_000)}`), { ...WHOLE, signal }));
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect((await engine.extract(numberedPdf(2), WHOLE)).pages).toHaveLength(2);
    controller.abort();
    expect(await held).toMatchObject({ code: "aborted" });
  });
});

test("a small first job starts no worker", async () => {
  freezeClock();
  const started = watchWorkers();
  await using engine = await createEngine();
  expect((await engine.extract(numberedPdf(1), WHOLE)).text).toContain("Sheet 1");
  expect(started).toEqual([]);
});

test("a slow job moves to workers and is split; one that dies is replaced; destroying ends the calls", async () => {
  const clock = freezeClock();
  const started = watchWorkers();
  const engine = await createEngine({ workers: 2 });
  const done = [];
  const slowAtFirst = (progress) => done.push(progress.done) === 20 && clock.skip(100);
  await engine.extract(long, { ...WHOLE, onProgress: slowAtFirst });
  expect(done).toEqual(everyPage);
  expect(started).not.toEqual([]);

  const controller = new AbortController();
  const held = failureOf(engine.extract(slowToLoad("xaaaaaaaaa"), { ...WHOLE, signal: controller.signal }));
  await vi.waitFor(() => expect(started).toHaveLength(2), 30_000);
  controller.abort();
  await held;

  const exits = [];
  const onProgress = () => exits.push(...started.splice(0).map((worker) => worker.terminate()));
  const killed = await failureOf(engine.extract(slowToRender(), { mode: "both", format: "text", onProgress }));
  expect(killed).toMatchObject({ code: "worker_failed" });
  await Promise.all(exits);
  expect((await engine.extract(numberedPdf(1), WHOLE)).text).toContain("Sheet 1");

  const { promise: running, resolve } = Promise.withResolvers();
  const call = failureOf(engine.extract(slowToRender(), { mode: "both", format: "text", onProgress: resolve }));
  await running;
  await engine.destroy();
  expect(await call).toBeInstanceOf(PdfDestroyedError);
  await vi.waitFor(() => expect(started.map((worker) => worker.threadId)).toEqual(started.map(() => -1)), 30_000);
});

test.each([0, 1])(
  "the queue, with %i workers, is bounded, can be left, and does not eat the deadline",
  async (workers) => {
    const clock = freezeClock();
    await using engine = await createEngine({ workers, maxQueueLength: 2 });
    const { promise: bytes, resolve: release } = Promise.withResolvers();
    const stalled = Object.assign(new Blob(), { arrayBuffer: () => bytes });
    const running = Array.from({ length: workers + 1 }, () => engine.extract(stalled, WHOLE));
    const controller = new AbortController();
    const left = failureOf(engine.extract(long, { signal: controller.signal }));
    const patient = engine.extract(numberedPdf(1), WHOLE);
    const refused = failureOf(engine.extract(long));
    controller.abort();

    expect(await refused).toMatchObject({ code: "queue_full", message: expect.stringContaining("maxQueueLength") });
    expect(await left).toMatchObject({ code: "aborted" });
    clock.skip(HOUR_MS);
    release(numberedPdf(1).buffer);
    for (const call of [...running, patient]) expect((await call).text).toContain("Sheet 1");
  },
);

test("a worker is stopped at the deadline, and waiting for it does not eat the deadline of the next call", async () => {
  const clock = freezeClock();
  await using engine = await createEngine({ workers: 1 });
  await Promise.all([1, 2].map((pages) => engine.extract(numberedPdf(pages), WHOLE)));
  const slow = failureOf(engine.extract(slowToLoad(), { timeoutMs: 200 }));
  const patient = engine.extract(numberedPdf(1), WHOLE);
  await setImmediate();
  clock.skip(HOUR_MS);
  expect(await slow).toMatchObject({ code: "timeout" });
  expect((await patient).text).toContain("Sheet 1");
});
