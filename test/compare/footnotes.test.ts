import { expect, test } from "vitest";
import { paragraph, prose, stack } from "../flow/support.ts";
import { rawPdf, show } from "../support/raw-pdf.ts";
import { brief, compare } from "./support.ts";

test("a footnote is not moved by a page break in the paragraph above it", async () => {
  const lines = prose("Long", 8);
  const rest =
    paragraph("Above", 400) +
    show(
      "1 See the schedule of fees, which the port publishes each year in March, and its annex on storage.",
      72,
      110,
      8,
    );
  const whole = [rest + stack(lines, 72, 340).join(""), paragraph("Below", 600, 9)];
  const cut = [
    rest + stack(lines.slice(0, 4), 72, 340).join(""),
    stack(lines.slice(4)).join("") + paragraph("Below", 600, 9),
  ];
  expect(brief((await compare(rawPdf(whole), rawPdf(cut))).changes)).toEqual([]);
});
