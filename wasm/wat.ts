/** The module in wabt's text form: one instruction, or the head of one field, on each line. */
export type Wat = readonly string[];

/** The index of the one line that starts so. Anything else means that upstream has changed under a patch. */
export function onlyLine(lines: Wat, start: string): number {
  const starts = (line: string): boolean => line.startsWith(start);
  const index = lines.findIndex(starts);
  if (index < 0 || index !== lines.findLastIndex(starts)) throw new Error(`Expected one line that starts "${start}".`);
  return index;
}

/** Adds functions, globals or exports, after the module's own functions. */
export function addFields(lines: Wat, fields: string): string[] {
  return lines.toSpliced(onlyLine(lines, "  (table "), 0, fields);
}

/** Adds code at the `HERE` in a list of instructions, parted by commas, that the module or a function has exactly once. */
export function addAt(lines: Wat, place: string, code: string, inFunction?: string): string[] {
  const parts = place.split(/,\s+/);
  const wanted = parts.filter((part: string): boolean => part !== "HERE");
  const from = inFunction ? onlyLine(lines, `  (func ${inFunction} `) : 0;
  const isNextField = (line: string, index: number): boolean => index > from && line.startsWith("  (");
  const to = inFunction ? lines.findIndex(isNextField) : lines.length;
  const starts = (_: string, index: number): boolean =>
    index >= from &&
    index < to &&
    wanted.every((instruction: string, at: number): boolean => lines[index + at]?.trim() === instruction);
  const index = lines.findIndex(starts);
  if (index < 0 || index !== lines.findLastIndex(starts)) throw new Error(`Expected exactly once: ${place}`);
  return lines.toSpliced(index + parts.indexOf("HERE"), 0, code);
}
