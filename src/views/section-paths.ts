import { startOf } from "../core/characters.ts";
import type { Block } from "../model/blocks.ts";
import type { DocumentData, DocumentPage } from "../model/document.ts";
import type { Section } from "../model/sections.ts";
import { structureOf } from "../structure/index.ts";

/** A block, and its place in the outline. */
export interface PlacedBlock {
  block: Block;
  /** The titled sections that it stands in, outermost first. Blocks of one section share the array. */
  headings: readonly string[];
  /** The outermost section that starts with the block, and how deep that lies, from 0. */
  opens?: { section: Section; depth: number };
  /** It is a heading, or only the number and title of a clause, and says little without what follows. */
  isTitle: boolean;
}

/** A heading that is longer is a paragraph in bold type, and would be repeated with everything under it. */
const LONGEST_HEADING = 200;

/** All the blocks in reading order, so that a `Position` is an index into them. */
export function placeBlocks(document: Pick<DocumentData, "pages">): PlacedBlock[] {
  const none: readonly string[] = [];
  const placed = document.pages.flatMap(({ blocks }: DocumentPage): PlacedBlock[] =>
    blocks.map((block: Block): PlacedBlock => ({ block, headings: none, isTitle: block.type === "heading" })),
  );
  const visit = (section: Section, depth: number, outer: readonly string[]): void => {
    const { start, end, children } = section;
    const first = placed[start.block];
    if (start.offset === 0) first.opens ??= { section, depth };
    const label = startOf(labelOf(section, first.block), LONGEST_HEADING);
    if (start.offset === 0 && section.title)
      first.isTitle ||= first.block.text.replace(/[.:]$/, "").endsWith(section.title);
    const headings = label ? [...outer, label] : outer;
    // A block belongs to the section that it starts in.
    for (let at = start.block + Number(start.offset > 0); label && at <= end.block; at++)
      placed[at].headings = headings;
    for (const child of children) visit(child, depth + 1, headings);
  };
  for (const section of structureOf(document).outline) visit(section, 0, none);
  return placed;
}

/** As printed where one heading holds it all. Empty for a clause that has only a number. */
function labelOf({ ref, title, start }: Section, first: Block): string {
  if (first.type === "heading" && start.offset === 0 && first.text.includes(title)) return first.text;
  return title && `${ref} ${title}`.trim();
}
