import { resolve } from "node:path";
import ts from "typescript";
import { ROOT } from "./packed.ts";

/** A strict user's settings. Without our own export condition, `pdfglean` resolves to the built declarations. */
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"],
  types: ["node"],
  typeRoots: [resolve(ROOT, "node_modules/@types")],
  strict: true,
  skipLibCheck: true,
  noEmit: true,
};

/** Compiles each source as a module at the root of the project, and writes nothing. */
export function compile(sources: readonly string[]) {
  const names = sources.map((_, index) => resolve(ROOT, `sample-${index}.ts`));
  const host = ts.createCompilerHost(OPTIONS);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.readFile = (name) => sources[names.indexOf(resolve(name))] ?? ts.sys.readFile(name);
  const program = ts.createProgram(names, OPTIONS, host);
  return { program, files: names.map((name) => program.getSourceFile(name) as ts.SourceFile) };
}
