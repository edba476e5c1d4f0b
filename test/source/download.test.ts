import { execFile } from "node:child_process";
import { once } from "node:events";
import { inspect, promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { guardedFetch } from "../../src/runtime/node-fetch.ts";
import { host } from "../../src/runtime/node-host.ts";
import { host as webHost } from "../../src/runtime/web-host.ts";
import { isPublicAddress, looksPublic } from "../../src/source/address.ts";
import { readReference, showReference } from "../../src/source/reference.ts";
import { textOf } from "./folder.ts";
import { serve } from "./server.ts";

const PDF = "%PDF-1.7 body";
const sendPdf = (_, response) => response.end(PDF);

/** The real guard, with the test's own server standing in for the open internet. */
const guarded = { ...host, fetch: (url, { signal }) => guardedFetch(url, signal, (ip) => ip === "127.0.0.1") };

describe("the address rule, as a pure function", () => {
  test.each(
    `0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.100.100.200
     168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00:ec2::254 ff02::1
     fec0::1 ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::7f00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1 nonsense`.split(
      /\s+/,
    ),
  )("refuses %s", (address) => expect(isPublicAddress(address)).toBe(false));

  test.each(["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
    "allows %s",
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  test("sees through the ways of writing a host", () => {
    const passes = (name) => looksPublic(new URL(`http://${name}/`));
    const local = "2130706433 0x7f.1 017700000001 127.1 [::ffff:7f00:1] LOCALHOST. a.localhost nas db.internal a.local";
    expect(local.split(" ").filter(passes)).toEqual([]);
    expect(["example.com", "local.example.com", "8.8.8.8", "[2606:4700::1111]"].map(passes)).not.toContain(false);
  });
});

describe("the address rule, on a connection", () => {
  const load = (url, runtime, policy = {}) => readReference(url, { policy, maxBytes: 1000 }, runtime);

  test.each([
    ["Node", host],
    ["the web", webHost],
  ])("the host for %s opens none to loopback, unless allowed", async (_, runtime) => {
    const { origin, port, seen } = await serve(sendPdf);
    for (const name of ["127.0.0.1", "0x7f.1", "localhost", "[::ffff:127.0.0.1]"]) {
      await expect(load(`http://${name}:${port}/`, runtime)).rejects.toMatchObject({ code: "access_denied" });
    }
    expect(seen.connections).toBe(0);
    expect(textOf((await load(origin, runtime, { allowPrivateNetwork: true })).bytes)).toBe(PDF);
  });

  test("a name connects to its allowed address", async () => {
    const { port } = await serve(sendPdf);
    expect(textOf((await load(`http://localhost:${port}/`, guarded)).bytes)).toBe(PDF);
  });

  // Only Linux has a second IPv4 loopback address without set-up.
  test.runIf(process.platform === "linux")("it holds on a redirect", async () => {
    const inner = await serve(sendPdf, "127.0.0.2");
    const outer = await serve((_, response) => response.writeHead(307, { location: inner.origin }).end());
    await expect(load(outer.origin, guarded)).rejects.toMatchObject({ code: "access_denied" });
    expect([outer.seen.connections, inner.seen.connections]).toEqual([1, 0]);
  });

  test.each([
    ["bun", []],
    ["deno", ["run", "--no-lock", "--allow-net", "--allow-read", "--allow-env", "--allow-sys"]],
  ])("it holds on %s, as does confinement", async (runtime, flags) => {
    const { port, seen } = await serve((_, response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(PDF)),
    );
    const args = [...flags, "test/source/probe.ts", `http://localhost:${port}/`];
    const { stdout } = await promisify(execFile)(`node_modules/.bin/${runtime}`, args, {
      env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" },
    });
    expect(JSON.parse(stdout)).toEqual({
      refused: "access_denied",
      allowed: PDF,
      inside: "read",
      outside: "access_denied",
    });
    expect(seen.connections).toBe(1);
  });
});

describe.each([
  ["guarded", guarded],
  ["with private addresses allowed", host],
])("a download, %s", (_, runtime) => {
  const load = (url, { signal = undefined, ...policy } = {}) =>
    readReference(url, { policy: { allowPrivateNetwork: true, ...policy }, maxBytes: 5000, signal }, runtime);

  test("follows redirects, and is named after its URL", async () => {
    const { origin, seen } = await serve((request, response) => {
      if (request.url === "/file") response.writeHead(200, { "content-type": "text/html" }).end(`<br>${PDF}`);
      else response.writeHead(302, { location: "../file" }).end("moved");
    });
    const url = `${origin}/docs/My%20Offer.pdf?v=2`;
    expect(await load(` ${url} `)).toMatchObject({ name: "My Offer.pdf", resolved: url });
    expect(seen.paths).toEqual(["/docs/My%20Offer.pdf?v=2", "/file"]);
  });

  const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
  const answer = (status, headers, body) => (_, response) => response.writeHead(status, headers).end(body);
  const breakOff = (_, response) =>
    response.writeHead(200, { "content-length": 99 }).write(PDF, () => response.destroy());

  test.each([
    ["a missing file", answer(404, {}, ""), "download_failed", "404"],
    ["a refusal", answer(403, {}, ""), "download_failed", "login"],
    ["a login page", answer(200, { "content-type": "text/html" }, "<form>"), "format", "login page"],
    [
      "a mislabelled one",
      answer(200, { "content-type": "application/pdf" }, "<!DOCTYPE html>"),
      "format",
      "login page",
    ],
    ["a redirect loop", redirect("/again?token=SECRET"), "download_failed", "more than 10"],
    ["a redirect to a file", redirect("file:///nowhere.pdf"), "download_failed", "other than http"],
    ["a dropped connection", (request) => request.destroy(), "download_failed", "connection failed"],
    ["half a body", breakOff, "download_failed", "connection failed"],
    [
      "a huge declared size",
      (_, r) => r.writeHead(200, { "content-length": 1e9 }).write("%"),
      "input_too_large",
      "maxBytesMb",
    ],
    [
      "a small body that swells",
      answer(200, { "content-encoding": "gzip" }, gzipSync(new Uint8Array(1e6))),
      "input_too_large",
      "maxBytesMb",
    ],
  ])("%s is named, and the query is not", async (_, listener, code, words) => {
    const { origin } = await serve(listener);
    const error = await load(`${origin}/a.pdf;session=SECRET?token=SECRET#SECRET`).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(error.message).toContain(`${origin}/a.pdf`);
    expect(inspect(error, { depth: 9 })).not.toContain("SECRET");
  });

  test.each([
    ["the cap", 2000, {}, "input_too_large"],
    ["the deadline", 1, { fetchTimeoutMs: 300 }, "timeout"],
  ])("an endless body ends at %s, and so does its connection", async (_, step, policy, code) => {
    const closed = [];
    const { origin } = await serve((_, response) => {
      const timer = setInterval(() => response.write(new Uint8Array(step)), 5);
      closed.push(once(response, "close").then(() => clearInterval(timer)));
    });
    await expect(load(origin, policy)).rejects.toMatchObject({ code });
    await Promise.all(closed);
  });

  test("an abort is not a timeout", async () => {
    const caller = new AbortController();
    const { origin } = await serve(() => caller.abort());
    await expect(load(origin, { signal: caller.signal })).rejects.toMatchObject({ code: "aborted" });
  });
});

test("a reference is shown without its secrets", () => {
  expect(showReference("https://ann:pw@example.test/a.pdf?key=1#2")).toBe("https://example.test/a.pdf");
  expect(showReference("https://ann:pw@/a.pdf?key=1")).toBe("the https: URL");
  expect(showReference(" what?.pdf ")).toBe("what?.pdf");
});
