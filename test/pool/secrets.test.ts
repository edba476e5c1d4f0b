import { expect, onTestFinished, test, vi } from "vitest";
import { createEngine } from "../../src/entries/index.ts";
import { fixture } from "../support/fixtures.ts";

// A worker closes its documents with the same code, but its memory cannot be seen from here.
test("after a close, a failure or an abort, the engine's memory holds neither password nor text", async () => {
  const memories = [];
  const { Instance } = WebAssembly;
  vi.spyOn(WebAssembly, "Instance").mockImplementation(
    class extends Instance {
      constructor(module, imports) {
        super(module, imports);
        Object.setPrototypeOf(this, Instance.prototype);
        memories.push(this.exports.memory);
      }
    },
  );
  onTestFinished(() => void vi.restoreAllMocks());
  const holds = (secret) => memories.some(({ buffer }) => Buffer.from(buffer).includes(secret));
  const isBlank = () => memories.every(({ buffer }) => Buffer.from(buffer).equals(Buffer.alloc(buffer.byteLength)));

  await using engine = await createEngine({ workers: 0 });
  const [contract, password] = [fixture("contract.pdf"), "saltgrass"];
  const pdf = await engine.open(contract, { password });
  expect(holds(password)).toBe(true);
  pdf.page(4).render();
  pdf.text();
  pdf.destroy();
  expect(isBlank()).toBe(true);

  const controller = new AbortController();
  const aborted = { password, signal: controller.signal, onProgress: () => controller.abort() };
  for (const options of [{ password, mode: "text" }, { password: "saltgrasp" }, aborted] as const) {
    await engine.extract(contract, options).catch(() => {});
    expect(isBlank()).toBe(true);
  }
});
