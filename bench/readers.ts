// pdfglean as built in this checkout, and its peers, behind one signature.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type * as Pdfglean from "../src/entries/index.ts";

/** Installed on first use, outside the project: two of them are native add-ons. */
const PEERS = { clawpdf: "0.3.2", "@llamaindex/liteparse": "2.14.7", "@firecrawl/pdf-inspector": "1.25.2" };

export const WHOLE = { maxPages: 100_000, maxTextChars: 100_000_000 };

export interface ReadOptions {
  password?: string;
  mode?: "auto" | "text";
  /** For liteparse, on sets whose truth has them. */
  keepHeadersFooters?: boolean;
}

export interface Reading {
  text: string;
  images: { page: number; width: number; height: number }[];
}

export type Reader = (bytes: Uint8Array, options: ReadOptions) => Promise<Reading>;

interface LiteParse {
  parse(bytes: Uint8Array): Promise<{ text: string }>;
  isComplex(bytes: Uint8Array): Promise<{ needsOcr: boolean; pageNumber: number }[]>;
}

interface Inspection {
  markdown?: string;
  pagesNeedingOcr?: number[];
  pagesRecommendedForOcr?: number[];
}

interface Inspector {
  OcrMode: { Off: unknown };
  processPdf(bytes: Uint8Array): Inspection;
  processPdfWithOcr(bytes: Uint8Array, options: object): Promise<Inspection>;
}

/** The folder from which a package can be imported. */
export function homeOf(name: string): string {
  if (!(name in PEERS)) return join(import.meta.dirname, "..");
  const folder = process.env.PEERS ?? join(tmpdir(), "pdf-peers");
  if (!existsSync(join(folder, "node_modules", name))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: PEERS }));
    execFileSync("npm", ["install", "--ignore-scripts", "--silent"], { cwd: folder, stdio: "inherit" });
  }
  return folder;
}

/** clawpdf's names are a part of ours, so one type serves for both. */
export function load<Module = typeof Pdfglean>(name: string): Promise<Module> {
  const script = `process.stdout.write(import.meta.resolve(${JSON.stringify(name)}))`;
  const options = { cwd: homeOf(name), encoding: "utf8" } as const;
  return import(execFileSync(process.execPath, ["--input-type=module", "-e", script], options));
}

/** A peer that renders nothing is credited with an image of each page that it flags for OCR. */
function flagged(pages: number[]): Reading["images"] {
  return pages.map((page) => ({ page, width: Infinity, height: Infinity }));
}

async function byExtractPdf(name: string): Promise<Reader> {
  const { extractPdf } = await load(name);
  return (bytes, { password, mode }) => extractPdf(bytes, { ...WHOLE, password, mode });
}

async function liteparse(): Promise<Reader> {
  const module = await load<{ LiteParse: new (options: object) => LiteParse }>("@llamaindex/liteparse");
  const fixed = { ocrEnabled: false, outputFormat: "markdown", imageMode: "off", extractLinks: false, quiet: true };
  return async (bytes, { password, mode, keepHeadersFooters }) => {
    const parser = new module.LiteParse({ ...fixed, password, keepHeadersFooters });
    const { text } = await parser.parse(bytes);
    const pages = mode === "text" ? [] : await parser.isComplex(bytes);
    return { text, images: flagged(pages.filter((page) => page.needsOcr).map((page) => page.pageNumber)) };
  };
}

async function inspector(): Promise<Reader> {
  const { default: module } = await load<{ default: Inspector }>("@firecrawl/pdf-inspector");
  return async (bytes, { password }) => {
    const result = password
      ? await module.processPdfWithOcr(bytes, { mode: module.OcrMode.Off, password })
      : module.processPdf(bytes);
    const pages = result.pagesNeedingOcr ?? result.pagesRecommendedForOcr ?? [];
    return { text: result.markdown ?? "", images: flagged(pages) };
  };
}

export const READERS: Record<string, () => Promise<Reader>> = {
  pdfglean: (): Promise<Reader> => byExtractPdf("pdfglean"),
  clawpdf: (): Promise<Reader> => byExtractPdf("clawpdf"),
  liteparse,
  inspector,
};
