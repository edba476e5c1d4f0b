import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outputStems } from "../../src/cli/file-names.ts";
import { CONTRACT, CONTRACT_PASSWORD, casePath, pdfglean } from "../support/command.ts";
import { scratchFolder } from "../support/packed.ts";

test("several files convert into a folder, past the bad ones, and namesakes stay apart", async () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "other"));
  copyFileSync(casePath("plain.pdf"), join(cwd, "other/Contract.PDF"));
  const files = [casePath("empty-file.pdf"), CONTRACT, casePath("enc-aes-128.pdf"), "other/Contract.PDF"];
  const scan = casePath("scan-12-pages.pdf");
  const args = [...files, scan, "--max-pages", "1", "--dpi", "20", "--output-dir", "out"];
  const { code, stdout, stderr } = await pdfglean(args, { cwd, env: { PDFGLEAN_PASSWORD: CONTRACT_PASSWORD } });

  expect({ code, stdout }).toEqual({ code: 3, stdout: "" });
  expect(stderr).toMatch(/empty-file\.pdf: .*empty[\s\S]*enc-aes-128\.pdf: .*wrong[\s\S]*2 of 5 files failed/);
  expect(stderr).toContain(`warning: ${CONTRACT}: `);
  const out = join(cwd, "out");
  expect(readdirSync(out).sort()).toEqual(["Contract-2.md", "contract.md", "scan-12-pages", "scan-12-pages.md"]);
  expect(readdirSync(join(out, "scan-12-pages"))).toEqual(["page-1.png"]);
  expect(readFileSync(join(out, "contract.md"), "utf8")).toContain("Cold Storage");
  expect(readFileSync(join(out, "Contract-2.md"), "utf8")).toContain("Supply Agreement");
});

test("several files need a folder", async () => {
  expect(await pdfglean(["a.pdf", "b.pdf"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--output-dir"),
  });
});

test.each([
  [["a/x.pdf", "b/X.pdf", "x-2.pdf", "c/x.pdf"], "x|X-2|x-2-2|x-3"],
  [["caf\u00e9.pdf", "cafe\u0301.pdf"], "caf\u00e9|cafe\u0301-2"],
  [["x.pdf", "x.md.pdf"], "x|x.md-2"],
  [["out/x.md", "x.pdf"], "x.md-2|x-2"],
  [["https://example.com/..%2F..%2Fa%20b.pdf?token=1", "https://example.com/%zz"], "_.._a b|%zz"],
  [["...pdf", "-rf.pdf", "NUL.pdf", "a\x1b\u202e:b.pdf", "-"], "document|rf|_NUL|a___b|standard input"],
  [[`${"😀".repeat(60)}.pdf`], "😀".repeat(50)],
])("names for %j are safe and distinct", (files, stems) => {
  expect(outputStems(files, "out", ".md").join("|")).toBe(stems);
});
