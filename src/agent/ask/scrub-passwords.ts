import { type CalledPassword, calledPasswords, isUsedAsPassword } from "./called-passwords.ts";

const REMOVED = "[password]";
/** Taking every `2024` or `contract` out of a prompt would change the question, and give the password away. */
const COULD_BE_A_WORD = /^(?:.{0,5}|\p{L}{0,11})$/su;

/** Agents pass on what the user wrote, password and all, and do not always give the tool that password. */
export function withoutPasswords(prompt: string, known: readonly (string | undefined)[]): string {
  const called = [...calledPasswords(prompt)];
  const given = new Set(known.flatMap(spellingsOf));
  const others = called.map(({ password }: CalledPassword): string => password);
  const repeated = [...new Set([...given, ...others])].flatMap((password: string): CalledPassword[] => {
    if (!COULD_BE_A_WORD.test(password)) return occurrences(prompt, password);
    if (!given.has(password)) return [];
    return occurrences(prompt, password).filter((found: CalledPassword): boolean => isUsedAsPassword(prompt, found));
  });
  let text = "";
  let end = 0;
  // Passwords that overlap are removed as one, so that no part of either is left.
  for (const { at, password } of [...called, ...repeated].sort((a, b): number => a.at - b.at)) {
    if (at >= end) text += prompt.slice(end, at) + REMOVED;
    end = Math.max(end, at + password.length);
  }
  return text + prompt.slice(end);
}

/** A prompt is trimmed, and its accents may be composed where the password's are not. */
function spellingsOf(password: string | undefined): string[] {
  const trimmed = password?.trim();
  return trimmed ? [trimmed, trimmed.normalize("NFC"), trimmed.normalize("NFD")] : [];
}

function occurrences(text: string, password: string): CalledPassword[] {
  const found: CalledPassword[] = [];
  for (let at = text.indexOf(password); at >= 0; at = text.indexOf(password, at + password.length)) {
    found.push({ at, password });
  }
  return found;
}
