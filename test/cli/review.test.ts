import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { CONTRACT, CONTRACT_PASSWORD, startCommand } from "../support/command.ts";
import { scratchFolder } from "../support/packed.ts";
import { startProviderServer } from "../support/provider-server.ts";
import { numberedPdf } from "../support/raw-pdf.ts";
import { command } from "./in-process.ts";

const server = await startProviderServer();
beforeEach(() => server.reset());
afterAll(() => server.close());

const REPLY = JSON.stringify({
  answer: { law: "Ohio" },
  quotes: [{ field: "law", document: 1, page: 1, quote: "Sheet 1 says" }],
});
const base = scratchFolder();
function saved(name: string, contents: string | Uint8Array) {
  writeFileSync(join(base, name), contents);
  return join(base, name);
}
const schema = saved(
  "schema.json",
  '{"type":"object","properties":{"law":{"type":["string","null"]}},"required":["law"]}',
);
const review = (...args: string[]) => ["review", "--schema", schema, "-m", "openai/gpt-5.4-mini", ...args];
const table = (text: string) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

mkdirSync(join(base, "room"));
for (let n = 1; n <= 28; n++) saved(`room/${n}.pdf`, numberedPdf(n));
const damaged = saved("room/damaged.pdf", "%PDF-1.7 and no more");
copyFileSync(CONTRACT, join(base, "room/locked.pdf"));

test("killed halfway and run again, it gives 30 rows and asks about no finished file twice", async () => {
  const output = join(base, "rows.csv");
  const passwords = ["other", CONTRACT_PASSWORD].flatMap((word, n) => ["--password-file", saved(`${n}.txt`, word)]);
  const args = review(join(base, "room"), "-o", output, ...passwords);
  const child = await startCommand(args, server);
  server.reply("responses", () => (server.requests.length > 15 && child.kill("SIGKILL") ? { fault: "hang" } : REPLY));
  expect(await once(child, "close")).toEqual([null, "SIGKILL"]);
  const finished = table(readFileSync(output, "utf8")).map(({ file }) => file.split(/[/\\]/).at(-1));
  expect(finished.length).toBeGreaterThan(10);

  server.reset();
  server.reply("responses", REPLY);
  const { code, stderr } = await command(args, server);
  const asked = server.requests.map(({ text }) => /name="(.*?)"/.exec(text)[1]);
  expect(asked.filter((name) => finished.includes(name))).toEqual([]);
  const rows = table(readFileSync(output, "utf8"));
  expect(rows.map((row) => row["law.verified"] || row.error.split(":")[0])).toEqual([
    ...Array(28).fill("true"),
    "format",
    "false",
  ]);
  expect(stderr).toContain(`${finished.length} of 30 rows were in`);
  expect([code, stderr]).toEqual([3, expect.stringMatching(/30\/30 .*1 of 30 files failed/s)]);
});

test("without -o the rows go to standard output, and a failure is worded for the command", async () => {
  server.reply("responses", REPLY);
  const first = join(base, "room/1.pdf");
  const csv = await command(review(first, CONTRACT, "-q", "--concurrency", "1"), server);
  expect(table(csv.stdout)).toMatchObject([
    { law: "Ohio", "law.page": "1" },
    { error: expect.stringContaining("--password-file") },
  ]);
  expect(csv.code).toBe(4);
  const json = await command(review(first, "--json", "-q"), server);
  expect(JSON.parse(json.stdout)).toMatchObject({ file: first, fields: { law: { value: "Ohio", verified: true } } });
  expect(json).toMatchObject({ code: 0, stderr: "" });
});

test("it needs a schema", async () => {
  expect(await command(["review", damaged], server)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--schema"),
  });
});

test("a password of another file is taken out of the prompt", async () => {
  server.reply("responses", REPLY);
  const flags = ["First-7731", "Second-0042"].flatMap((word) => ["--password-file", saved(`${word}.txt`, word)]);
  const rest = [join(base, "room/1.pdf"), ...flags, "-p", "Some open with Second-0042."];
  await command(review(...rest), server);
  await command(["ask", "-m", "openai/gpt-5.4-mini", ...rest], server);
  expect(server.requests.map(({ text }) => /Some open with \S*/.exec(text)[0])).toEqual(
    Array(2).fill("Some open with [password]."),
  );
});

test.skipIf(process.platform === "win32")("a file with a colon in its name is not taken for a URL", async () => {
  const before = process.cwd();
  process.chdir(scratchFolder());
  onTestFinished(() => process.chdir(before));
  writeFileSync("Re: offer.pdf", numberedPdf(1));
  server.reply("responses", REPLY);
  expect(table((await command(review("Re: offer.pdf"), server)).stdout)).toMatchObject([{ law: "Ohio" }]);
  expect((await command(["ask", "Re: offer.pdf", "-m", "openai/gpt-5.4-mini"], server)).code).toBe(0);
});
