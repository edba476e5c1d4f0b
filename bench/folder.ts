import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface NamedPdf {
  name: string;
  bytes: Buffer<ArrayBuffer>;
}

/** The PDFs of the folders that the command line names. */
export function pdfsInArguments(): NamedPdf[] {
  const pdfs = process.argv.slice(2).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".pdf"))
      .map((name) => ({ name, bytes: readFileSync(join(folder, name)) })),
  );
  if (pdfs.length === 0) throw new Error("Name at least one folder that holds PDFs.");
  return pdfs;
}
