import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createEngine, PdfLimitError } from "../../src/entries/index.ts";
import { longStream, slowToLoad, slowToRender } from "../support/heavy-pdfs.ts";
import { numberedPdf, rawPdf, show, stream } from "../support/raw-pdf.ts";
import { bundleWorkers, failureOf, freezeClock, watchWorkers } from "./support.ts";

const textsOf = (result) => result.pages.map((page) => page.text);
const faultsOf = (result) => result.warnings.filter((warning) => warning.errorCode);
const here = await createEngine({ workers: 0 });

describe.each([
  ["memory_limit", "maxMemoryMb", 32, (plan) => longStream(64, plan)],
  ["glyph_limit", "maxGlyphsPerPage", 100, (plan) => planned(plan, show("many words ".repeat(10), 10, 400, 5))],
  ["path_limit", "maxPathsPerPage", 100, (plan) => planned(plan, "9 9 5 5 re f\n".repeat(101))],
])("%s", (code, setting, value, make) => {
  test("costs one page of several, and is the error when no page is left", async () => {
    await using engine = await createEngine({ workers: 0, [setting]: value });
    const result = await engine.extract(make("axb"), { mode: "text" });
    expect(textsOf(result)).toEqual(["Page a", "", "Page b"]);
    const message = expect.stringContaining(setting);
    expect(faultsOf(result)).toMatchObject([{ code: "page_unreadable", errorCode: code, pages: [2], message }]);

    const error = await failureOf(engine.extract(make("xx")));
    expect(error).toBeInstanceOf(PdfLimitError);
    expect(error).toMatchObject({ code, message });
  });
});

function planned(plan, heavy) {
  return rawPdf([...plan].map((mark) => (mark === "x" ? heavy : show(`Page ${mark}`))));
}

test.each([0, 90, 180])("a picture larger than the memory limit is drawn row by row, turned by %i", async (turn) => {
  const side = 3000;
  const pixels = Buffer.alloc(side * side * 3, "a pattern of odd length");
  const picture = stream(
    pixels,
    `/Subtype /Image /Width ${side} /Height ${side} /ColorSpace /DeviceRGB /BitsPerComponent 8`,
  );
  const page = {
    content: "612 0 0 792 0 0 cm /X Do",
    entries: `/Rotate ${turn}`,
    resources: "/XObject << /X 1 0 R >>",
  };
  const bytes = rawPdf([page], { objects: [picture] });
  const draw = async (engine) => (await engine.extract(bytes, { mode: "images", image: { dpi: 20 } })).images[0].bytes;
  await using small = await createEngine({ workers: 0, maxMemoryMb: 25 });
  expect(await draw(small)).toEqual(await draw(here));
});

test("what earlier pages left in memory does not count against a later one", async () => {
  const objects = Array.from({ length: 12 }, () => {
    const data = " ".repeat(2_000_000);
    return `<< /Subtype /Form /BBox [0 0 9 9] /Length ${data.length} >>\nstream\n${data}\nendstream`;
  });
  const pages = objects.map((_, index) => ({
    content: `${show("Kept")}/X Do`,
    resources: `/XObject << /X ${index + 1} 0 R >>`,
  }));
  await using engine = await createEngine({ workers: 0, maxMemoryMb: 24 });
  const result = await engine.extract(rawPdf(pages, { objects }), { format: "text", mode: "text" });
  expect(textsOf(result)).toEqual(objects.map(() => "Kept"));
});

describe("with a clock that stands still", () => {
  test("on a worker, a page that never ends gets half of the time, and the others are read", async () => {
    await bundleWorkers("performance.now = () => 1;");
    freezeClock();
    // The pool's own watchdog goes by the wall clock.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const started = watchWorkers();
    await using engine = await createEngine({ workers: 1 });
    const result = await engine.extract(slowToLoad("axb"), { mode: "both", timeoutMs: 400, image: { dpi: 9 } });
    expect(started).toHaveLength(1);
    expect(textsOf(result)).toEqual(["Page a", "", "Page b"]);
    expect(result.images.map((image) => image.page)).toEqual([1, 3]);
    expect(faultsOf(result)).toMatchObject([{ code: "page_unreadable", errorCode: "timeout", pages: [2] }]);
  });

  test("many slow pages end the call", async () => {
    freezeClock();
    const error = await failureOf(here.extract(slowToLoad("axxxb"), { timeoutMs: 60 }));
    expect(error).toMatchObject({ code: "timeout", message: expect.stringContaining("more than 60 ms") });
  });

  test("the text is kept when the time runs out on the images", async () => {
    freezeClock();
    const options = { mode: "both", format: "text", timeoutMs: 80, image: { dpi: 9 } } as const;
    const result = await here.extract(slowToRender("xxxa"), options);
    expect(textsOf(result)).toEqual(["A heavy page", "A heavy page", "A heavy page", "Page a"]);
    expect(result.truncated.images).toBe(true);
    expect(faultsOf(result)).toMatchObject([1, 2, 3, 4].map((page) => ({ code: "render_failed", pages: [page] })));
  });

  test("the host still runs between pages", async () => {
    freezeClock();
    const controller = new AbortController();
    const onProgress = () => setImmediate(() => controller.abort());
    const call = here.extract(numberedPdf(100), { mode: "text", pages: "1-", signal: controller.signal, onProgress });
    expect(await failureOf(call)).toMatchObject({ code: "aborted" });
  });
});
