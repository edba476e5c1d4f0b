import type { PageContent } from "../core/page-content.ts";
import type { LoadedPage } from "./page.ts";
import { readGlyphs } from "./read-glyphs.ts";
import { type PageObjects, readObjects } from "./read-objects.ts";
import { RunTable } from "./read-runs.ts";

export function readContent(page: LoadedPage, objects: PageObjects = readObjects(page)): PageContent {
  const { shapes, pictures, textOrder } = objects;
  const table = new RunTable(page, textOrder);
  const glyphs = readGlyphs(page, table);
  return { number: page.number, width: page.width, height: page.height, glyphs, runs: table.runs, shapes, pictures };
}
