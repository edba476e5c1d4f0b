import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { createAgentTools } from "../../src/entries/adapters.ts";
import { extractPdf, PdfError } from "../../src/entries/index.ts";
import { agreement } from "../support/agreement.ts";
import { fixturePath } from "../support/fixtures.ts";
import { scratchFolder } from "../support/packed.ts";

/** Tools on an engine of their own, which counts how often a file is opened and can be held up. */
function setUp(options = {}, before = async (_) => {}) {
  const opened = [];
  const engine = {
    async extract(input, extractOptions) {
      opened.push(extractOptions);
      await before(extractOptions);
      return extractPdf(input, extractOptions);
    },
  };
  const folder = scratchFolder();
  writeFileSync(join(folder, "a.pdf"), agreement());
  const toolsWith = (more = {}) => {
    const tools = createAgentTools({
      env: {},
      workspaceDir: folder,
      workspaceOnly: true,
      engine,
      ocr: false,
      ...options,
      ...more,
    });
    return (name, args = {}, call?) =>
      tools.find((tool) => tool.name === name).execute({ pdf: "a.pdf", query: "fee", ...args }, call);
  };
  return { opened, folder, toolsWith, call: toolsWith() };
}
const textOf = ({ content }) => content.map(({ text }) => text).join("\n");
// A first reading that is slow, as the engine starts, would make pdf_read take its pages by themselves.
beforeAll(() => extractPdf(agreement()), 60_000);
afterEach(() => vi.useRealTimers());

test("one reading serves every tool, concurrent calls, and tools that are made anew", async () => {
  const { opened, call, toolsWith } = setUp();
  await Promise.all([call("pdf_read", { pages: "2" }), call("pdf_search"), call("pdf_outline")]);
  await toolsWith()("pdf_read", { section: "2.1" });
  expect(opened).toHaveLength(1);
});

test("a changed file is read again, and the policy holds for one that is kept", async () => {
  const { folder, call, toolsWith } = setUp();
  expect(textOf(await call("pdf_search"))).toContain("4,200");
  const elsewhere = toolsWith({ workspaceDir: scratchFolder() });
  await expect(elsewhere("pdf_search", { pdf: join(folder, "a.pdf") })).rejects.toMatchObject({
    code: "access_denied",
  });
  writeFileSync(
    join(folder, "a.pdf"),
    agreement((text) => text.replace("4,200", "4,900")),
  );
  expect(textOf(await call("pdf_search"))).toContain("4,900");
});

test("an encrypted file's text serves only a call that has its password", async () => {
  const { opened, call } = setUp({ workspaceDir: fixturePath("") });
  const search = (password?) => call("pdf_search", { pdf: "contract.pdf", password });
  await search("saltgrass");
  for (const password of [undefined, "wrong", undefined, "wrong"]) {
    const reason = password ? "wrong" : "needed";
    await expect(search(password)).rejects.toMatchObject({
      code: "password",
      reason,
      message: expect.stringMatching(/^"contract.pdf": [^"]*$/),
    });
  }
  expect(textOf(await search("saltgrass"))).toMatch(/fee/);
  expect(opened).toHaveLength(3);
});

describe("nothing is kept", () => {
  test.each([[false], [{ maxMb: 0 }], [{ maxMb: 0.01 }]])("with cache: %j", async (cache) => {
    const { opened, call } = setUp({ cache });
    await call("pdf_search");
    await call("pdf_search");
    expect(opened).toHaveLength(2);
  });

  test("that has been idle for ten minutes", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { opened, call } = setUp();
    for (const minutes of [0, 9, 9, 11]) {
      vi.advanceTimersByTime(minutes * 60_000);
      await call("pdf_search");
      expect(opened).toHaveLength(minutes > 10 ? 2 : 1);
    }
  });

  test("but the most recently used, when there is no room", async () => {
    const { opened, folder, call } = setUp({ cache: { maxMb: 0.07 } });
    for (const name of ["b", "c"])
      writeFileSync(
        join(folder, `${name}.pdf`),
        agreement((text) => text.replace("north", name)),
      );
    const counts = [];
    for (const name of "abacab") counts.push((await call("pdf_search", { pdf: `${name}.pdf` })) && opened.length);
    expect(counts).toEqual([1, 2, 2, 3, 3, 4]);
  });
});

describe("a reading that is shared", () => {
  const held = (options?) => {
    const gate = Promise.withResolvers();
    return { ...setUp(options, () => gate.promise), release: gate.resolve };
  };

  test("goes on when one of its callers gives up, and stops with the last", async () => {
    const { opened, call, release } = held();
    const stops = [new AbortController(), new AbortController()];
    const progress = vi.fn();
    const calls = stops.map(({ signal }) =>
      call("pdf_search", {}, { signal, onProgress: progress }).catch((error) => error.code),
    );
    await vi.waitFor(() => expect(opened).toHaveLength(1));
    await new Promise((resolve) => setTimeout(resolve, 100));
    stops[0].abort();
    expect([await calls[0], opened[0].signal.aborted]).toEqual(["aborted", false]);
    stops[1].abort();
    expect([await calls[1], opened[0].signal.aborted]).toEqual(["aborted", true]);
    release();
    expect(textOf(await call("pdf_search"))).toContain("4,200");
  });

  test("that fails after its call has returned is reported to the next, and tried again later", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { opened, call } = setUp({ maxWaitMs: 20 }, async () => {
      await new Promise((resolve) => setTimeout(resolve, 100));
      throw new PdfError("timeout", "The time ran out.");
    });
    expect(textOf(await call("pdf_search"))).toMatch(/same call again/);
    await vi.waitFor(() => expect(opened).toHaveLength(1));
    await new Promise((resolve) => setTimeout(resolve, 300));
    for (const minutes of [0, 6]) {
      vi.advanceTimersByTime(minutes * 60_000);
      await expect(call("pdf_search")).rejects.toMatchObject({ code: "timeout" });
    }
    expect(opened).toHaveLength(1);
    vi.advanceTimersByTime(6 * 60_000);
    await call("pdf_search");
    await vi.waitFor(() => expect(opened).toHaveLength(2));
  });

  test("whose OCR is cut short comes to an end, and its missed pages can still be asked for", async () => {
    const gate = Promise.withResolvers();
    const recognised = [];
    const engine = {
      async extract(input, options) {
        const result = await extractPdf(input, { ...options, ocr: false });
        if (options.ocr === false) return result;
        recognised.push(options.pages);
        await gate.promise;
        if (!options.pages) result.warnings.push({ code: "ocr_incomplete", message: "Cut short.", pages: [2] });
        return result;
      },
    };
    const { toolsWith } = setUp({ engine, ocr: true, workspaceDir: fixturePath("cases") });
    const [pdf, hasty] = ["scan-12-pages.pdf", toolsWith({ maxWaitMs: 20 })];
    expect((await hasty("pdf_search", { pdf })).details.isComplete).toBe(false);
    await vi.waitFor(() => expect(recognised).toHaveLength(1), 30_000);
    gate.resolve();
    expect(textOf(await toolsWith()("pdf_search", { pdf }))).toContain("Cut short.");
    expect(textOf(await toolsWith()("pdf_read", { pdf, pages: "2", images: "none" }))).not.toContain("Cut short.");
    expect(recognised).toEqual([undefined, [2]]);
  });

  test("outlasts a call that cannot wait, which says so", async () => {
    const { opened, call, release, toolsWith } = held({ maxWaitMs: 50 });
    const stop = new AbortController();
    const early = await call("pdf_search", {}, { signal: stop.signal });
    expect(textOf(early)).toMatch(/still being read.*same call again/);
    expect(early.details.isComplete).toBe(false);
    stop.abort();
    release();
    expect(textOf(await toolsWith({ maxWaitMs: Infinity })("pdf_search"))).toContain("4,200");
    expect(opened).toHaveLength(1);
  });
});

test("pdf_compare asks the host for one password at a time", async () => {
  const events = [];
  const passwords = async () => {
    events.push("asked");
    await new Promise((resolve) => setTimeout(resolve, 300));
    events.push("answered");
    return "saltgrass";
  };
  const { call } = setUp({ workspaceDir: fixturePath(""), passwords });
  await call("pdf_compare", { before: "contract.pdf", after: "contract.pdf" });
  expect(events).toEqual(["asked", "answered", "asked", "answered"]);
});
