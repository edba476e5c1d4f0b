import { readFileSync } from "node:fs";
import { build, type OnResolveArgs, type OnResolveResult, type PluginBuild } from "esbuild";
import { Miniflare, type MiniflareOptions, type Request, Response } from "miniflare";

type WorkerConfig = MiniflareOptions["workers"][number]["config"];

export interface WorkerBundle {
  script: string;
  wasm: Uint8Array<ArrayBuffer>;
}

/** Bundles as Wrangler does: under its export conditions, with the wasm as a module of its own. */
export async function bundleWorker(contents: string, resolveDir: string): Promise<WorkerBundle> {
  let wasm = new Uint8Array();
  const setup = (plugin: PluginBuild): void =>
    plugin.onResolve({ filter: /\.wasm$/ }, ({ path, resolveDir: from }: OnResolveArgs): OnResolveResult => {
      wasm = readFileSync(`${from}/${path}`);
      return { path: "./pdfium.wasm", external: true };
    });
  const { outputFiles } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    plugins: [{ name: "wasm", setup }],
  });
  return { script: outputFiles[0].text, wasm };
}

/** Real workerd, without Node compatibility. Its requests reach `origin` and nothing else. */
export function startWorker(
  { script, wasm }: WorkerBundle,
  config: Partial<WorkerConfig> = {},
  origin?: string,
): Miniflare {
  const handler = async (request: Request): Promise<Response> => {
    if (new URL(request.url).origin !== origin) return new Response("No network here.", { status: 502 });
    const body = request.method === "POST" ? await request.arrayBuffer() : undefined;
    const answer = await fetch(request.url, { method: request.method, body });
    return new Response(await answer.arrayBuffer(), { status: answer.status, headers: [...answer.headers] });
  };
  const modules = {
    "index.js": { type: "esm", contents: script },
    "pdfium.wasm": { type: "wasm", contents: wasm },
  } as const;
  const manifest = { mainModule: "index.js", modules };
  return new Miniflare({
    cf: false,
    telemetry: { enabled: false },
    workers: [
      {
        config: { name: "test", compatibilityDate: "2026-01-01", manifest, ...config },
        dev: { outboundService: { type: "fetcher", handler } },
      },
    ],
  });
}
