import { squash } from "./text.ts";

export interface Cell {
  text: string;
  colspan: number;
  rowspan: number;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function unescapeHtml(text: string): string {
  return text.replace(/&(#x[\da-f]+|#\d+|\w+);/gi, (all: string, name: string) =>
    name[0] === "#" ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : (ENTITIES[name] ?? all),
  );
}

function pipeCells(line: string = ""): string[] | undefined {
  if (!line.includes("|")) return undefined;
  const inner = line.trim().replace(/^\||\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

function htmlRow(cells: string[], columns: number, tag: string): string {
  const escaped = Array.from({ length: columns }, (_, at) => (cells[at] ?? "").replace(/[&<>"']/g, (c) => ESCAPES[c]));
  return `<tr>${escaped.map((text) => `<${tag}>${text}</${tag}>`).join("")}</tr>`;
}

/** Rewrites pipe tables as one-line HTML tables, so that both forms score alike. */
export function withHtmlTables(markdown: string): string {
  const lines = markdown.split(/\r?\n/);
  const out: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const head = pipeCells(lines[at]);
    const rule = pipeCells(lines[at + 1]);
    if (!head || !rule?.every((cell) => /^[-: ]+$/.test(cell))) {
      out.push(lines[at]);
      continue;
    }
    const rows = [head];
    at++;
    for (let row = pipeCells(lines[at + 1]); row; row = pipeCells(lines[++at + 1])) rows.push(row);
    if (rows.length > 1 && head.every((cell) => !cell)) rows.shift();
    const columns = Math.max(head.length, rule.length);
    out.push(`<table>${rows.map((row, index) => htmlRow(row, columns, index ? "td" : "th")).join("")}</table>`);
  }
  return out.join("\n");
}

function spanOf(attributes: string, name: string): number {
  return Number(attributes.match(new RegExp(`${name}=["']?(\\d+)`))?.[1] ?? 1);
}

/** Every table in the Markdown, as rows of cells. */
export function tablesOf(markdown: string): Cell[][][] {
  return [...withHtmlTables(markdown).matchAll(/<table\b[^>]*>(.*?)<\/table>/gis)].map(([, table]) =>
    [...table.matchAll(/<tr\b[^>]*>(.*?)<\/tr>/gis)].map(([, row]) =>
      [...row.matchAll(/<t[dh]\b([^>]*)>(.*?)<\/t[dh]>/gis)].map(([, attributes, text]) => ({
        text: squash(unescapeHtml(text).replace(/<br\s*\/?>/gi, " ")),
        colspan: spanOf(attributes, "colspan"),
        rowspan: spanOf(attributes, "rowspan"),
      })),
    ),
  );
}
