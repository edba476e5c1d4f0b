import { firstIndex } from "../../core/sort.ts";
import type { ChangeSide } from "../../model/comparison.ts";
import { countCharacters, type LineRegion, NUMBERS_PER_WORD, type Region, sliceLines } from "../../model/lines.ts";
import { pagesOf } from "../regions.ts";
import type { Part, Scope, Token } from "./tokens.ts";

export type Range = [from: number, to: number];

export function nameSection(scope: Scope | undefined): Pick<ChangeSide, "section"> {
  if (!scope) return {};
  let titled: Scope | undefined = scope;
  while (titled?.section.title === "") titled = titled.parent;
  return { section: { ref: scope.section.ref, title: titled?.section.title ?? "" } };
}

/** A passage of one version with its edits, which are ranges of tokens within it. */
export function describeSide(
  tokens: readonly Token[],
  [from, to]: Range,
  edits: readonly Range[],
  marksAll: boolean = false,
): ChangeSide {
  let text = "";
  const [starts, ends]: number[][] = [[], []];
  const edges = new Set(edits.flat());
  for (let at = from; at < to; at++) {
    const token = tokens[at];
    const joinsStruck = (index: number): boolean =>
      index > from && index < to && !edges.has(index) && tokens[index - 1].struck && tokens[index].struck;
    if (at > from) text += separator(tokens[at - 1], token);
    starts.push(text.length);
    if (token.struck && !joinsStruck(at)) text += "~~";
    text += token.text;
    if (token.struck && !joinsStruck(at + 1)) text += "~~";
    ends.push(text.length);
  }
  const ranges = edits.map(([start, end]: Range): Range => {
    const place = ends[end - from - 1] ?? 0;
    return [start < end ? starts[start - from] : place, place];
  });
  const marked: readonly Range[] = marksAll ? [[from, to]] : edits;
  const regions = marked.flatMap(([start, end]: Range): Region[] =>
    start < end ? regionsOf(tokens, start, end) : caretAt(tokens, start, start > from || from === to),
  );
  const anchor = tokens[Math.min(Math.max(from, Math.min(marked[0][0], to - 1)), tokens.length - 1)] as
    | Token
    | undefined;
  return { ...nameSection(anchor?.unit.scope), pages: pagesOf(regions), regions, text, ranges };
}

function separator(last: Token, next: Token): string {
  if (last.unit !== next.unit) return "\n";
  if (last.part.column !== next.part.column) return " | ";
  return next.spaced ? " " : "";
}

export function regionsOf(tokens: readonly Token[], from: number, to: number): Region[] {
  const regions: Region[] = [];
  for (let [start, end] = [from, from + 1]; start < to; start = end++) {
    const { part, at } = tokens[start];
    while (end < to && tokens[end].part === part) end++;
    const last = tokens[end - 1];
    // A hyphen is not counted, and takes the place of the word that it touches.
    const stop = Math.max(last.at + countCharacters(last.text), at + 1);
    const lines = linesOf(part, at, stop);
    if (lines.length === 0) regions.push(regionOfPart(part));
    for (const { page, box } of lines as LineRegion[]) regions.push({ page, box });
  }
  return regions;
}

const lineEnds = new WeakMap<Part, number[]>();

/** Starts at the right line, or a long paragraph would be walked once for each of its edits. */
function linesOf(part: Part, from: number, to: number): LineRegion[] {
  const { lines } = part.inline;
  let passed = 0;
  const endOf = ({ words }: LineRegion): number => {
    for (let at = 0; at < words.length; at += NUMBERS_PER_WORD) passed += words[at];
    return passed;
  };
  const ends = lineEnds.get(part) ?? lines.map(endOf);
  lineEnds.set(part, ends);
  const [first, last] = [from, to].map((at: number): number => firstIndex(ends, (end: number): boolean => end < at));
  const skipped = ends[first - 1] ?? 0;
  return sliceLines(lines.slice(first, last + 1), from - skipped, to - skipped);
}

export function regionOfPart({ inline, block }: Part): Region {
  return { page: block.page, box: "box" in inline ? (inline.box as Region["box"]) : block.box };
}

/** The place between two tokens: the end of the first, or else the start of the second. */
function caretAt(tokens: readonly Token[], index: number, follows: boolean): Region[] {
  const at = follows && index > 0 ? index - 1 : index;
  if (at >= tokens.length) return [];
  const { page, box } = regionsOf(tokens, at, at + 1).at(at < index ? -1 : 0) as Region;
  const x = at < index ? box.right : box.left;
  return [{ page, box: { ...box, left: x, right: x } }];
}
