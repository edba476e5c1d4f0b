/** The ASCII members of each Unicode property that a pattern may name and still have an ASCII form. */
export const ASCII_MEMBERS: Readonly<Record<string, string>> = {
  L: "A-Za-z",
  Lu: "A-Z",
  Ll: "a-z",
  N: "0-9",
  Nd: "0-9",
  Sc: "$",
  Sm: "+<=>|~",
  Pe: ")\\]}",
  STerm: "!.?",
  // Any character beyond ASCII stands for none.
  ...Object.fromEntries(["Lo", "M", "No", "Pf", "VS", "Join_Control", "DI"].map((name) => [name, "\\x80"])),
};
/** A property, any other escape, or a bracket. */
const TOKEN = /\\p\{([^}]*)\}|\\.|[[\]]/g;
const BEYOND_ASCII = /[^\0-\x7f]/;
/** Texts that the ASCII form is tried for. After so many, to look at each costs more than to build the whole form. */
const ASCII_USES = 200;

/**
 * A regular expression with the `u` flag, built at its first use. A Unicode property takes up to a millisecond to
 * compile, and ours together cost a tenth of a cold start. So the first texts, if they are ASCII, get a form without them.
 */
export class Pattern {
  readonly #source: string;
  readonly #flags: string;
  #whole: RegExp | undefined;
  #ascii: RegExp | undefined;
  #uses = 0;

  constructor(source: string, flags: string) {
    this.#source = source;
    this.#flags = flags;
  }

  get regExp(): RegExp {
    this.#whole ??= new RegExp(this.#source, this.#flags);
    return this.#whole;
  }

  test(text: string): boolean {
    return (this.#whole ?? this.#formFor(text)).test(text);
  }

  exec(text: string): RegExpExecArray | null {
    return (this.#whole ?? this.#formFor(text)).exec(text);
  }

  #formFor(text: string): RegExp {
    if (this.#uses++ >= ASCII_USES || BEYOND_ASCII.test(text)) return this.regExp;
    this.#ascii ??= new RegExp(forAscii(this.#source), this.#flags);
    return this.#ascii;
  }
}

function forAscii(source: string): string {
  let inClass = false;
  return source.replace(TOKEN, (token: string, property?: string): string => {
    if (token === "[" || token === "]") inClass = token === "[";
    const members = property && ASCII_MEMBERS[property];
    return members ? (inClass ? members : `[${members}]`) : token;
  });
}

export function pattern(source: TemplateStringsArray, ...parts: string[]): Pattern {
  return new Pattern(String.raw(source, ...parts), "u");
}

/** With the `g` flag. */
export function everywhere(source: TemplateStringsArray, ...parts: string[]): Pattern {
  return new Pattern(String.raw(source, ...parts), "gu");
}
