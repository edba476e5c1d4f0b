/** A word that PDFium found broken at a line end: it joins the halves with one of two marks. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: U+0002 is PDFium's mark
const HYPHEN_MARK = /[\u0002\ufffe]/g;
const CONTROL = /[^\P{Cc}\n\t]/gu;
/** How far back a word is inspected, so that a page without spaces is not scanned again for each hyphen. */
const LONGEST_WORD = 40;
const PLAIN_WORD_END = /(?:^|[^\p{L}\p{N}-])\p{L}+$/u;

/** PDFium's text with ordinary line ends, whole words and no control characters. */
export function cleanPlainText(raw: string): string {
  return raw
    .replace(HYPHEN_MARK, (_: string, at: number): string => {
      const broken = PLAIN_WORD_END.test(raw.slice(Math.max(0, at - LONGEST_WORD), at));
      return broken && /\p{Ll}/u.test(raw.charAt(at + 1)) ? "" : "-";
    })
    .replace(CONTROL, "");
}
