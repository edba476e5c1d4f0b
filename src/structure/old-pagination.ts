import { TWO_LETTERS } from "../core/characters.ts";
import { everywhere, pattern } from "../core/pattern.ts";
import type { BodyType } from "../page/order/body-type.ts";
import { endsSentence, isPageNumber, startsLowerCase } from "../page/order/characters.ts";
import type { Draft, TextDraft } from "../page/order/draft.ts";
import { numberValue } from "../page/order/markers.ts";
import { append, LARGER, LEAST_SERIES, LONGEST_TITLE } from "./measures.ts";
import type { Running } from "./running.ts";
import { isPageLabel } from "./standing.ts";

/** A number alone on its line, with one word before it or dashes around it. */
const PAGE_NUMBER = pattern`^(\p{L}{1,8}[ .-]{1,3}|[-–—] ?)?(\p{Nd}{1,3})( ?[-–—])?$`;
/** "Page 3 of 9" is known in any single line. */
const PAGE_OF_PAGES = /\b(?:page|seite|p[aá]gina) (\d{1,3}) (?:of|von|de|sur) (\d{1,3})\b/i;
const DIGITS = everywhere`\p{Nd}+`;
/** Characters between two page numbers, at least. The numbers of a list or an axis stand closer. */
const LEAST_PAGE = 200;
/** Ems by which page numbers may be out of line, as they grow by a digit. */
const DRIFT = 3;
/** Series that are followed at one time. */
const MOST_SERIES = 16;
/** Blocks on each side of a stray page number that may be the rest of its footer, and the next header. */
const REACH = 4;

interface Series {
  form: string;
  drafts: TextDraft[];
  value: number;
  /** Characters of the document before its last number. */
  offset: number;
  /** One of its numbers stands inside a sentence or between dashes, as no section's number does. */
  proven: boolean;
}

/** Adds the running text of an earlier pagination, which text that was printed again carries anywhere on its pages. */
export function addOldPagination(drafts: readonly Draft[], running: Map<Draft, Running>, body: BodyType): void {
  const numbers = new Set<Draft>(findStrayPageNumbers(drafts, running, body));
  if (numbers.size === 0) return;
  const inFlow = drafts.filter((draft: Draft): boolean => numbers.has(draft) || !running.has(draft));
  const beside = new Map<string, TextDraft[]>();
  const counts = new Map<string, number>();
  for (const [index, draft] of inFlow.entries()) {
    if (draft.kind !== "text" || draft.text.length > LONGEST_TITLE || numbers.has(draft)) continue;
    counts.set(draft.text, (counts.get(draft.text) ?? 0) + 1);
    const near = inFlow.slice(Math.max(0, index - REACH), index + REACH + 1);
    if (near.some((each: Draft): boolean => numbers.has(each) && !running.has(each))) append(beside, draft.text, draft);
  }
  const repeats = ({ text }: TextDraft): boolean => {
    const count = beside.get(text)?.length ?? 0;
    return (
      count >= LEAST_SERIES && 4 * count >= 3 * (counts.get(text) ?? 0) && TWO_LETTERS.test(text) && !text.endsWith(":")
    );
  };
  for (const [index, number] of inFlow.entries()) {
    if (!numbers.has(number)) continue;
    running.set(number, { edge: "footer", key: running.get(number)?.key ?? textKey(number) });
    for (const step of [-1, 1]) {
      for (let at = index + step; ; at += step) {
        const draft = inFlow[at];
        if (draft?.kind !== "text" || !repeats(draft)) break;
        // The first copy of a header may be the title of the part that it runs over.
        const isRead = step > 0;
        if (!isRead || beside.get(draft.text)?.[0] !== draft)
          running.set(draft, { edge: "footer", key: draft.text, isRead });
      }
    }
  }
}

function textKey(draft: Draft): string {
  return draft.kind === "table"
    ? ""
    : draft.text.replace(PAGE_OF_PAGES.test(draft.text) ? PAGE_OF_PAGES : DIGITS.regExp, "#");
}

function findStrayPageNumbers(
  drafts: readonly Draft[],
  running: ReadonlyMap<Draft, unknown>,
  body: BodyType,
): TextDraft[] {
  const all: Series[] = [];
  let open: Series[] = [];
  let waiting: Series[] = [];
  let offset = 0;
  let inSentence = false;
  for (const draft of drafts) {
    if (draft.kind === "table") {
      offset += draft.block.text.length;
      continue;
    }
    const match = draft.size < LARGER * body.size && readPageNumber(draft);
    if (!match) {
      if (running.has(draft)) continue;
      if (inSentence && startsLowerCase(draft.text)) for (const series of waiting) series.proven = true;
      if (waiting.length > 0) waiting = [];
      offset += draft.text.length;
      inSentence = draft.endsFull && !endsSentence(draft.text);
      continue;
    }
    const { form, value, proven } = match;
    let series = open.find((each: Series): boolean => each.form === form && follows(each, draft, value, offset));
    if (!series) {
      series = { form, drafts: [], value, offset, proven };
      all.push(series);
      open = [series, ...open.slice(0, MOST_SERIES)];
    }
    series.drafts.push(draft);
    series.value = value;
    series.offset = offset;
    waiting.push(series);
  }
  return all.flatMap((series: Series): TextDraft[] =>
    series.drafts.length >= LEAST_SERIES &&
    (series.proven || 2 * series.drafts.filter(isPlainNumber).length > series.drafts.length)
      ? series.drafts
      : [],
  );
}

function readPageNumber(draft: TextDraft): Pick<Series, "form" | "value" | "proven"> | undefined {
  const counted = draft.lines.length === 1 && !endsSentence(draft.text) && PAGE_OF_PAGES.exec(draft.text);
  if (counted) return { form: `of ${counted[2]}`, value: Number(counted[1]), proven: true };
  const match = PAGE_NUMBER.exec(draft.text);
  if (!match) return undefined;
  const [, before, number, after] = match;
  const proven = after !== undefined || (/[a-z]{2}|[a-z] ?-/i.test(before ?? "") && isPageLabel(textKey(draft)));
  return { form: `${before}#${after}`, value: numberValue(number), proven };
}

function isPlainNumber({ text, bold, centred }: TextDraft): boolean {
  return centred && !bold && isPageNumber(text);
}

function follows(series: Series, draft: TextDraft, value: number, offset: number): boolean {
  const last = series.drafts[series.drafts.length - 1];
  // One number may be missing, taken up by a table.
  const isNext = value === series.value + 1 || value === series.value + 2;
  return (
    isNext &&
    offset - series.offset >= LEAST_PAGE &&
    (series.proven || Math.abs(last.start - draft.start) < DRIFT * draft.size)
  );
}
