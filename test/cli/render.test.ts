import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { casePath, HAS_TERMINAL, onTerminal, pdfglean } from "../support/command.ts";
import { scratchFolder } from "../support/packed.ts";

const PLAIN = casePath("plain.pdf");

describe.concurrent("render", () => {
  test("writes a PNG to standard output, at clawpdf's 96 dpi", async () => {
    const { bytes } = await pdfglean(["render", PLAIN, "--page", "1"]);
    expect(PNG.sync.read(bytes)).toMatchObject({ width: 816, height: 1056 });
  });

  test("writes a file, and names a flag that has no effect", async () => {
    const file = join(scratchFolder(), "page.png");
    const outcome = await pdfglean(["render", PLAIN, "--scale", "0.5", "-o", file, "--pages", "2"]);
    expect(outcome).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("--pages has no effect") });
    expect(PNG.sync.read(readFileSync(file)).width).toBe(306);
  });

  test("--no-forms leaves the fields out", async () => {
    const args = ["render", casePath("form-values.pdf"), "--dpi", "40"];
    const [drawn, bare] = await Promise.all([pdfglean(args), pdfglean([...args, "--no-forms"])]);
    const light = (png: Buffer) => PNG.sync.read(png).data.reduce((sum, value) => sum + value, 0);
    expect(light(bare.bytes)).toBeGreaterThan(light(drawn.bytes));
  });

  test.runIf(HAS_TERMINAL)("never pours a PNG into a terminal", async () => {
    expect(await onTerminal(["render", PLAIN])).toMatchObject({
      code: 2,
      screen: expect.stringContaining("-o page.png"),
    });
  });
});
