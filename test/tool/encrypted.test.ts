import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { PdfPasswordError } from "../../src/entries/index.ts";
import { fixturePath } from "../support/fixtures.ts";
import { KEYS } from "../support/provider-server.ts";
import { ask, CLAUDE, casePath, codesOf, failure, GEMINI, GPT, LOCAL, PLAIN, server } from "./harness.ts";

const LOCKED = casePath("enc-aes-256");
const OWNER_ONLY = casePath("enc-owner-only");
const PASSWORD = "otter256";
const SECRET_TEXT = "CHF 93,800";

test.each([
  [undefined, "needed"],
  ["otter257", "wrong"],
])("password %s: the error names the file and says %s, before any request", async (password, reason) => {
  const error = await failure(ask([GPT], { pdfs: [PLAIN, LOCKED], password }));
  expect(error).toBeInstanceOf(PdfPasswordError);
  expect(error).toMatchObject({ code: "password", reason, file: "enc-aes-256.pdf" });
  expect(error.message).toContain("enc-aes-256.pdf");
  expect(server.requests).toEqual([]);
});

test("with a password, native models are skipped and the first other one answers", async () => {
  const { details } = await ask([CLAUDE, GEMINI, GPT], { pdf: fixturePath("contract.pdf"), password: "saltgrass" });
  expect(details).toMatchObject({ model: GPT, native: false, documents: [{ encrypted: true, pages: [1, 2, 3, 4] }] });
  expect(details.attempts.map(({ provider }) => provider)).toEqual(["anthropic", "google"]);
  expect(details.attempts[0].error).toMatch(/^password is not supported with native PDF providers/);
  expect(server.requests.map(({ api }) => api)).toEqual(["responses"]);
  expect(server.requests[0].body.store).toBe(false);
});

test("a password keeps even a plain file from native models, and one password serves mixed files", async () => {
  await ask([CLAUDE, GPT], { password: PASSWORD });
  const { details } = await ask([GPT], { pdfs: [PLAIN, LOCKED, OWNER_ONLY], password: PASSWORD });
  expect(details.documents.map(({ encrypted }) => encrypted)).toEqual([false, true, true]);
  expect(server.to("anthropic")).toEqual([]);
});

test("with only native models, the error gives both ways out", async () => {
  const error = await failure(ask([CLAUDE, GEMINI], { pdf: LOCKED, password: PASSWORD, pages: "1" }));
  expect(error.code).toBe("native_unsupported");
  expect(error.message).toMatch(/^password is not supported with native PDF providers.*non-native.*pdfMode: "extract"/);
  expect(server.requests).toEqual([]);
});

test("a fallback without a key does not hide that error", async () => {
  const env = { ...server.addresses, ANTHROPIC_API_KEY: KEYS.anthropic };
  const error = await failure(ask([CLAUDE, GPT], { pdf: LOCKED, password: PASSWORD, env }));
  expect(error.message).toMatch(/^password is not supported with native PDF providers/);
  expect(error.attempts[1].error).toContain("OPENAI_API_KEY");
});

test.each([CLAUDE, GEMINI])("pdfMode extract lets %s read a locked file", async (model) => {
  const { details } = await ask([model], { pdf: LOCKED, password: PASSWORD }, { pdfMode: "extract" });
  expect(details).toMatchObject({ model, native: false, attempts: [] });
  expect(server.requests[0]).toMatchObject({ pdfs: [], text: expect.stringContaining(SECRET_TEXT) });
});

test.each([CLAUDE, GEMINI])("a file that is encrypted but opens freely goes to %s extracted", async (model) => {
  const result = await ask([model], { pdfs: [PLAIN, OWNER_ONLY] });
  expect(result.details).toMatchObject({ model, native: false, attempts: [] });
  expect(codesOf(result)).toContain("extraction_used");
  expect(server.requests[0]).toMatchObject({ pdfs: [], text: expect.stringContaining(SECRET_TEXT) });
});

test("pages works with a native model where the file is extracted in any case", async () => {
  const { details } = await ask([CLAUDE], { pdf: OWNER_ONLY, pages: "1" });
  expect(details).toMatchObject({ model: CLAUDE, native: false, attempts: [] });
});

test.each([
  ["The password is saltgrass. Who is at saltgrass wharf?", "The password is [password]. Who is at saltgrass wharf?"],
  ['Use password "saltgrass", and list the fees.', 'Use password "[password]", and list the fees.'],
  ["Fees? (Passphrase for this file: saltgrass)", "Fees? (Passphrase for this file: [password])"],
  ["Is there a password clause for saltgrass?", "Is there a password clause for saltgrass?"],
])("a password that is a word leaves the prompt where it is called one: %s", async (prompt, sent) => {
  await ask([GPT], { password: "saltgrass", prompt });
  expect(server.requests[0].parts.at(-1).text).toBe(sent);
});

test("permission bits are reported and not enforced", async () => {
  const { details } = await ask([GPT], { pdfs: [PLAIN, OWNER_ONLY] });
  expect(details.documents.map(({ permissions }) => permissions.print)).toEqual([true, false]);
  expect(server.requests[0].text).toContain(SECRET_TEXT);
});

test("the host's passwords are asked for locked files only, each with its own", async () => {
  const known = { [LOCKED]: PASSWORD, [casePath("enc-spaces")]: " blue  kettle " };
  const asked: string[] = [];
  const passwords = async (reference: string) => {
    asked.push(reference);
    return known[reference];
  };
  const { details } = await ask([CLAUDE, GPT], { pdfs: [PLAIN, ...Object.keys(known)], passwords });
  expect(asked).toEqual(Object.keys(known));
  expect(details.attempts).toMatchObject([{ provider: "anthropic" }]);
  expect((await ask([CLAUDE], { passwords })).details.native).toBe(true);
  expect(await failure(ask([GPT], { pdf: casePath("enc-aes-128"), passwords }))).toMatchObject({ reason: "needed" });
});

describe("secrets are found only where they belong", () => {
  const file = readFileSync(LOCKED);
  const start = file.indexOf("stream") + 16;
  const ciphertext = [0, 1, 2].flatMap((shift) => {
    const slice = file.subarray(start + shift, start + shift + 24);
    return [slice.toString("base64"), slice.toString("latin1"), slice.toString("hex")];
  });
  const passwords = [PASSWORD, btoa(PASSWORD).slice(0, 8), "otter257"];
  const LOCAL_KEY = "local-key-5520";
  const ownKey = { anthropic: KEYS.anthropic, google: KEYS.google, responses: KEYS.openai, chat: LOCAL_KEY };
  const ALL = [CLAUDE, GEMINI, GPT, LOCAL];
  const locked = { pdf: LOCKED, password: PASSWORD };
  const run = (options, settings = {}, models = ALL) => ask(models, options, settings, { apiKey: LOCAL_KEY });
  const found = (text: string, secrets: string[]) => secrets.filter((secret) => text.includes(secret));

  const flows = {
    "a password": [2, () => run(locked)],
    "extraction with every provider": [4, () => run(locked, { pdfMode: "extract" })],
    "the host's password": [2, () => run({ pdf: LOCKED, passwords: () => PASSWORD })],
    "the password repeated in the prompt": [2, () => run({ ...locked, prompt: `Open it with ${PASSWORD}.` })],
    "a wrong password": [0, () => run({ ...locked, password: "otter257" })],
    "only native models": [0, () => run(locked, {}, [CLAUDE, GEMINI])],
    "a bad page list": [0, () => run({ ...locked, pages: "9" })],
    "a bad argument": [0, () => run({ ...locked, password: [PASSWORD] })],
  } as const;

  describe.each(["answers", "fails too"])("when the last model %s", (last) => {
    test.each(Object.entries(flows))("%s", async (_, [requestCount, flow]) => {
      // Real servers repeat a key they reject.
      const echo = ({ headers }) => ({
        status: 401,
        body: { error: { message: `Bad key: ${headers.authorization ?? headers["x-goog-api-key"]}` } },
      });
      for (const api of ["anthropic", "google", "responses"] as const) server.reply(api, echo);
      if (last !== "answers") server.reply("chat", echo);
      const outcome = inspect(await flow().catch((error) => error), { depth: null, maxStringLength: null });

      expect(found(outcome, [...passwords, ...ciphertext, ...Object.values(ownKey)])).toEqual([]);
      expect(server.requests).toHaveLength(requestCount);
      for (const { api, path, headers, raw, text, pdfs } of server.requests) {
        expect(found(path + raw, [...passwords, ...ciphertext, ...Object.values(ownKey)])).toEqual([]);
        expect(found(JSON.stringify(headers), [...passwords, ...Object.values(ownKey)])).toEqual([ownKey[api]]);
        expect(pdfs).toEqual([]);
        expect(text).toContain(SECRET_TEXT);
      }
    });
  });

  test("the search would find the file if it were sent", () => {
    expect(found(file.toString("base64"), ciphertext)).toHaveLength(1);
  });
});
