import type { ToolDocument } from "./documents.ts";

/** Taking every `2024` or `contract` out of a prompt would change the question, and give the password away. */
const COULD_BE_A_WORD = /^(?:.{0,5}|\p{L}{0,11})$/su;
/** What stands before such a word where it is meant as the password: `password "`, `PIN: `, `password for it is `. */
const ANNOUNCEMENT = /\b(?:pass(?:word|phrase|code)|pin)\b(?:[^.?!\n]{0,40}(?: is|[:=]))?[\s\p{Quotation_Mark}`*(]*$/iu;
const ANNOUNCEMENT_REACH = 80;

/** Agents pass on what the user wrote, password and all. */
export function withoutPasswords(prompt: string, documents: readonly ToolDocument[]): string {
  return documents.reduce((text, { password }) => (password ? withoutPassword(text, password) : text), prompt);
}

function withoutPassword(text: string, password: string): string {
  const isAnnounced = (at: number): boolean =>
    ANNOUNCEMENT.test(text.slice(Math.max(0, at - ANNOUNCEMENT_REACH), at)) &&
    !/[\p{L}\p{N}]/u.test(text.charAt(at + password.length));
  const isWord = COULD_BE_A_WORD.test(password);
  return text.replaceAll(password, (_: string, at: number) => (isWord && !isAnnounced(at) ? password : "[password]"));
}
