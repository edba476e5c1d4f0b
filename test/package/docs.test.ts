import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import ts from "typescript";
import { expect, test } from "vitest";
import { FLAGS } from "../../src/cli/flags.ts";
import { ROOT } from "../support/packed.ts";
import { compile } from "../support/typescript.ts";

const inDocs = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" });
const pages = ["README.md", ...inDocs.filter((name) => name.endsWith(".md")).map((name) => join("docs", name))].map(
  (path) => ({ path, tokens: new MarkdownIt().parse(readFileSync(join(ROOT, path), "utf8"), {}) }),
);

test("every ts code block type-checks against the built package", () => {
  const samples = pages.flatMap(({ path, tokens }) =>
    tokens
      .filter(({ type, info }) => type === "fence" && /^(ts|typescript)\b/.test(info))
      .map(({ content, map }) => ({ path, content, firstLine: (map?.[0] ?? 0) + 2 })),
  );
  expect(samples.map(({ path }) => path)).toContain("README.md");
  const { program, files } = compile([...samples.map(({ content }) => content), 'import { no } from "pdfglean";']);
  const [control, ...errors] = [files.length - 1, ...samples.keys()].map((index) => {
    const { path = "", firstLine = 0 } = samples[index] ?? {};
    const file = files[index];
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
      const { line } = file.getLineAndCharacterOfPosition(error.start ?? 0);
      return `${path}:${firstLine + line}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`;
    });
  });
  expect(control, "Run `npm run build` first").toEqual([expect.stringContaining("no exported member 'no'")]);
  expect(errors.flat(), "Each block is a module of its own: give it its imports, and define what it uses").toEqual([]);
});

test("every relative link leads to a file", () => {
  const broken = pages.flatMap(({ path, tokens }) =>
    tokens
      .flatMap(({ children }) => children ?? [])
      .map((token) => String(token.attrGet("href") ?? token.attrGet("src") ?? "").replace(/#.*/, ""))
      .filter((target) => target && !URL.canParse(target) && !existsSync(join(ROOT, dirname(path), decodeURI(target))))
      .map((target) => `${path}: ${target}`),
  );
  expect(broken, "Mend the link, or write the page").toEqual([]);
});

test("the command's page names every flag, and no other", () => {
  const named = readFileSync(join(ROOT, "docs/command.md"), "utf8").match(/(?<=[\s`]--)[a-z][a-z-]*/g);
  expect([...new Set(named)].sort(), "Bring docs/command.md into line with src/cli/flags.ts").toEqual(
    Object.keys(FLAGS).sort(),
  );
});
