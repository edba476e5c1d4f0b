import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { installPacked, ROOT } from "./packed.ts";

export const CONTRACT = join(ROOT, "fixtures/contract.pdf");
export const CONTRACT_PASSWORD = "saltgrass";

export const casePath = (name: string) => join(ROOT, "fixtures/cases", name);

export interface RunOptions {
  /** The whole environment: the developer's own keys never reach the command. */
  env?: Record<string, string>;
  cwd?: string;
  input?: Uint8Array | string;
}

export async function startCommand(args: string[], { env = {}, cwd }: RunOptions = {}) {
  const { command, project } = await installPacked();
  return spawn(process.execPath, [command, ...args], { env, cwd: cwd ?? project });
}

/** Runs the packed `pdfglean` to its end. */
export async function pdfglean(args: string[], options: RunOptions = {}) {
  const child = await startCommand(args, options);
  child.stdin.on("error", () => {}).end(options.input);
  const [bytes, stderr, [code]] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: code as number, stdout: bytes.toString(), bytes, stderr };
}

/** util-linux's `script` gives a command a real pseudo-terminal. */
export const HAS_TERMINAL = process.platform === "linux";

/** Runs the packed `pdfglean` on a terminal, types each of `keys` at a password prompt, and returns the screen. */
export async function onTerminal(args: string[], { env, cwd, keys = [] }: RunOptions & { keys?: string[] } = {}) {
  const { command, project } = await installPacked();
  const line = [process.execPath, command, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const child: ChildProcessWithoutNullStreams = spawn("script", ["-qec", `exec ${line}`, "/dev/null"], {
    env: { PATH: process.env.PATH, TERM: "xterm", ...env },
    cwd: cwd ?? project,
  });
  let screen = "";
  let typed = 0;
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    screen += chunk;
    const prompts = screen.match(/Password for .*?: /g)?.length ?? 0;
    if (prompts > typed) child.stdin.write(keys[typed++] ?? "\x04");
  });
  const [code] = await once(child, "close");
  return { code: code as number, screen, prompts: typed };
}
