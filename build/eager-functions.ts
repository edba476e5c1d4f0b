import { readFileSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import ts from "typescript";
import { restoreConstants } from "./constants.ts";

const DIST = pathToFileURL("dist/").href;
/** Plain prose, with no rule, list or clause: to mark a function that does not run costs several times what it saves. */
const SAMPLE = "fixtures/cases/hyphen-real.pdf";

/**
 * V8 skims each function when it loads a file, and reads it again at its first call. One in parentheses it compiles
 * at once. This reads a page with the built library, and puts the functions that ran in parentheses. The files
 * that ran get their constants back too.
 */
export async function markEagerFunctions(): Promise<void> {
  const called = await findCalled();
  for (const [url, ends] of called) {
    const path = fileURLToPath(url);
    const isCalled = (imported: string): boolean => called.has(new URL(imported, url).href);
    writeFileSync(path, restoreConstants(markEager(readFileSync(path, "utf8"), ends), isCalled));
  }
}

/** For each file, the offsets at which the functions that ran end. */
async function findCalled(): Promise<Map<string, Set<number>>> {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.startPreciseCoverage");
  const { createEngine }: typeof import("../src/entries/index.ts") = await import(`${DIST}index.js`);
  const engine = await createEngine({ workers: 0 });
  await engine.extract(SAMPLE, { mode: "text" });
  const { result } = await session.post("Profiler.takePreciseCoverage");
  session.disconnect();
  const called = new Map<string, Set<number>>();
  for (const { url, functions } of result) {
    if (!url.startsWith(DIST)) continue;
    called.set(url, new Set(functions.flatMap(({ ranges: [own] }): number[] => (own.count ? [own.endOffset] : []))));
  }
  return called;
}

/** A declaration cannot stand in parentheses. It becomes a constant at the top, where it is as early as before. */
export function markEager(source: string, ends: ReadonlySet<number>): string {
  const file = ts.createSourceFile("built.js", source, ts.ScriptTarget.Latest);
  const write = (node: ts.Node): string => {
    let [text, at] = ["", node.getStart(file)];
    node.forEachChild((child: ts.Node): void => {
      text += source.slice(at, child.getStart(file)) + write(child);
      at = child.end;
    });
    text += source.slice(at, node.end);
    return ts.isArrowFunction(node) && ends.has(node.end) ? `(${text})` : text;
  };
  let [hoisted, rest] = ["", ""];
  for (const statement of file.statements) {
    const name = ts.isFunctionDeclaration(statement) && ends.has(statement.end) ? statement.name?.text : undefined;
    if (name) hoisted += `const ${name}=(${write(statement)});`;
    else rest += source.slice(statement.pos, statement.getStart(file)) + write(statement);
  }
  return hoisted + rest + file.endOfFileToken.getFullText(file);
}
