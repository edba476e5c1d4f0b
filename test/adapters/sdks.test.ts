import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { PNG } from "pngjs";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  createAiSdkTools,
  createAnthropicTools,
  createOpenAiTools,
  toDataUrls,
  toMessageContent,
} from "../../src/entries/adapters.ts";
import { extractPdf } from "../../src/entries/index.ts";
import { fixturePath } from "../support/fixtures.ts";
import { installPacked } from "../support/packed.ts";
import { startProviderServer } from "../support/provider-server.ts";
import { numberedPdf } from "../support/raw-pdf.ts";

const options = { env: {}, workspaceDir: fixturePath("cases") };
const SCANNED = { pdf: "scan-signature-middle.pdf", pages: "2-3" };
const widthOf = (base64) => PNG.sync.read(Buffer.from(base64, "base64")).width;

describe("the AI SDK's generateText", () => {
  /** What the model is sent after it has called the tool. */
  async function outputOf(toolName, input, more = {}) {
    const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
    const call = { type: "tool-call", toolCallId: "1", toolName, input: JSON.stringify(input) };
    const model = new MockLanguageModelV4({
      doGenerate: [
        { content: [call], finishReason: { unified: "tool-calls" }, usage, warnings: [] },
        { content: [{ type: "text", text: "Done." }], finishReason: { unified: "stop" }, usage, warnings: [] },
      ],
    });
    await generateText({
      model,
      prompt: "Go.",
      tools: createAiSdkTools({ ...options, ...more }),
      stopWhen: stepCountIs(2),
    });
    expect(model.doGenerateCalls[0].tools.find(({ name }) => name === toolName).inputSchema.properties).toHaveProperty(
      "pdf",
    );
    return model.doGenerateCalls[1].prompt.at(-1).content[0].output;
  }

  test("gets pages as text and images", async () => {
    const { value } = await outputOf("pdf_read", SCANNED);
    expect(value.map(({ type }) => type)).toEqual(["text", "file", "text"]);
    expect(value[1].mediaType).toBe("image/png");
    expect(widthOf(value[1].data.data)).toBeGreaterThan(800);
  });

  test("gets an answer from the pdf tool", async () => {
    const server = await startProviderServer();
    onTestFinished(server.close);
    const { value } = await outputOf("pdf", { pdf: "plain.pdf" }, { env: server.env });
    expect(value).toEqual([{ type: "text", text: "Answer from anthropic." }]);
  });

  test("gets a failure as words", async () => {
    expect(await outputOf("pdf_search", { pdf: "missing.pdf", query: "fee" })).toEqual({
      type: "error-text",
      value: expect.stringContaining("There is no file"),
    });
  });
});

describe("Anthropic's form", () => {
  const { run } = createAnthropicTools(options);

  test.each([
    ["pdf_read", {}, "pdf:"],
    ["pdf_read", { pdf: "plain.pdf", pages: "99" }, "no page 99"],
    ["pdf_write", {}, "no tool named"],
    ["pdf", { pdf: "ftp://localhost/a.pdf" }, "Unsupported PDF reference"],
  ])("returns a failure of %s %j to the model", async (name, input, words) => {
    const tools = createAnthropicTools({
      ...options,
      providers: { openai: { apiKey: "unused", baseUrl: "http://127.0.0.1:1" } },
    });
    expect(await tools.run({ id: "t1", name, input })).toMatchObject({
      is_error: true,
      content: [{ text: expect.stringContaining(words) }],
    });
  });

  test("throws an abort to the host", async () => {
    const aborted = run({ id: "t1", name: "pdf_read", input: SCANNED }, { signal: AbortSignal.abort() });
    await expect(aborted).rejects.toMatchObject({ code: "aborted" });
  });
});

test("arguments from OpenAI that are not JSON are a failure that the model can read", async () => {
  const { output } = await createOpenAiTools(options).run({ name: "pdf_read", arguments: "{", call_id: "c1" });
  expect(output[0].text).toContain("not valid JSON");
});

test("an extraction becomes message content and data URLs, as in clawpdf", () => {
  const images = [{ bytes: Uint8Array.of(1, 2), mimeType: "image/png" }];
  const block = { type: "image", source: { type: "base64", media_type: "image/png", data: "AQI=" } };
  expect(toMessageContent({ text: "Hi", images })).toEqual([{ type: "text", text: "Hi" }, block]);
  expect(toMessageContent({ text: "", images })).toEqual([block]);
  expect(toDataUrls({ images })).toEqual(["data:image/png;base64,AQI="]);
});

test("message content tells the model of the pages that were left out, without advice on options", async () => {
  const content = toMessageContent(await extractPdf(numberedPdf(21), { mode: "text" }));
  expect(content).toHaveLength(2);
  expect(content[1]).toEqual({ type: "text", text: expect.stringMatching(/^Warning: [^.]*page 21\.$/) });
});

test("the packed entry downloads under the address rule, with no SDK of an agent installed", async () => {
  const server = await startProviderServer();
  onTestFinished(server.close);
  const script = `import { createAgentTools } from "pdfglean/adapters";
    await createAgentTools()[0].execute({ pdf: "${server.url}" }).catch((error) => console.log(error.code));`;
  const { project } = await installPacked();
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    cwd: project,
    env: {},
  });
  expect([stdout, server.requests]).toEqual(["access_denied\n", []]);
});
