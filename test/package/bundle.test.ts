import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manifestOf, ROOT } from "../support/packed.ts";

const DIST = join(ROOT, "dist");
const PACKAGE = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;
const read = (file: string) => readFileSync(join(DIST, file), "utf8");
/** What the bundler says that each file holds and imports. */
const outputs = { ...JSON.parse(read("metafile-esm.json")).outputs, ...JSON.parse(read("metafile-cjs.json")).outputs };
const scripts = Object.keys(outputs);
const packagesIn = (file: string) =>
  Object.entries(outputs[file].inputs).flatMap(([path, { bytesInOutput }]) =>
    bytesInOutput > 0 ? (PACKAGE.exec(path)?.[1] ?? []) : [],
  );

/** The file, and all that it loads at once: files of ours, and packages. */
function loadedBy(file: string, seen = new Set<string>()): string[] {
  seen.add(file);
  for (const { path, kind } of outputs[file]?.imports ?? []) {
    if (kind === "import-statement" && !seen.has(path)) loadedBy(path, seen);
  }
  return [...seen];
}

const SDKS = ["@anthropic-ai/sdk", "@google/genai", "openai"];
const holdsSdk = (file: string) => scripts.includes(file) && packagesIn(file).some((name) => SDKS.includes(name));

test("the library loads no package, and the tool loads no SDK until it is used", () => {
  expect(loadedBy("dist/index.js").filter((name) => !scripts.includes(name) || holdsSdk(name))).toEqual(["#runtime"]);
  expect(loadedBy("dist/tool.js")).toContain("zod");
  expect(loadedBy("dist/tool.js").filter(holdsSdk)).toEqual([]);
});

test("importing the library reads a few files, all in ASCII, since each file and each wide one slows the start", () => {
  const files = loadedBy("dist/index.js").filter((name) => scripts.includes(name));
  expect(files.length).toBeLessThanOrEqual(6);
  expect(files.filter((file) => /[^\0-\x7f]/.test(readFileSync(join(ROOT, file), "utf8")))).toEqual([]);
});

test("the SDKs are bundled, and need no package and no module of Node's", () => {
  const chunks = scripts.filter(holdsSdk);
  expect(chunks.flatMap(packagesIn)).toEqual(expect.arrayContaining(SDKS));
  expect(chunks.flatMap((chunk) => loadedBy(chunk)).filter((name) => !scripts.includes(name))).toEqual([]);
  expect(Object.keys(manifestOf(ROOT).dependencies).filter((name) => SDKS.includes(name))).toEqual([]);
});

test("every package that has code in the build has its licence there", () => {
  const credited = [...read("THIRD_PARTY_NOTICES.md").matchAll(/^## (\S+) \d/gm)].map((match) => match[1]);
  const bundled = [...new Set(scripts.flatMap(packagesIn))];
  expect(bundled).toContain("asn1js");
  expect(credited).toEqual(expect.arrayContaining(bundled));
});
