import * as z from "zod";
import { LONGEST_TIMER_MS } from "../../core/limits.ts";
import { validate } from "../ask/validate.ts";
import type { AgentContent, AgentResult, AgentToolsOptions } from "./types.ts";

/** Room for what a protocol wraps around the content, such as JSON-RPC's id. */
const ENVELOPE_BYTES = 1000;
/** A page or a section is never cut shorter, so that reading on always gets further. */
export const LEAST_CHARS = 100;

// Below the minimums, the tool's own notes would leave no room for the document.
const limitsSchema = z.object({
  /** OpenClaw cuts a longer result when the model's context is small. */
  maxResultChars: z.int().min(4000).default(16_000),
  /** Claude Desktop refuses a larger result. */
  maxResultBytes: z.int().min(100_000).default(1_000_000),
  /** MCP clients give up on a call after 60 s. */
  maxWaitMs: z.union([z.number().positive().max(LONGEST_TIMER_MS), z.literal(Infinity)]).default(45_000),
});

export type ResultLimits = z.output<typeof limitsSchema>;

export function readResultLimits(options: AgentToolsOptions): ResultLimits {
  return validate(limitsSchema, options);
}

export function jsonBytes(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

/** About how many characters must go for the content to fit both limits. Not above 0 when it fits. */
export function excessOf(content: readonly AgentContent[], limits: ResultLimits): number {
  const text = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
  const excessBytes = jsonBytes(content) + ENVELOPE_BYTES - limits.maxResultBytes;
  return Math.max(text.length - limits.maxResultChars, Math.ceil(excessBytes / 3));
}

/**
 * The result that shows the most of `total` items within the limits, and at least `least` of them. The frame, the
 * warnings and the way on count too, and they depend on what is shown. So the whole is measured.
 */
export async function mostThatFit(
  { least = 0, total }: { least?: number; total: number },
  present: (count: number) => Promise<AgentResult>,
  limits: ResultLimits,
): Promise<AgentResult> {
  const all = await present(total);
  if (excessOf(all.content, limits) <= 0) return all;
  let [low, high] = [Math.min(least, total), total];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (excessOf((await present(middle)).content, limits) <= 0) low = middle;
    else high = middle;
  }
  return present(low);
}
