import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { prepareProbe } from "./harness.ts";

const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
// CI sets CHROMIUM, so that a missing browser fails there instead of skipping the test.
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

const { folder, origin, check } = await prepareProbe();

test.runIf(executablePath)("Chromium, bundled by Vite with no configuration", async () => {
  const script = `import { extractPdf } from "pdfglean";
    import { probe } from "./probe.js";
    window.report = probe(location.origin);
    window.relative = extractPdf("../files/long.pdf", { pages: [] });`;
  writeFileSync(join(folder, "index.html"), `<!doctype html><script type="module">${script}</script>`);
  await build({ root: folder, base: "./", configFile: false, logLevel: "error", build: { outDir: "site" } });

  const browser = await chromium.launch({ executablePath, args: QUIET });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${origin}/site/index.html`);
  check(await page.evaluate("window.report"));
  expect(await page.evaluate("window.relative")).toMatchObject({ pageCount: 20 });
});
