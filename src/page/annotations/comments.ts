import type { Checkpoint } from "../../core/deadline.ts";
import { type Box, grown, union } from "../../core/geometry.ts";
import type { Note } from "../../model/annotations.ts";
import type { Block } from "../../model/blocks.ts";
import { BoxIndex } from "../visibility/box-index.ts";
import type { PageText } from "../visibility/page-text.ts";

/** Glyphs of the marked text that a comment quotes. */
const MOST_QUOTED = 80;
/** Points within which a comment is on a block. One further from all of them ends the page. */
const REACH = 72;
/** A note in the margin is on the text level with it, though another line is nearer as the crow flies. */
const SIDEWAYS = 0.05;

/** The comment as a block: its author, the words that it marks, and what it says. */
export function toComment(text: PageText, note: Note, verdicts: Uint8Array): Block {
  const marked = note.marks
    .flatMap((box: Box): number[] => text.within(box))
    .filter((at: number): boolean => verdicts[at] === 0);
  const quoted = text.quote(marked.slice(0, MOST_QUOTED)) + (marked.length > MOST_QUOTED ? "…" : "");
  const source = [note.author, quoted && `on “${quoted}”`].filter(Boolean).join(", ");
  const words = `${source && `(${source}) `}${note.text}`.replace(/\s+/g, " ");
  const { left, top, right, bottom } = note;
  return {
    type: "comment",
    page: text.content.number,
    box: { left, top, right, bottom },
    text: words,
    spans: [{ text: words }],
    lines: [],
  };
}

/** Puts each comment after the block that it is on. */
export function placeComments(blocks: Block[], comments: readonly Block[], checkpoint: Checkpoint): Block[] {
  if (comments.length === 0) return blocks;
  const body = blocks.flatMap(({ type, box }: Block, place: number): (Box & { place: number })[] =>
    type === "header" || type === "footer" ? [] : [{ ...box, place }],
  );
  const extent = body.reduce<Box>(union, { left: 0, top: 0, right: 1, bottom: 1 });
  const index = new BoxIndex(body, extent);
  const after = Array.from({ length: blocks.length + 1 }, (): Block[] => []);
  for (const comment of comments.toSorted((a: Block, b: Block): number => a.box.top - b.box.top)) {
    checkpoint();
    const [x, y] = [(comment.box.left + comment.box.right) / 2, (comment.box.top + comment.box.bottom) / 2];
    let [place, least] = [blocks.length, Infinity];
    for (const box of index.near(grown(comment.box, Infinity, REACH))) {
      const distance = Math.max(0, box.top - y, y - box.bottom) + SIDEWAYS * Math.max(0, box.left - x, x - box.right);
      if (distance < least) [place, least] = [box.place, distance];
    }
    after[place].push(comment);
  }
  return after.flatMap((following: Block[], place: number): Block[] =>
    blocks.slice(place, place + 1).concat(following),
  );
}
