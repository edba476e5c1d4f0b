import { pattern } from "../../../core/pattern.ts";
import { type PageContent, SEPARATED } from "../../../model/page-content.ts";
import { INVISIBLE } from "../../../page/text/word.ts";

/** Where letters meet figures or signs as they do in no word, or a capital stands among small letters. */
const ODD = pattern`[a-z][^\p{L}\p{M}'’\-–—/.@&()]+[a-z]|[a-z][.\d]+[A-Z\d]+[a-z]|\d[a-zA-Z]+\d|[a-z][A-Z]{2}|[a-zA-Z][.,]{2}|[.,]{2}[a-zA-Z]|[a-z][.,][-\d]`;
/** A reading of print has a hundredth of its characters in such words, and one of handwriting a third. */
const GIBBERISH = { share: 0.22, characters: 100 };
/** The start of a page tells enough. */
const MOST_GLYPHS = 3000;
/** Fewer glyphs may be a stamp or a caption, with the page itself unread. */
const LEAST_GLYPHS = 200;

/** Whether a scan's own OCR layer can stand for the page. */
export function hasFullLayer(content: PageContent): boolean {
  return content.glyphs.count >= LEAST_GLYPHS && !hasGibberishLayer(content);
}

/** Whether the scan's own OCR layer is what an engine makes of handwriting or of a script that it does not know. */
export function hasGibberishLayer({ glyphs, runs }: PageContent): boolean {
  let text = "";
  for (let at = 0; at < Math.min(glyphs.count, MOST_GLYPHS); at++) {
    if (runs[glyphs.run[at]].renderMode !== INVISIBLE) continue;
    text += (glyphs.flags[at] & SEPARATED ? " " : "") + String.fromCodePoint(glyphs.code[at]);
  }
  const words = text.split(" ");
  const characters = words.join("").length;
  const odd = words.filter((word: string): boolean => ODD.test(word.slice(0, 40))).join("").length;
  return characters >= GIBBERISH.characters && odd >= GIBBERISH.share * characters;
}
