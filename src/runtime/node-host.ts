import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { PdfSourceError } from "../core/errors.ts";
import type { Host } from "../source/host.ts";
import { readFile } from "./node-files.ts";

export const host: Host = {
  env: process.env,
  files: {
    readFile,
    realpath: (target: string): Promise<string | undefined> => realpath(target).catch((): undefined => undefined),
    homedir,
    fileURLToPath,
    path,
  },
  fetch: (): Promise<Response> =>
    Promise.reject(new PdfSourceError("unsupported_reference", "The tool reads local files only.")),
};
