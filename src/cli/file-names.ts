import { basename, dirname, resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { displayName, isHttpUrl } from "./input.ts";

/** Separators, what Windows forbids, controls, and the marks that reverse a name on screen. */
const UNSAFE = /[<>:"/\\|?*\p{Cc}\p{Bidi_Control}]/gu;
const WINDOWS_DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i;
/** Leaves room for a number and an extension within the 255 bytes that file systems allow. */
const LONGEST_STEM_BYTES = 200;

/**
 * For each input, the name in `folder` of its images' folder and, with `extension`, of its text.
 * No two inputs share a name, even where the file system ignores case, and none names an input.
 * `claim` takes a name for an input, or says that another run has it.
 */
export function outputStems(
  files: readonly string[],
  folder: string,
  extension: string,
  claim: (stem: string, file: string) => boolean,
): string[] {
  const isInFolder = (file: string): boolean => resolve(dirname(file)) === resolve(folder);
  const taken = new Set(files.filter(isInFolder).map((file: string): string => folded(basename(file))));
  const firstFree = new Map<string, number>();
  return files.map((file: string): string => {
    const wanted = stemOf(file);
    for (let number = firstFree.get(wanted) ?? 1; ; number++) {
      const stem = number === 1 ? wanted : `${wanted}-${number}`;
      const names = [folded(stem), folded(stem + extension)];
      const isTaken = names.some((name: string): boolean => taken.has(name));
      // A name that is refused to this input may belong to a later one.
      if (isTaken && number === (firstFree.get(wanted) ?? 1)) firstFree.set(wanted, number + 1);
      if (isTaken || !claim(stem, file)) continue;
      for (const name of names) taken.add(name);
      return stem;
    }
  });
}

export function folded(name: string): string {
  return name.normalize().toUpperCase().toLowerCase();
}

export function stemOf(file: string): string {
  const last = basename(displayName(file));
  const name = (isHttpUrl(file) ? unescapeUrl(last) : last).replace(/\.pdf$/i, "").replace(UNSAFE, "_");
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_STEM_BYTES));
  const trimmed = name.slice(0, read).replace(/^[\s.-]+|[\s.]+$/g, "");
  return trimmed.replace(WINDOWS_DEVICE, "_") || "document";
}
