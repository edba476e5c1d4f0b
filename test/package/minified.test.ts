// The build rewrites the source before it minifies it, so what passes from source may still fail here.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restoreConstants } from "../../build/constants.ts";
import { markEager } from "../../build/eager-functions.ts";
import { readPdf } from "../../src/entries/index.ts";
import { installPacked, ROOT } from "../support/packed.ts";

const CONTRACT = join(ROOT, "fixtures/contract.pdf");
const { project } = await installPacked();

function inPackage(expression: string) {
  const script = `import * as library from "pdfglean";
    const document = await library.readPdf(${JSON.stringify(CONTRACT)}, { password: "saltgrass" });
    console.log(JSON.stringify(${expression}));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: project });
  return JSON.parse(output.toString());
}

test("the package gives the views of a document that the source gives", async () => {
  const document = await readPdf(CONTRACT, { password: "saltgrass" });
  const views = [document.definitions, document.outline, document.tables, document.chunks(), document.search("fees")];
  expect(document.definitions.length).toBeGreaterThan(0);
  expect(
    inPackage('[document.definitions, document.outline, document.tables, document.chunks(), document.search("fees")]'),
  ).toEqual(JSON.parse(JSON.stringify(views)));
});

test("a printed error or document shows the name of its class", () => {
  const [own, errors] = inPackage(
    '[document.constructor.name, Object.entries(library).filter(([name]) => name.endsWith("Error")).map(([name, kind]) => [name, kind.name])]',
  );
  expect(own).toBe("ReadDocument");
  expect(errors).toContainEqual(["PdfPasswordError", "PdfPasswordError"]);
  expect(errors.filter(([name, shown]) => name !== shown)).toEqual([]);
});

test("functions that are marked to be compiled at once can still be called before their place", async () => {
  const parts = [
    "const early=twice(2);",
    "function twice(n){return[n].map(x=>2*x",
    ")[0]}",
    "async function*count(){yield early}",
  ];
  const source = `${parts.join("")}function unused(){}export{count,twice};`;
  const marked = markEager(source, new Set([2, 3, 4].map((length) => parts.slice(0, length).join("").length)));
  expect(marked).toMatch(/^const twice=\(function.*map\(\(x=>2\*x\)\).*const count=\(async.*;function unused/);
  const { count, twice } = await import(`data:text/javascript,${encodeURIComponent(marked)}`);
  expect([(await count().next()).value, twice.name]).toEqual([4, "twice"]);
});

test("only what is never assigned becomes a constant again", async () => {
  const other = JSON.stringify(`data:text/javascript,export let two=2`);
  const source = `import{two as t}from${other};var limit=3*t,made=new class{n=limit},unset;
    var a=0,b=0,c=0,d=0,e=0,f=0,again=1,Kind=(k=>(k.ONE=1,k))(Kind||{});var again=2;
    function run(){a++;b||=1;[c]=[1];({d,x:e}={d:1,x:1});for(f of[1]);made.limit=0;return[a,b,c,d,e,f,again,Kind.ONE,made.n]}
    export{run as default,limit};`;
  const restored = restoreConstants(source, () => true);
  expect(restored.match(/(?<=const )[a-z]+/gi)).toEqual(["t", "run", "limit", "made"]);
  const { default: run, limit } = await import(`data:text/javascript,${encodeURIComponent(restored)}`);
  expect([run(), limit]).toEqual([[1, 1, 1, 1, 1, 1, 2, 1, 6], 6]);
});

test("the build stops at an export that changes, since its importers would keep the first value", () => {
  expect(() => restoreConstants("var count=0;function add(){count++}export{add,count};")).toThrow(/count changes/);
});
