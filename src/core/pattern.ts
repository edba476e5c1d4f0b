/**
 * A regular expression with the `u` flag, built at its first use. Each Unicode property in a literal is looked up
 * twice while its module loads, and all of ours together cost a tenth of a cold start.
 */
export class Pattern {
  readonly #source: string;
  readonly #flags: string;
  #built: RegExp | undefined;

  constructor(source: string, flags: string) {
    this.#source = source;
    this.#flags = flags;
  }

  get regExp(): RegExp {
    this.#built ??= new RegExp(this.#source, this.#flags);
    return this.#built;
  }

  test(text: string): boolean {
    return this.regExp.test(text);
  }

  exec(text: string): RegExpExecArray | null {
    return this.regExp.exec(text);
  }
}

export function pattern(source: TemplateStringsArray, ...parts: string[]): Pattern {
  return new Pattern(String.raw(source, ...parts), "u");
}

/** With the `g` flag. */
export function everywhere(source: TemplateStringsArray, ...parts: string[]): Pattern {
  return new Pattern(String.raw(source, ...parts), "gu");
}
