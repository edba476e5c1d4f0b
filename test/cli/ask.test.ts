import { readFileSync } from "node:fs";
import { describe, expect, type TestContext, test } from "vitest";
import { CONTRACT, CONTRACT_PASSWORD, casePath, HAS_TERMINAL, onTerminal, pdfglean } from "../support/command.ts";
import { KEYS, startProviderServer } from "../support/provider-server.ts";

const PLAIN = casePath("plain.pdf");
const CLAUDE = "anthropic/claude-opus-4-6";
const GPT = "openai/gpt-5.4-mini";

async function serverFor({ onTestFinished }: TestContext) {
  const server = await startProviderServer();
  onTestFinished(async () => void (await server.close()));
  return server;
}

describe.concurrent("ask", () => {
  test("the encrypted contract skips Anthropic, reaches OpenAI as text, and its password goes nowhere", async (context) => {
    const server = await serverFor(context);
    server.reply("responses", "The cap is £750,000.");
    const flags = ["-p", "What is the liability cap?", "-m", CLAUDE, "--fallback", GPT, "-v"];
    const outcome = await pdfglean(["ask", CONTRACT, "--password", CONTRACT_PASSWORD, ...flags], server);
    expect(outcome).toMatchObject({ code: 0, stdout: "The cap is £750,000.\n" });
    expect(outcome.stderr).toContain(`${CLAUDE} did not answer: password is not supported`);

    expect(server.requests).toMatchObject([{ api: "responses", pdfs: [], body: { store: false } }]);
    expect(server.requests[0].text).toContain("is limited to £750,000.");
    expect(server.requests[0].text).toContain("What is the liability cap?");
    expect(JSON.stringify([server.requests, outcome])).not.toContain(CONTRACT_PASSWORD);
  });

  test("with only a native model, names the flag that is the way out", async (context) => {
    const server = await serverFor(context);
    const args = ["ask", CONTRACT, "--password", CONTRACT_PASSWORD, "-m", CLAUDE];
    expect(await pdfglean(args, server)).toMatchObject({ code: 6, stderr: expect.stringContaining("--mode extract") });
    expect(server.requests).toEqual([]);
    expect((await pdfglean([...args, "--mode", "extract"], server)).stdout).toBe("Answer from anthropic.\n");
    expect(server.requests[0].pdfs).toEqual([]);
  });

  test("a password in the environment leaves a plain file native", async (context) => {
    const server = await serverFor(context);
    const env = { ...server.env, PDFGLEAN_PASSWORD: CONTRACT_PASSWORD, PDFGLEAN_MODEL: `${CLAUDE},${GPT}` };
    const plain = await pdfglean(["ask", "-", "--json"], { env, input: readFileSync(PLAIN) });
    expect(JSON.parse(plain.stdout)).toMatchObject({ model: CLAUDE, native: true, pdf: "standard input" });
    const both = await pdfglean(["ask", PLAIN, CONTRACT, "--json"], { env });
    expect(JSON.parse(both.stdout)).toMatchObject({ model: GPT, documents: [{}, { encrypted: true }] });
  });

  test("a model that has no key is never swapped for one that has", async (context) => {
    const server = await serverFor(context);
    const env = { ...server.addresses, ANTHROPIC_API_KEY: KEYS.anthropic };
    const stderr = expect.stringContaining("OPENAI_API_KEY");
    expect(await pdfglean(["ask", PLAIN, "-m", GPT], { env })).toMatchObject({ code: 6, stderr });
    expect(server.requests).toEqual([]);
  });

  test("an answer cannot steer the terminal", async (context) => {
    const server = await serverFor(context);
    server.reply("responses", "a\x1b[2Jb\x9bc\rd\r\ne");
    expect((await pdfglean(["ask", PLAIN, "-m", GPT], server)).stdout).toBe("a\ufffd[2Jb\ufffdc\ufffdd\ne\n");
  });

  test.runIf(HAS_TERMINAL)("asks for the password of each locked file", async (context) => {
    const server = await serverFor(context);
    const args = ["ask", CONTRACT, casePath("enc-aes-128.pdf"), "-m", GPT];
    const { code, screen } = await onTerminal(args, { ...server, keys: [`${CONTRACT_PASSWORD}\r`, "otter128\r"] });
    expect(code).toBe(0);
    expect(screen).toMatch(/for .*contract\.pdf: \r\nPassword for .*enc-aes-128\.pdf: [\s\S]*Answer from responses/);
  });
});
