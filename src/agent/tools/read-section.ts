import { PdfError } from "../../core/errors.ts";
import { namePages } from "../../core/page-ranges.ts";
import type { WrittenDocument, WrittenPage } from "../../engine/whole-text.ts";
import type { Definition, Section, Stretch } from "../../model/sections.ts";
import { structureOf } from "../../structure/index.ts";
import { writeStretch } from "../../views/markdown/stretch.ts";
import { flatten, type OutlineEntry, shortTitle } from "../../views/outline-lines.ts";
import { contains, findCited, findUsedTerms } from "../../views/references.ts";
import { warningsAbout } from "../ask/excerpts.ts";
import { pagesOf } from "../ask/file.ts";
import type { PdfCallOptions } from "../ask/options.ts";
import { cutToFit } from "../ask/plan.ts";
import { type Access, framed, messagesOf, readOn, type ToolContext, textResult, warningLines } from "./local-tool.ts";
import { isReady, type ReadyFile, readFile, stillReading } from "./read-files.ts";
import { excessOf, LEAST_CHARS, mostThatFit, type ResultLimits } from "./result-size.ts";
import type { AgentResult } from "./types.ts";

/** Keeps the list of what had no room from taking the room itself. */
const MOST_NAMED = 20;
const LONGEST_NAME = 40;

/** A definition or another section that a section relies on. */
interface Support {
  name: string;
  stretch: Stretch & { text: string };
}

export async function readSection(
  { pdf, section: ref, offset, ...access }: Access & { pdf: string; section: string; offset: number },
  context: ToolContext,
  call: PdfCallOptions,
): Promise<AgentResult> {
  const reading = await readFile(pdf, access, context, call);
  const section = isReady(reading) ? findSection(reading, ref) : undefined;
  if (!section || !isReady(reading)) return textResult(stillReading(reading), { isComplete: false });
  const rest = writeStretch(reading.document, section).slice(offset);
  if (rest === "") throw new PdfError("invalid_option", "offset is past the end of the section. Leave it out.");
  const { limits } = context;
  const supports = supportsOf(reading.document, section);
  const show = (text: string, shown: readonly Support[]): Promise<AgentResult> => {
    const next = text.length < rest.length ? offset + text.length : undefined;
    return present(reading, { section, text, offset, next, shown, supports }, limits);
  };

  let result = await show(rest, []);
  if (excessOf(result.content, limits) > 0) {
    const total = Math.min(rest.length - 1, limits.maxResultChars);
    return mostThatFit({ least: LEAST_CHARS, total }, (chars: number) => show(cutToFit(rest, { chars }), []), limits);
  }
  // One that is too long, such as a whole exhibit, must not keep out the short ones after it.
  const shown: Support[] = [];
  for (const support of supports) {
    if (support.stretch.text.length > -excessOf(result.content, limits)) continue;
    const fuller = await show(rest, [...shown, support]);
    if (excessOf(fuller.content, limits) > 0) continue;
    shown.push(support);
    result = fuller;
  }
  return result;
}

/** Undefined where it may be on a page that is still to be read. */
export function findSection({ document, isDone }: ReadyFile, ref: string): Section | undefined {
  const structure = structureOf(document);
  // The outline cuts a long title, and a model copies what it was shown.
  const isShownAs = ({ section }: OutlineEntry): boolean => shortTitle(section.title).trim() === ref.trim();
  const section = structure.section(ref) ?? flatten(structure.outline).find(isShownAs)?.section;
  if (section || !isDone) return section;
  const message = `This PDF has no section ${JSON.stringify(ref.slice(0, 100))}. Call pdf_outline to see its sections, or pdf_search.`;
  throw new PdfError("invalid_option", message);
}

function supportsOf(document: WrittenDocument, section: Section): Support[] {
  const terms = findUsedTerms(document, section.text).map((definition: Definition): Support => {
    return { name: `definition of ${quoted(definition.term)}`, stretch: definition };
  });
  const cited = findCited(document, section.text, section).map((other: Section): Support => {
    return { name: `section ${quoted(other.ref)}`, stretch: other };
  });
  const supports: Support[] = [];
  for (const { name, stretch } of [...terms, ...cited]) {
    if (contains(section, stretch) || contains(stretch, section)) continue;
    // One sentence often defines several terms.
    if (!supports.some((other: Support): boolean => contains(other.stretch, stretch))) supports.push({ name, stretch });
  }
  return supports;
}

function pagesIn({ pages }: WrittenDocument, { start, end }: Stretch): number[] {
  let passed = 0;
  return pages.flatMap(({ number, blocks }: WrittenPage): number[] => {
    const first = passed;
    passed += blocks.length;
    return first <= end.block && passed > start.block ? [number] : [];
  });
}

/** Fit to stand inside a comment. */
function quoted(words: string): string {
  return JSON.stringify([...words].slice(0, LONGEST_NAME).join("")).replaceAll(">", "\\u003e");
}

interface Showing {
  section: Section;
  text: string;
  offset: number;
  next: number | undefined;
  shown: readonly Support[];
  supports: readonly Support[];
}

async function present(reading: ReadyFile, showing: Showing, limits: ResultLimits): Promise<AgentResult> {
  const { facts, document } = reading;
  const { section, text, offset, next, shown, supports } = showing;
  const parts = shown.map(
    ({ name, stretch }: Support): string => `\n<!-- ${name} -->\n${writeStretch(document, stretch)}`,
  );
  const leftOut = next === undefined ? supports.filter((support: Support): boolean => !shown.includes(support)) : [];
  const names = leftOut.slice(0, MOST_NAMED).map(({ name }: Support): string => name);
  const more = leftOut.length > MOST_NAMED ? `, and ${leftOut.length - MOST_NAMED} more` : "";
  const pages = [...section.pages, ...shown.flatMap(({ stretch }: Support): number[] => pagesIn(document, stretch))];
  const pictured = pagesOf(document, section.pages).filter(({ imageReason }) => imageReason !== undefined);
  const part = `${next === undefined ? "" : "a part of "}the section on ${namePages(section.pages)} of ${facts.pageCount}`;
  const lines = [
    await framed(facts, [
      text,
      ...parts,
      ...(names.length > 0 ? [`\n<!-- no room for: ${names.join(", ")}${more} -->`] : []),
    ]),
    ...warningLines([...stillReading(reading), ...messagesOf(facts, warningsAbout(pages, document.warnings))], limits),
    `This is ${part}${offset > 0 ? `, from character ${offset}` : ""}${shown.length > 0 ? ", and then what it relies on" : ""}.`,
    ...(names.length > 0 ? ["Read what had no room by its section, or search for the term."] : []),
    ...(pictured.length > 0
      ? [`To see what is pictured on ${namePages(pictured.map(({ number }) => number))}, read by pages.`]
      : []),
    ...(next === undefined ? [] : [readOn("pdf_read", { offset: next }, "the same file and section")]),
  ];
  return textResult(lines, {
    pdf: facts.resolved,
    pageCount: facts.pageCount,
    section: section.ref,
    pages: section.pages,
    isComplete: reading.isDone,
    ...(next !== undefined && { next: { offset: next } }),
  });
}
