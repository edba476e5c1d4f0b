// Seeded damage to our own fixtures, and what an extraction may make of it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import type { ExtractOptions, PdfEngine, PdfError, PdfWarning } from "../../src/entries/index.ts";

const FIXTURES = join(import.meta.dirname, "../../fixtures");
const NAMES = ["cases", "words"]
  .flatMap((folder) => readdirSync(join(FIXTURES, folder)).map((name) => `${folder}/${name}`))
  .concat("contract.pdf")
  .filter((name) => name.endsWith(".pdf"))
  .sort();
const PASSWORDS = new Map<string, string>([["contract.pdf", "saltgrass"]]);
for (const { file, password } of JSON.parse(readFileSync(join(FIXTURES, "cases/cases.json"), "utf8"))) {
  PASSWORDS.set(`cases/${file}`, password);
}

const ODD_NUMBERS = ["0", "-1", "1", "0.00001", "-999", "65536", "2147483647", "-2147483648", "9".repeat(40)];
const STREAM = /(?<=stream\r?\n)x[\s\S]*?(?=endstream)/g;

/** A whole number below the limit. */
type Random = (limit: number) => number;
/** Works on Latin-1 text, which has a character for each byte. */
type Damage = (text: string, random: Random) => string;

function seeded(seed: number): Random {
  let state = seed;
  return (limit: number): number => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % Math.max(1, limit);
  };
}

function splice(text: string, at: number, length: number, inserted: string = ""): string {
  return text.slice(0, at) + inserted + text.slice(at + length);
}

function replaceOne(
  text: string,
  pattern: RegExp,
  random: Random,
  make: (found: string, all: string[]) => string,
): string {
  const matches = [...text.matchAll(pattern)];
  const match = matches[random(matches.length)];
  return match ? splice(text, match.index, match[0].length, make(match[0], matches.flat())) : text;
}

function swapAmong(pattern: RegExp): Damage {
  return (text, random) => replaceOne(text, pattern, random, (_, all) => all[random(all.length)]);
}

const DAMAGES: Damage[] = [
  (text, random) => splice(text, random(text.length), 1, String.fromCharCode(random(256))),
  (text, random) => splice(text, random(text.length), random(200)),
  (text, random) => splice(text, random(text.length), 0, text.slice(random(text.length)).slice(0, random(400))),
  (text, random) => replaceOne(text, /(?<=[ [\n])-?[\d.]+\b/g, random, () => ODD_NUMBERS[random(ODD_NUMBERS.length)]),
  (text, random) => replaceOne(text, /(?<=[ [\n])[\d.]+\b/g, random, (found) => `${random(2) ? "-" : "99"}${found}`),
  swapAmong(/\b\d+ 0 R/g),
  swapAmong(/\/[A-Za-z]\w+/g),
];

function damage(text: string, random: Random): string {
  let damaged = text;
  for (let left = 1 + random(8); left > 0; left--) damaged = DAMAGES[random(DAMAGES.length)](damaged, random);
  return damaged;
}

/** Damage to compressed bytes would only ever test the decompressor. */
function damageInside(packed: string, random: Random): string {
  try {
    const content = inflateSync(Buffer.from(packed, "latin1")).toString("latin1");
    return `${deflateSync(Buffer.from(damage(content, random), "latin1")).toString("latin1")}\n`;
  } catch {
    return damage(packed, random);
  }
}

export function mutation(seed: number): { name: string; bytes: Uint8Array; options: ExtractOptions } {
  const random = seeded(seed);
  const name = NAMES[random(NAMES.length)];
  let text = readFileSync(join(FIXTURES, name), "latin1");
  if (random(2)) text = damage(text, random);
  else text = text.replace(STREAM, (packed) => (random(2) ? damageInside(packed, random) : packed));
  if (random(12) === 0) text = text.slice(0, random(text.length));
  const options: ExtractOptions = {
    password: PASSWORDS.get(name),
    mode: random(3) ? "auto" : "both",
    hiddenText: random(2) ? "drop" : "mark",
    maxPages: 3,
    image: { dpi: 18 },
    timeoutMs: 20_000,
  };
  return { name, bytes: Buffer.from(text, "latin1"), options };
}

/**
 * `result`, or the code of a typed error. Anything else is thrown, and so is a slip of our own code that was
 * dressed up as damage: in a typed error or behind a page's warning.
 */
export async function outcomeOf(engine: PdfEngine, bytes: Uint8Array, options: ExtractOptions): Promise<string> {
  try {
    const { warnings } = await engine.extract(bytes, options);
    for (const { pages, code } of warnings.filter(({ errorCode }: PdfWarning) => errorCode === "format")) {
      await outcomeOf(engine, bytes, { ...options, pages, mode: code === "render_failed" ? "images" : "text" });
    }
    return "result";
  } catch (thrown) {
    const { name, code, cause } = thrown as PdfError;
    const isOurSlip = cause instanceof TypeError || cause instanceof RangeError;
    if (!name.startsWith("Pdf") || code === "worker_failed" || isOurSlip) throw thrown;
    return code;
  }
}
