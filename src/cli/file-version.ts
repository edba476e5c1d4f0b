import { runtime } from "#runtime";
import { PdfError } from "../core/errors.ts";
import { DEFAULT_LIMITS } from "../core/limits.ts";
import { withLead } from "../core/message.ts";
import type { ReadOptions } from "../engine/read-document.ts";
import type { PdfInput, ReadDocument } from "../entries/index.ts";
import { readInput } from "../source/input.ts";
import { displayName } from "./input.ts";
import type { Access, Reader } from "./reader.ts";

/** A file that was read, with what it takes to open the very same bytes again. */
export interface FileVersion {
  name: string;
  bytes: Uint8Array;
  password: string | undefined;
  document: ReadDocument;
}

export async function readVersion(reader: Reader, file: string, options: ReadOptions = {}): Promise<FileVersion> {
  const name = displayName(file);
  try {
    return await reader.read(file, async (input: PdfInput, access: Access): Promise<FileVersion> => {
      const bytes = await readInput(
        input,
        { ...access, maxInputBytes: DEFAULT_LIMITS.maxInputBytes },
        runtime.readFile,
      );
      return {
        name,
        bytes,
        password: access.password,
        document: await reader.engine.read(bytes, { ...options, ...access }),
      };
    });
  } catch (error) {
    if (error instanceof PdfError && !error.message.includes(name)) Object.assign(error, withLead(`${name}: `, error));
    throw error;
  }
}
