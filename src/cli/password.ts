import { PdfPasswordError } from "../core/errors.ts";
import { printable } from "../terminal/printable.ts";
import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { displayName, readTextFile } from "./input.ts";
import { say } from "./output.ts";
import { clearProgress } from "./progress.ts";

const PROMPTS_PER_FILE = 3;

async function givenPasswords(flags: Flags): Promise<string[]> {
  const paths = flags["password-file"];
  if (paths === undefined) return flags.password === undefined ? [] : [flags.password];
  const lines = await Promise.all(paths.map(firstLineOf));
  // `echo secret > file` on Windows adds a space, as does many a paste.
  return [...new Set([...lines, ...lines.map((line: string): string => line.trim())])];
}

async function firstLineOf(path: string): Promise<string> {
  // Spaces may be part of a password; a line break cannot be typed into one.
  const line = /[^\r\n]+/.exec(await readTextFile("--password-file", path));
  if (!line) throw new UsageError("The file given to --password-file is empty.");
  return line[0];
}

/**
 * Where passwords come from once a file has asked for one: the environment, then the person at the terminal.
 * Waiting until then keeps a password in the environment from changing how other files are sent to a model.
 */
export class PasswordSearch {
  /** The passwords from the flags, each of which is tried on every locked file. */
  readonly all: readonly string[];
  /** The first of them. */
  readonly given: string | undefined;
  readonly #flags: Flags;
  readonly #offers = new Map<string, AsyncGenerator<string>>();
  readonly #current = new Map<string, string>();

  static async start(flags: Flags): Promise<PasswordSearch> {
    return new PasswordSearch(await givenPasswords(flags), flags);
  }

  private constructor(all: readonly string[], flags: Flags) {
    this.all = all;
    this.given = all[0];
    this.#flags = flags;
  }

  /** Every one that the user has supplied, whether or not a file will need it. */
  get known(): (string | undefined)[] {
    return [...this.all, process.env.PDFGLEAN_PASSWORD];
  }

  /** Those to try where nobody can be asked. */
  get unattended(): readonly string[] | string | undefined {
    return this.all.length > 0 ? this.all : process.env.PDFGLEAN_PASSWORD;
  }

  passwordFor(file: string): string | undefined {
    return this.#current.get(file);
  }

  /** Runs `attempt` again for as long as it fails for a password and there is another to try. */
  async retry<T>(attempt: () => Promise<T>, lockedFile: () => string): Promise<T> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof PdfPasswordError && (await this.#advance(lockedFile())))) throw error;
      }
    }
  }

  async #advance(file: string): Promise<boolean> {
    const offers = this.#offers.get(file) ?? passwordsToTry(file, this.all, this.#flags);
    this.#offers.set(file, offers);
    const { done, value } = await offers.next();
    if (!done) this.#current.set(file, value);
    return !done;
  }
}

async function* passwordsToTry(file: string, given: readonly string[], flags: Flags): AsyncGenerator<string> {
  yield* given.slice(1);
  if (given.length > 0) return;
  if (process.env.PDFGLEAN_PASSWORD) yield process.env.PDFGLEAN_PASSWORD;
  if (flags["no-input"] || !process.stdin.isTTY || !process.stderr.isTTY) return;
  for (let asked = 0; asked < PROMPTS_PER_FILE; asked++) {
    if (asked > 0) say("That password is wrong.");
    const typed = await askWithoutEcho(`Password for ${printable(displayName(file))}: `);
    if (!typed) return;
    yield typed;
  }
}

/** Ctrl-D gives the empty string. */
async function askWithoutEcho(question: string): Promise<string> {
  const { createInterface } = await import("node:readline");
  // With no output stream, readline edits the line and shows none of it. Echo is off before the question appears.
  const reader = createInterface({ input: process.stdin, terminal: true, historySize: 0 });
  clearProgress();
  process.stderr.write(question);
  const { line, interrupted } = await new Promise<{ line?: string; interrupted?: true }>(
    (resolve: (outcome: { line?: string; interrupted?: true }) => void): void => {
      reader.once("line", (line: string): void => resolve({ line }));
      reader.once("SIGINT", (): void => resolve({ interrupted: true }));
      reader.once("close", (): void => resolve({}));
    },
  );
  reader.close();
  process.stderr.write("\n");
  if (interrupted) process.kill(process.pid, "SIGINT");
  return line ?? "";
}
