import type { Message } from "../core/message.ts";
import { printable } from "../terminal/printable.ts";
import type { Flags } from "./flags.ts";
import { clearProgress } from "./progress.ts";
import { inCommandTerms } from "./wording.ts";
import { writeWhole } from "./write-file.ts";

/** Whether `-o` names something other than standard output. */
export function isFile(output: string | undefined): output is string {
  return output !== undefined && output !== "-" && output !== "/dev/stdout";
}

/** The result of a command, to the file named or else to standard output. A file ends up on a terminal too. */
export async function writeResult(result: string | Uint8Array, file?: string): Promise<void> {
  const data = typeof result === "string" && result !== "" ? `${printable(result)}\n` : result;
  clearProgress();
  if (isFile(file)) await writeWhole(file, data);
  else process.stdout.write(data);
}

/** One message on standard error. */
export function say(message: string): void {
  clearProgress();
  process.stderr.write(`pdfglean: ${printable(message)}\n`);
}

export function warn(flags: Flags, message: string): void {
  if (!flags.quiet) say(`warning: ${message}`);
}

export function warnOfAll(flags: Flags, warnings: readonly Message[], lead: string = ""): void {
  for (const warning of warnings) warn(flags, lead + inCommandTerms(warning));
}

export function note(flags: Flags, message: string): void {
  if (flags.verbose && !flags.quiet) say(message);
}
