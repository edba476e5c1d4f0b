import { widthOf } from "../../core/geometry.ts";
import type { Column } from "./columns.ts";
import { count, quantile } from "./numbers.ts";
import { isEnumerator, type Line, type Phrase, phrasesOf, startsLowerCase, textOf } from "./phrases.ts";

/** Text that lines up in columns, and the rules around it. */
export interface Candidate {
  header: Line[];
  rows: Line[][];
  columns: Column[];
  /** The lines of `rows` that have a rule across above them. */
  ruled: ReadonlySet<Line>;
  /** Whether a rule runs across above it, and below it. */
  opened: boolean;
  closed: boolean;
}

export function readsAsTable({ header, rows, columns, ruled, opened, closed }: Candidate): boolean {
  const lines = rows.flat();
  const byColumn = columns.map((): Phrase[] => []);
  let [spanning, crowded] = [0, 0];
  for (const { phrases } of lines) {
    for (const [index, phrase] of phrases.entries()) {
      if (phrase.firstColumn < phrase.lastColumn) spanning++;
      else if (phrases[index - 1]?.lastColumn === phrase.firstColumn) crowded++;
      else byColumn[phrase.firstColumn].push(phrase);
    }
  }
  const all = phrasesOf(lines);
  if (spanning + crowded > 0.2 * all.length) return false;
  const used = byColumn.filter((phrases: Phrase[]): boolean => phrases.length >= Math.min(2, rows.length));
  const aligned = used.filter(isAligned);
  if (used.length < 2 || aligned.length < 0.5 * used.length) return false;
  const records = count(
    rows,
    (row: Line[]): boolean => new Set(phrasesOf(row).map((phrase: Phrase): number => phrase.firstColumn)).size > 1,
  );
  const headed =
    phrasesOf(header).length >= 2 || phrasesOf(header).some((phrase: Phrase): boolean => phrase.firstColumn > 0);
  const framed = Number(opened) + Number(closed) + Math.min(2, ruled.size) >= 2;
  const numbered =
    used[0].every(isEnumerator) &&
    !used[0].every((phrase: Phrase): boolean => /^\p{Nd}+(\.\p{Nd}+)?$/u.test(textOf(phrase)) && used[1][0].figure);
  const content = numbered ? used.slice(1) : used;
  const figures = count(
    content,
    (phrases: Phrase[], index: number): boolean =>
      (index > 0 || numbered) && count(phrases, (phrase: Phrase): boolean => phrase.figure) >= 0.6 * phrases.length,
  );
  if (isContents(used, phrasesOf(header).length >= used.length)) return false;
  if (content.length < 2) return framed && headed && phrasesOf(header).length >= 2 && records >= 2;
  if (records < 0.3 * rows.length) return false;
  if (figures > 0) {
    if (records >= 3) return true;
    return framed ? records + Number(headed) >= 2 : headed && records + figures >= 4;
  }
  if (framed && headed) return records >= 2 || (content.length > 2 && opened && closed);
  const wordy = count(
    content,
    (phrases: Phrase[]): boolean =>
      quantile(
        phrases.map((phrase: Phrase): number => widthOf(phrase) / phrase.size),
        0.5,
      ) > 14,
  );
  const labelled =
    count(all, (phrase: Phrase): boolean => /:$/.test(textOf(phrase)) || /__/.test(textOf(phrase))) > 0.2 * records;
  if (labelled || records < 3) return false;
  if (ruled.size >= 0.6 * rows.length && ruled.size >= 3) return true;
  if (content.length === 2) return (headed || framed) && wordy === 0;
  const runOn = count(all, startsLowerCase) > 0.5 * all.length;
  return wordy < content.length - 1 && !runOn && aligned.length === used.length;
}

/** Whether most of a column's phrases share their left edge, their right edge or their middle. */
function isAligned(phrases: readonly Phrase[]): boolean {
  const slack = 0.5 * phrases[0].size;
  return [0, 1, 0.5].some((share: number): boolean => {
    const places = phrases.map(({ left, right }: Phrase): number => left + share * (right - left));
    const usual = quantile(places, 0.5);
    return count(places, (place: number): boolean => Math.abs(place - usual) <= slack) > 0.6 * places.length;
  });
}

/** Titles, perhaps numbered, and page numbers that never fall. */
function isContents(columns: readonly Phrase[][], headed: boolean): boolean {
  if (columns.length > 4 || headed) return false;
  const texts = columns[columns.length - 1].map(textOf);
  const pages = texts.filter((text: string): boolean => /^\d{1,4}$/.test(text)).map(Number);
  const others = count(texts, (text: string): boolean => /^(?:[ivxlc]{1,6}|\w{1,3}-\d{1,3})$/i.test(text));
  const titles = columns[columns.length - 2];
  if (
    pages.length + others < 0.8 * texts.length ||
    count(titles, (phrase: Phrase): boolean => phrase.figure) > titles.length / 2
  )
    return false;
  return count(pages, (page: number, index: number): boolean => page < pages[index - 1]) <= 0.1 * pages.length;
}
