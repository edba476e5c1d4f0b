import { mapList } from "../../core/lists.ts";
import { everywhere } from "../../core/pattern.ts";
import type { Block, TableCell } from "../../model/blocks.ts";
import { LEAST_SERIES, LONGEST_TITLE } from "../measures.ts";
import { isBody } from "../prose.ts";
import type { Candidate } from "./candidates.ts";
import { readNumeral } from "./numerals.ts";
import { CONTINUED } from "./vocabulary.ts";

/** Blocks by which entries may stand apart: the foot and the head of a page lie between some. */
const FARTHEST = 6;
/** Letters of a title by which an entry and its clause are matched. */
const KEY_LETTERS = 6;
const PAGE_NUMBER = /(?:[^\d\s$] |\t|\.\. ?)(?:\d{1,3}|[A-Z]-\d{1,2})$/;
const LEADER = /\.{5}|(?:\. ){5}/;
const NOT_LETTERS = everywhere`\P{L}+`;

/** The blocks that only name a clause: a contents page, a list of exhibits, an exhibit's name on its later pages. */
export function findMentions(candidates: readonly Candidate[], blocks: readonly Block[]): Set<number> {
  const opening = candidates.filter(({ offset, corrected }: Candidate): boolean => offset === 0 && !corrected);
  const mentions = findEntries(opening, blocks);
  const attachments = opening.filter(
    ({ numeral, block }: Candidate): boolean => numeral.kind === "attachment" && !mentions.has(block),
  );
  let recent: Candidate[] = [];
  for (const [index, each] of attachments.entries()) {
    const isListed = areListed(attachments[index - 1], each, blocks) || areListed(each, attachments[index + 1], blocks);
    if (isListed || recent.some((earlier: Candidate, age: number): boolean => echoes(each, earlier, age)))
      mentions.add(each.block);
    else recent = [each, ...recent.filter(({ numeral }: Candidate): boolean => numeral.form !== each.numeral.form)];
  }
  return mentions;
}

/** Runs of lines that end in a page number, or whose number and title come again later. */
function findEntries(opening: readonly Candidate[], blocks: readonly Block[]): Set<number> {
  const keys = mapList(opening, (each: Candidate): string => keyOf(each, blocks));
  const last = new Map<string, number>();
  for (let at = 0; at < keys.length; at++) last.set(keys[at], opening[at].block);
  const entries = new Set<number>();
  const run: number[] = [];
  const seen = new Set<string>();
  const close = (): void => {
    if (run.length === 0) return;
    if (run.length >= LEAST_SERIES) for (let block = run[0]; block <= run[run.length - 1]; block++) entries.add(block);
    run.length = 0;
    seen.clear();
  };
  for (let index = 0, next = 0; index < blocks.length; index++) {
    const block = blocks[index];
    const candidate = opening[next]?.block === index ? opening[next] : undefined;
    const key = candidate ? keys[next++] : "";
    if (!isBody(block) || (!candidate && run.length === 0 && block.type !== "table")) continue;
    const rows = block.type === "table" ? block.rows.filter(isEntryRow).length : 0;
    const isShort = block.text.length <= LONGEST_TITLE || LEADER.test(block.text);
    const isPaged =
      candidate && PAGE_NUMBER.test(block.text.slice(Math.max(candidate.numeral.length, block.text.length - 9)));
    const recurs = candidate && candidate.numeral.kind !== "item" && last.get(key) !== index;
    // The first clause may follow the last entry at once.
    if (index - (run.at(-1) ?? index) > FARTHEST || (!isShort && rows === 0) || (!isPaged && seen.has(key))) close();
    for (let row = 0; row < rows; row++) run.push(index);
    if (rows === 0 && isShort && (isPaged || recurs)) {
      run.push(index);
      seen.add(key);
    }
  }
  close();
  return entries;
}

function isEntryRow(row: readonly TableCell[]): boolean {
  const text = mapList(row, (cell: TableCell): string => cell.text)
    .join(" ")
    .trim();
  return readNumeral(text)?.doubtful === false && PAGE_NUMBER.test(text);
}

function keyOf({ numeral, block }: Candidate, blocks: readonly Block[]): string {
  const words = blocks[block].text.slice(numeral.length, LONGEST_TITLE) || (blocks[block + 1]?.text ?? "");
  const letters = words.slice(0, 3 * KEY_LETTERS).replace(NOT_LETTERS.regExp, "");
  return `${numeral.readings[0].path.join()} ${letters.slice(0, KEY_LETTERS).toLowerCase()}`;
}

/** Exhibits with nothing between them are only named. */
function areListed(a: Candidate | undefined, b: Candidate | undefined, blocks: readonly Block[]): boolean {
  if (!a || !b || a.numeral.cited === b.numeral.cited) return false;
  return a.block + 1 === b.block && blocks[a.block].page === blocks[b.block].page && b.level === Infinity;
}

/** `age` counts the attachments of other kinds that have come since. */
function echoes({ numeral, title }: Candidate, earlier: Candidate, age: number): boolean {
  return (
    numeral.cited === earlier.numeral.cited && (age === 0 || earlier.title.startsWith(title) || CONTINUED.test(title))
  );
}
