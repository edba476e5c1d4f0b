// Scores one reader on one set of a corpus.
// Usage: node bench/quality.ts CORPUS SET [--reader NAME] [--only PATTERN] [-v]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { relationsInMarkdown, relationsInTruth } from "./metrics/adjacency.ts";
import { type Case, faultsOf, type Outcome } from "./metrics/cases.ts";
import { headingScore, orderScore, tableScore } from "./metrics/dp-bench.ts";
import { mean, overlap, wordsOf } from "./metrics/text.ts";
import { READERS, type ReadOptions } from "./readers.ts";

/** A shorter label is a name or a date, which says little about reading order. */
const LEAST_CLAUSE_WORDS = 10;
/** Share of a clause's word pairs that must be in the text; the labels include page furniture. */
const KEPT_PAIRS = 0.9;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    reader: { type: "string", default: "pdfglean" },
    only: { type: "string", default: "" },
    verbose: { type: "boolean", short: "v" },
  },
});
const [corpus, set] = positionals;
const SETS: Record<string, () => Promise<string>> = {
  cases,
  "dp-bench": dpBench,
  icdar2013,
  contracts,
  encrypted,
  realworld,
};
if (!(set in SETS && flags.reader in READERS)) {
  throw new Error(
    `Usage: quality.ts CORPUS <${Object.keys(SETS).join("|")}> [--reader ${Object.keys(READERS).join("|")}]`,
  );
}
const reader = await READERS[flags.reader]();
console.log(`${set} ${flags.reader}: ${await SETS[set]()}`);

function bytesOf(name: string): Buffer {
  return readFileSync(join(corpus, set, name));
}

function isWanted(name: string): boolean {
  return new RegExp(flags.only).test(name);
}

function pdfs(): string[] {
  return readdirSync(join(corpus, set)).filter((name) => name.endsWith(".pdf") && isWanted(name));
}

function note(...parts: string[]): void {
  if (flags.verbose) console.log(...parts);
}

function fixed(value: number | undefined): string {
  return value?.toFixed(3) ?? "-";
}

async function read(name: string, options: ReadOptions = { mode: "text" }): Promise<Outcome> {
  try {
    const { text, images } = await reader(bytesOf(name), options);
    return { text: text.replace(/<!--.*?-->/gs, ""), images };
  } catch (error) {
    return { text: "", images: [], error: error as Error };
  }
}

async function cases(): Promise<string> {
  const all = (JSON.parse(String(bytesOf("cases.json"))) as Case[]).filter(({ file }) => isWanted(file));
  let passed = 0;
  for (const entry of all) {
    const [fault] = faultsOf(entry, await read(entry.file, { password: entry.password }));
    if (fault) note(entry.file, fault);
    else passed++;
  }
  return `${passed} of ${all.length} cases`;
}

async function dpBench(): Promise<string> {
  const pages: (number | undefined)[][] = [];
  for (const name of pdfs()) {
    const truth = String(bytesOf(name.replace(/pdf$/, "md")));
    const { text } = await read(name, { mode: "text", keepHeadersFooters: true });
    const scores = [orderScore, tableScore, headingScore].map((metric) => metric(truth, text));
    pages.push(scores);
    note(name, ...scores.map(fixed));
  }
  const known = (values: (number | undefined)[]): number => mean(values.filter((value) => value !== undefined));
  const [order, tables, headings] = [0, 1, 2].map((at) => fixed(known(pages.map((scores) => scores[at]))));
  return `${fixed(mean(pages.map(known)))} (order ${order}, tables ${tables}, headings ${headings}, ${pages.length} pages)`;
}

async function icdar2013(): Promise<string> {
  const scores: { precision: number; recall: number }[] = [];
  for (const name of pdfs()) {
    const truth = relationsInTruth(String(bytesOf(name.replace(".pdf", "-str.xml"))));
    const score = overlap(truth, relationsInMarkdown((await read(name)).text));
    scores.push(score);
    note(name, fixed(score.precision), fixed(score.recall));
  }
  const precision = mean(scores.map((score) => score.precision));
  const recall = mean(scores.map((score) => score.recall));
  const f1 = (2 * precision * recall) / (precision + recall) || 0;
  return `${fixed(f1)} (F1; precision ${fixed(precision)}, recall ${fixed(recall)}, ${scores.length} documents)`;
}

function wordPairs(text: string): string[] {
  const words = wordsOf(text);
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}

async function contracts(): Promise<string> {
  const labels: Record<string, Record<string, string[]>> = JSON.parse(String(bytesOf("cuad-clauses.json")));
  let [kept, total] = [0, 0];
  for (const name of Object.keys(labels).filter(isWanted)) {
    const found = new Set(wordPairs((await read(name)).text));
    for (const clause of Object.values(labels[name]).flat()) {
      if (wordsOf(clause).length < LEAST_CLAUSE_WORDS) continue;
      total++;
      if (mean(wordPairs(clause).map((pair) => Number(found.has(pair)))) >= KEPT_PAIRS) kept++;
      else note(name, clause);
    }
  }
  return `${kept} of ${total} clauses`;
}

/** Every right password opens its file, with the text of the unencrypted twin where there is one. */
async function encrypted(): Promise<string> {
  const entries: { file: string; plain?: string; passwords: { password: string }[] }[] = JSON.parse(
    String(bytesOf("passwords.json")),
  );
  let [passed, total] = [0, 0];
  for (const { file, plain, passwords } of entries.filter((entry) => isWanted(entry.file))) {
    for (const { password } of passwords) {
      const { text, error } = await read(file, { mode: "text", password });
      total++;
      if (!error && (!plain || text === (await read(plain)).text)) passed++;
      else note(file, error?.message ?? "the text differs from its unencrypted twin's");
    }
  }
  return `${passed} of ${total} passwords`;
}

/** Clean-up must not eat content: the share of the distinct words in PDFium's own text that survive. */
async function realworld(): Promise<string> {
  const readRaw = await READERS.clawpdf();
  const shares: number[] = [];
  for (const name of pdfs()) {
    const raw = (await readRaw(bytesOf(name), { mode: "text" })).text;
    const unbroken = raw.split(/\s/).filter((word) => !word.includes("\u0002") && !word.includes("\ufffe"));
    const { text, error } = await read(name);
    shares.push(error ? 0 : overlap([...new Set(wordsOf(unbroken.join(" ")))], [...new Set(wordsOf(text))]).recall);
    note(name, fixed(shares.at(-1)), error?.message ?? "");
  }
  return `${fixed(mean(shares))} (words kept; lowest ${fixed(Math.min(...shares))}, ${shares.length} documents)`;
}
