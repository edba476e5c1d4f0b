import { resolveChain, whyUnusable } from "../agent/ask/models.ts";
import { readSettings } from "../agent/ask/settings.ts";
import { serveMcp } from "../mcp/serve.ts";
import { timeoutMsOf } from "./arguments.ts";
import { engineFor } from "./engine.ts";
import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { modelChoice } from "./models.ts";
import { PasswordSearch } from "./password.ts";
import { inCommandTerms } from "./wording.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  if (operands.length > 0) throw new UsageError("mcp takes no file. Name each folder that it may read with --root.");
  const { config, providers, model } = modelChoice(flags);
  // A named model that has no key would give way to any provider that has one.
  const [first] = resolveChain(readSettings({ config, providers }), process.env, model);
  if (first && !first.model) throw new UsageError(inCommandTerms(whyUnusable(first)));
  const { unattended } = await PasswordSearch.start(flags);
  const engine = await engineFor(flags);
  // A long read that outlasts its call must not outlast the client.
  process.stdin.once("close", (): void => void engine.destroy());
  serveMcp({
    roots: flags.root,
    maxResultChars: flags["max-result-chars"],
    maxResultBytes: flags["max-result-bytes"],
    allowPrivateNetwork: flags["allow-private-network"],
    passwords: (): readonly string[] | string | undefined => unattended,
    cache: { maxMb: flags["cache-mb"] },
    engine,
    ocr: !flags["no-ocr"],
    fetchTimeoutMs: timeoutMsOf(flags),
    config,
    providers,
  });
}
