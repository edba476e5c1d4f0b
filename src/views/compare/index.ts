import type { Steps } from "../../core/steps.ts";
import type { Block } from "../../model/blocks.ts";
import type { Change, Comparison, ComparisonWarning } from "../../model/comparison.ts";
import type { DocumentData, DocumentPage } from "../../model/document.ts";
import { structureOf } from "../../structure/index.ts";
import { createOcrTest } from "../regions.ts";
import { compareAsides } from "./asides.ts";
import type { Placed } from "./changes.ts";
import { blankContents } from "./contents.ts";
import { warningsOf } from "./coverage.ts";
import { compareFigures, type Figure, readFigures } from "./figures.ts";
import { readFlow } from "./flow.ts";
import { findRunning, readRunning } from "./running.ts";
import { Scopes } from "./scopes.ts";
import { compareText } from "./text.ts";
import { Keys, type Token, tokenize, type Unit } from "./tokens.ts";

/** One version, in the forms in which it is compared. */
interface Reading {
  body: Token[];
  running: Token[][];
  comments: Token[][];
  figures: Figure[];
}

/** What differs between two documents. */
export function* compareDocuments(before: DocumentData, after: DocumentData): Steps<Comparison> {
  const keys = new Keys();
  const [one, other] = [yield* read(before, after, keys), yield* read(after, before, keys)];
  const text = inOrder(yield* compareText({ before: one.body, after: other.body }), other.body);
  const comments = yield* compareAsides("comment", one.comments, other.comments);
  const running = yield* compareAsides("running_text", one.running, other.running);
  const [readBefore, readAfter] = [createOcrTest(before), createOcrTest(after)];
  const withOcr = (change: Change): Change => {
    // Words that OCR missed seem added or removed, so the side that lacks them counts too.
    const gap = change.counterpart ? [change.counterpart] : [];
    const [earlier, later] = [readBefore(change.before?.regions ?? gap), readAfter(change.after?.regions ?? gap)];
    if (change.subject === "comment" || change.subject === "figure" || !(earlier || later)) return change;
    return { ...change, ocr: earlier && later ? "both" : earlier ? "before" : "after" };
  };
  const changes = text.concat(compareFigures(one.figures, other.figures), comments).map(withOcr);
  const warnings = warningsOf(before, "before").concat(warningsOf(after, "after"));
  const isWhole = !warnings.some(({ code }: ComparisonWarning): boolean => code === "pages_not_compared");
  return {
    changes,
    runningText: running.map(withOcr),
    warnings,
    equal: isWhole && changes.length + running.length === 0,
  };
}

function* read(document: DocumentData, other: DocumentData, keys: Keys): Steps<Reading> {
  const blocks = document.pages.flatMap((page: DocumentPage): Block[] => page.blocks);
  const scopes = new Scopes(structureOf(document).outline);
  yield;
  const running = findRunning(document, other);
  const body = yield* readFlow(blocks, (block: Block): boolean => running.has(block), scopes, keys);
  blankContents(body, structureOf(document).outline, document.pageCount, keys);
  yield;
  const comments: Token[][] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.type !== "comment") continue;
    // A comment follows the block that it is on.
    const unit: Unit = { scope: scopes.at(index - 1, Infinity), words: 0 };
    const tokens = [...tokenize({ inline: block, block }, keys, (): Unit => unit)];
    if (tokens.length > 0) comments.push(tokens);
    yield;
  }
  return {
    body,
    comments,
    running: readRunning(running, document.pageCount, keys),
    figures: readFigures(document, body, scopes),
  };
}

function inOrder(placed: readonly Placed[], tokens: readonly Token[]): Change[] {
  const places = new Map(placed.map(({ at }: Placed): [Token | undefined, number] => [at, tokens.length]));
  for (const [index, token] of tokens.entries()) if (places.has(token)) places.set(token, index);
  const placeOf = ({ at }: Placed): number => places.get(at) as number;
  return placed
    .toSorted((p: Placed, q: Placed): number => placeOf(p) - placeOf(q))
    .map(({ change }: Placed): Change => change);
}
