import { namePages } from "./page-ranges.ts";
import type { PdfWarning, PdfWarningCode } from "./warnings.ts";

export const MOST_HIDDEN_CHARS = 10_000;

const MESSAGES = {
  hidden_text: (pages: string): string =>
    `Text that a person cannot see was found on ${pages}. It is left out unless hiddenText is "mark" or "keep".`,
  redacted_text: (pages: string): string =>
    `Text on ${pages} is covered by a box, but the file still holds it: anyone can copy it out. It is left out unless hiddenText is "mark" or "keep".`,
  unreadable_text: (pages: string): string =>
    `A font on ${pages} does not say which letters it draws, so its text is left out. Only an image of the page shows it.`,
  visibility_unchecked: (pages: string): string =>
    `There is too much on ${pages} to check it all: hidden or struck text may read as ordinary, and form values may be out of place.`,
  missing_font: (pages: string): string =>
    `A font on ${pages} is not in the file, so some characters are blank in images, and may be missing from the text. Supply a font that has them with createEngine({ fonts }).`,
  signature_unverified: (): string =>
    "This PDF has a digital signature. It was not verified, so neither the signer nor the content is vouched for.",
} satisfies Partial<Record<PdfWarningCode, (pages: string) => string>>;

export type FindingCode = keyof typeof MESSAGES;

export function finding(code: FindingCode, pages: number[], text: string = ""): PdfWarning {
  const bounded = text.slice(0, MOST_HIDDEN_CHARS).replace(/[\ud800-\udbff]$/, "");
  return { code, message: MESSAGES[code](namePages(pages)), pages, ...(bounded && { text: bounded }) };
}

/** Makes one warning of all the findings of a kind, where the first of them stood. */
export function mergeFindings(warnings: readonly PdfWarning[]): PdfWarning[] {
  const kinds = new Map<PdfWarning | FindingCode, PdfWarning[]>();
  for (const warning of warnings) {
    const key = warning.code in MESSAGES ? (warning.code as FindingCode) : warning;
    const alike = kinds.get(key);
    if (alike) alike.push(warning);
    else kinds.set(key, [warning]);
  }
  return Array.from(kinds, ([key, alike]: [PdfWarning | FindingCode, PdfWarning[]]): PdfWarning => {
    if (typeof key !== "string") return key;
    const pages = new Set(alike.flatMap((warning: PdfWarning): number[] => warning.pages));
    const texts = new Set(alike.flatMap(({ text }: PdfWarning): string[] => (text ? [text] : [])));
    return finding(key, [...pages], [...texts].join("\n"));
  });
}
