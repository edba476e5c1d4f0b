import { expect, test } from "vitest";
import { createEngine } from "../../src/entries/index.ts";
import { mutation, outcomeOf } from "../support/mutations.ts";

test("damaged fixtures give only results and typed errors", async () => {
  await using engine = await createEngine({ workers: 0 });
  const outcomes = new Set();
  for (let seed = 1; seed <= 100; seed++) {
    const { bytes, options } = mutation(seed);
    outcomes.add(await outcomeOf(engine, bytes, options));
  }
  expect([...outcomes]).toEqual(expect.arrayContaining(["result", "format"]));
  expect(outcomes).not.toContain("timeout");
});
