import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readFile } from "../../src/runtime/node-files.ts";
import { readInput } from "../../src/source/input.ts";
import { folderWith, textOf } from "./folder.ts";
import { serve } from "./server.ts";

const root = folderWith(["a b.pdf", "locked.pdf"]);
const read = (input, options = {}) => readInput(input, { maxInputBytes: 10_000, ...options }, readFile);
const isPosix = process.platform !== "win32";

describe("bytes", () => {
  test("are viewed in place, from any realm", async () => {
    const whole = Uint8Array.of(0, 1, 2, 3);
    const view = await read(whole.subarray(1, 3));
    expect(view).toEqual(Uint8Array.of(1, 2));
    expect(view.buffer).toBe(whole.buffer);
    expect((await read(whole.buffer)).buffer).toBe(whole.buffer);
    expect(await read(runInNewContext("new ArrayBuffer(2)"))).toHaveLength(2);
  });

  test.each([undefined, null, 7, {}, "%PDF-1.7 content"])("%s is no input", async (input) => {
    await expect(read(input)).rejects.toMatchObject({ code: "invalid_option" });
  });
});

describe("every kind of input", () => {
  const path = join(root, "a b.pdf");
  test.each([
    ["bytes", new TextEncoder().encode("a b.pdf")],
    ["a Blob", new Blob(["a b.pdf"])],
    ["a path", path],
    ["a file URL", pathToFileURL(path)],
    ["a file URL as text", pathToFileURL(path).href],
    ["a data URL", `data:application/pdf;base64,${btoa("a b.pdf")}`],
  ])("%s is read up to the cap and no further", async (_, input) => {
    expect(textOf(await read(input, { maxInputBytes: 7 }))).toBe("a b.pdf");
    await expect(read(input, { maxInputBytes: 6 })).rejects.toMatchObject({ code: "input_too_large" });
    await expect(read(input, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "aborted" });
  });
});

describe("files", () => {
  test.each([
    ["not_found", join(root, "missing.pdf")],
    ["not_found", join(root, "a b.pdf", "inside.pdf")],
    ["not_found", "re:offer.pdf"],
    ["not_a_file", root],
    ["unsupported_reference", "a\0b.pdf"],
    ["unsupported_reference", "ftp://localhost/a.pdf"],
  ])("%s for %j", async (code, input) => {
    await expect(read(input)).rejects.toMatchObject({ name: "PdfSourceError", code });
  });

  test.runIf(isPosix)("a pipe with no writer and an endless device are refused at once", async () => {
    execFileSync("mkfifo", [join(root, "pipe.pdf")]);
    await expect(read(join(root, "pipe.pdf"))).rejects.toMatchObject({ code: "not_a_file" });
    await expect(read("/dev/zero")).rejects.toMatchObject({ code: "not_a_file" });
  });

  test.runIf(isPosix && process.getuid?.() !== 0)("a file without permission is named as that", async () => {
    chmodSync(join(root, "locked.pdf"), 0);
    await expect(read(join(root, "locked.pdf"))).rejects.toMatchObject({ code: "access_denied" });
  });
});

describe("downloads", () => {
  test("follow redirects and undo compression, with no address rule", async () => {
    const { origin } = await serve((request, response) => {
      if (request.url === "/old") response.writeHead(302, { location: "/new" }).end();
      else response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("%PDF-1.7"));
    });
    expect(textOf(await read(`${origin}/old`))).toBe("%PDF-1.7");
  });

  test("the lower of the two caps names itself", async () => {
    const { origin } = await serve((_, response) => response.end("x".repeat(500)));
    await expect(read(origin, { fetchMaxBytes: 499 })).rejects.toMatchObject({
      name: "PdfBudgetError",
      limit: "fetchMaxBytes",
      value: 500,
    });
    await expect(read(origin, { fetchMaxBytes: 499, maxInputBytes: 100 })).rejects.toMatchObject({
      code: "input_too_large",
    });
    expect(await read(origin, { fetchMaxBytes: 0, fetchTimeoutMs: 0 })).toHaveLength(500);
    await expect(read(origin, { fetchMaxBytes: -1 })).rejects.toMatchObject({ code: "invalid_option" });
  });

  test("a stalled body meets the deadline", async () => {
    const { origin } = await serve((_, response) => response.write("%PDF-"));
    await expect(read(origin, { fetchTimeoutMs: 50 })).rejects.toMatchObject({ code: "timeout" });
  });

  test("credentials in a URL reach neither the server nor the error", async () => {
    const { port, seen } = await serve((_, response) => response.end());
    const error = await read(`http://ann:hunter2@127.0.0.1:${port}/a.pdf`).catch((thrown) => thrown);
    expect(error.code).toBe("download_failed");
    expect(inspect(error)).not.toContain("hunter2");
    expect(seen.connections).toBe(0);
  });
});
