import { namePages } from "../core/page-ranges.ts";
import { ReadDocument } from "../engine/read-document.ts";
import { asDocument, WHOLE_TEXT } from "../engine/whole-text.ts";
import {
  type Block,
  type Box,
  encodePng,
  type PdfDocument,
  type PdfPage,
  type PdfWarning,
  type QuoteCheck,
  type Region,
} from "../entries/index.ts";
import { drawBoxes, drawHighlights } from "./boxes.ts";
import { EXIT, UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { canShow, showPages, wantsInline } from "./inline.ts";
import { onlyFileOf } from "./input.ts";
import { isFile, note, say, warn, warnOfAll, writeResult } from "./output.ts";
import { Reader } from "./reader.ts";

/** How much of a block's text `--verbose` shows. */
const EXCERPT = /^.{0,60}/su;

export async function run(operands: string[], flags: Flags): Promise<void> {
  const file = onlyFileOf(operands);
  const toFile = isFile(flags.output);
  const inline = wantsInline(flags) || (!toFile && canShow(flags.inline ?? "auto"));
  if (!toFile && !inline && process.stdout.isTTY) {
    throw new UsageError("A PNG would garble this terminal. Add -o page.png, or redirect the output.");
  }
  await using reader = await Reader.start(flags);
  const pdf = await reader.read(file, reader.engine.open.bind(reader.engine));
  const { document, quote } = flags.boxes || flags.highlight !== undefined ? await readFor(pdf, flags) : {};
  const page = pdf.page(flags.page ?? quote?.regions[0]?.page ?? 1);
  const bytes = await draw(
    page,
    flags,
    flags.boxes ? blocksOf(document, page, flags) : [],
    boxesOf(quote, page, flags),
  );
  if (toFile || !inline) await writeResult(bytes, flags.output);
  if (inline) showPages(flags, [{ page: page.index, bytes }]);
  const isOfPage = ({ pages }: PdfWarning): boolean => pages.length === 0 || pages.includes(page.index);
  warnOfAll(flags, document?.warnings.filter(isOfPage) ?? pdf.warnings);
  note(flags, `Rendered page ${page.index} of ${pdf.pageCount}: ${bytes.length} bytes.`);
}

/** All pages are read, since running headers and headings are known only from the whole. OCR reads only what it must. */
async function readFor(pdf: PdfDocument, flags: Flags): Promise<{ document: ReadDocument; quote?: QuoteCheck }> {
  const { page, highlight } = flags;
  const read = async (options: object): Promise<ReadDocument> =>
    new ReadDocument(asDocument(await pdf.extract({ ...WHOLE_TEXT, ...options })));
  let document = await read({ ocr: false });
  let quote = highlight === undefined ? undefined : document.findQuote(highlight, { page });
  const shown = page ?? (quote ? undefined : 1);
  const isUnread = flags.boxes ? document.pages[(shown ?? 0) - 1]?.imageReason : undefined;
  if (!flags["no-ocr"] && (isUnread || quote?.reason === "no_text")) {
    document = await read({ pages: shown === undefined ? undefined : [shown] });
    quote = highlight === undefined ? undefined : document.findQuote(highlight, { page });
  }
  return { document, quote };
}

function blocksOf(document: ReadDocument | undefined, { index }: PdfPage, flags: Flags): Block[] {
  const blocks = document?.pages.find(({ number }): boolean => number === index)?.blocks ?? [];
  for (const [at, { type, text }] of blocks.entries()) {
    note(flags, `${at + 1} ${type}: ${EXCERPT.exec(text.replace(/\s+/g, " "))}`);
  }
  return blocks;
}

/** A picture with no mark on it must not pass for a success. */
function boxesOf(quote: QuoteCheck | undefined, { index }: PdfPage, flags: Flags): Box[] {
  if (!quote) return [];
  const boxes = quote.regions.flatMap(({ page, box }: Region): Box[] => (page === index ? [box] : []));
  const others = [...new Set(quote.regions.map(({ page }: Region): number => page))].filter((page) => page !== index);
  if (boxes.length === 0) {
    say(
      others.length > 0
        ? `Those words are on ${namePages(others)}, not on page ${index}.`
        : "Those words were not found.",
    );
    process.exitCode = EXIT.failed;
  } else if (others.length > 0) warn(flags, `Some of those words are on ${namePages(others)}. Add --page to see them.`);
  if (quote.reason === "not_in_force") warn(flags, "Some of those words are struck out.");
  return boxes;
}

function draw(page: PdfPage, flags: Flags, blocks: readonly Block[], highlights: readonly Box[]): Promise<Uint8Array> {
  const options = { dpi: flags.dpi, scale: flags.scale, forms: !flags["no-forms"] };
  if (blocks.length + highlights.length === 0) return page.png(options);
  const bitmap = page.render(options);
  drawHighlights(bitmap, highlights, bitmap.width / page.width);
  drawBoxes(bitmap, blocks, bitmap.width / page.width);
  return encodePng(bitmap.rgba, bitmap);
}
