import { serveMcp } from "../mcp/serve.ts";
import { UsageError } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { modelChoice } from "./models.ts";
import { givenPassword } from "./password.ts";

export async function run(operands: string[], flags: Flags): Promise<void> {
  if (operands.length > 0) throw new UsageError("mcp takes no file. Name each folder that it may read with --root.");
  const { config, providers } = modelChoice(flags);
  const password = (await givenPassword(flags)) ?? process.env.PDFGLEAN_PASSWORD;
  serveMcp({
    roots: flags.root,
    allowPrivateNetwork: flags["allow-private-network"],
    passwords: (): string | undefined => password,
    config,
    providers,
  });
}
