import type { Checkpoint } from "../../core/deadline.ts";
import type { UprightPage } from "../words.ts";
import type { Draft } from "./draft.ts";

/** A word and a number, then more text: "Figure 3.2. Sales", "Tabelle 4: Preise". */
const CAPTION = /^\p{L}{1,12}\.? ?[A-Z]?\p{Nd}{1,3}(?:[.-]\p{Nd}{1,3})*[a-z]?(?:[.:]| |$)/u;
/** Ems between a caption and what it describes, at most. */
const CAPTION_REACH = 2.5;

/** Tells captions from the running text. */
export function markAsides(drafts: Draft[], page: UprightPage, checkpoint: Checkpoint): Draft[] {
  for (const [index, draft] of drafts.entries()) {
    if (draft.kind !== "text" || !CAPTION.test(draft.text)) continue;
    checkpoint();
    const reach = CAPTION_REACH * draft.size;
    const byTable =
      (drafts[index + 1]?.kind === "table" && draft.spaceBelow < reach) ||
      (drafts[index - 1]?.kind === "table" && draft.spaceAbove < reach / 2);
    if (byTable || (page.pictures.length > 0 && draft.spaceBelow > 2 * reach)) draft.kind = "caption";
  }
  return drafts;
}
