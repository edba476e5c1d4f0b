import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { casePath, HAS_TERMINAL, onTerminal, pdfglean } from "../support/command.ts";
import { scratchFolder } from "../support/packed.ts";
import { command } from "./in-process.ts";

const PLAIN = casePath("plain.pdf");

describe("render", () => {
  test("writes a file, and names a flag that has no effect", async () => {
    const file = join(scratchFolder(), "page.png");
    const outcome = await command(["render", PLAIN, "--scale", "0.5", "-o", file, "--pages", "2"]);
    expect(outcome).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("--pages has no effect") });
    expect(PNG.sync.read(readFileSync(file)).width).toBe(306);
  });

  test("--no-forms leaves the fields out", async () => {
    const args = ["render", casePath("form-values.pdf"), "--dpi", "40"];
    const [drawn, bare] = [await command(args), await command([...args, "--no-forms"])];
    const light = (png: Buffer) => PNG.sync.read(png).data.reduce((sum, value) => sum + value, 0);
    expect(light(bare.bytes)).toBeGreaterThan(light(drawn.bytes));
  });

  test("--boxes outlines each block where it lies", async () => {
    const { blocks } = JSON.parse((await command([PLAIN, "--json", "--blocks"])).stdout).pages[0];
    const { bytes, stderr } = await command(["render", PLAIN, "--boxes", "--scale", "2", "-v"]);
    const { data, width } = PNG.sync.read(bytes);
    const isColoured = (x: number, y: number) => {
      const [red, , blue] = data.subarray(4 * (Math.floor(2 * y) * width + Math.floor(2 * x)));
      return Math.abs(red - blue) > 30;
    };
    expect(stderr).toMatch(/^pdfglean: 1 \w+: Supply Agreement/);
    expect(stderr).toContain(`pdfglean: ${blocks.length} `);
    for (const { box } of blocks) {
      expect(isColoured((box.left + box.right) / 2, box.top)).toBe(true);
      expect(isColoured(box.left - 1, box.top + 1), "its number").toBe(true);
      expect(isColoured(box.right + 2, box.top)).toBe(false);
    }
  });

  test("--inline into a pipe shows nothing, and says so", async () => {
    const outcome = await command(["render", "--inline", PLAIN, "--dpi", "10"]);
    expect(outcome).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("No image was shown") });
  });
});

describe.concurrent("render, as packed", () => {
  test("writes a PNG to standard output, at clawpdf's 96 dpi", async () => {
    const { bytes } = await pdfglean(["render", PLAIN, "--page", "1"]);
    expect(PNG.sync.read(bytes)).toMatchObject({ width: 816, height: 1056 });
  });

  test.runIf(HAS_TERMINAL).each([
    [["render", "--inline"], { TERM: "xterm-kitty" }, /_Ga=T.*;([\w+/=]+)/],
    [["--mode", "images", "--inline", "iterm"], {}, /]1337;File=.*:([\w+/=]+)/],
  ])("%j shows the page in the terminal", async (args, env, sequence) => {
    const { screen } = await onTerminal([...args, PLAIN, "--scale", "0.05"], { env });
    expect(PNG.sync.read(Buffer.from(sequence.exec(screen)?.[1] ?? "", "base64")).width).toBe(31);
  });

  test.runIf(HAS_TERMINAL)("never pours a PNG into a terminal", async () => {
    expect(await onTerminal(["render", PLAIN])).toMatchObject({
      code: 2,
      screen: expect.stringContaining("-o page.png"),
    });
  });
});
