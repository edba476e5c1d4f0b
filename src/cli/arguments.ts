import { parseArgs } from "node:util";
import { UsageError } from "./failure.ts";
import { COMMANDS, type Command, FLAGS, type Flag, type FlagName, type Flags } from "./flags.ts";

export interface Invocation {
  /** Absent when the first word is a file, which means `extract`. */
  command?: Command;
  operands: string[];
  flags: Flags;
}

const EXCLUSIVE: [FlagName, FlagName][] = [
  ["json", "plain"],
  ["password", "password-file"],
  ["dpi", "scale"],
];

const MAY_BE_ZERO: string[] = ["fetch-max-bytes", "min-text-chars"] satisfies FlagName[];

export function readArguments(args: string[]): Invocation {
  const { values, positionals } = parse(args);
  const flags: Flags = Object.fromEntries(Object.entries(values).map(readValue));
  for (const [one, other] of EXCLUSIVE) {
    if (one in flags && other in flags) throw new UsageError(`Give --${one} or --${other}, not both.`);
  }
  if (positionals[0] === "help") {
    positionals.shift();
    flags.help = true;
  }
  const command = COMMANDS.find((name: Command): boolean => name === positionals[0]);
  return { command, operands: positionals.slice(command ? 1 : 0), flags };
}

function parse(args: string[]): { values: object; positionals: string[] } {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/ To specify a positional .*/s, ""));
  }
}

function readValue([name, given]: [string, unknown]): [string, unknown] {
  const { value }: Flag = FLAGS[name as FlagName];
  if (value !== "N" && value !== "X") return [name, given];
  const number = String(given).trim() === "" ? Number.NaN : Number(given);
  const inRange = number > 0 || (number === 0 && MAY_BE_ZERO.includes(name));
  if (inRange && (value === "N" ? Number.isInteger(number) : Number.isFinite(number))) return [name, number];
  const kind = value === "N" ? "a whole number" : "a number";
  throw new UsageError(`--${name} takes ${kind}${MAY_BE_ZERO.includes(name) ? ", 0 or more" : " above 0"}.`);
}

/** The flags that were given and mean nothing to this command. */
export function idleFlags(command: Command, flags: Flags): string[] {
  return Object.keys(flags).filter((name: string): boolean => {
    const { commands }: Flag = FLAGS[name as FlagName];
    return !commands.includes(command);
  });
}

export function choice<T extends string>(
  name: FlagName,
  given: string | undefined,
  allowed: readonly T[],
): T | undefined {
  if (given === undefined || allowed.includes(given as T)) return given as T | undefined;
  throw new UsageError(`--${name} takes one of: ${allowed.join(", ")}.`);
}
