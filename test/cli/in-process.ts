import { vi } from "vitest";
import { runCommand } from "../../src/cli/command.ts";
import { runtime } from "../../src/runtime/node.ts";

/**
 * The command without a process of its own, whose start is most of a run's cost. It borrows this process's
 * environment and streams, so its tests must not be concurrent. `env` is the whole environment.
 */
export async function command(args: string[], { env = {} }: { env?: Record<string, string> } = {}) {
  const written = { stdout: [], stderr: [] };
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation((chunk) => written.stdout.push(Buffer.from(chunk)) > 0),
    vi.spyOn(process.stderr, "write").mockImplementation((chunk) => written.stderr.push(Buffer.from(chunk)) > 0),
    vi.spyOn(runtime, "threads", "get").mockReturnValue(undefined),
  ];
  const ownEnv = replaceEnvironment(env);
  try {
    await runCommand(args);
    const bytes = Buffer.concat(written.stdout);
    return { code: process.exitCode ?? 0, stdout: bytes.toString(), bytes, stderr: written.stderr.join("") };
  } finally {
    process.exitCode = undefined;
    replaceEnvironment(ownEnv);
    for (const spy of spies) spy.mockRestore();
  }
}

function replaceEnvironment(env: NodeJS.ProcessEnv) {
  const before = { ...process.env };
  for (const name of Object.keys(before)) delete process.env[name];
  Object.assign(process.env, env);
  return before;
}
