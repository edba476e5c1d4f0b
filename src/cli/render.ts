import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { onlyFileOf } from "./input.ts";
import { note, warnOfAll, writeResult } from "./output.ts";
import { Reader } from "./reader.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  const file = onlyFileOf(operands);
  if ((flags.output ?? "-") === "-" && process.stdout.isTTY) {
    throw new UsageError("A PNG would garble this terminal. Add -o page.png, or redirect the output.");
  }
  await using reader = await Reader.start(flags);
  const pdf = await reader.open(file);
  const page = pdf.page(flags.page ?? 1);
  const png = await page.png({ dpi: flags.dpi, scale: flags.scale, forms: !flags["no-forms"] });
  await writeResult(png, flags.output);
  warnOfAll(flags, pdf.warnings);
  note(flags, `Rendered page ${page.index} of ${pdf.pageCount}: ${png.length} bytes.`);
}
