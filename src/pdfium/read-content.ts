import type { PageContent } from "../core/page-content.ts";
import type { LoadedPage } from "./page.ts";
import { readGlyphs } from "./read-glyphs.ts";
import { readObjects } from "./read-objects.ts";
import { RunTable } from "./read-runs.ts";

export function readContent(page: LoadedPage): PageContent {
  const { shapes, pictures, textOrder } = readObjects(page);
  const table = new RunTable(page, textOrder);
  const glyphs = readGlyphs(page, table);
  return { number: page.number, width: page.width, height: page.height, glyphs, runs: table.runs, shapes, pictures };
}
