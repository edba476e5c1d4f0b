import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** Outside the checkout, shared by all test files, and removed when the run ends. */
    runFolder: string;
  }
}

export default function setup(project: TestProject) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pdfglean-test-")));
  project.provide("runFolder", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
