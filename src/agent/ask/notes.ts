import { advise, raise } from "../../core/message.ts";
import { modelFailed } from "../providers/ask.ts";
import type { Model } from "../providers/types.ts";
import { requestFor } from "./answer.ts";
import type { Call } from "./call.ts";
import { frameNotes, type Note } from "./frame.ts";
import { PAGE_OVERHEAD_TOKENS, textTokens } from "./tokens.ts";

const MERGE_NOTES =
  "These notes cover only part of the material, so do not answer yet. Merge them into shorter notes: all that bears on the request, with page numbers and exact names and figures.";

export function notesDoNotFit(model: Model): Error {
  return modelFailed(
    model,
    advise("its notes on all the pages do not fit its context.", "ask about fewer pages", raise("contextTokens")),
  );
}

/** Has the model merge neighbouring notes, in rounds, until all fit `room` tokens or no two fit one request. */
export async function condense(call: Call, model: Model, findings: Note[], room: number): Promise<Note[]> {
  if (tokensOf(findings) <= room) return findings;
  const groups: Note[][] = [];
  for (const finding of findings) {
    const last = groups.at(-1);
    const joins = last?.[0].document === finding.document && tokensOf([...last, finding]) <= room;
    if (joins) last.push(finding);
    else groups.push([finding]);
  }
  if (groups.length === findings.length) return findings;
  const merged: Note[] = [];
  for (const group of groups) merged.push(group.length > 1 ? await merge(call, model, group) : group[0]);
  return condense(call, model, merged, room);
}

async function merge(call: Call, model: Model, group: readonly Note[]): Promise<Note> {
  const request = await requestFor(
    call,
    model,
    await frameNotes(group, []),
    `${MERGE_NOTES} ${call.format.aim}`.trim(),
  );
  const { text, cutOff } = await call.ask(model, request);
  if (cutOff) throw notesDoNotFit(model);
  return { document: group[0].document, pages: group.flatMap(({ pages }) => pages), notes: text };
}

function tokensOf(findings: readonly Note[]): number {
  return findings.reduce((sum, { notes }) => sum + textTokens(notes) + 2 * PAGE_OVERHEAD_TOKENS, 0);
}
