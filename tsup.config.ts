import { readFile, writeFile } from "node:fs/promises";
import { defineConfig } from "tsup";

/** The packages whose code is bundled, and the licence file of each. */
const BUNDLED = { "@google/genai": "LICENSE", "p-retry": "license", retry: "License" };

async function writeNotices(): Promise<void> {
  const sections = ["# Third-party code bundled in this folder"];
  for (const [name, licence] of Object.entries(BUNDLED)) {
    const { version } = JSON.parse(await readFile(`node_modules/${name}/package.json`, "utf8"));
    sections.push(`## ${name} ${version}`, await readFile(`node_modules/${name}/${licence}`, "utf8"));
  }
  await writeFile("dist/THIRD_PARTY_NOTICES.md", sections.join("\n\n"));
}

export default defineConfig({
  entry: {
    index: "src/entries/index.ts",
    tool: "src/entries/tool.ts",
    adapters: "src/entries/adapters.ts",
    cli: "src/cli/main.ts",
    "runtime/node": "src/runtime/node.ts",
    "runtime/node-host": "src/runtime/node-host.ts",
  },
  format: ["esm"],
  target: "node20",
  dts: { entry: { index: "src/entries/index.ts", tool: "src/entries/tool.ts", adapters: "src/entries/adapters.ts" } },
  clean: true,
  // Left as written, so that the user's runtime or bundler picks the file by its export conditions.
  external: [/^#/],
  removeNodeProtocol: false,
  onSuccess: writeNotices,
});
