// Run by Bun and Deno, with the URL of the test's own server.
import process from "node:process";
import { guardedFetch } from "../../src/runtime/node-fetch.ts";
import { host } from "../../src/runtime/node-host.ts";
import { readReference } from "../../src/source/reference.ts";

const url = process.argv[2];
const load = (reference, runtime = host) =>
  readReference(reference, { policy: { workspaceDir: "fixtures", workspaceOnly: true }, maxBytes: 1e6 }, runtime);
const outcome = (reference) =>
  load(reference).then(
    () => "read",
    (error) => error.code,
  );
const lenient = { ...host, fetch: (target, { signal }) => guardedFetch(target, signal, (ip) => ip === "127.0.0.1") };

console.log(
  JSON.stringify({
    refused: await outcome(url),
    allowed: new TextDecoder().decode((await load(url, lenient)).bytes),
    inside: await outcome("cases/plain.pdf"),
    outside: await outcome("../package.json"),
  }),
);
