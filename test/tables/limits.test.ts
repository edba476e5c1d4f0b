import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fill, find, grid, lines, text } from "./support.ts";

const range = (length: number, step: number) => Array.from({ length }, (_, i) => i * step);

test("every word ends in one cell or in the rest, and the cells tile each table", () => {
  const cell = fc.constantFrom(
    "",
    "",
    "12",
    "(4.5)",
    "$",
    "%",
    "Fee",
    "*Net sales",
    "and more of it",
    "(a)",
    "......",
    "-----",
    "שלום",
    "A long line that runs over the next columns",
  );
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 5 }), { minLength: 2, maxLength: 10 });
  const kept = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 40, maxLength: 40 });
  let tablesSeen = 0;
  fc.assert(
    fc.property(rows, kept, fc.integer({ min: 0, max: 10 }), (cells, dice, share) => {
      const words = lines(
        cells.map((row) => row.join("|")),
        range(5, 90),
        100,
        16,
      );
      const ys = range(cells.length + 1, 16).map((y) => y + 88);
      const boxes = ys.slice(1).flatMap((y, r) => range(5, 90).flatMap((x) => grid([x - 4, x + 86], [ys[r], y])));
      const { tables, rest } = find(
        words,
        boxes.filter((_, i) => dice[i % 37] < share),
      );
      const placed = [...rest, ...tables.flatMap((table) => table.rows.flat().flatMap((each) => each.words))];
      expect(placed).toHaveLength(words.length);
      expect(words.every((word) => placed.includes(word))).toBe(true);
      for (const table of tables) {
        const widths = table.rows.map(() => 0);
        for (const [r, row] of table.rows.entries()) {
          for (const { rowSpan, colSpan } of row) for (let k = 0; k < rowSpan; k++) widths[r + k] += colSpan;
        }
        expect(widths).toEqual(table.rows.map(() => widths[0]));
      }
      tablesSeen += tables.length;
    }),
    { seed: 4, numRuns: 500 },
  );
  expect(tablesSeen).toBeGreaterThan(100);
});

test.each([300, 3000])("a grid of %i rules each way with a few words in it makes no cells", (count) => {
  const words = range(50, 40).flatMap((at) => text("7", at + 2, at + 12));
  expect(find(words, grid(range(count, 20), range(count, 20)))).toMatchObject({ tables: [], rest: words });
});

test("a table of 20,000 cells is read whole, ruled or not", () => {
  const words = range(2000, 16).flatMap((y) =>
    range(10, 60).flatMap((x) => text(`${(x * 7 + y) % 997}.5`, x + 4, y + 12)),
  );
  for (const shapes of [grid(range(11, 60), range(2001, 16)), []]) {
    const { tables, rest } = find(words, shapes);
    expect([tables.length, tables[0].rows.length, tables[0].rows[0].length, rest.length]).toEqual([1, 2000, 10, 0]);
  }
});

test("a staircase of words makes no square table", () => {
  const words = range(5000, 14).flatMap((at) => [...text("Fee", 0, at), ...text("12", 50 + 3 * at, at)]);
  expect(find(words).tables).toEqual([]);
});

test("the work stops when the checkpoint throws", () => {
  const stop = () => {
    throw new Error("stopped");
  };
  const words = lines(["Role|Rate", "Engineer|980", "Analyst|640", "Manager|710"], [50, 150]);
  expect(() => find(words, [], stop)).toThrow("stopped");
  expect(() =>
    find(
      text("a b", 0, 0),
      range(9, 20).map((y) => fill(0, y, 99, y + 9)),
      stop,
    ),
  ).toThrow("stopped");
});
