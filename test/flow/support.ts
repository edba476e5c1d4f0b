import { extractPdf } from "../../src/entries/index.ts";
import { type RawExtras, type RawPage, rawPdf, show } from "../support/raw-pdf.ts";

const WORDS = "goods shall reach the buyer within ten days after each order and carry all papers that law asks for";

/** Lines of running text, about `width` characters each, from `${name} starts` to `${name} ends.` */
export function prose(name: string, count: number, width = 80) {
  const words = WORDS.split(" ");
  let next = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return Array.from({ length: count }, (_, index) => {
    let line = index === 0 ? `${name} starts` : words[next++ % words.length];
    while (line.length < (index === count - 1 ? width / 3 : width)) line += ` ${words[next++ % words.length]}`;
    return index === count - 1 ? `${line} ${name} ends.` : line;
  });
}

/** One drawing operation for each line, from `y` down. */
export const stack = (lines: string[], x = 72, y = 700, size = 11, font = "F1") =>
  lines.map((line, index) => show(line, x, y - index * size * 1.25, size, font));

export const paragraph = (name: string, y: number, count = 3) => stack(prose(name, count), 72, y).join("");

/** Draws the first line of every column, then the second, and so on. */
export const across = (...columns: string[][]) =>
  columns[0].map((_, index) => columns.map((column) => column[index] ?? "").join("")).join("");

export async function read(pages: (string | RawPage)[], extras?: RawExtras) {
  const result = await extractPdf(rawPdf(pages, extras), { mode: "text", blocks: true, maxPages: Infinity });
  const blocks = result.pages.flatMap((page) => page.blocks ?? []);
  const ofType = (...types: string[]) => blocks.filter((block) => types.includes(block.type));
  return {
    markdown: result.text,
    blocks,
    texts: ofType("paragraph", "heading", "list_item").map((block) => block.text),
    running: ofType("header", "footer").map((block) => block.text),
    headings: blocks.flatMap((block) => (block.type === "heading" ? [`${block.level} ${block.text}`] : [])),
    items: blocks.flatMap((block) => (block.type === "list_item" ? [`${block.depth} ${block.text}`] : [])),
  };
}
