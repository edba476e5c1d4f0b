import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

/** A temporary folder in which each file holds its own relative path. */
export function folderWith(files: string[]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pdfglean-")));
  afterAll(() => rmSync(root, { recursive: true }));
  for (const file of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), file);
  }
  return root;
}

export const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
