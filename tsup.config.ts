import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    index: "src/entries/index.ts",
    "runtime/node": "src/runtime/node.ts",
    "runtime/node-host": "src/runtime/node-host.ts",
  },
  format: ["esm"],
  target: "node20",
  dts: { entry: { index: "src/entries/index.ts" } },
  clean: true,
  // Left as written, so that the user's runtime or bundler picks the file by its export conditions.
  external: [/^#/],
  removeNodeProtocol: false,
});
