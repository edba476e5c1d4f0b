// Tells "the password is swordfish" from "what if the password is lost?".

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

const NAMES = anyOf(`pass[_-]?(?:word|phrase|code) passwd pwd? pin(?:_code)? passwort kennwort mot_de_passe mdp
  contraseña senha wachtwoord lösenord passord adgangskode salasana hasło heslo şifre пароль`);
const LABEL = new RegExp(`(?<![\\p{L}\\p{N}[])${NAMES}(?![\\p{L}\\p{N}])|密码|密碼|パスワード|비밀번호`, "giu");
/** As in `password for this file is`, and `password I was sent is`. */
const WHOSE = `(?: ${anyOf("for to of on that which i we you he she they für zum zur der des pour du de del para per voor")} (?:[^.?!,;:=\\n]|\\.(?=\\w)){1,40}?)?`;
const IS = anyOf("is was should_be ist lautet est es é è är er");
const SIGN = "(?:[:=：]|[-=]>|[–—-](?= )|[是为為は는])";
const LINK = new RegExp(
  `^${WHOSE}(?:\\*{0,2} ?(?<sign>${SIGN})(?:\\*\\*(?= ))?|(?<verb> ${IS}(?: ?:|(?=\\s))|['’]s(?= )))\\s*`,
  "iu",
);
const QUOTED = /^(?<open>\*\*|[\p{Quotation_Mark}`])(?<inside>.+?)(?:\*\*|[\p{Quotation_Mark}`])(?![A-Za-z\d])/u;
/** Up to a blank, less the punctuation of the sentence. */
const TOKEN = /^[^\s，。、]+?(?=[.,;:?)]*(?:[\s，。、]|$))/u;
const HAS_SECRET_SHAPE = /^(?=.{4})(?:.*[\d@#$%^&*+=_~]|.*\p{Ll}\p{Lu}|.*!.)/u;
/** These have that shape, and describe a password: `90-day`, `8-12`, `AES-256`. */
const TERM = /^(?:\d{1,3}\+?-(?:\p{L}+|\d\d)|(?:AES|SHA|ISO|NIST|RC|PBKDF)-?\d+|\d+(?:\.\d+)+)$/iu;
/** Before the name in its clause, these make what follows a supposition or a question. */
const SUPPOSING =
  /(?<!\p{L})(?:if|when|whenever|whether|unless|once|until|where|what|which|how|why|an?|each|every|any|no|wenn|ob|falls|ein|si|un|una|se)\s[^.?!,;:(\n]*$/iu;
/** Words of grammar. They end a passphrase, and start none. */
const GRAMMAR = new RegExp(
  `^${anyOf(`an? the this that these those it its not no never also only still too very and or but so then please thanks to
  in on at of for from with by as per under what which who when where why how is are was be been being do does can could
  must shall should may will i we you my our your their tell summari[sz]e list explain find give show
  nicht zu im und bitte was wie eine? der die das pas et le la les une? y el que`)}$`,
  "iu",
);
/** What is said of a password in a policy. */
const DESCRIPTION = new RegExp(
  `^(?:\\p{L}{3,}(?:ed|ly|able|ible)|\\d{1,3}|${anyOf(`weak strong lost stolen known unknown wrong correct incorrect valid
  invalid missing mandatory optional necessary confidential personal private secure unique long short set reset sent kept
  given written shown below above here subject case-sensitive minimum maximum length expiry rules? policy requirements?
  erforderlich vertraulich geheim falsch requis obligatoire obligatoria`)})$`,
  "iu",
);
const WORDS = /^[\p{L}\p{N}-]+(?: [\p{L}\p{N}-]+){0,7}/u;
/** Characters read on each side of the name, so that a long prompt takes linear time. */
const REACH = { before: 80, after: 300 };

/** As in `hunter2 is the password`. */
const NAMED_AFTER = new RegExp(
  `(?<=^|\\s)\\S{4,100}(?= (?:${IS}|as) ${anyOf("the my our its their das mein le la el")} (?:\\p{L}+ )?${NAMES}(?: ${anyOf("for to of and für pour para")} |(?! ?[\\p{L}\\p{N}])))`,
  "giu",
);
const UNLOCKING = /\b(?:unlock|decrypt|entsperr|entschlüssel|déverrouill|déchiffr|desbloque|descifr)/i;
/** Ends where the password would stand, as in `open it with` or `the key is`. */
const OFFERING = new RegExp(
  `(?:(?<!\\p{L})(?:${anyOf("open unlock decrypt locked protected encrypted öffne ouvr abr")}.* ${anyOf("with using mit avec con")}|(?:key|code|secret|pass)(?: ${IS}| ?${SIGN}))) ?\\p{Quotation_Mark}?$`,
  "iu",
);
/** What is left of a sentence that only hands over a password. */
const NOTHING_ELSE = /^[^\p{L}\p{N}]*(?:please )?(?:use|try)?[^\p{L}\p{N}]*$/iu;
const SENTENCE_END = /[.?!](?=\s|$)|[\n。？！]/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
/** In scripts that put no spaces between words, a password touches its neighbours. */
const JOINS_A_WORD = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])[\p{L}\p{N}]/u;

export interface CalledPassword {
  at: number;
  password: string;
}

/** What the text calls a password. */
export function* calledPasswords(text: string): Iterable<CalledPassword> {
  let end = 0;
  for (const { 0: label, index } of text.matchAll(LABEL)) {
    if (index < end) continue;
    const start = index + label.length;
    const found = passwordAfter(...around(text, index, start));
    if (!found) continue;
    end = start + found.at + found.password.length;
    yield { at: start + found.at, password: found.password };
  }
  for (const { 0: word, index } of text.matchAll(NAMED_AFTER)) {
    const quoted = QUOTED.exec(word)?.groups;
    if (quoted) yield { at: index + quoted.open.length, password: quoted.inside };
    else if (hasSecretShape(word)) yield { at: index, password: word };
  }
}

/** Whether a known password that could be an ordinary word stands here as the password. */
export function isUsedAsPassword(text: string, { at, password }: CalledPassword): boolean {
  const [before, after] = around(text, at, at + password.length);
  // To remove each "password" from a prompt would give that one away.
  if (password.match(LABEL) || JOINS_A_WORD.test(before.slice(-1) + after.charAt(0))) return false;
  const lead = before.split(SENTENCE_END).at(-1) ?? "";
  const [tail] = after.split(SENTENCE_END);
  const rest = `${lead} ${tail}`;
  if (NOTHING_ELSE.test(rest) || OFFERING.test(lead)) return true;
  const labels = [...rest.matchAll(LABEL)];
  // A question may be about passwords, so there the name must come just before.
  if (!/[?？]/.test(after.charAt(tail.length))) return labels.length > 0 || UNLOCKING.test(rest);
  return labels.some(({ 0: label, index }: RegExpExecArray): boolean => {
    const between = lead.slice(index + label.length);
    return index < lead.length && !WORD_CHARACTER.test(between.replace(LINK, ""));
  });
}

function around(text: string, start: number, end: number): [before: string, after: string] {
  return [text.slice(Math.max(0, start - REACH.before), start), text.slice(end, end + REACH.after)];
}

function hasSecretShape(token: string): boolean {
  return HAS_SECRET_SHAPE.test(token) && !TERM.test(token);
}

function passwordAfter(before: string, after: string): CalledPassword | undefined {
  const link = LINK.exec(after) ?? /^\s+\(?/.exec(after);
  if (!link) return undefined;
  const at = link[0].length;
  const rest = after.slice(at);
  const quoted = QUOTED.exec(rest)?.groups;
  if (quoted) return { at: at + quoted.open.length, password: quoted.inside };
  const token = TOKEN.exec(rest)?.[0] ?? "";
  if (hasSecretShape(token)) return { at, password: token };
  if (TERM.test(token)) return undefined;
  // Ordinary words count only where the text says outright that they are the password.
  const isStated = link.groups ? link.groups.sign || !SUPPOSING.test(before) : isOffered(before, rest, token);
  const password = isStated ? passphraseIn(rest) : "";
  return password ? { at, password } : undefined;
}

/** As in `open it with password swordfish.` */
function isOffered(before: string, rest: string, token: string): boolean {
  const offers = /(?:\b(?:use|using|try|(?:open|unlock|decrypt|öffne)\b[^.?!\n]* (?:with|mit))(?: the| dem)? |\()$/i;
  return offers.test(before) && /^(?:[.,;)\n]| and | to |$)/.test(rest.slice(token.length));
}

function passphraseIn(text: string): string {
  const all = WORDS.exec(text)?.[0].split(" ") ?? [];
  const stop = all.findIndex((word) => GRAMMAR.test(word));
  const words = stop < 0 ? all : all.slice(0, stop);
  // "Correct horse battery staple" starts as a description does, and goes on for longer.
  return words.length < 4 && DESCRIPTION.test(words[0] ?? "") ? "" : words.join(" ");
}
