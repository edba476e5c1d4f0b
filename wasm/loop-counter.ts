import { addFields, type Wat } from "./wat.ts";

/** Loop turns between two calls to the host: often enough to stop within milliseconds, rare enough to cost little. */
const TURNS_PER_TICK = 20_000;

export const COUNT_A_TURN = [
  "global.get $fuel i32.const 1 i32.sub global.set $fuel",
  "global.get $fuel i32.eqz",
  `if i32.const ${TURNS_PER_TICK} global.set $fuel call $host.tick end`,
].join(" ");

const INSTRUCTION = /^\s+(loop|block|if|end|call_indirect|call)\b/;

/**
 * Makes PDFium call the host at intervals, so that the host can throw out of any long computation.
 * Only loops that hold a call or another loop are counted: the innermost ones are bounded by the
 * size of their data, and counting them too would slow rendering by a third.
 */
export function addLoopCounter(lines: Wat): string[] {
  const counted = findOuterLoops(lines);
  if (counted.size === 0) throw new Error("No loops found: the text form of the module has changed.");
  const patched = lines.map((line: string, index: number): string =>
    counted.has(index) ? `${line}\n${COUNT_A_TURN}` : line,
  );
  return addFields(patched, `(global $fuel (mut i32) (i32.const ${TURNS_PER_TICK}))`);
}

/** Code that counts the work of a patch. It leaves one turn, so that the next counted loop calls the host. */
export function spendTurns(turns: string): string {
  const left = `(i32.sub (global.get $fuel) ${turns})`;
  return `(global.set $fuel (select ${left} (i32.const 1) (i32.gt_s ${left} (i32.const 0))))`;
}

function findOuterLoops(lines: Wat): Set<number> {
  const found = new Set<number>();
  const openBlocks: string[] = [];
  const openLoops: number[] = [];
  for (const [index, line] of lines.entries()) {
    const instruction = INSTRUCTION.exec(line)?.[1];
    if (instruction === undefined) continue;
    if (instruction === "end") {
      if (openBlocks.pop() === "loop") openLoops.pop();
      continue;
    }
    const isBranch = instruction === "block" || instruction === "if";
    if (!isBranch && openLoops.length > 0) found.add(openLoops[openLoops.length - 1]);
    if (isBranch || instruction === "loop") openBlocks.push(instruction);
    if (instruction === "loop") openLoops.push(index);
  }
  return found;
}
