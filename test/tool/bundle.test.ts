import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const DIST = join(import.meta.dirname, "../../dist");
const STATIC_IMPORT = /^(?:import|export)\s(?:[^;]*?\sfrom\s)?"([^"]+)";$/gm;
const read = (file: string) => readFileSync(join(DIST, file), "utf8");

function packagesLoadedBy(file: string): string[] {
  return [...read(file).matchAll(STATIC_IMPORT)].flatMap(([, target]) =>
    target.startsWith(".") ? [target, ...packagesLoadedBy(join(dirname(file), target))] : [target],
  );
}

const SDKS = /anthropic|openai|genai|web-/;

test("the library loads neither zod nor an SDK, and the tool loads no SDK until it is used", () => {
  expect(packagesLoadedBy("index.js").filter((name) => SDKS.test(name) || name === "zod")).toEqual([]);
  expect(packagesLoadedBy("tool.js")).toContain("zod");
  expect(packagesLoadedBy("tool.js").filter((name) => SDKS.test(name))).toEqual([]);
});

test("Google's SDK is a chunk that needs no package, with the licence of all that is in it", () => {
  const [chunk] = readdirSync(DIST).filter((file) => /^web-.*\.js$/.test(file));
  expect(packagesLoadedBy(chunk).filter((name) => !name.startsWith("."))).toEqual([]);
  expect(read(chunk)).not.toMatch(/\bimport\(|\b__require\("/);
  const bundled = new Set([...read(chunk).matchAll(/^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm)].map((m) => m[1]));
  const credited = [...read("THIRD_PARTY_NOTICES.md").matchAll(/^## (\S+) \d/gm)].map((match) => match[1]);
  expect(credited.sort()).toEqual([...bundled].sort());
});
