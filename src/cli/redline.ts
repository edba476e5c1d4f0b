import { styleText } from "node:util";
import { printable } from "../terminal/printable.ts";
import { PLAIN, type RedlineStyle } from "../views/compare/redline.ts";
import { describeFailure } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { isFile, say, writeResult } from "./output.ts";

/** Those of `diff`. */
export const DIFF_EXIT = { same: 0, different: 1, trouble: 2 } as const;

/** Each line by itself, so that a pager that cuts lines keeps the colours. */
function paint(format: Parameters<typeof styleText>[0]): (text: string) => string {
  return (text: string): string =>
    printable(text).replace(/.+/g, (line: string): string => styleText(format, line, { validateStream: false }));
}

/** The marks stay, for those who cannot tell the colours apart and for what is copied from the terminal. */
const COLOURED: RedlineStyle = {
  heading: paint("bold"),
  kept: (text: string): string => printable(PLAIN.kept(text)),
  removed: (text: string): string => paint("red")(PLAIN.removed(text)),
  added: (text: string): string => paint("green")(PLAIN.added(text)),
};

/** Prints what `write` makes, in colour on a terminal. All the documents' words must go through the style. */
export function printRedline(flags: Flags, write: (style: RedlineStyle) => string): Promise<void> {
  const inColour = !isFile(flags.output) && !flags["no-color"] && process.stdout.isTTY && process.stdout.hasColors();
  // As bytes, since the escapes in a string would be taken for a document's own.
  return writeResult(inColour ? Buffer.from(`${write(COLOURED)}\n`) : write(PLAIN), flags.output);
}

/** Under `--exit-code`, a failure must not pass for a difference. */
export async function exitingAsDiff(flags: Flags, work: () => Promise<keyof typeof DIFF_EXIT>): Promise<void> {
  if (!flags["exit-code"]) return void (await work());
  try {
    process.exitCode = DIFF_EXIT[await work()];
  } catch (error) {
    say(describeFailure(error));
    process.exitCode = DIFF_EXIT.trouble;
  }
}
