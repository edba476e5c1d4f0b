import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sortBy } from "../../src/core/sort.ts";

test("sortBy orders as the built-in stable sort does, for short lists and for long shuffled ones", () => {
  const keys = fc.array(fc.integer({ min: -20, max: 20 }), { maxLength: 400, size: "max" });
  fc.assert(
    fc.property(keys, (values) => {
      const items = values.map((key, place) => ({ key, place }));
      const expected = items.toSorted((a, b) => a.key - b.key);
      expect(sortBy(items, ({ key }) => key)).toEqual(expected);
    }),
    { seed: 1, numRuns: 50 },
  );
});
