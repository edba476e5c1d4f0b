import type { ReferencePolicy } from "../../source/policy.ts";
import type { PluginApi, RunContext } from "./api.ts";

const DEFAULT_MOUNT = "/workspace";

/** What OpenClaw lets its own `pdf` tool read in this run, or less. Undefined where that cannot be known. */
export function policyFor(context: RunContext, { pluginConfig = {}, runtime }: PluginApi): ReferencePolicy | undefined {
  const { workspaceDir, fsPolicy, sandboxed, config } = context;
  if (!workspaceDir) return undefined;
  if (sandboxed) {
    // Only in an agent's run, which has a policy, is the workspace that of the sandbox.
    const mountPath = config?.agents?.defaults?.sandbox?.docker?.workdir ?? DEFAULT_MOUNT;
    return fsPolicy && { sandbox: { root: workspaceDir, mountPath } };
  }
  const stateDir = runtime?.state?.resolveStateDir();
  const media = stateDir && `${stateDir}/media`;
  const wider = fsPolicy?.workspaceOnly === false ? [media || [], pluginConfig.allowedRoots ?? []].flat() : [];
  return {
    workspaceDir: fsPolicy?.root ?? workspaceDir,
    // OpenClaw never opens the whole of the system's temporary folder.
    workspaceOnly: true,
    allowedRoots: [...(fsPolicy?.readOnlyRoots ?? []), ...wider],
    mediaDir: media && `${media}/inbound`,
    allowPrivateNetwork: pluginConfig.allowPrivateNetwork,
  };
}
