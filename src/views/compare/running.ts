import type { Block } from "../../model/blocks.ts";
import type { DocumentData, DocumentPage } from "../../model/document.ts";
import { spellingOf } from "./asides.ts";
import { type Keys, type Token, tokenize, type Unit } from "./tokens.ts";

/** Blocks from either end of a page that may be running text. */
const DEEPEST = 3;
/** Share of the page's height, at the top and at the bottom, in which a lone number is the page's. */
const MARGIN = 0.12;
/** Characters beyond which a block is no header. */
const LONGEST = 400;
const NUMBER = /\d+|\b[ivxlc]+\b/g;
const PAGE_WORD =
  /^(?:page|pg|p|seite|página|pagina|pág|side|sida|strona|sivu|of|von|de|di|sur|van|av|af|第|页|頁|共)$/i;

function isMarked({ type }: Block): boolean {
  return type === "header" || type === "footer";
}

function templateOf({ text }: Block): string {
  return text.replace(NUMBER, "#").replace(/\s/g, "");
}

function atEdges({ blocks }: DocumentPage): Block[] {
  const texts = blocks.filter(
    ({ type, text }: Block): boolean => type !== "table" && text !== "" && text.length < LONGEST,
  );
  return texts.filter((_: Block, index: number): boolean => index < DEEPEST || index >= texts.length - DEEPEST);
}

/**
 * The headers, footers and page numbers of one version. A page or two are too few to tell them by, so what the
 * other version shows to be running text is so here too.
 */
export function findRunning(document: DocumentData, other: DocumentData): Set<Block> {
  const marked = ({ pages }: DocumentData): Block[] =>
    pages.flatMap(({ blocks }: DocumentPage): Block[] => blocks.filter(isMarked));
  const running = new Set(marked(document));
  const [own, theirs] = [new Set([...running].map(templateOf)), new Set(marked(other).map(templateOf))];
  const theirBody = new Set(
    other.pages.flatMap(atEdges).flatMap((block: Block): string[] => (isMarked(block) ? [] : [templateOf(block)])),
  );
  const ownBody = new Set<string>();
  for (const page of document.pages) {
    for (const block of atEdges(page)) {
      if (isMarked(block) || block.type === "comment") continue;
      const template = templateOf(block);
      // A title that both print once in the body stays there, though the header repeats it.
      const isCopy = (theirs.has(template) || own.has(template)) && (!theirBody.has(template) || ownBody.has(template));
      const hasWords = /[^#\W]|[^\0-\x7f]{2}/.test(template);
      if ((isCopy && hasWords) || isPageNumber(block, page, document.pageCount)) running.add(block);
      ownBody.add(template);
    }
  }
  return running;
}

function isPageNumber({ text, box }: Block, { number, size }: DocumentPage, pageCount: number): boolean {
  if (!size || (box.bottom > MARGIN * size.height && box.top < (1 - MARGIN) * size.height)) return false;
  const words = text.split(/[\s/|.()[\]–—-]+/).filter((word: string): boolean => word !== "" && !PAGE_WORD.test(word));
  return words.join() === `${number}` || words.join() === `${number},${pageCount}`;
}

/** Each different header and footer once, without its page number. */
export function readRunning(running: ReadonlySet<Block>, pageCount: number, keys: Keys): Token[][] {
  const series = new Map<string, Token[][]>();
  for (const block of running) {
    const unit: Unit = { scope: undefined, words: 0 };
    const tokens = [...tokenize({ inline: block, block }, keys, (): Unit => unit)];
    const template = `${tokens.length} ${templateOf(block)}`;
    if (!series.has(template)) series.set(template, []);
    if (!isLineNumbers(tokens)) series.get(template)?.push(tokens);
  }
  const distinct = new Map<string, Token[]>();
  for (const copies of series.values()) {
    const folios = copies[0]?.map((_: Token, index: number): boolean => countsPages(copies, index));
    for (const tokens of copies) {
      const rest = withoutPageNumber(tokens, folios, pageCount);
      if (rest.length > 0 && !distinct.has(spellingOf(rest))) distinct.set(spellingOf(rest), rest);
    }
  }
  return [...distinct.values()];
}

function isLineNumbers(tokens: readonly Token[]): boolean {
  return (
    tokens.length > 1 &&
    tokens[0].part.inline.lines.length === tokens.length &&
    tokens.every(({ text }: Token): boolean => /^\d{1,4}$/.test(text))
  );
}

/** Whether the token at `index` is the page's number in most copies, or goes up with it. */
function countsPages(copies: readonly Token[][], index: number): boolean {
  const offsets = copies.map(
    (tokens: Token[]): number => Number(/\d+$/.exec(tokens[index].text.slice(-15))) - tokens[index].part.block.page,
  );
  const texts = new Set(copies.map((tokens: Token[]): string => tokens[index].text));
  if (texts.size === copies.length && [...texts].every((text: string): boolean => /^[ivxl]{1,6}$/.test(text)))
    return true;
  if (!/\d$/.test(copies[0][index].text)) return false;
  const steady = offsets.filter(
    (offset: number, at: number): boolean => offset === 0 || offset === offsets[at - 1] || offset === offsets[at + 1],
  );
  return 2 * steady.length > copies.length;
}

/** A page number takes with it the words and marks around it, and the count of pages: `Page 3 of 12`, `- 3 -`. */
function withoutPageNumber(tokens: readonly Token[], folios: readonly boolean[], pageCount: number): Token[] {
  const dropped = [...folios];
  const isAroundNumber = (token: Token | undefined): boolean =>
    token !== undefined && (token.kind === "mark" || PAGE_WORD.test(token.text));
  for (const [index, isFolio] of folios.entries()) {
    if (!isFolio) continue;
    for (let at = index - 1; isAroundNumber(tokens[at]) && !dropped[at]; at--) dropped[at] = true;
    for (let at = index + 1; !dropped[at] && (isAroundNumber(tokens[at]) || tokens[at]?.text === `${pageCount}`); at++)
      dropped[at] = true;
  }
  const rest = tokens.filter((_: Token, index: number): boolean => !dropped[index]);
  // A number that stands alone in the margin is a page's, however the parts of the document count.
  return rest.length === 1 && /^\d{1,4}$/.test(rest[0].text) ? [] : rest;
}
