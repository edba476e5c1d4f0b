import ts from "typescript";
import { expect, test } from "vitest";
import { EXIT } from "../../src/cli/failure.ts";
import { FLAGS, type Flag } from "../../src/cli/flags.ts";
import { manifestOf, ROOT } from "../support/packed.ts";
import { compile } from "../support/typescript.ts";

const ADVICE = `The public surface differs from test/package/public-names.txt.
A line that is gone or changed breaks users: put the name back.
If lines were only added, and are meant to be kept for ever, run: npm run build && npx vitest run public-names -u`;

/** Each export; under it, the fields of an object type, or the members of a union such as the error codes. */
function describeEntries(): string[] {
  const paths = Object.keys(manifestOf(ROOT).exports).map((path) => path.replace(".", "pdfglean"));
  const entries = paths.filter((path) => !path.includes("."));
  const { program, files } = compile(entries.map((entry) => `export * from "${entry}";`));
  const checker = program.getTypeChecker();
  const isOurs = ({ declarations }: ts.Symbol) =>
    declarations?.some((node) => !node.getSourceFile().fileName.includes("/node_modules/"));
  const membersOf = (type: ts.Type): string[] => {
    if (type.isUnion()) return type.types.flatMap(membersOf);
    if (type.isStringLiteral()) return [JSON.stringify(type.value)];
    const fields = checker.getPropertiesOfType(type).filter(isOurs);
    return fields.map(({ name }) => `.${name}`).filter((name) => /^\.[a-z]/i.test(name));
  };

  const described = new Set<ts.Symbol>();
  const describeExport = (exported: ts.Symbol): string[] => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const isNewType = symbol.flags & ts.SymbolFlags.Type && !described.has(symbol);
    described.add(symbol);
    const members = isNewType ? [...new Set(membersOf(checker.getDeclaredTypeOfSymbol(symbol)))].sort() : [];
    const kind = symbol.flags & ts.SymbolFlags.Value ? "" : "type ";
    return [`  ${kind}${exported.name}`, ...members.map((member) => `    ${member}`)];
  };
  const exported = entries.flatMap((entry, index) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(files[index]) as ts.Symbol);
    expect(symbols, `${entry} exports nothing: run \`npm run build\``).not.toEqual([]);
    return [entry, ...symbols.sort((a, b) => (a.name < b.name ? -1 : 1)).flatMap(describeExport)];
  });
  return [...exported, ...paths.filter((path) => !entries.includes(path))];
}

function describeCommand(): string[] {
  const flags = Object.entries<Flag>(FLAGS).map(([name, { short, value, choices, env, commands }]) => {
    const words = [`--${name}`, short && `-${short}`, choices?.join("|") ?? value, env && `$${env}`];
    return `  ${words.filter(Boolean).join(" ")} (${commands.join(", ")})`;
  });
  return ["command", ...flags.sort(), ...Object.entries(EXIT).map(([meaning, code]) => `  exit ${code}: ${meaning}`)];
}

test("the public names, flags, and error and warning codes are as recorded", async () => {
  await expect(`${[...describeEntries(), ...describeCommand()].join("\n")}\n`, ADVICE).toMatchFileSnapshot(
    "public-names.txt",
  );
});
