import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { extractPdf } from "../../src/entries/index.ts";

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/cases/${name}`, import.meta.url));
const cases: { file: string; expect: { order: string[]; absent?: string[] } }[] = JSON.parse(
  fixture("cases.json").toString(),
);

test.each(["two-columns-interleaved", "numbered-clauses", "running-header-footer", "headings-at-page-top"])(
  "%s reads in order",
  async (name) => {
    const { order, absent = [] } = cases.filter(({ file }) => file === `${name}.pdf`)[0].expect;
    const { text } = await extractPdf(fixture(`${name}.pdf`), { mode: "text" });
    const plain = text.replace(/<!--.*?-->/g, "").replace(/\s+/g, " ");
    const places = order.map((part) => plain.indexOf(part));
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    for (const part of absent) expect(plain).not.toContain(part);
  },
);
