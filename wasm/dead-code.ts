import { onlyLine, type Wat } from "./wat.ts";

const EXPORTED_FUNCTION = /^ {2}\(export "(\w+)" \(func (\S+)\)\)$/;
const FUNCTION_HEAD = /^ {2}\(func ([^\s)]+)/;
const CALL = /^\s+call ([^\s)]+)/;

/** Keeps the wanted exports, and the functions that they or the table lead to. The rest is for editing and saving. */
export function dropDeadCode(lines: Wat, wanted: ReadonlySet<string>): string[] {
  const live = new Set<string>(lines[onlyLine(lines, "  (elem ")].match(/\$[^\s)]+/g));
  const callees = new Map<string, string[]>();
  /** For each line, the function that it belongs to or exports. */
  const owners: (string | undefined)[] = [];
  let owner: string | undefined;
  for (const line of lines) {
    if (line.startsWith("  (")) {
      const exported = EXPORTED_FUNCTION.exec(line);
      if (exported && wanted.has(exported[1])) live.add(exported[2]);
      owner = exported && !wanted.has(exported[1]) ? "unwanted" : FUNCTION_HEAD.exec(line)?.[1];
      if (owner) callees.set(owner, []);
    }
    const callee = CALL.exec(line)?.[1];
    if (owner && callee) callees.get(owner)?.push(callee);
    owners.push(owner);
  }
  // A set's iterator also visits what is added on the way.
  for (const caller of live) for (const callee of callees.get(caller) ?? []) live.add(callee);
  return lines.filter((_: string, index: number): boolean => owners[index] === undefined || live.has(owners[index]));
}
