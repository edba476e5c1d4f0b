import * as z from "zod";
import { followUp } from "../../core/follow-up.ts";
import type { Change, ComparisonWarning } from "../../model/comparison.ts";
import { summarize, writeChange } from "../../views/compare/redline.ts";
import { oneAtATime } from "../ask/documents.ts";
import type { PdfCallOptions } from "../ask/options.ts";
import { cutToFit } from "../ask/plan.ts";
import { forModel } from "../ask/wording.ts";
import {
  accessSchema,
  defineTool,
  framed,
  offsetSchema,
  pathSchema,
  readOn,
  type ToolContext,
  textResult,
  warningLines,
} from "./local-tool.ts";
import { type FileReading, isReady, readFile, stillReading } from "./read-files.ts";
import { mostThatFit } from "./result-size.ts";
import type { AgentResult, AgentTool } from "./types.ts";

/** The part of a result that one change may fill, such as an exhibit that was added whole. */
const CHANGE_SHARE = 0.5;
const CUT_SHORT = "\n(This change goes on. Read its pages with pdf_read.)";

const schema = z.object({
  before: pathSchema.describe("Path or URL of the earlier version."),
  after: pathSchema.describe("Path or URL of the later version."),
  ...accessSchema.shape,
  beforePassword: accessSchema.shape.password.describe("Only where the earlier version has a password of its own."),
  offset: offsetSchema,
});

const description = [
  "List what changed between two versions of a PDF, by section and page: [-removed words-] and {+added words+}.",
  "It compares the text, tables, form values, comments and figures. A change of font or layout alone is none.",
];

export function createCompareTool(context: ToolContext): AgentTool {
  const { limits } = context;
  return defineTool({ name: "pdf_compare", description, schema }, async (args, call: PdfCallOptions) => {
    const { before, after, beforePassword, offset = 0, ...access } = args;
    const failure = new AbortController();
    const signal = AbortSignal.any([failure.signal, ...(call.signal ? [call.signal] : [])]);
    const shared = { ...context, options: { ...context.options, passwords: oneAtATime(context.options.passwords) } };
    const [earlier, later] = await Promise.all([
      readFile(before, { ...access, password: beforePassword ?? access.password }, shared, { ...call, signal }),
      readFile(after, access, shared, { ...call, signal }),
    ]).catch((error: unknown): never => {
      failure.abort();
      throw error;
    });
    // Pages that one side still lacks would show as removed.
    const unfinished = [earlier, later].find(({ isDone }: FileReading): boolean => !isDone);
    if (unfinished || !isReady(earlier) || !isReady(later)) {
      return textResult(["Nothing has been compared yet.", ...stillReading(unfinished ?? earlier)], {
        isComplete: false,
      });
    }
    const { compareDocuments } = await import("../../views/compare/index.ts");
    const comparison = await followUp(later.document, compareDocuments(earlier.document, later.document), call.signal);
    const all = [...comparison.changes, ...comparison.runningText];
    const messages = comparison.warnings.flatMap((warning: ComparisonWarning): string[] =>
      forModel([warning], 1).map(({ message }): string => message),
    );
    const write = (change: Change): string => {
      const text = writeChange(change);
      const kept = cutToFit(text, { chars: limits.maxResultChars * CHANGE_SHARE });
      return kept === text ? text : kept + CUT_SHORT;
    };

    const present = async (count: number): Promise<AgentResult> => {
      const changes = all.slice(offset, offset + count);
      const next = offset + count < all.length ? { offset: offset + count } : undefined;
      const lines = [
        summarize(comparison),
        ...(count > 0 ? [await framed(undefined, changes.map(write))] : []),
        ...warningLines(messages, limits),
        ...(count > 0 && count < all.length ? [`These are ${offset + 1} to ${offset + count} of ${all.length}.`] : []),
        ...(next ? [readOn("pdf_compare", next, "the same files")] : []),
      ];
      const details = { before: earlier.facts.resolved, after: later.facts.resolved, equal: comparison.equal, changes };
      return textResult(lines, { ...details, isComplete: true, ...(next && { next }) });
    };
    return mostThatFit({ least: 1, total: Math.max(0, all.length - offset) }, present, limits);
  });
}
