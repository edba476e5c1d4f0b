import type { Link } from "../../model/annotations.ts";
import type { TextRun } from "../../model/page-content.ts";
import type { PageText } from "../visibility/page-text.ts";

/** Moves the glyphs under each link to a run of their own, which names the target. */
export function applyLinks(text: PageText, links: readonly Link[]): void {
  const { glyphs, runs } = text.content;
  for (const link of links) {
    const copies = new Map<number, number>();
    for (const at of text.within(link)) {
      const run = glyphs.run[at];
      if (runs[run].link !== undefined) continue;
      const copy = copies.get(run) ?? runs.push(linked(runs[run], link.target)) - 1;
      copies.set(run, copy);
      glyphs.run[at] = copy;
    }
  }
}

function linked({ font, size, angle, renderMode, fill, unmapped, order, doubled }: TextRun, link: string): TextRun {
  return { font, size, angle, renderMode, fill, unmapped, order, doubled, link };
}
