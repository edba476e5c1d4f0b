import { LETTER } from "../core/characters.ts";
import { everywhere, pattern } from "../core/pattern.ts";
import { firstIndex } from "../core/sort.ts";
import type { Definition, Section } from "../model/sections.ts";
import { endsSentence, endsWithColon, startsLowerCase } from "../page/order/characters.ts";
import { readNumeral } from "./clauses/numerals.ts";
import { isTitleCase } from "./clauses/titles.ts";
import type { Prose } from "./prose.ts";

/** Characters of a passage. The rest of a longer one is in its section. */
const LONGEST_PASSAGE = 4000;
const LONGEST_TERM = 80;
/** Characters on each side of a term that tell whether it is being defined. */
const CONTEXT = 160;
const QUOTED = everywhere`(?<![\p{L}\p{N}])(?:["“„«]|‘‘|''|\x60\x60) ?([^"“”„«»\n]{1,${`${LONGEST_TERM}`}}?)[ ,.]?(?:["”“»]|’’|'')(?![\p{Lu}\p{N}])|(?<![\p{L}\p{N}])['‘](\p{Lu}[^'‘’\n]{1,40})['’](?!\p{L})|「([^「」\n]{1,30})」`;
const MEANS = String.raw`(?:(?:shall |will |each |also |collectively |individually )*(?:means?|ha(?:s|ve) the (?:\w+ )?(?:meanings?|definition)|refers? to|(?:is|are|be) (?:defined|deemed to)|denotes?|signif(?:y|ies))\b|bedeute[nt]|bezeichne[nt]|désignen?t?|signifien?t?|s['’]entend|significan?|se entiende|se entenderá|indica|si intende|betekent|oznacza|означает)`;
/** Other names for the same thing, and a qualifier, may stand between a term and its verb. */
const ALIASES = String.raw`(?:,? (?:\p{L}{1,5} ){0,3}["“„«][^"“”«»]{1,60}["”“»])*`;
const DEFINES = pattern`^${ALIASES}(?:[^.;:"“”]{0,90}?[ ,)])?[ :]*(?:${MEANS}|${MEANS.toUpperCase().replaceAll("\\W", "\\w").replaceAll("\\B", "\\b")})|^ ?(?:とは|是指|系指|指)`;
const DEFINES_AT_ONCE = pattern`^${ALIASES},? ?(?:${MEANS}|(?:shall )?includes?\b)`;
const SUBJECT_OF = pattern`^${ALIASES} (?:is|are|shall|will|of)\b`;
const NAMES =
  /(?:referred to|known|designated|defined|described)(?: \w+){0,5},? as(?: an?| the)? $|(?:called|hereinafter|hereafter|ci-après|nachfolgend|im folgenden|en adelante|di seguito)(?: \S+){0,3} $|(?:constitutes?|be|is|are|deemed|considered)(?: an?| the) $|\b(?:collectively|together|individually|jointly|severally|each|termed),?(?: \w+){0,3}? (?:as )?(?:an? |the )?$|\btermed $/i;
const EXAMPLE = /\b(?:e\.g\.|such as|including|marked|entitled|titled|see|words?|as defined)\b[^(,]*$/i;
/** A clause is cited with its title: `Section 9 ("Warranty")`. */
const CITED = /\b(?:section|article|clause|exhibit|schedule) [\w.]+ \($/i;
const UNQUOTED = pattern`^(?:(?:An?|The(?: term)?) )?(\p{Lu}[^\s.:,;]*(?: [^\s.:,;]+){0,6}?)(?::| [-–—])?\s${MEANS}`;
const SENTENCE_BREAK = everywhere`\n|。|(?<!\b(?:\p{L}|Inc|Ltd|Co|Corp|No|Mr|Ms|Dr|St|INC|LTD|CO|CORP))[.!?]["”)]? (?=["“(]?\p{Lu})`;
const BARE_NAME = everywhere`\(((?:(?:hereinafter|hereafter|referred to as|called|together|collectively|each|the|an?),? )+)?(\p{Lu}[^()"“”,;:]{1,40})\)`;
const GLOSSARY_ENTRY = pattern`^(\p{Lu}[^:\t.,"“]{1,50}?)(?:[:\t] ?\S| [-–—] | (?:is|are|includes?) )`;
const GLOSSARY = /defin|interpretation|glossar|begriff|określe|определени|термин|定義|定义/i;
const CURRENCY_SIGN = pattern`^\p{Sc}$`;

interface Found {
  term: string;
  /** Indexes into the prose. */
  from: number;
  to: number;
}

/** Each term where it is defined, in the order of the text. */
export function findDefinitions(prose: Prose, outline: readonly Section[]): Definition[] {
  const paragraphs = [...prose.text.matchAll(/[^\n]+/g)];
  const opening = paragraphs.map(({ 0: text }: RegExpExecArray): string | undefined => openingTerm(text));
  const definitions: Definition[] = [];
  const ends = new Map<string, number>();
  for (const [index, { 0: text, index: start }] of paragraphs.entries()) {
    const around = sectionsAt(outline, start, prose);
    const own = around.at(-1);
    const isOwn = own !== undefined && prose.indexOf(own.start) === start;
    const entryEnd = (): number => {
      const limit = Math.min(start + LONGEST_PASSAGE, own ? prose.indexOf(own.end) : Infinity);
      let last = index;
      while (
        paragraphs[last + 1]?.index < limit &&
        !opening[last + 1] &&
        (isOwn || carriesOn(paragraphs[last][0], paragraphs[last + 1][0]))
      )
        last++;
      return paragraphs[last].index + paragraphs[last][0].length;
    };
    const found = quotedTerms(text, start, entryEnd);
    const parent = around.at(isOwn ? -2 : -1);
    const inGlossary = parent !== undefined && isGlossary(parent);
    const term =
      opening[index] ?? (inGlossary ? glossaryTerm(text, isOwn ? own : undefined, boldAt(start, prose)) : undefined);
    if (term && !found.some((each: Found): boolean => each.term === term))
      found.unshift({ term, from: start, to: entryEnd() });
    for (const { term, index: at, end } of unquotedNames(text, start, prose))
      found.push({ term, from: start + at, to: start + end });
    for (const { term, from, to } of found) {
      // A clause's title and its first words may name the same term.
      if ((ends.get(term) ?? 0) > from) continue;
      ends.set(term, to);
      const { text: passage, pages, ...stretch } = prose.slice(from, Math.min(to, from + LONGEST_PASSAGE));
      const ref =
        sectionsAt(outline, from, prose).findLast((section: Section): boolean => section.ref !== "")?.ref ?? "";
      definitions.push({ term, text: passage, page: pages[0], ref, ...stretch });
    }
  }
  return definitions;
}

/** The sections that hold a character, outermost first. */
function sectionsAt(sections: readonly Section[], index: number, prose: Prose): Section[] {
  const section = sections[firstIndex(sections, ({ start }: Section): boolean => prose.indexOf(start) <= index) - 1];
  return section && index < prose.indexOf(section.end) ? [section, ...sectionsAt(section.children, index, prose)] : [];
}

/** By its title, or by the words that lead in to its list. */
function isGlossary({ title, text }: Section): boolean {
  if (title) return GLOSSARY.test(title) && title.length < LONGEST_TERM / 2;
  return /^.*\b(?:definitions|meanings)\b.*:\n/.test(text.slice(0, 2 * CONTEXT));
}

function afterNumber(text: string): number {
  const numeral = readNumeral(text);
  if (numeral && !numeral.doubtful && numeral.kind !== "attachment") return numeral.length;
  return /^[•▪●◦-] /.test(text) ? 2 : 0;
}

/** The term of a paragraph that is an entry of a list of definitions. */
function openingTerm(text: string): string | undefined {
  const rest = text.slice(afterNumber(text), 2 * CONTEXT);
  if (/^["“„«‘']/.test(rest)) {
    const [quoted] = rest.matchAll(QUOTED.regExp);
    const after = quoted?.index === 0 ? rest.slice(quoted[0].length) : "";
    return DEFINES.test(after) || /^ ?[:\t–—-]/.test(after) ? termOf(quoted) : undefined;
  }
  const term = UNQUOTED.exec(rest)?.[1].replace(/ (?:shall|will)$/, "");
  return term && isTitleCase(term) && !/^(?:This|That|It|Which|What|By|Such|Any|All|References?)\b|["“”]/.test(term)
    ? term
    : undefined;
}

/** Under "Definitions", any title or opening in quotation marks is a term. */
function glossaryTerm(text: string, own: Section | undefined, bold: string): string | undefined {
  const rest = text.slice(afterNumber(text), 2 * CONTEXT);
  const [quoted] = rest.matchAll(QUOTED.regExp);
  if (quoted?.index === 0) return termOf(quoted);
  const isLead = bold !== "" && bold.length < text.length && bold.length <= LONGEST_TERM;
  const term = own ? own.ref && own.title : isLead ? bold.replace(/[ :.,–—-]+$/, "") : GLOSSARY_ENTRY.exec(rest)?.[1];
  return term &&
    isTitleCase(term) &&
    !GLOSSARY.test(term) &&
    !/\b(?:terms|construction|headings|references)\b/i.test(term)
    ? term
    : undefined;
}

/** The bold words that start at an index. */
function boldAt(index: number, prose: Prose): string {
  const { block, offset } = prose.positionOf(index);
  let passed = 0;
  for (const { text, bold } of prose.blocks[block].spans) {
    if (passed >= offset) return bold && passed === offset ? text.trim() : "";
    passed += text.length;
  }
  return "";
}

/** Names without quotation marks: `(hereinafter Acme)`, or in bold, `(the Supplier)`. */
function* unquotedNames(
  text: string,
  start: number,
  prose: Prose,
): Iterable<{ term: string; index: number; end: number }> {
  for (const { 0: whole, 1: lead = "", 2: term, index } of text.matchAll(BARE_NAME.regExp)) {
    // A word has one style, so its bracket may be bold with it.
    const isBold = [index, index + 1 + lead.length].some((at: number): boolean =>
      boldAt(start + at, prose).includes(term),
    );
    if (!isTitleCase(term) || !(/^(?:herein|hereaf|together|collectively|each)/.test(lead) || (isBold && index > 0)))
      continue;
    const from = text.length > LONGEST_PASSAGE ? text.indexOf(" ", Math.max(0, index - 2 * CONTEXT)) + 1 : 0;
    yield { term, index: from, end: text.length > LONGEST_PASSAGE ? index + whole.length : text.length };
  }
}

function termOf(quoted: RegExpExecArray): string {
  return (quoted[1] ?? quoted[2] ?? quoted[3]).trim().replace(/^the (?=[A-Z])/, "");
}

/** Whether a paragraph belongs to the definition before it, as the items of its list do. */
function carriesOn(before: string, text: string): boolean {
  return !endsSentence(before) || endsWithColon(before) || startsLowerCase(text) || readNumeral(text)?.kind === "item";
}

function quotedTerms(text: string, start: number, entryEnd: () => number): Found[] {
  const found: Found[] = [];
  let breaks: number[] | undefined;
  let sentence = 0;
  for (const quoted of text.matchAll(QUOTED.regExp)) {
    const term = termOf(quoted);
    if (!LETTER.test(term) && !CURRENCY_SIGN.test(term)) continue;
    const [at, end] = [quoted.index, quoted.index + quoted[0].length];
    const [before, after] = [text.slice(Math.max(0, at - CONTEXT), at), text.slice(end, end + CONTEXT)];
    const isName = !startsLowerCase(term);
    breaks ??= [
      0,
      ...[...text.matchAll(SENTENCE_BREAK.regExp)].map((stop: RegExpExecArray): number => stop.index + stop[0].length),
      text.length,
    ];
    while (breaks[sentence + 1] <= at) sentence++;
    const lead = text.slice(breaks[sentence], at);
    const isSubject = /(?:^|[,:)] )(?:(?:an?|the)(?: terms?)? )?$/i.test(lead.slice(-CONTEXT));
    const isStated =
      DEFINES_AT_ONCE.test(after) || (isName && (DEFINES.test(after) || (isSubject && SUBJECT_OF.test(after))));
    const isNamed =
      (isName || /^\)/.test(after)) &&
      (isBracketed(before, term, after) ||
        NAMES.test(before) ||
        (found.length > 0 && /["”],? (?:and|or)(?: \w+,?){0,4} $/.test(before)));
    if (!isStated && !isNamed) continue;
    const from = breaks[sentence] <= afterNumber(text) ? 0 : breaks[sentence];
    if (isStated && !isBracketed(before, term, after)) {
      found.push({ term, from: start + from, to: entryEnd() });
    } else {
      const stop = breaks[firstIndex(breaks, (each: number): boolean => each < end)];
      const to = stop === text.length && endsWithColon(text) ? entryEnd() : start + stop;
      // A very long sentence is cut at its start, so that the passage still holds the term.
      const earliest = end > LONGEST_PASSAGE ? text.indexOf(" ", end - LONGEST_PASSAGE + CONTEXT) : 0;
      found.push({ term, from: start + Math.max(from, earliest), to });
    }
  }
  return found;
}

/** `(the "Fees")`, `(each a "Party", and together the "Parties")`. */
function isBracketed(before: string, term: string, after: string): boolean {
  const inside = /[(（]((?:[^()（）]|\([^()]*\))*)$/.exec(before)?.[1];
  const closes = /^[,.]? ?(?:[)）;,]|(?:and|or|and\/or|as|which|collectively|individually|herein\w*)\b|という|\()/.test(
    after,
  );
  if (inside === undefined) return /^\)/.test(after) && /\b(?:the|an?) $/.test(before);
  return (closes || inside.length < 6) && !EXAMPLE.test(inside) && !(CITED.test(before) && /^[^a-z]*$/.test(term));
}
