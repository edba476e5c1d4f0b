import { afterAll } from "vitest";
import { createEngine, type ExtractOptions, type ExtractResult } from "../../src/entries/index.ts";
import { type RawExtras, type RawPage, rawPdf, show, stream } from "../support/raw-pdf.ts";

const engine = await createEngine({ workers: 0 });
afterAll(() => engine.destroy());

export const read = (bytes: Uint8Array, options: ExtractOptions = {}) =>
  engine.extract(bytes, { mode: "text", ocr: false, ...options });

export const readPage = (page: string | RawPage, extras: RawExtras = {}, options: ExtractOptions = {}) =>
  read(rawPdf([page], extras), options);

/** Without `images_needed`, which only repeats each page's `imageReason`. */
export const codes = ({ warnings }: ExtractResult) =>
  warnings.map(({ code }) => code).filter((code) => code !== "images_needed");
export const hiddenTextOf = ({ warnings }: ExtractResult) => warnings.find(({ code }) => code === "hidden_text")?.text;

/** The words alone, whether layout made paragraphs, headings or a table of them. */
export const wordsOf = ({ text }: Pick<ExtractResult, "text">) =>
  text
    .replace(/<!--.*?-->|^#+ |^- |\||-{3,}/gm, " ")
    .replace(/\s+/g, " ")
    .trim();

/** Courier at 10 points, whose glyphs are 6 points wide, so that a test can place a box or a rule by counting. */
export const mono = (text: string, y = 700, x = 72) => show(text, x, y, 10, "F4");

/** Where `part` of a `mono` line starts, and how wide it is. */
export const span = (line: string, part: string) => ({ x: 72 + 6 * line.indexOf(part), width: 6 * part.length });

export const prose = (lines: number, top = 660) =>
  Array.from({ length: lines }, (_, row) =>
    show(`The supplier shall keep the asset register and the test results, item ${row + 1}.`, 72, top - 14 * row),
  ).join("");

export const form = (content: string, entries = "") =>
  stream(content, `/Type /XObject /Subtype /Form /BBox [0 0 612 792] ${entries}`);

/** A grey image, with each pixel's value given by `shade`. */
export function image(width: number, height: number, shade: (x: number, y: number) => number, entries = "") {
  const pixels = Buffer.alloc(width * height);
  for (let at = 0; at < pixels.length; at++) pixels[at] = shade(at % width, Math.floor(at / width));
  const format = `/Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8`;
  return stream(pixels, `/Type /XObject /Subtype /Image ${format} ${entries}`);
}

/** Upright strokes on white, as dense as lettering is. */
export const lettering = (width = 306, height = 396) => image(width, height, (x) => (x % 3 === 0 ? 0 : 255));

export const draw = (name: string, x: number, y: number, width: number, height: number) =>
  `q ${width} 0 0 ${height} ${x} ${y} cm /${name} Do Q\n`;

export const annots = (...annotations: string[]) =>
  `/Annots [${annotations.map((entries) => `<< /Type /Annot ${entries} >>`).join(" ")}]`;

/** The kinds of each page's figures. */
export async function figuresOf(bytes: Uint8Array) {
  const { pages } = await read(bytes, { blocks: true });
  return pages.map(({ blocks = [] }) =>
    blocks.flatMap((block) => (block.type === "figure" ? [block.kind] : [])).join(),
  );
}
