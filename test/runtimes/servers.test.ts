import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { nodeFileTrace } from "@vercel/nft";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { ROOT, scratchFolder } from "../support/packed.ts";
import { bundleWorker, startWorker } from "../support/workerd.ts";
import { prepareProbe, run } from "./harness.ts";

const { project, folder, origin, check } = await prepareProbe();
const tool = (name: string) => join(ROOT, "node_modules/.bin", name);

const MAIN = `import { probe } from "./probe.js";
  probe("${origin}").then((report) => console.log(JSON.stringify(report)));`;
writeFileSync(join(folder, "main.js"), MAIN);

/** Two calls at once need a worker. */
const TWO_CALLS = `import { extractPdf } from "pdfglean";
  let workers = 0;
  process.on("worker", () => workers++);
  fetch("${origin}/files/long.pdf").then(async (response) => {
    const bytes = await response.arrayBuffer();
    const [{ pages }] = await Promise.all([extractPdf(bytes), extractPdf(bytes)]);
    console.log(pages.at(-1).text, workers > 0);
  });`;
const ON_WORKERS = { stdout: "Sheet 20 says jjjjj. true\n", stderr: "" };
writeFileSync(join(folder, "two-calls.js"), TWO_CALLS);

/** The tests run on a Node of the project's own. The one that started npm may be as old as the package allows. */
const SYSTEM_NODE = process.env.npm_node_execpath ?? process.execPath;

test.each([
  ["the system's Node, under flags that a worker cannot take", SYSTEM_NODE, ["--input-type=module", "-e", MAIN]],
  ["Bun", tool("bun"), ["--no-install", "main.js"]],
  ["Deno", tool("deno"), ["run", "--no-lock", "--allow-net=127.0.0.1", "--allow-read", "--allow-env", "main.js"]],
])("%s", async (_, command, args) => {
  const { stdout, stderr } = await run(command, args, folder);
  // A worker that cannot start is a warning there.
  expect(stderr).toBe("");
  check(JSON.parse(stdout));
});

test("workerd, with its clock frozen as in production", async () => {
  const script = `import { probe } from "./probe.js";
    const now = Date.now();
    Date.now = () => now;
    performance.now = () => 0;
    export default { fetch: async () => Response.json(await probe("${origin}")) };`;
  const worker = startWorker(await bundleWorker(script, folder), {}, origin);
  try {
    check(await (await worker.dispatchFetch("http://worker/")).json());
  } finally {
    await worker.dispose();
  }
});

describe("serverless Node, away from node_modules", () => {
  async function runBundled(entry: string, format: "cjs" | "esm", name: string) {
    const deployed = scratchFolder();
    const options = { bundle: true, minify: true, platform: "node", format, outfile: join(deployed, name) } as const;
    const { warnings } = await build({ entryPoints: [join(folder, entry)], ...options });
    expect(warnings).toEqual([]);
    return run(process.execPath, [name], deployed);
  }

  test("an esbuild bundle in ESM carries the wasm and the worker", async () => {
    expect(await runBundled("two-calls.js", "esm", "app.mjs")).toEqual(ON_WORKERS);
  });

  test("so does one in CommonJS, where the tool works too", async () => {
    const { stdout, stderr } = await runBundled("main.js", "cjs", "app.cjs");
    expect(stderr).toBe("");
    check(JSON.parse(stdout));
  });

  test("@vercel/nft traces the wasm and the worker", async () => {
    const deployed = scratchFolder();
    const entry = join(folder, "two-calls.js");
    const { fileList } = await nodeFileTrace([entry], { base: "/", processCwd: folder });
    // The package's dependencies are links that lead out of the project, and are copied as links.
    const inProject = [...fileList].map((file) => `/${file}`).filter((file) => file.startsWith(project));
    for (const file of inProject) cpSync(file, file.replace(project, deployed), { recursive: true });
    expect(await run(process.execPath, [entry.replace(project, deployed)], deployed)).toEqual(ON_WORKERS);
  });
});

test("where workers are forbidden, the work stays on the calling thread, with one warning", async () => {
  const { stdout, stderr } = await run(process.execPath, ["--permission", "--allow-fs-read=*", "two-calls.js"], folder);
  expect(stdout).toBe("Sheet 20 says jjjjj. false\n");
  expect(stderr.match(/cannot start a worker/g)).toHaveLength(1);
});

test("the process stays for a call that waits behind an aborted one", async () => {
  const script = `import { createEngine } from "pdfglean";
    const read = async (name) => (await fetch("${origin}/files/" + name)).arrayBuffer();
    const [slow, long] = [await read("slow.pdf"), await read("long.pdf")];
    const engine = await createEngine({ workers: 1 });
    engine.extract(slow, { signal: AbortSignal.timeout(300) }).catch(() => {});
    console.log((await engine.extract(long, { mode: "text" })).pageCount);`;
  expect((await run(process.execPath, ["--input-type=module", "-e", script], folder)).stdout).toBe("20\n");
});
