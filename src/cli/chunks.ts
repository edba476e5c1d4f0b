import type { Chunk } from "../entries/index.ts";
import { printableJson } from "../terminal/printable.ts";
import { forEachFile, withFoldersListed } from "./batch.ts";
import type { Flags } from "./flags.ts";
import { displayName, filesOf } from "./input.ts";
import { isFile, warnOfAll, writeResult } from "./output.ts";
import { type Place, Reader } from "./reader.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  const files = await withFoldersListed(filesOf(operands));
  const toFile = isFile(flags.output);
  const parts: string[] = [];
  await using reader = await Reader.start(flags);
  await forEachFile(files, async (file: string, place: Place): Promise<void> => {
    const document = await reader.document(file, place);
    const name = displayName(file);
    const chunks = document.chunks({ maxChars: flags["max-chars"] });
    const lines = chunks.map((chunk: Chunk): string => printableJson({ file: name, ...chunk }, 0)).join("\n");
    if (!toFile) await writeResult(lines);
    else if (lines) parts.push(lines);
    warnOfAll(flags, document.warnings, files.length > 1 ? `${name}: ` : "");
  });
  // A file that exists is not replaced by nothing.
  if (toFile && (parts.length > 0 || !process.exitCode)) await writeResult(parts.join("\n"), flags.output);
}
